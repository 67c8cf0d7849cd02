//! Parsing, with syntax errors worded as V8 words them.

use hexloop_trace::ModuleKind;
use oxc_allocator::Allocator;
use oxc_ast::ast::{Program, Statement};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType, Span};

use crate::paste;
use crate::tokens::{Kind, Token, Tokens};

pub const IMPORT_META_OUTSIDE_MODULE: &str = "Cannot use 'import.meta' outside a module";
const IMPORT_OUTSIDE_MODULE: &str = "Cannot use import statement outside a module";
const EXPORT_OUTSIDE_MODULE: &str = "Unexpected token 'export'";
const MISPLACED_AWAIT: &str = "await is only valid in async functions and the top level bodies of modules";
const INVALID_TOKEN: &str = "Invalid or unexpected token";

/// The parser skips these, and V8 does not.
const NOT_WHITESPACE: [char; 3] = ['\u{85}', '\u{180e}', '\u{200b}'];

const KEYWORDS: &[&str] = &[
    "break",
    "case",
    "catch",
    "class",
    "const",
    "continue",
    "debugger",
    "default",
    "delete",
    "do",
    "else",
    "export",
    "extends",
    "false",
    "finally",
    "for",
    "function",
    "if",
    "import",
    "in",
    "instanceof",
    "new",
    "null",
    "return",
    "super",
    "switch",
    "this",
    "throw",
    "true",
    "try",
    "typeof",
    "var",
    "void",
    "while",
    "with",
];

/// How the parser's message starts, and what V8 says.
const REWORDINGS: &[(&str, &str)] = &[
    ("Invalid Character", INVALID_TOKEN),
    ("Invalid characters after number", INVALID_TOKEN),
    ("Invalid Number", INVALID_TOKEN),
    ("Unterminated string", INVALID_TOKEN),
    ("Unterminated multiline comment", INVALID_TOKEN),
    ("Unterminated regular expression", "Invalid regular expression: missing /"),
    ("Unexpected flag", "Invalid regular expression flags"),
    ("Flag ", "Invalid regular expression flags"),
    ("Cannot assign to this expression", "Invalid left-hand side in assignment"),
    ("Unexpected JSX", "Unexpected token '<'"),
    ("Unexpected import.meta", IMPORT_META_OUTSIDE_MODULE),
    ("A 'return' statement", "Illegal return statement"),
    ("A rest parameter must be last", "Rest parameter must be last formal parameter"),
    ("A rest element must be last", "Rest element must be last element"),
    ("Invalid assignment in object literal", "Invalid shorthand property initializer"),
    ("Missing catch or finally", "Missing catch or finally after try"),
    ("Illegal newline after", "Illegal newline after throw"),
    ("Line terminator not permitted before arrow", "Unexpected token '=>'"),
    ("Expected function name", "Function statements require a function name"),
    ("Empty parenthesized expression", "Unexpected token ')'"),
    ("`for await` loops", "Unexpected reserved word"),
];

pub struct Fault {
    pub span: Span,
    pub message: String,
}

impl Fault {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    /// Chooses between the faults of a file that is valid neither as CommonJS (`self`) nor as a module.
    pub fn or_if_module(self, as_module: Self) -> Self {
        let is_module =
            [IMPORT_OUTSIDE_MODULE, EXPORT_OUTSIDE_MODULE, IMPORT_META_OUTSIDE_MODULE].contains(&&*self.message);
        let gets_further = self.message == MISPLACED_AWAIT && as_module.span.start > self.span.start;
        if is_module || gets_further { as_module } else { self }
    }
}

pub fn parse<'a>(allocator: &'a Allocator, text: &'a str, kind: ModuleKind) -> Result<Program<'a>, Fault> {
    if let Some(start) = paste::opening_fence(text) {
        return Err(Fault::new(Span::sized(start as u32, 3), "Unexpected Markdown code fence"));
    }
    let is_module = kind == ModuleKind::Module;
    let source_type = if is_module { SourceType::mjs() } else { SourceType::cjs() };
    let options = ParseOptions { allow_return_outside_function: !is_module, ..ParseOptions::default() };
    let parsed = Parser::new(allocator, text, source_type).with_options(options).parse();

    let reported = parsed.diagnostics.errors().map(|error| {
        let label = error.labels.iter().find(|label| label.primary()).or(error.labels.first());
        (label.map_or(Span::empty(0), |label| Span::sized(label.offset(), label.len())), &error.message)
    });
    let first =
        reported.min_by_key(|(span, _)| span.start).map(|(span, message)| reword(text, span, message, is_module));
    let invisible = parsed.irregular_whitespaces.iter().filter(|span| span.source_text(text).contains(NOT_WHITESPACE));
    let first =
        invisible.map(|&span| Fault::new(span, INVALID_TOKEN)).chain(first).min_by_key(|fault| fault.span.start);
    let misplaced = if is_module { None } else { module_syntax(&parsed.program, first.is_some()) };
    match misplaced.into_iter().chain(first).min_by_key(|fault| fault.span.start) {
        Some(fault) => Err(fault),
        None => Ok(parsed.program),
    }
}

/// The first `import` or `export` declaration. A file with errors may have no tree, so its tokens are searched.
fn module_syntax(program: &Program<'_>, has_errors: bool) -> Option<Fault> {
    let text = program.source_text;
    let start = if has_errors {
        let declares = |(token, next): &(Token<'_>, Token<'_>)| {
            matches!(token.text, "import" | "export")
                && (token.starts_line || token.start == 0)
                && !matches!(next.text, "(" | "." | ":" | "=")
        };
        Tokens::new(text).zip(Tokens::new(text).skip(1)).find(declares)?.0.start as u32
    } else {
        program.body.iter().find(|statement| Statement::is_module_declaration(statement))?.span().start
    };
    let is_import = text[start as usize..].starts_with("import");
    Some(Fault::new(Span::sized(start, 6), if is_import { IMPORT_OUTSIDE_MODULE } else { EXPORT_OUTSIDE_MODULE }))
}

fn reword(text: &str, span: Span, message: &str, is_module: bool) -> Fault {
    let span = Span::new(
        text.floor_char_boundary(span.start as usize) as u32,
        text.ceil_char_boundary(span.end as usize) as u32,
    );
    if let Some((_, wording)) = REWORDINGS.iter().find(|(start, _)| message.starts_with(start)) {
        return Fault::new(span, *wording);
    }
    if message.starts_with("`await` is only allowed") {
        return Fault::new(span, if is_module { "Unexpected reserved word" } else { MISPLACED_AWAIT });
    }
    let after_yield = message.starts_with("A 'yield' expression");
    if !after_yield
        && !["Expected ", "Unexpected token", "Unexpected end", "Identifier expected"]
            .iter()
            .any(|start| message.starts_with(start))
    {
        return Fault::new(span, message.replace('`', "'").replace("Duplicated export", "Duplicate export of"));
    }
    let from = span.start as usize + usize::from(after_yield);
    let token = Tokens::new(text).find(|token| token.start >= from);
    if message.starts_with("Expected `,` or `)`") || message.starts_with("Expected `)`") {
        let last = last_of_arguments(text, token.map_or(text.len(), |token| token.start));
        if let Some(last) = last.filter(|last| !matches!(last.text, "(" | ",")) {
            return Fault::new(span_of(&last), "missing ) after argument list");
        }
    }
    let Some(token) = token else {
        return Fault::new(Span::empty(text.len() as u32), "Unexpected end of input");
    };
    let message = match token.kind {
        Kind::Word if !KEYWORDS.contains(&token.text) => format!("Unexpected identifier '{}'", token.text),
        Kind::Word | Kind::Punctuator => format!("Unexpected token '{}'", token.text),
        Kind::Regex => "Unexpected token '/'".to_owned(),
        Kind::Number => "Unexpected number".to_owned(),
        Kind::String => "Unexpected string".to_owned(),
        Kind::TemplateEnd | Kind::TemplateOpen => "Unexpected template string".to_owned(),
    };
    Fault::new(span_of(&token), message)
}

fn span_of(token: &Token<'_>) -> Span {
    Span::sized(token.start as u32, token.text.len() as u32)
}

/// The last token before `offset`, if the innermost bracket open there holds a call's arguments.
fn last_of_arguments(text: &str, offset: usize) -> Option<Token<'_>> {
    let mut open = Vec::new();
    let mut recent: [Option<Token<'_>>; 2] = [None; 2];
    for token in Tokens::new(&text[..offset]) {
        let declares = recent.iter().flatten().any(|before| before.text == "function");
        match token.text {
            "(" | "[" | "{" => open.push(token.text == "(" && token.follows_operand && !declares),
            ")" | "]" | "}" => drop(open.pop()),
            _ => {}
        }
        recent = [recent[1], Some(token)];
    }
    recent[1].filter(|_| open.last() == Some(&true))
}
