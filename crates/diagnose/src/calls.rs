//! Finds the call in the source that gave the program a promise.

use hexloop_trace::{CallPlace, SiteId};
use oxc_ast::{AstKind, ast::Expression};
use oxc_span::GetSpan;

use crate::{
    PromiseRecord,
    source::{Node, Sources},
    uses::Use,
};

pub const CHAINING_METHODS: [&str; 3] = ["then", "catch", "finally"];
/// Calls that give a promise although nothing in their names or their imports says so.
const FETCH_CALLS: [&str; 5] = ["fetch", "json", "text", "arrayBuffer", "blob"];
const ARRAY_METHODS: [&str; 10] =
    ["forEach", "map", "flatMap", "filter", "find", "findIndex", "findLast", "some", "every", "sort"];

/// The call whose result a promise is.
#[derive(Clone, Copy)]
pub struct Call<'s, 'a> {
    pub node: Node<'s, 'a>,
    pub statement: SiteId,
    pub maker: Maker<'s, 'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Maker<'s, 'a> {
    /// One of the program's functions, which is async or returns a promise.
    Function(Node<'s, 'a>),
    /// An array method that called one of those, and got the promise itself.
    ArrayMethod,
    /// One of Node's APIs, or `Promise.all` and its kin.
    Library,
    /// `new Promise`, `Promise.resolve`, or the end of a chain of `then`.
    Promise,
}

impl Call<'_, '_> {
    /// A chain may span many lines, so the line is that of the name.
    pub fn place(&self) -> CallPlace {
        let line = match self.node.callee() {
            Some(Expression::StaticMemberExpression(member)) if self.maker != Maker::Promise => {
                self.node.line_at(member.property.span.start)
            }
            _ => self.node.line(),
        };
        CallPlace { statement: self.statement, line }
    }

    /// Empty for a function that is called where it is written.
    pub fn callee(&self) -> String {
        match (self.node.callee(), self.node.callee_name()) {
            (Some(callee), _) if self.node.is_call_on("Promise") => self.node.text_of(callee.span()).to_owned(),
            (_, name) => name.unwrap_or_default().to_owned(),
        }
    }
}

impl<'a> Sources<'a> {
    /// Follows a promise out of the functions that only return it. None where it is not clear which call that is.
    pub fn call_of(&self, promise: &PromiseRecord) -> Option<Call<'_, 'a>> {
        let (innermost, callers) = promise.stack.split_first()?;
        let mut call = match self.async_function_of(promise) {
            Some(function) => self.call_to(function, innermost.site)?,
            None => self.built_in_call(innermost.site, promise.parent.is_some())?,
        };
        for (callee, caller) in promise.stack.iter().zip(callers) {
            let is_passed_out = call.maker != Maker::ArrayMethod
                && call.node.usage() == Use::Returned
                && !call.node.function().is_some_and(Node::is_async_function);
            match self.call_to(callee.function, caller.site) {
                Some(outer) if is_passed_out => call = outer,
                _ => break,
            }
        }
        Some(call)
    }

    pub fn async_function_of(&self, promise: &PromiseRecord) -> Option<SiteId> {
        promise.entered.filter(|&site| self.function(site).is_some_and(Node::is_async_function))
    }

    fn call_to(&self, function: SiteId, statement: SiteId) -> Option<Call<'_, 'a>> {
        let name = self.trace.site(function).label.as_str();
        let function = self.function(function)?;
        let calls = self.statement(statement)?.own_calls();
        let names_it = |call: Node<'_, 'a>, expression: &Expression<'a>| {
            let expression = expression.without_parentheses();
            name_of(expression) == Some(name) || (call.contains(function) && expression.span() == function.span())
        };
        let found = |node, maker| Some(Call { node, statement, maker });

        let direct = calls.iter().copied().filter(|call| call.callee().is_some_and(|callee| names_it(*call, callee)));
        if let Some(call) = least_used(direct) {
            return found(call, Maker::Function(function));
        }
        if let Some(&call) = calls.iter().find(|call| call.first_argument().is_some_and(|it| names_it(**call, it))) {
            return if call.is_call_to(&ARRAY_METHODS) { found(call, Maker::ArrayMethod) } else { None };
        }
        // The function is called by another name, such as that of a parameter.
        let mut by_variable = calls.iter().filter(|call| call.callee().and_then(|it| call.symbol_of(it)).is_some());
        match (by_variable.next(), by_variable.next()) {
            (Some(&call), None) if call.calls_alias() => found(call, Maker::Function(function)),
            _ => None,
        }
    }

    fn built_in_call(&self, statement: SiteId, made_by_then: bool) -> Option<Call<'_, 'a>> {
        let calls = self.statement(statement)?.own_calls();
        let maker_of = |call: Node<'_, 'a>| {
            let is_constructor = call.is_call_to(&["Promise"]);
            if is_constructor || (call.is_call_on("Promise") && call.is_call_to(&["resolve", "reject"])) {
                (!made_by_then).then_some(Maker::Promise)
            } else if call.is_call_to(&CHAINING_METHODS) {
                made_by_then.then_some(Maker::Promise)
            } else {
                call.calls_promise_api().then_some(Maker::Library)
            }
        };
        let node = least_used(calls.into_iter().filter(|call| maker_of(*call).is_some()))?;
        Some(Call { node, statement, maker: maker_of(node)? })
    }
}

/// Of several calls that could have made a promise which nothing waits for, one that is awaited is the least likely.
fn least_used<'s, 'a>(calls: impl Iterator<Item = Node<'s, 'a>>) -> Option<Node<'s, 'a>> {
    calls.min_by_key(|call| call.usage() == Use::Awaited)
}

/// `save` for both `save` and `this.store.save`.
fn name_of<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    match expression.without_parentheses() {
        Expression::Identifier(it) => Some(it.name.as_str()),
        Expression::StaticMemberExpression(it) => Some(it.property.name.as_str()),
        Expression::PrivateFieldExpression(it) => Some(it.field.name.as_str()),
        _ => None,
    }
}

impl<'s, 'a> Node<'s, 'a> {
    /// The calls that a statement makes itself: not those of the statements and functions in it.
    pub fn own_calls(self) -> Vec<Self> {
        self.subtree().filter(|node| node.callee().is_some() && node.statement() == self).collect()
    }

    /// None unless it is a call, with or without `new`.
    pub fn callee(self) -> Option<&'a Expression<'a>> {
        match self.kind() {
            AstKind::CallExpression(call) => Some(&call.callee),
            AstKind::NewExpression(call) => Some(&call.callee),
            _ => None,
        }
    }

    pub fn callee_name(self) -> Option<&'a str> {
        name_of(self.callee()?)
    }

    pub fn is_call_to(self, names: &[&str]) -> bool {
        self.callee_name().is_some_and(|name| names.contains(&name))
    }

    /// Whether it calls a method of the variable `object`.
    pub fn is_call_on(self, object: &str) -> bool {
        self.callee().and_then(Expression::as_member_expression).is_some_and(|it| it.object().is_specific_id(object))
    }

    pub fn calls_parameter(self) -> bool {
        let symbol = self.callee().and_then(|callee| self.symbol_of(callee));
        symbol.is_some_and(|symbol| matches!(self.declaration(symbol).kind(), AstKind::FormalParameter(_)))
    }

    /// Whether it calls a variable that may hold one of the program's functions: one that no call has produced, apart
    /// from a `require` of the program's own file.
    fn calls_alias(self) -> bool {
        let Some(symbol) = self.callee().and_then(|callee| self.symbol_of(callee)) else { return false };
        let declaration = self.declaration(symbol).statement();
        let names_own_file =
            declaration.subtree().any(|it| it.kind().as_string_literal().is_some_and(|it| it.value.starts_with('.')));
        let is_variable = self.declaration(symbol).kind().as_variable_declarator().is_some_and(|it| it.init.is_some());
        let is_import = declaration.kind().is_module_declaration();
        self.calls_parameter()
            || ((is_variable || is_import) && names_own_file)
            || (is_variable && declaration.subtree().all(|it| it.callee().is_none() && !it.is_function()))
    }

    fn first_argument(self) -> Option<&'a Expression<'a>> {
        self.kind().as_call_expression()?.arguments.first()?.as_expression()
    }

    /// Node's own code makes promises that it hands to nobody, so a call has to look like one that gives a promise:
    /// `fs.promises.stat`, `Promise.all`, or a name that comes from `timers/promises` or `promisify`.
    fn calls_promise_api(self) -> bool {
        let Some(mut root) = self.callee() else { return false };
        let says_so = |text: &str| text.contains("promis") || text.starts_with("Promise.");
        if self.is_call_to(&["promisify", "require", "withResolvers"]) {
            return false;
        }
        if self.is_call_to(&FETCH_CALLS) || says_so(self.text_of(root.span())) {
            return true;
        }
        while let Some(member) = root.as_member_expression() {
            root = member.object();
        }
        self.symbol_of(root).is_some_and(|symbol| says_so(self.declaration(symbol).statement().text()))
    }
}
