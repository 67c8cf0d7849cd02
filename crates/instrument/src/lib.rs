//! Splices Hexloop's hooks into JavaScript source without changing what it does or moving a line.
//!
//! [`Hook`] lists what the generated code calls.

mod built_ins;
mod busy_wait;
mod contract;
mod counted_loop;
mod declarations;
mod error_clues;
mod facts;
mod hooks;
mod idleness;
mod label;
mod linkage;
mod loop_variables;
mod makers;
mod names;
mod nesting;
mod operations;
mod paste;
mod plain_waits;
mod position;
mod quote;
mod recursion;
mod splice;
mod syntax;
mod tokens;
mod try_blocks;
mod typescript;
mod value_map;

use hexloop_trace::{Limit, Maker, ModuleKind, Site, SiteId, Span, SyntaxFault};
use oxc_allocator::Allocator;

pub use contract::{Hook, LAST_VALUE};
pub use error_clues::find_assignment;
pub use facts::{Fact, FunctionFact, WaitFact};
pub use idleness::PassKind;
pub use linkage::{CommonJsExports, Request, commonjs_exports};
pub use names::PURE_MATH;
pub use nesting::MAX_BRACKETS;
pub use operations::{Operation, OperationKind, Place, describe};
pub use plain_waits::plain_waits;
pub use recursion::MOST_RECALLED_ARGUMENTS;
pub use splice::{function_site, typed_text};
pub use try_blocks::is_in_try;
pub use typescript::{Stripped, is_typescript, strip_types};
pub use value_map::{Declared, Insight, Mention, ScopePlan, Subject, ValueMap, Writing};

pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// `Detect` decides from the syntax, as Node does.
    pub kind: ModuleKind,
    /// The value of [`Site::file`] for this file's sites.
    pub file: u32,
    /// The id of this file's first site, which is of kind `File`.
    pub first_site: SiteId,
    /// Whether a `yield*` statement in an async generator is to await each item again, as old versions of V8 do.
    pub delegation_awaits_items: bool,
}

/// How code that is no ES module is to be run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Form {
    /// As the body of CommonJS's function.
    #[default]
    CommonJs,
    /// As a page's classic script, whose declarations are global.
    Script,
    /// The text declares one function, an element's event handler. The code is a function that gives it, and takes the
    /// element's document and the element, whose properties the handler sees as variables.
    Handler,
}

pub struct Instrumented {
    /// A module, or for CommonJS a function expression of `(exports, require, module, __filename, __dirname)`.
    pub code: String,
    /// Never `Detect`.
    pub kind: ModuleKind,
    pub sites: Vec<Site>,
    /// The statements that make a value on the heap or call a method, and so stay slow when V8 has compiled them.
    pub costly: Vec<SiteId>,
    pub facts: Vec<(SiteId, Fact)>,
    /// The calls that may make a promise.
    pub makers: Vec<(Maker, Span)>,
    /// The names of its classes, and of its functions, since any of those may be a constructor.
    pub class_names: Vec<String>,
    /// The name of each variable that it declares.
    pub variable_names: Vec<String>,
    /// The name of each property that it reads with a dot or a string.
    pub property_names: Vec<String>,
    /// The path from the global object of each place that it assigns to, such as `Array`, `prototype`, `map`.
    pub assigned_globals: Vec<Vec<String>>,
    /// The most `let`, `const` and `class` declarations that the generated code has in one scope.
    pub largest_scope: usize,
    pub has_tagged_template: bool,
    pub requests: Vec<Request>,
    /// Whether it has an `await` outside every function.
    pub awaits: bool,
    pub values: ValueMap,
    /// For a package's file, what [`Hook::Work`] counts. The first is its top level.
    pub blocks: Vec<Block>,
}

/// The body of a function or a loop, without the functions and loops in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    pub statements: u32,
    /// See [`Instrumented::costly`].
    pub costly_parts: u32,
}

/// Which hooks a file gets.
#[derive(Clone, Copy)]
enum Treatment {
    Steps(Option<Insight>),
    Package,
}

#[derive(Clone, Debug)]
pub enum Rejected {
    Syntax(SyntaxFault),
    Limit(Limit, u64),
}

pub fn instrument(source: &Source<'_>) -> Result<Instrumented, Rejected> {
    instrument_for(source, None)
}

/// With an `insight`, the code also has the hooks that show its values. Its sites are the same.
pub fn instrument_for(source: &Source<'_>, insight: Option<Insight>) -> Result<Instrumented, Rejected> {
    instrument_in(source, Form::CommonJs, insight)
}

pub fn instrument_in(source: &Source<'_>, form: Form, insight: Option<Insight>) -> Result<Instrumented, Rejected> {
    instrument_as(source, form, Treatment::Steps(insight))
}

/// For a package's code, whose work is counted but takes no steps. Only the file and each `throw` have a site.
pub fn instrument_package(source: &Source<'_>) -> Result<Instrumented, Rejected> {
    instrument_as(source, Form::CommonJs, Treatment::Package)
}

fn instrument_as(source: &Source<'_>, form: Form, treatment: Treatment) -> Result<Instrumented, Rejected> {
    let text = paste::without_shebang(source.text);
    if nesting::is_too_deep(&text) {
        return Err(Rejected::Limit(Limit::Nesting, nesting::MAX_BRACKETS.into()));
    }
    let allocator = Allocator::default();
    let attempt = |kind| hooks::splice(&syntax::parse(&allocator, &text, kind)?, source, kind, form, treatment);
    let result = match source.kind {
        // A file is a module if it is valid only as one.
        ModuleKind::Detect => attempt(ModuleKind::CommonJs)
            .or_else(|as_script| attempt(ModuleKind::Module).map_err(|as_module| as_script.or_if_module(as_module))),
        kind => attempt(kind),
    };
    result.map_err(|fault| {
        Rejected::Syntax(SyntaxFault {
            file: source.name.to_owned(),
            span: position::locate(source.text, &[fault.span])[0],
            message: fault.message,
            paste: paste::diagnose(source.text, fault.span.start as usize)
                .or_else(|| typescript::as_fault(source.text)),
        })
    })
}
