//! Compiles the program's own files, and relates the generated code to the text as typed.

use std::{borrow::Cow, cell::RefCell, collections::BTreeMap, rc::Rc};

use hexloop_instrument::{Form, Instrumented, Rejected, commonjs_exports, describe, find_assignment, typed_text};
use hexloop_trace::{Ending, Limit, ModuleKind, Note, Program, SyntaxFault};
use rquickjs::{Ctx, Exception, Function, Module, Object, Promise, Value, function::Opt};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use super::{named::Named, natives};
use crate::{
    agent::Agent,
    engine::{self, ModuleHooks, Text},
    library,
    memo::remembered,
};

/// QuickJS takes seconds to compile a larger scope, and cannot be interrupted while it does.
const LARGEST_SCOPE: usize = 20_000;

struct File {
    number: u32,
    text: String,
    kind: ModuleKind,
    code: String,
}

impl File {
    /// The `Place` as JSON. It takes a parse of the file, and some packages read a stack trace as they load.
    fn describe(&self, line: usize, column: usize) -> String {
        let subject = format!("places {} {:?}", self.number, self.kind);
        let known = remembered(subject, &self.code, RefCell::<BTreeMap<(usize, usize), String>>::default);
        let find = || to_json(&describe(&self.text, self.kind, &self.code, line, column));
        known.borrow_mut().entry((line, column)).or_insert_with(find).clone()
    }
}

/// By the name that the engine knows each by: a path for CommonJS, and a URL for a module.
type Files = RefCell<BTreeMap<String, File>>;

pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    let files = Rc::new(Files::default());
    natives!(exports, files, {
        "register" => move |ctx: Ctx<'js>, id: Text, number, text: Text, kind: Value<'js>, code: Text| -> rquickjs::Result<()> {
            files.borrow_mut().insert(id.0, File { number, text: text.0, kind: from_js(&ctx, kind)?, code: code.0 });
            Ok(())
        },
        "idOf" => move |number: u32| {
            files.borrow().iter().find(|(_, file)| file.number == number).map(|(id, _)| id.clone())
        },
        "textOf" => move |id: Text| files.borrow().get(&id.0).map(|file| file.text.clone()),
        "findAssignment" => move |ctx: Ctx<'js>, id: Text, name: Text, from| {
            let span = files.borrow().get(&id.0).and_then(|file| find_assignment(&file.text, file.kind, &name.0, from));
            to_js(&ctx, &span)
        },
        "isInTry" => move |id: Text, offset| {
            files.borrow().get(&id.0).is_some_and(|file| hexloop_instrument::is_in_try(&file.text, file.kind, offset))
        },
        "describe" => move |ctx: Ctx<'js>, id: Text, line, column| {
            ctx.json_parse(files.borrow().get(&id.0).map_or("null".to_owned(), |file| file.describe(line, column)))
        },
    });
    natives!(exports, agent, {
        "entryKind" => move |ctx: Ctx<'js>| to_js(&ctx, &agent.world.program.settings.module),
        "instrument" => move |ctx: Ctx<'js>, name: Text, text: Text, kind: Value<'js>, form: Opt<Named<Form>>| {
            let form = form.0.map_or(Form::CommonJs, |form| form.0);
            instrument(&ctx, &agent, &name.0, &text.0, from_js(&ctx, kind)?, form)
        },
        "isPastedTypeScript" => move |text: Text| {
            agent.world.program.settings.detects_typescript && hexloop_instrument::is_typescript(&text.0)
        },
        "stripTypes" => move |ctx: Ctx<'js>, text: Text| {
            agent.charge_work(text.0.len() as u64)?;
            let subject = format!("types {}", agent.world.sources().file_count());
            ctx.json_parse(remembered(subject, &text.0, || to_json(&hexloop_instrument::strip_types(&text.0))).as_str())
        },
        "stopAtSyntaxError" => move |ctx: Ctx<'js>, fault: Value<'js>| -> rquickjs::Result<()> {
            Err(agent.stop(Ending::SyntaxError(from_js::<SyntaxFault>(&ctx, fault)?)))
        },
        "beginImport" => move |ctx: Ctx<'js>, file: u32, specifier: Text, span: Value<'js>| -> rquickjs::Result<()> {
            let span = from_js(&ctx, span)?;
            agent.world.sources.borrow_mut().begin_import(file, &specifier.0, span);
            Ok(())
        },
        "endImport" => move || agent.world.sources.borrow_mut().end_import(),
        "stopAtNesting" => move || -> rquickjs::Result<()> {
            let value = hexloop_instrument::MAX_BRACKETS.into();
            Err(agent.stop(Ending::LimitReached { limit: Limit::Nesting, value, site: None }))
        },
        "noteWording" => move |message: Text| agent.world.note(Note::UncertainWording { message: message.0 }),
        "stuckAwaits" => move || agent.suspended_files(),
        "statement" => move || agent.statement(),
        "lastStatement" => move || agent.last_statement(),
        "site" => move |ctx: Ctx<'js>, site| to_js(&ctx, &agent.world.sources().get(site).cloned()),
    });
    let ctx = exports.ctx();
    exports.set("typedText", Function::new(ctx.clone(), |generated: Text| typed_text(&generated.0))?)?;
    let find_exports = |ctx: Ctx<'js>, text: Text| to_js(&ctx, &commonjs_exports(&text.0));
    exports.set("commonJsExports", Function::new(ctx.clone(), find_exports)?)?;
    exports.set("evaluateScript", Function::new(ctx.clone(), evaluate_script)?)?;
    exports.set("evaluateModule", Function::new(ctx.clone(), evaluate_module)?)?;
    exports.set("throwIfRejected", Function::new(ctx.clone(), throw_if_rejected)?)?;
    exports.set("isLibraryReading", Function::new(ctx.clone(), |ctx: Ctx<'js>| library::is_at_level(&ctx, 1))?)?;
    let set_hooks = |ctx: Ctx<'js>, hooks: Object<'js>| ctx.store_userdata(ModuleHooks(hooks)).is_ok();
    exports.set("setModuleHooks", Function::new(ctx.clone(), set_hooks)?)
}

fn instrument<'js>(
    ctx: &Ctx<'js>,
    agent: &Agent,
    name: &str,
    text: &str,
    kind: ModuleKind,
    form: Form,
) -> rquickjs::Result<Value<'js>> {
    agent.charge_work(text.len() as u64)?;
    let instrumented = agent.world.add_source(name, text, kind, form, is_package(&agent.world.program, name));
    if let Ok(instrumented) = &instrumented
        && (agent.world.is_recording() || agent.inspector.get().is_some())
    {
        agent.world.sources.borrow_mut().previewer.learn_names(instrumented);
    }
    match instrumented.as_deref() {
        Ok(&Instrumented { largest_scope, .. }) if largest_scope > LARGEST_SCOPE => {
            let what = format!("a scope with {largest_scope} let or const declarations");
            Err(agent.stop(Ending::Refused { what, site: None }))
        }
        Ok(file @ Instrumented { code, kind, sites, requests, awaits, property_names, assigned_globals, .. }) => {
            let unit = json!({
                "file": sites[0].file,
                "kind": kind,
                "requests": requests,
                "awaits": awaits,
                // Bytecode that is read back has the strings of a tagged template unfrozen.
                "survivesAsBytecode": !file.has_tagged_template,
                "propertyNames": property_names,
                "assignedGlobals": assigned_globals,
            });
            let unit = to_js(ctx, &unit)?;
            unit.get::<Object<'js>>()?.set("code", &*without_nul(code))?;
            Ok(unit)
        }
        Err(Rejected::Syntax(fault)) => to_js(ctx, &json!({ "fault": fault })),
        Err(&Rejected::Limit(limit, value)) => Err(agent.stop(Ending::LimitReached { limit, value, site: None })),
    }
}

/// A file that the program itself holds has steps wherever it lies, since a link to it holds the number of a step.
fn is_package(program: &Program, name: &str) -> bool {
    name.split('/').any(|folder| folder == "node_modules") && !program.files.iter().any(|file| file.name == name)
}

/// The engine takes C strings. A NUL is valid only in literals and comments, where its escape means the same.
fn without_nul(code: &str) -> Cow<'_, str> {
    if code.contains('\0') { code.replace('\0', "\\x00").into() } else { code.into() }
}

fn evaluate_script<'js>(ctx: Ctx<'js>, id: Text, code: Text, keeps: Opt<bool>) -> rquickjs::Result<Value<'js>> {
    engine::evaluate_program(&ctx, &id.0, code.0, keeps.0 == Some(true))
}

/// Links and runs a module, and gives its namespace and the promise of its end.
fn evaluate_module<'js>(ctx: Ctx<'js>, id: Text, code: Text) -> rquickjs::Result<Vec<Value<'js>>> {
    let (module, promise) = Module::declare(ctx, id.0, code.0)?.eval()?;
    Ok(vec![module.namespace()?.into_value(), promise.into_value()])
}

fn throw_if_rejected(promise: Promise<'_>) -> rquickjs::Result<()> {
    promise.result::<Value<'_>>().transpose().map(drop)
}

pub(super) fn to_js<'js>(ctx: &Ctx<'js>, value: &impl Serialize) -> rquickjs::Result<Value<'js>> {
    ctx.json_parse(to_json(value))
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the value is plain data")
}

fn from_js<'js, T: DeserializeOwned>(ctx: &Ctx<'js>, value: Value<'js>) -> rquickjs::Result<T> {
    let json = ctx.json_stringify(value)?.map(|json| json.to_string()).transpose()?.unwrap_or_default();
    serde_json::from_str(&json).map_err(|error| Exception::throw_internal(ctx, &error.to_string()))
}
