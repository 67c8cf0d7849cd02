//! A generated program as a tree: its text, and the smaller programs that keep its guarantees.

use hexloop_trace::SourceFile;

use crate::forms::{Form, Kind};

#[derive(Clone, Debug)]
pub struct Statement {
    pub form: &'static Form,
    pub id: u32,
    /// The form's template with everything but `$body` filled in.
    pub text: String,
    pub body: Vec<Statement>,
}

/// Statements that share some variables. The first scene is the top level, and each later one starts when the loop
/// has run dry, so that no two overlap.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The statement that starts a later scene, which it calls `scene`.
    pub entry: &'static str,
    /// Whether it waits for each timer to be due.
    pub paced: bool,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Script {
    pub(crate) is_module: bool,
    /// Statements that come before everything else.
    pub(crate) setup: Vec<&'static str>,
    /// Listeners on `process`.
    pub(crate) listeners: Vec<Statement>,
    pub(crate) scenes: Vec<Scene>,
}

const IMPORTS: [(&str, &str); 4] =
    [("events", "events"), ("fs", "fs"), ("timers", "timers/promises"), ("util", "util")];

/// What a scene declares if its text has the word on the left.
pub const SCENE_VARIABLES: [(&str, &str); 9] = [
    ("gate", "let open; const gate = new Promise((resolve) => (open = resolve));"),
    ("open(", "let open; const gate = new Promise((resolve) => (open = resolve));"),
    ("rejected[", "const rejected = [];"),
    ("emitter", "const emitter = new events();"),
    ("aborter", "const aborter = new AbortController();"),
    ("channel.", "const channel = new MessageChannel();"),
    ("immediates[", "const immediates = tracked([]);"),
    ("timeouts[", "const timeouts = tracked([]);"),
    ("refreshes", "let refreshes = 2;"),
];

/// Waiting before a timer is set moves the clock on for certain, and waiting after makes the timer due for certain.
const PACED: &str = "const pace = (ms) => block(ms > 1 ? ms : 1);
const due = (ms, set) => { pace(); const timer = set(ms); pace(ms); return timer; };";
const UNPACED: &str = "const pace = () => {};\nconst due = (ms, set) => set(ms);";

const HELPERS: [(&str, &str); 4] = [
    ("log(", "const log = console.log;"),
    ("failed", "const failed = (error) => console.log(error.code);"),
    ("block(", "function block(ms) { const end = Date.now() + ms; while (Date.now() <= end); }"),
    // An unref'd timer or immediate must not outlive its scene, even if its slot has been reused.
    (
        "tracked",
        "const handles = [];
const tracked = (slots) => new Proxy(slots, { set: (_, slot, handle) => handles.push((slots[slot] = handle)) });",
    ),
];
const CLEAR_HANDLES: &str =
    "for (const handle of handles.splice(0)) (handle.refresh ? clearTimeout : clearImmediate)(handle);";

impl Script {
    pub fn file(&self) -> SourceFile {
        SourceFile::new(if self.is_module { "main.mjs" } else { "main.js" }, self.source())
    }

    pub fn statement_count(&self) -> usize {
        fn count(body: &[Statement]) -> usize {
            body.iter().map(|statement| 1 + count(&statement.body)).sum()
        }
        count(&self.listeners) + self.scenes.iter().map(|scene| count(&scene.body)).sum::<usize>()
    }

    fn source(&self) -> String {
        let mut text = print(&self.listeners, 0);
        let scenes: Vec<_> = self.scenes.iter().enumerate().map(|(index, scene)| scene.print(index.min(1))).collect();
        if scenes.len() > 1 {
            text += "const scenes = [\n";
            for (scene, body) in self.scenes.iter().zip(&scenes).skip(1) {
                text += &format!("() => {{ const scene = () => {{\n{body}}}; {} }},\n", scene.entry);
            }
            let clear = if scenes.concat().contains("tracked") { CLEAR_HANDLES } else { "" };
            text += &format!("];\nprocess.on('beforeExit', () => {{ {clear} block(1); scenes.shift()?.(); }});\n");
        }
        text += &scenes[0];

        let imports = IMPORTS.iter().filter(|(name, _)| text.contains(name)).map(|(name, module)| {
            if self.is_module {
                format!("import {name} from '{module}';")
            } else {
                format!("const {name} = require('{module}');")
            }
        });
        let setup = self.setup.iter().map(ToString::to_string);
        imports.chain(setup).map(|line| line + "\n").collect::<String>() + &declare(&HELPERS, &text) + &text
    }

    /// The programs that have one part less, those that lose most first.
    pub(crate) fn reductions(&self) -> Vec<Self> {
        let mut smaller = Vec::new();
        if self.scenes.len() > 1 {
            for index in 0..self.scenes.len() {
                let mut script = self.clone();
                script.scenes.remove(index);
                // A later scene cannot `await`, so it can take the first one's place.
                smaller.push(script);
            }
        }
        for (index, scene) in self.scenes.iter().enumerate() {
            for body in reductions(&scene.body) {
                let mut script = self.clone();
                script.scenes[index].body = body;
                smaller.push(script);
            }
        }
        smaller.extend(reductions(&self.listeners).into_iter().map(|listeners| Self { listeners, ..self.clone() }));
        smaller
    }
}

impl Scene {
    fn print(&self, depth: usize) -> String {
        let body = print(&self.body, depth);
        let pacing = if self.paced { PACED } else { UNPACED };
        declare(&[("pace", pacing), ("due(", pacing)], &body) + &declare(&SCENE_VARIABLES, &body) + &body
    }
}

/// The declarations whose word is in `text`, each once.
fn declare(table: &[(&str, &str)], text: &str) -> String {
    let mut lines: Vec<_> = table.iter().filter(|(word, _)| text.contains(word)).map(|(_, line)| *line).collect();
    lines.dedup();
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn print(body: &[Statement], depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let print_one = |statement: &Statement| {
        let inner = format!("\n{indent}  log({});\n{}{indent}", statement.id, print(&statement.body, depth + 1));
        format!("{indent}{}\n", statement.text.replace("$body", &inner))
    };
    body.iter().map(print_one).collect()
}

/// `body` with one statement dropped, replaced by its own body, or reduced inside.
fn reductions(body: &[Statement]) -> Vec<Vec<Statement>> {
    let with = |index: usize, middle: &[Statement]| [&body[..index], middle, &body[index + 1..]].concat();
    let mut smaller: Vec<_> = (0..body.len()).map(|index| with(index, &[])).collect();
    for (index, statement) in body.iter().enumerate() {
        if !statement.body.is_empty() && statement.body.iter().all(|inner| inner.form.kind != Kind::Await) {
            smaller.push(with(index, &statement.body));
        }
        let inside = reductions(&statement.body).into_iter().map(|body| Statement { body, ..statement.clone() });
        smaller.extend(inside.map(|reduced| with(index, &[reduced])));
    }
    smaller
}
