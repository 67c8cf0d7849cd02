//! Random programs, dense in the constructs that an insertion could break.
//!
//! In a template, `@E` is an expression, `@S` a statement, `@B` a list of them, `@V` a variable, `@N` a small number,
//! `@K` a fresh name (the same throughout the template), and `@;` the end of a statement. `@F`, `@A`, `@G` and `@H`
//! are the bodies of a plain, an async, a generator and an async generator function, and `@X` is an arrow's value.

use fastrand::Rng;

const LEAVES: &[&str] = &["@N", "@V", "log(@N)", "log(@V)", "'s'", "this", "/[/'(]/.test(@N)", "null"];

const EXPRESSIONS: &[&str] = &[
    "log(@E)",
    "(@E, @E)",
    "(@V = @E)",
    "@V++",
    "--@V",
    "@E/@E",
    "@E < @E",
    "(@E && @E)",
    "(@E ?? @N)",
    "!@E",
    "typeof @E",
    "(@E ? @E : @E)",
    "`a${@E}b${@E}`.length",
    "[@E, ...[@E]][1]",
    "({ k: @E }).k",
    "(() => @X)()",
    "(x=>y=>@X)()()",
    "(() =>\n({ k: @X }))().k",
    "((p = () => @X) => p())()",
    "(function () {@F})()",
    "(async () => {@A})().then(log, log)",
    "[...function* () {@G}()].length",
    "new (class { f = () => @X\n g() {@F} static {@S} })().g()",
    "({ get k() {@F} }).k",
    "Promise.resolve(@E)",
    "Promise.reject(@E)",
    "({ then(done) { done(log(@N)) } })",
    "log(@V = () => @X)",
    "[@V][0]?.(@E)",
    "null?.k(@E)()",
    "log(log)(...[@E])",
    "(function () { 'use strict'\n log(this)@;@F})()",
    "(function (a, b) { function a() {} @F})(1, 2)",
];

const STATEMENTS: &[&str] = &[
    "log(@E)@;",
    "@V = @E@;",
    "var @V = @E@;",
    "let @K = @E@;log(@K)@;",
    "{@B}",
    ";",
    "if (@E) @S",
    "if (@E) @S else @S",
    "if (@E) if (@E) @S else @S",
    "if (@E) @S else if (@E) @S else @S",
    "if (@E) function @V() {@F}",
    "function @V() {@F}",
    "(function () { function f() { log(1) } @B if (@E) function f() { log(2) } f() })()@;",
    "log(@K())@;function @K() {@F}",
    "for (let @K = 0; @K < log(2); @K++) @S",
    "for (const @K of [@E, @E]) @S",
    "for (var @K in { p: 1, q: 2 }) @S",
    "do @S while (!log(1))\n",
    "@K: { @B if (@E) break @K@;@B}",
    "@K: for (const i of [1, 2]) { @B if (@E) continue @K@;@B}",
    "switch (@E) { case 1: @B case 2: break@;default: @B}",
    "try {@B} catch (error) { log(error)@;@B}",
    "try {@B} finally {@B}",
    "try { throw @E } catch {}",
    "if (@E) return @E@;",
    "if (@E) return\n",
    "with ({ a: @E }) @S",
    "// note\n@S",
    "/* } */@S",
    "eval('var @V = 7')@;",
    "{ let @K = 0, now; while (true) { now = log(@K++)@;if (now > 1 || @E) break@;@B} }",
    "{ for (var @K = @N; @K < 40; @K++) {} log(@K) }",
    "{ for (var @K = 30; @K >= @N; @K -= 4); log(@K) }",
    "{ for (var @K = @N; @K < 20; @K += 1 + @N) @V += @K@;log(a + b + c) }",
    "{ for (var @K = 9; @K > @N; @K--) @V++@;log(a + b + c) }",
    "var { k: @V = @E } = { k: @E }@;",
    "{ var @K = @N; while (@K++ <= 25); log(@K) }",
    "{ var @K = 2@N; while (@K--) {} log(@K) }",
    "{ var @K = 0; while (++@K !== 1@N); log(@K) }",
    "{ var @K = 0; while (@K < 3 * 1@N) @K = @K + 3@;log(@K) }",
    "(async () => { for await (const v of async function* () {@H}()) { if (log(v)) break } })().catch(log)@;",
];

const AWAITING_EXPRESSIONS: &[&str] = &["await @E", "log(await\n@E)", "await await(@E)"];
const AWAITING_STATEMENTS: &[&str] = &["await @E@;", "for await (const @K of [@E, @E]) @S", "return await @E@;"];
const YIELDING_EXPRESSIONS: &[&str] = &["(yield @E)", "(yield)", "(yield* [@E])"];
const YIELDING_STATEMENTS: &[&str] = &["yield @E@;", "yield\n", "yield yield@;", "return @E, @E@;"];

/// What a mutation inserts.
const FRAGMENTS: &[&str] = &[
    "\n", "\r\n", ";", "(", ")", "{", "}", "/", "`", "${", "'", "=>", ",", "async ", "await ", "yield ", "else ",
    "let ", "l:", "/*", "//", "😀", "\u{2028}", "“", "\u{200b}", "\\", "<!--", "var ", "++", "new ", "static ", "...",
    "```\n",
];

#[derive(Clone, Copy, Default)]
struct Place {
    depth: u32,
    awaits: bool,
    yields: bool,
}

struct Generator<'r> {
    rng: &'r mut Rng,
    text: String,
    names: u32,
}

pub fn program(rng: &mut Rng) -> String {
    let mut generator = Generator { rng, text: "var a = 1, b = 2, c = 0;\n".to_owned(), names: 0 };
    generator.expand("@S@S@S", Place { depth: 5, ..Place::default() });
    generator.text
}

/// Deletes, repeats or inserts a little text.
pub fn mutate(rng: &mut Rng, text: &mut String) {
    let start = text.floor_char_boundary(rng.usize(..=text.len()));
    let end = text.floor_char_boundary(start + rng.usize(1..12));
    match rng.u8(..4) {
        0 => text.replace_range(start..end, ""),
        1 => text.replace_range(start..end, &text[start..end].repeat(rng.usize(2..5))),
        _ => text.insert_str(start, FRAGMENTS[rng.usize(..FRAGMENTS.len())]),
    }
}

impl Generator<'_> {
    fn choose(&mut self, plain: &[&str], awaiting: &[&str], yielding: &[&str], place: Place) {
        let list = match self.rng.u8(..5) {
            _ if place.depth == 0 => &plain[..1],
            0 if place.awaits => awaiting,
            1 if place.yields => yielding,
            _ => plain,
        };
        let template = list[self.rng.usize(..list.len())];
        self.expand(template, Place { depth: place.depth.saturating_sub(1), ..place });
    }

    fn expand(&mut self, template: &str, place: Place) {
        self.names += 1;
        let fresh = format!("k{}", self.names);
        let body = |awaits, yields| Place { awaits, yields, ..place };
        let mut parts = template.split('@');
        self.text.extend(parts.next());
        for part in parts {
            let (hole, rest) = part.split_at(1);
            match hole {
                "E" if place.depth == 0 || self.rng.u8(..4) == 0 => {
                    let leaf = LEAVES[self.rng.usize(..LEAVES.len())];
                    self.expand(leaf, place);
                }
                "E" => self.choose(EXPRESSIONS, AWAITING_EXPRESSIONS, YIELDING_EXPRESSIONS, place),
                "S" => self.choose(STATEMENTS, AWAITING_STATEMENTS, YIELDING_STATEMENTS, place),
                "B" => (0..self.rng.u8(..3)).for_each(|_| self.expand("@S", place)),
                "X" => self.expand("@E", body(false, false)),
                "F" => self.expand("@B", body(false, false)),
                "A" => self.expand("@S@B", body(true, false)),
                "G" => self.expand("@S@B", body(false, true)),
                "H" => self.expand("@S@B", body(true, true)),
                "K" => self.text.push_str(&fresh),
                "V" => self.text.push(self.rng.char('a'..='c')),
                "N" => self.text.push(self.rng.char('0'..='3')),
                _ => self.text.push_str([";", "\n", ";\n"][self.rng.usize(..3)]),
            }
            self.text.push_str(rest);
        }
    }
}
