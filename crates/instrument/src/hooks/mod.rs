//! The walk that decides where each hook goes.

mod visit;

use std::collections::HashMap;

use hexloop_trace::{ModuleKind, Site, SiteId, SiteKind};
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use crate::counted_loop::CountedLoops;
use crate::declarations::Declarations;
use crate::label::excerpt;
use crate::recursion::{Body, Recursions};
use crate::splice::{Insertions, signature};
use crate::syntax::Fault;
use crate::{Instrumented, Source, busy_wait, error_clues, linkage, position};

const COMMONJS_PARAMETERS: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

pub fn splice(program: &Program<'_>, source: &Source<'_>, kind: ModuleKind) -> Result<Instrumented, Fault> {
    let text = program.source_text;
    let is_module = kind == ModuleKind::Module;
    let mut walker = Walker {
        text,
        is_module,
        delegation_awaits_items: source.delegation_awaits_items,
        file: source.file,
        first_site: source.first_site,
        insertions: Insertions::default(),
        sites: Vec::new(),
        costly: Vec::new(),
        counted_loops: CountedLoops::new(text),
        recursions: Recursions::new(text),
        probes: HashMap::new(),
        inferred_name: None,
        statement: source.first_site,
        scope: Scope::File,
        recall: String::new(),
        awaits: false,
        labels: Vec::new(),
        mentions_eval: text.contains("eval("),
        fault: None,
    };
    let file = walker.site(SiteKind::File, Span::new(0, text.len() as u32), excerpt(source.name));
    let mut declarations = Declarations::of(&program.body);
    if !is_module {
        declarations.add_implicit_parameters(&COMMONJS_PARAMETERS);
        walker.insertions.add(0, format!("(function ({}) {{", COMMONJS_PARAMETERS.join(", ")));
    }
    declarations.fit_in_block(false)?;
    let start = program.directives.last().map_or(0, |directive| directive.span.end);
    walker.insertions.add(start, format!(";const $hxF=$hxEnter({file});"));
    walker.visit_statements(&program.body);
    if let Some(fault) = walker.fault {
        return Err(fault);
    }

    let ending = if is_module { "\n;$hxExit($hxF);" } else { "\n;$hxExit($hxF)})" };
    let spans = position::locate(text, &walker.sites.iter().map(|site| site.1).collect::<Vec<_>>());
    let located = |((kind, _, label), span)| Site { file: source.file, kind, span, label };
    let sites = walker.sites.into_iter().zip(spans).map(located).collect();
    let code = walker.insertions.apply(text) + ending;
    let Walker { costly, awaits, .. } = walker;
    Ok(Instrumented { code, kind, sites, costly, requests: linkage::requests(program), awaits })
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    File,
    Function,
    AsyncGenerator,
    /// A function whose results are remembered.
    Recursion,
}

struct Walker<'a> {
    text: &'a str,
    is_module: bool,
    delegation_awaits_items: bool,
    file: u32,
    first_site: SiteId,
    insertions: Insertions,
    sites: Vec<(SiteKind, Span, String)>,
    costly: Vec<SiteId>,
    counted_loops: CountedLoops<'a>,
    recursions: Recursions<'a>,
    /// Expressions ahead that are to be probed, with their loop's site and whether they alone can end it.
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
    mentions_eval: bool,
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

    /// A function's site is labelled with its name, or else with the code at `content`.
    fn function_site(&mut self, span: Span, own_name: Option<&str>, content: Span) -> SiteId {
        let inferred = self.inferred_name.take().filter(|(named, _)| *named == span).map(|(_, name)| name);
        let name = own_name.or(inferred.as_deref()).filter(|name| !name.trim().is_empty());
        self.site(SiteKind::Function, span, excerpt(name.unwrap_or(content.source_text(self.text))))
    }

    fn infer_name(&mut self, name: Option<impl Into<String>>, value: Option<&Expression<'a>>) {
        self.inferred_name = value.zip(name).map(|(value, name)| (value.without_parentheses().span(), name.into()));
    }

    fn surround(&mut self, span: Span, before: String, after: impl Into<String>, inside: impl FnOnce(&mut Self)) {
        self.insertions.add(span.start, before);
        inside(self);
        self.insertions.add(span.end, after);
    }

    fn at(&mut self, span: Span) -> String {
        self.statement = self.quoted_site(SiteKind::Statement, span);
        format!("$hxAt($hxF,{});", self.statement)
    }

    /// Passes an expression through the hook that announces a suspension.
    fn suspend_on(&mut self, hook: &str, site: SiteId, operand: &Expression<'a>) {
        self.awaits |= self.scope == Scope::File;
        self.surround(operand.span(), format!("{hook}($hxF,{site},("), "))", |this| this.visit_expression(operand));
    }

    /// Walks a value, and keeps it in `$hxLast` if an error might have to name it.
    fn operand(&mut self, value: &Expression<'a>, may_be_named: bool) {
        if may_be_named && !value.is_anonymous_function_definition() {
            self.insertions.add(value.span().start, "$hxLast=");
        }
        self.visit_expression(value);
    }

    fn call(&mut self, callee: &Expression<'a>, arguments: &[Argument<'a>]) {
        if arguments.is_empty() && (callee.without_parentheses().is_function() || error_clues::is_plain_call(callee)) {
            return self.surround(callee.span(), "(1?".to_owned(), ":$hx)", |this| this.visit_expression(callee));
        }
        self.visit_expression(callee);
        let needs_mark = error_clues::is_ambiguous(callee, arguments);
        for (index, argument) in arguments.iter().enumerate() {
            let value = error_clues::value_of(argument);
            let names_it = index == 0 && error_clues::names_first_argument(callee);
            if needs_mark && index == arguments.len() - 1 {
                self.surround(value.span(), "1?".to_owned(), ":$hx", |this| this.operand(value, names_it));
            } else {
                self.operand(value, names_it);
            }
        }
    }

    fn fit_in_block(&mut self, mut declarations: Declarations<'a>) -> bool {
        declarations.fit_in_block(self.mentions_eval).unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault);
            false
        })
    }

    /// Brackets `statements`, which lie in `inside`, with the hooks for a call.
    fn call_body(&mut self, site: SiteId, inside: Span, statements: &[Statement<'a>], declarations: Declarations<'a>) {
        let (open, close) = match self.fit_in_block(declarations) {
            true => ("try{", "}finally{$hxExit($hxF)}"),
            false => ("", ";$hxExit($hxF)"),
        };
        let before = format!(";const $hxF=$hxEnter({site});{open}{}", std::mem::take(&mut self.recall));
        self.surround(inside, before, close.to_owned() + &signature(site), |this| this.list(statements));
    }

    fn function_body(&mut self, site: SiteId, parameters: &FormalParameters<'a>, body: &FunctionBody<'a>) {
        let mut declarations = Declarations::of(&body.statements);
        declarations.add_parameters(parameters);
        let start = body.directives.last().map_or(body.span.start + 1, |directive| directive.span.end);
        self.call_body(site, Span::new(start, body.span.end - 1), &body.statements, declarations);
    }

    /// Has the function that is about to be walked return at once when its result is known, if that is safe.
    fn plan_recall(&mut self, site: SiteId, span: Span, parameters: &FormalParameters<'a>, body: Body<'_, 'a>) {
        if let Some(arguments) = self.recursions.recallable(span, parameters, body) {
            self.scope = Scope::Recursion;
            self.recall = format!("const $hxR=$hxRecall({site},{arguments});if($hxR!==void 0)return $hxR;");
        }
    }

    fn returned(&mut self, value: &Expression<'a>) {
        if self.scope == Scope::Recursion {
            self.surround(value.span(), " $hxRemember((".to_owned(), "))", |this| this.visit_expression(value));
        } else {
            self.visit_expression(value);
        }
    }

    fn list(&mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            if has_hook(statement) {
                let hook = self.at(statement.span());
                self.insertions.add(statement.span().start, format!(";{hook}"));
            }
            self.statement(statement);
        }
    }

    /// QuickJS does not wait for the iterator to close when the body of `for await` throws. So the body breaks instead,
    /// leaving what it threw in `$hxThrown`, which is thrown again here, outside the loop's labels.
    fn statement(&mut self, statement: &Statement<'a>) {
        let mut inner = statement;
        while let Statement::LabeledStatement(labelled) = inner {
            inner = &labelled.body;
        }
        if matches!(inner, Statement::ForOfStatement(it) if it.r#await) {
            let (before, after) = ("{let $hxThrown;try{".to_owned(), "}finally{if($hxThrown)throw $hxThrown[0]}}");
            self.surround(statement.span(), before, after, |this| this.visit_statement(statement));
        } else {
            self.visit_statement(statement);
        }
    }

    /// A statement that stands alone after `if`, `else`, `with` or a loop's head.
    fn branch(&mut self, statement: &Statement<'a>) {
        if has_hook(statement) {
            let before = format!("{{{}", self.at(statement.span()));
            self.surround(statement.span(), before, "}", |this| this.statement(statement));
        } else {
            self.visit_statement(statement);
        }
    }

    /// Every pass meets a hook, so that no loop escapes the budget.
    fn loop_body(&mut self, body: &Statement<'a>, skip: Option<String>) {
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
        let skip = test.and_then(|test| self.counted_loops.skip(test, update, body));
        if skip.is_none() {
            let probes = busy_wait::probes(test, update, body);
            self.probes.extend(probes.spans.iter().map(|&span| (span, (self.statement, probes.sole))));
        }
        skip
    }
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
