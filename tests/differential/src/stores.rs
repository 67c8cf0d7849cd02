//! Ordered programs that also enter, leave and print the stores of two `AsyncLocalStorage`s.

use fastrand::Rng;

use crate::{
    forms::{Form, Kind},
    script::{Script, Statement},
};

const IMPORT: &str = "import { AsyncLocalStorage, AsyncResource } from 'async_hooks';";
const REQUIRE: &str = "const { AsyncLocalStorage, AsyncResource } = require('async_hooks');";
/// Each line that a program prints ends with the present stores.
const SETUP: [&str; 2] = [
    "const [A, B] = [new AsyncLocalStorage(), new AsyncLocalStorage()]; let saved = new AsyncResource('saved');",
    "const print = console.log; console.log = (...parts) => print(...parts, A.getStore(), B.getStore());",
];

/// Above the number of any statement of an ordered program.
const FIRST_ID: u32 = 1000;
/// The chances in a hundred that a statement is put in a wrapper, and that a change comes before it.
const WRAPPED: u32 = 30;
const PRECEDED: u32 = 12;

const WRAPPERS: [&Form; 7] = [
    &form("A.run($id, () => {$body});"),
    &form("A.run($id, () => {$body});"),
    &form("B.run($id, () => {$body});"),
    &form("A.exit(() => {$body});"),
    &form("saved.runInAsyncScope(() => {$body});"),
    &form("A.run($id, () => AsyncResource.bind(() => {$body}))();"),
    &form("B.run($id, AsyncLocalStorage.snapshot)(() => {$body});"),
];
const CHANGES: [&Form; 3] =
    [&form("A.enterWith($id);"), &form("B.enterWith($id);"), &form("saved = new AsyncResource('saved');")];

const fn form(template: &'static str) -> Form {
    Form { kind: Kind::Drain, weight: 0, template }
}

impl Script {
    /// The ordered program of this seed, with stores. They change no order, so its output still needs no timing.
    pub fn with_stores(seed: u64) -> Self {
        let mut script = Self::ordered(seed);
        script.setup.push(if script.is_module { IMPORT } else { REQUIRE });
        script.setup.extend(SETUP);
        let mut weaver = Weaver { rng: Rng::with_seed(!seed), last_id: FIRST_ID };
        for scene in &mut script.scenes {
            weaver.weave(&mut scene.body);
        }
        script
    }
}

struct Weaver {
    rng: Rng,
    last_id: u32,
}

impl Weaver {
    fn weave(&mut self, body: &mut Vec<Statement>) {
        for mut statement in std::mem::take(body) {
            self.weave(&mut statement.body);
            if self.rng.u32(0..100) < PRECEDED {
                body.push(self.statement(&CHANGES, Vec::new()));
            }
            if statement.form.kind != Kind::Await && self.rng.u32(0..100) < WRAPPED {
                statement = self.statement(&WRAPPERS, vec![statement]);
            }
            body.push(statement);
        }
    }

    fn statement(&mut self, forms: &[&'static Form], body: Vec<Statement>) -> Statement {
        self.last_id += 1;
        let form = forms[self.rng.u32(0..forms.len() as u32) as usize];
        Statement { form, id: self.last_id, text: form.template.replace("$id", &self.last_id.to_string()), body }
    }
}
