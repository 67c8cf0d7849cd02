//! The walk that decides where each hook goes.

mod accesses;
mod package;
mod scopes;
mod visit;
mod workarounds;

use std::collections::{HashMap, HashSet};

use hexloop_trace::{Maker, ModuleKind, Site, SiteId, SiteKind};
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_semantic::{ScopeId, SymbolId};
use oxc_span::{GetSpan, Span};

use crate::Hook::{self, At, Enter, Exit, Makes, Move, Recall, Remember, Sample, Threw};
use crate::declarations::Declarations;
use crate::facts::{Calls, Fact, FunctionFact, WaitFact};
use crate::label::excerpt;
use crate::names::Names;
use crate::recursion::Body;
use crate::splice::{Insertions, signature};
use crate::syntax::Fault;
use crate::{
    Form, Instrumented, LAST_VALUE, Source, Treatment, built_ins, busy_wait, counted_loop, error_clues, facts,
    idleness, linkage, loop_variables, makers, position, recursion,
};

const COMMONJS_PARAMETERS: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];
/// How many of a call's arguments are part of its name.
const NAMING_ARGUMENTS: usize = 3;

pub fn splice<'a>(
    program: &'a Program<'a>,
    source: &Source<'_>,
    kind: ModuleKind,
    form: Form,
    treatment: Treatment,
) -> Result<Instrumented, Fault> {
    let text = program.source_text;
    let is_module = kind == ModuleKind::Module;
    let names = Names::of(program);
    let (insight, package) = match treatment {
        Treatment::Steps(insight) => (insight, None),
        Treatment::Package => (None, Some(package::Blocks::new())),
    };
    let mut walker = Walker {
        text,
        calls: Calls::of(&names),
        values: scopes::ValuePlan::new(insight.filter(|_| !names.has_with())),
        accesses: accesses::AccessPlan::default(),
        names,
        package,
        is_module,
        delegation_awaits_items: source.delegation_awaits_items,
        file: source.file,
        first_site: source.first_site,
        insertions: Insertions::default(),
        sites: Vec::new(),
        costly: Vec::new(),
        facts: Vec::new(),
        makers: Vec::new(),
        lightened: HashSet::new(),
        lightened_symbols: HashSet::new(),
        skip: None,
        constructor: None,
        probes: HashMap::new(),
        inferred_name: None,
        statement: source.first_site,
        scope: Scope::File,
        recall: String::new(),
        awaits: false,
        labels: Vec::new(),
        fault: None,
    };
    let file = walker.site(SiteKind::File, Span::new(0, text.len() as u32), excerpt(source.name));
    let mut declarations = Declarations::of(&program.body);
    let form = Some(form).filter(|_| !is_module);
    if form == Some(Form::CommonJs) {
        declarations.add_implicit_parameters(&COMMONJS_PARAMETERS);
        // After a bracket, QuickJS would read the whole file once more, to see whether an arrow follows.
        walker.insertions.add(0, format!("0,function ({}) {{", COMMONJS_PARAMETERS.join(", ")));
    }
    declarations.fit_in_block(false)?;
    let start = program.directives.last().map_or(0, |directive| directive.span.end);
    let scope = walker.open_call_scope(file, program.scope_id(), Span::new(0, text.len() as u32), &program.body);
    let outermost_scope = scopes::scope_token(0);
    let (prologue, exit) = match form {
        _ if walker.is_package() => (walker.package_prologue(), String::new()),
        // The scripts of a page share these variables, but none runs inside another.
        Some(Form::Script) => (format!(";var $hxF={Enter}({file}),$hxQuiet=1;{scope}"), format!("{Exit}($hxF)")),
        Some(Form::Handler) => {
            let variables = format!("var $hxQuiet=1,{outermost_scope}=-1;");
            (format!("(function($hxD,$hxE){{{variables}with($hxD)with($hxE){{return("), String::new())
        }
        None | Some(Form::CommonJs) => {
            (format!(";const $hxF={Enter}({file});var $hxQuiet=1;{scope}"), format!("{Exit}($hxF)"))
        }
    };
    walker.insertions.add(start, prologue);
    // In a page's script, a `let` that became a `var` would be a property of the window.
    let may_lighten = matches!(form, None | Some(Form::CommonJs));
    if may_lighten {
        walker.lighten_declarations(&program.body);
    }
    if may_lighten && insight.is_none() {
        walker.lightened.extend(loop_variables::find(&walker.names, !is_module));
    }
    walker.visit_statements(&program.body);
    if let Some(fault) = walker.fault {
        return Err(fault);
    }

    let ending = match form {
        None | Some(Form::Script) => format!("\n;{exit};"),
        Some(Form::CommonJs) => format!("\n;{exit}}}"),
        Some(Form::Handler) => "\n)}})".to_owned(),
    };
    let largest_scope = walker.largest_scope();
    let spans = position::locate(text, &walker.sites.iter().map(|site| site.1).collect::<Vec<_>>());
    let located = |((kind, _, label), span)| Site { file: source.file, kind, span, label };
    let sites = walker.sites.into_iter().zip(spans).map(located).collect();
    let (makers, spans): (Vec<_>, Vec<_>) = walker.makers.into_iter().unzip();
    let mut code = walker.insertions.apply(text) + &ending;
    if form == Some(Form::Script) && !scope.is_empty() {
        // A script's functions name its outermost scope long after later scripts have run.
        code = code.replace(&outermost_scope, &format!("$hxT{}", source.file));
    }
    Ok(Instrumented {
        makers: makers.into_iter().zip(position::locate(text, &spans)).collect(),
        variable_names: walker.names.scoping().symbol_names().map(str::to_owned).collect(),
        class_names: walker.names.class_names(),
        largest_scope,
        has_tagged_template: walker.names.has_tagged_template(),
        code,
        kind,
        sites,
        costly: walker.costly,
        facts: walker.facts,
        property_names: built_ins::property_names(&walker.names),
        assigned_globals: built_ins::assigned_globals(&walker.names),
        requests: linkage::requests(program),
        awaits: walker.awaits,
        values: walker.values.finish(text),
        blocks: walker.package.map_or_else(Vec::new, |blocks| blocks.all),
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    File,
    Function,
    AsyncGenerator,
    /// A function whose results are remembered.
    Recursion,
}

/// What functions and arrow functions have in common, apart from their bodies.
struct FunctionHead<'s, 'a> {
    span: Span,
    scope: ScopeId,
    name: Option<&'a str>,
    parameters: &'s FormalParameters<'a>,
    is_async: bool,
    is_generator: bool,
    /// Whether `this` is the object that it was called on.
    has_receiver: bool,
}

struct Walker<'a> {
    text: &'a str,
    names: Names<'a>,
    calls: Calls,
    values: scopes::ValuePlan,
    accesses: accesses::AccessPlan,
    /// Set if the file is a package's.
    package: Option<package::Blocks>,
    is_module: bool,
    delegation_awaits_items: bool,
    file: u32,
    first_site: SiteId,
    insertions: Insertions,
    sites: Vec<(SiteKind, Span, String)>,
    costly: Vec<SiteId>,
    facts: Vec<(SiteId, Fact)>,
    makers: Vec<(Maker, Span)>,
    /// The declarations that become a `var`, and what they declare.
    lightened: HashSet<Span>,
    lightened_symbols: HashSet<SymbolId>,
    /// The code that skips the passes of the loop that is about to be walked.
    skip: Option<String>,
    /// The span of the latest constructor, which may not read `this` when it begins.
    constructor: Option<Span>,
    /// Expressions ahead that are to be probed, with their loop's site and whether the loop compares them.
    probes: HashMap<Span, (SiteId, bool)>,
    /// The name that the function with this span takes from where it is written.
    inferred_name: Option<(Span, String)>,
    /// The site of the statement that began last.
    statement: SiteId,
    scope: Scope,
    /// What the next function body begins with.
    recall: String,
    /// Whether the file's top level has awaited.
    awaits: bool,
    /// The labels in force, each with the last of the labels on its statement.
    labels: Vec<(&'a str, &'a str)>,
    fault: Option<Fault>,
}

impl<'a> Walker<'a> {
    fn site(&mut self, kind: SiteKind, span: Span, label: String) -> SiteId {
        self.sites.push((kind, span, label));
        self.first_site + self.sites.len() as SiteId - 1
    }

    fn quoted_site(&mut self, kind: SiteKind, span: Span) -> SiteId {
        self.site(kind, span, excerpt(span.source_text(self.text)))
    }

    /// The site of a suspension that asks an iterator for a value. In a package it is that of the file.
    fn iterating_site(&mut self, kind: SiteKind, span: Span) -> SiteId {
        if self.is_package() {
            return self.first_site;
        }
        let site = self.quoted_site(kind, span);
        self.facts.push((site, Fact::Iterates));
        site
    }

    /// A function's site is labelled with its name, or else with its code.
    fn function_site(&mut self, head: &FunctionHead<'_, 'a>, body: Body<'_, 'a>) -> SiteId {
        let inferred = self.inferred_name.take().filter(|(named, _)| *named == head.span).map(|(_, name)| name);
        let name = head.name.map(str::to_owned).or(inferred).filter(|name| !name.trim().is_empty());
        let content = match body {
            Body::Statements([only]) => only.span(),
            Body::Statements([first, .., last]) => first.span().merge(last.span()),
            Body::Statements([]) => head.span,
            Body::Value(value) => value.span(),
        };
        // Code that is one word would be taken for a name.
        let content =
            if hexloop_trace::is_name(&excerpt(content.source_text(self.text))) { head.span } else { content };
        let label = excerpt(name.as_deref().unwrap_or(content.source_text(self.text)));
        let site = self.site(SiteKind::Function, head.span, label);
        let fact = FunctionFact {
            name,
            is_async: head.is_async && !head.is_generator,
            is_generator: head.is_generator,
            is_idle: !head.is_async && !head.is_generator && idleness::is_idle_function(&self.names, head.span, body),
            seen_arguments: facts::seen_arguments(&self.names, head.span, head.scope, head.parameters),
        };
        self.facts.push((site, Fact::Function(fact)));
        site
    }

    fn infer_name(&mut self, name: Option<impl Into<String>>, value: Option<&Expression<'a>>) {
        self.inferred_name = value.zip(name).map(|(value, name)| (value.without_parentheses().span(), name.into()));
    }

    fn surround(&mut self, span: Span, before: String, after: impl AsRef<str>, inside: impl FnOnce(&mut Self)) {
        self.insertions.add(span.start, before);
        inside(self);
        self.insertions.add(span.end, after);
    }

    fn at(&mut self, span: Span) -> String {
        self.statement = self.quoted_site(SiteKind::Statement, span);
        let site = self.statement;
        if self.calls.count_in(span) == 0 {
            format!("if(--$hxQuiet);else $hxQuiet={Sample}($hxF,{site});")
        } else {
            format!("{At}($hxF,{site});")
        }
    }

    /// Passes an expression through the hook that announces a suspension.
    fn suspend_on(&mut self, hook: Hook, site: SiteId, operand: &Expression<'a>) {
        self.awaits |= self.scope == Scope::File;
        self.surround(operand.span(), format!("{hook}($hxF,{site},("), "))", |this| this.visit_expression(operand));
    }

    /// Walks a value, and keeps it in `$hxLast` if an error might have to name it.
    fn operand(&mut self, value: &Expression<'a>, may_be_named: bool) {
        if may_be_named && !value.is_anonymous_function_definition() {
            self.insertions.add(value.span().start, format!("{LAST_VALUE}="));
        }
        self.visit_expression(value);
    }

    /// Walks a call or a `new`. `maker` is what it looks as if it makes.
    fn call(&mut self, callee: &Expression<'a>, arguments: &[Argument<'a>], maker: Option<(Maker, Span)>) {
        self.exempt_callee(callee);
        let announcement = maker.filter(|_| !self.is_package()).map(|maker| {
            self.makers.push(maker);
            format!("{Makes}({},{},", self.file, self.makers.len() - 1)
        });
        if let Some(announcement) = &announcement
            && arguments.is_empty()
            && let Some(method) = callee.as_member_expression().filter(|it| makers::can_wrap_object(it.object()))
        {
            let object = method.object();
            return self.surround(object.span(), announcement.clone(), ")", |this| this.visit_expression(object));
        }
        if arguments.is_empty() && (callee.without_parentheses().is_function() || error_clues::is_plain_call(callee)) {
            return self.surround(callee.span(), "(1?".to_owned(), ":$hx)", |this| this.visit_expression(callee));
        }
        self.visit_expression(callee);
        let needs_mark = announcement.is_some() || error_clues::is_ambiguous(callee, arguments);
        let named = error_clues::named_argument(callee, arguments);
        for (index, argument) in arguments.iter().enumerate() {
            let value = error_clues::value_of(argument);
            let names_it = named == Some(index);
            if needs_mark && index == arguments.len() - 1 {
                let (before, after) = announcement.as_deref().map_or(("", ":$hx"), |hook| (hook, "):$hx"));
                self.surround(value.span(), format!("1?{before}"), after, |this| this.operand(value, names_it));
            } else {
                self.operand(value, names_it);
            }
        }
    }

    fn fit_in_block(&mut self, mut declarations: Declarations<'a>) -> bool {
        declarations.fit_in_block(self.names.has_direct_eval()).unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault);
            false
        })
    }

    /// Brackets `statements`, which lie in `inside`, with the hooks for a call. `given` follows the site in [`Enter`].
    fn call_body(
        &mut self,
        (site, scope): (SiteId, ScopeId),
        given: &str,
        inside: Span,
        statements: &[Statement<'a>],
        declarations: Declarations<'a>,
    ) {
        let (open, close) = match self.fit_in_block(declarations) {
            true => ("try{", end_of_call()),
            false => ("", format!(";{Exit}($hxF)")),
        };
        let scope = self.open_call_scope(site, scope, inside, statements);
        let before = format!(";const $hxF={Enter}({site}{given});{open}{scope}{}", std::mem::take(&mut self.recall));
        self.lighten_declarations(statements);
        self.surround(inside, before, close + &signature(site), |this| this.list(statements));
        self.close_call_scope();
    }

    /// Walks a function of any kind. `block` is None if its body is an expression.
    fn function(&mut self, head: &FunctionHead<'_, 'a>, block: Option<&FunctionBody<'a>>, body: Body<'_, 'a>) {
        let site = (!self.is_package()).then(|| self.function_site(head, body));
        let scope = if head.is_async && head.is_generator { Scope::AsyncGenerator } else { Scope::Function };
        let outer_scope = std::mem::replace(&mut self.scope, scope);
        self.visit_formal_parameters(head.parameters);
        match site {
            Some(site) => self.function_body(site, head, block, body),
            None => self.package_function(head.is_async, block, body),
        }
        self.scope = outer_scope;
    }

    fn function_body(
        &mut self,
        site: SiteId,
        head: &FunctionHead<'_, 'a>,
        block: Option<&FunctionBody<'a>>,
        body: Body<'_, 'a>,
    ) {
        let given = given_on_entry(head);
        self.plan_recall(site, head, body);
        if let Some(block) = block {
            let mut declarations = Declarations::of(&block.statements);
            declarations.add_parameters(head.parameters);
            let start = block.directives.last().map_or(block.span.start + 1, |directive| directive.span.end);
            self.call_body(
                (site, head.scope),
                &given,
                Span::new(start, block.span.end - 1),
                &block.statements,
                declarations,
            );
        } else if let Body::Value(value) = body {
            let recall = std::mem::take(&mut self.recall);
            let scope = self.open_call_scope(site, head.scope, value.span(), &[]);
            let before =
                format!("{{const $hxF={Enter}({site}{given});try{{{scope}{recall}{}return ", self.at(value.span()));
            let after = format!("{}{}}}", end_of_call(), signature(site));
            self.surround(value.span(), before, after, |this| this.returned(value));
            self.close_call_scope();
        }
    }

    /// Has the function that is about to be walked return at once when its result is known, if that is safe.
    fn plan_recall(&mut self, site: SiteId, head: &FunctionHead<'_, 'a>, body: Body<'_, 'a>) {
        if !head.is_async
            && !head.is_generator
            && let Some(arguments) = recursion::recallable(&self.names, head.span, head.parameters, body)
        {
            self.scope = Scope::Recursion;
            self.recall = format!("const $hxR={Recall}({site},{arguments});if($hxR!==void 0)return $hxR;");
        }
    }

    fn returned(&mut self, value: &Expression<'a>) {
        if self.scope == Scope::Recursion {
            self.surround(value.span(), format!(" {Remember}(("), "))", |this| this.visit_expression(value));
        } else {
            self.visit_expression(value);
        }
    }

    fn list(&mut self, statements: &[Statement<'a>]) {
        let blocks = self.disposal_blocks(statements);
        for (index, statement) in statements.iter().enumerate() {
            if blocks.contains(&index) {
                self.insertions.add(statement.span().start, ";{");
            }
            if self.is_package() {
                self.package_statement(statement, statements[..index].last());
            } else if has_hook(statement) {
                let hook = self.at(statement.span());
                self.insertions.add(statement.span().start, format!(";{hook}"));
            }
            self.statement(statement);
        }
        if let Some(last) = statements.last().filter(|_| !blocks.is_empty()) {
            self.insertions.add(last.span().end, "}".repeat(blocks.len()));
        }
    }

    /// Walks a statement, with what a loop needs outside its labels.
    fn statement(&mut self, statement: &Statement<'a>) {
        let mut inner = statement;
        while let Statement::LabeledStatement(labelled) = inner {
            inner = &labelled.body;
        }
        if matches!(inner, Statement::ForOfStatement(it) if it.r#await) {
            // QuickJS does not wait for the iterator to close when the body throws. So the body breaks instead,
            // leaving what it threw in `$hxThrown`.
            let (before, after) = ("{let $hxThrown;try{".to_owned(), "}finally{if($hxThrown)throw $hxThrown[0]}}");
            self.surround(statement.span(), before, after, |this| this.visit_statement(statement));
        } else if !self.is_package()
            && let Some(skip) = counted_loop::skip(&self.names, self.text, self.statement, inner)
        {
            self.skip = Some(format!("if($hxFirst){{$hxFirst=false;{skip}}}"));
            let before = "{let $hxFirst=true;".to_owned();
            self.surround(statement.span(), before, "}", |this| this.visit_statement(statement));
        } else {
            self.visit_statement(statement);
        }
    }

    /// A statement that stands alone after `if`, `else`, `with` or a loop's head.
    fn branch(&mut self, statement: &Statement<'a>) {
        if self.is_package() {
            self.package_branch(statement);
        } else if has_hook(statement) {
            let before = format!("{{{}", self.at(statement.span()));
            self.surround(statement.span(), before, "}", |this| this.statement(statement));
        } else {
            self.visit_statement(statement);
        }
    }

    /// Walks the test or the update of the loop at `site`, so that what it calls is not shown as called by the body.
    fn loop_head(&mut self, site: SiteId, part: &Expression<'a>) {
        if self.is_package() || self.calls.count_in(part.span()) == 0 {
            return self.visit_expression(part);
        }
        self.surround(part.span(), format!("({},", move_to(site)), ")", |this| this.visit_expression(part));
    }

    /// Every pass meets a hook, so that no loop escapes the budget.
    fn loop_body(&mut self, body: &Statement<'a>, skip: Option<String>) {
        if self.is_package() {
            return self.package_loop_body(body);
        }
        let hook = (!meets_hook(body)).then(|| self.at(body.span()));
        let first: String = hook.into_iter().chain(skip).collect();
        if first.is_empty() {
            self.branch(body);
        } else {
            self.surround(body.span(), format!("{{{first}"), "}", |this| this.branch(body));
        }
    }

    /// Plans the probes of a `while`, `do` or `for` loop, and gives the statement that skips its passes, if any.
    fn plan_loop(
        &mut self,
        test: Option<&Expression<'a>>,
        update: Option<&Expression<'a>>,
        body: &Statement<'a>,
    ) -> Option<String> {
        if self.is_package() {
            return None;
        }
        let skip = self.skip.take();
        let probes = busy_wait::probes(&self.names, test, update, body);
        if skip.is_none() && !probes.expressions.is_empty() {
            let pass = idleness::pass_kind(&self.names, test, update, body);
            self.facts.push((self.statement, Fact::Wait(WaitFact { pass, has_one_exit: probes.has_one_exit })));
            for probe in probes.expressions {
                self.probes.insert(probe.span, (self.statement, probe.is_compared));
            }
        }
        skip
    }
}

/// What [`Enter`] takes after the site.
fn given_on_entry(head: &FunctionHead<'_, '_>) -> String {
    let FormalParameters { items, rest, .. } = head.parameters;
    let names: Vec<_> = items.iter().take(NAMING_ARGUMENTS).map_while(|it| it.pattern.get_identifier_name()).collect();
    let has_more = names.len() < items.len() || rest.is_some();
    let receiver = if head.has_receiver { "this" } else { "void 0" };
    names.iter().fold(format!(",{receiver},{has_more}"), |given, name| format!("{given},{name}"))
}

/// Closes the `try` block around a function's body.
fn end_of_call() -> String {
    format!("}}catch($hxE){{throw {Threw}($hxF,$hxE)}}finally{{{Exit}($hxF)}}")
}

/// An expression that takes the call back to a loop's own site. It is skipped once no trace could show it.
fn move_to(site: SiteId) -> String {
    format!("$hxQuiet>1||{Move}($hxF,{site})")
}

/// Whether a statement does something itself when it is reached.
fn has_hook(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::LabeledStatement(labelled) => has_hook(&labelled.body),
        Statement::ExportDeclaration(export) => !matches!(export.declaration, Declaration::FunctionDeclaration(_)),
        Statement::ExportDefaultDeclaration(export) => {
            !matches!(export.declaration, ExportDefaultDeclarationKind::FunctionDeclaration(_))
        }
        Statement::BlockStatement(_)
        | Statement::TryStatement(_)
        | Statement::EmptyStatement(_)
        | Statement::FunctionDeclaration(_) => false,
        _ => !statement.is_module_declaration(),
    }
}

fn meets_hook(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::BlockStatement(block) => block.body.iter().any(meets_hook),
        Statement::TryStatement(attempt) => attempt.block.body.iter().any(meets_hook),
        _ => has_hook(statement),
    }
}
