//! The walk that decides where each hook goes.

use std::collections::HashMap;

use hexloop_trace::{ModuleKind, Site, SiteId, SiteKind};
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

use crate::counted_loop::CountedLoops;
use crate::declarations::Declarations;
use crate::label::excerpt;
use crate::splice::{Insertions, signature};
use crate::syntax::{Fault, IMPORT_META_OUTSIDE_MODULE};
use crate::{Instrumented, Source, busy_wait, error_clues, linkage, position};

const COMMONJS_PARAMETERS: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

pub fn splice(program: &Program<'_>, source: &Source<'_>, kind: ModuleKind) -> Result<Instrumented, Fault> {
    let text = program.source_text;
    let is_module = kind == ModuleKind::Module;
    let mut walker = Walker {
        text,
        is_module,
        file: source.file,
        first_site: source.first_site,
        insertions: Insertions::default(),
        sites: Vec::new(),
        counted_loops: CountedLoops::new(text),
        probes: HashMap::new(),
        inferred_name: None,
        statement: source.first_site,
        scope: Scope::File,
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
    Ok(Instrumented { code, kind, sites, requests: linkage::requests(program), awaits: walker.awaits })
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    File,
    Function,
    AsyncGenerator,
}

struct Walker<'a> {
    text: &'a str,
    is_module: bool,
    file: u32,
    first_site: SiteId,
    insertions: Insertions,
    sites: Vec<(SiteKind, Span, String)>,
    counted_loops: CountedLoops<'a>,
    /// Expressions ahead that are to be probed, with their loop's site and whether they alone can end it.
    probes: HashMap<Span, (SiteId, bool)>,
    /// The name that the function with this span takes from where it is written.
    inferred_name: Option<(Span, String)>,
    /// The site of the statement that began last.
    statement: SiteId,
    scope: Scope,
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
        if arguments.is_empty() && error_clues::is_plain_call(callee) {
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
        let before = format!(";const $hxF=$hxEnter({site});{open}");
        self.surround(inside, before, close.to_owned() + &signature(site), |this| this.list(statements));
    }

    fn function_body(&mut self, site: SiteId, parameters: &FormalParameters<'a>, body: &FunctionBody<'a>) {
        let mut declarations = Declarations::of(&body.statements);
        declarations.add_parameters(parameters);
        let start = body.directives.last().map_or(body.span.start + 1, |directive| directive.span.end);
        self.call_body(site, Span::new(start, body.span.end - 1), &body.statements, declarations);
    }

    fn list(&mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            if has_hook(statement) {
                let hook = self.at(statement.span());
                self.insertions.add(statement.span().start, format!(";{hook}"));
            }
            self.visit_statement(statement);
        }
    }

    /// A statement that stands alone after `if`, `else`, `with` or a loop's head.
    fn branch(&mut self, statement: &Statement<'a>) {
        if has_hook(statement) {
            let before = format!("{{{}", self.at(statement.span()));
            self.surround(statement.span(), before, "}", |this| this.visit_statement(statement));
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

/// The span of a body's statements, or `whole` if it has none.
fn content(statements: &[Statement<'_>], whole: Span) -> Span {
    statements.first().zip(statements.last()).map_or(whole, |(first, last)| first.span().merge(last.span()))
}

impl<'a> Visit<'a> for Walker<'a> {
    fn visit_statements(&mut self, statements: &oxc_allocator::Vec<'a, Statement<'a>>) {
        self.list(statements);
    }

    fn visit_block_statement(&mut self, block: &BlockStatement<'a>) {
        self.fit_in_block(Declarations::of(&block.body));
        self.list(&block.body);
    }

    fn visit_function(&mut self, function: &Function<'a>, _: ScopeFlags) {
        let Some(body) = &function.body else { return };
        let name = function.id.as_ref().map(|id| id.name.as_str());
        let site = self.function_site(function.span, name, content(&body.statements, function.span));
        let scope = if function.r#async && function.generator { Scope::AsyncGenerator } else { Scope::Function };
        let outer = std::mem::replace(&mut self.scope, scope);
        self.visit_formal_parameters(&function.params);
        self.function_body(site, &function.params, body);
        self.scope = outer;
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        let outer = std::mem::replace(&mut self.scope, Scope::Function);
        if let ArrowFunctionBody::FunctionBody(body) = &arrow.body {
            let site = self.function_site(arrow.span, None, content(&body.statements, arrow.span));
            self.visit_formal_parameters(&arrow.params);
            self.function_body(site, &arrow.params, body);
        } else if let Some(value) = arrow.body.as_expression() {
            let site = self.function_site(arrow.span, None, value.span());
            self.visit_formal_parameters(&arrow.params);
            let before = format!("{{const $hxF=$hxEnter({site});try{{{}return ", self.at(value.span()));
            let after = format!("}}finally{{$hxExit($hxF)}}{}}}", signature(site));
            self.surround(value.span(), before, after, |this| this.visit_expression(value));
        }
        self.scope = outer;
    }

    fn visit_static_block(&mut self, block: &StaticBlock<'a>) {
        let site = self.function_site(block.span, Some("static {}"), block.span);
        let end = block.span.end - 1;
        let start = block.body.first().map_or(end, |first| first.span().start);
        self.call_body(site, Span::new(start, end), &block.body, Declarations::of(&block.body));
    }

    fn visit_if_statement(&mut self, choice: &IfStatement<'a>) {
        self.visit_expression(&choice.test);
        self.branch(&choice.consequent);
        match &choice.alternate {
            // Braces around each `else if` would double the depth of a long chain.
            Some(Statement::IfStatement(next)) => self.visit_if_statement(next),
            Some(alternate) => self.branch(alternate),
            None => {}
        }
    }

    fn visit_with_statement(&mut self, with: &WithStatement<'a>) {
        self.visit_expression(&with.object);
        self.branch(&with.body);
    }

    fn visit_while_statement(&mut self, it: &WhileStatement<'a>) {
        let skip = self.plan_loop(Some(&it.test), None, &it.body);
        self.visit_expression(&it.test);
        self.loop_body(&it.body, skip);
    }

    fn visit_do_while_statement(&mut self, it: &DoWhileStatement<'a>) {
        // The first pass comes before any test, so the counter may not be on its way to the bound.
        self.plan_loop(Some(&it.test), None, &it.body);
        self.loop_body(&it.body, None);
        self.visit_expression(&it.test);
    }

    fn visit_for_statement(&mut self, it: &ForStatement<'a>) {
        let skip = self.plan_loop(it.test.as_ref(), it.update.as_ref(), &it.body);
        it.init.iter().for_each(|init| self.visit_for_statement_init(init));
        it.test.iter().chain(&it.update).for_each(|part| self.visit_expression(part));
        self.loop_body(&it.body, skip);
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.visit_for_statement_left(&it.left);
        self.visit_expression(&it.right);
        self.loop_body(&it.body, None);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.visit_for_statement_left(&it.left);
        if !it.r#await {
            self.visit_expression(&it.right);
            return self.loop_body(&it.body, None);
        }
        let head = self.text[..it.body.span().start as usize].trim_end();
        let site = self.quoted_site(SiteKind::Await, Span::new(it.span.start, head.len() as u32));
        self.suspend_on("$hxPause", site, &it.right);
        let after = format!("}}finally{{$hxPause($hxF,{site})}}");
        self.surround(it.body.span(), "try{".to_owned(), after, |this| this.loop_body(&it.body, None));
    }

    fn visit_return_statement(&mut self, it: &ReturnStatement<'a>) {
        match &it.argument {
            Some(value) if self.scope == Scope::AsyncGenerator => {
                let site = self.quoted_site(SiteKind::Await, it.span);
                self.suspend_on("$hxPause", site, value);
            }
            _ => walk::walk_return_statement(self, it),
        }
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        match self.probes.remove(&expression.span()) {
            Some((site, sole)) => {
                let before = format!("$hxProbe($hxF,{site},{sole},$hxReads(),(");
                self.surround(expression.span(), before, "))", |this| walk::walk_expression(this, expression));
            }
            None => walk::walk_expression(self, expression),
        }
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        let site = self.quoted_site(SiteKind::Await, it.span);
        self.surround(it.span, format!("$hxResume($hxF,{site},"), ")", |this| {
            this.suspend_on("$hxAwait", site, &it.argument)
        });
    }

    fn visit_yield_expression(&mut self, it: &YieldExpression<'a>) {
        let site = self.quoted_site(SiteKind::Yield, it.span);
        self.surround(it.span, format!("$hxResume($hxF,{site},"), ")", |this| match &it.argument {
            Some(value) => this.suspend_on("$hxPause", site, value),
            None => this.insertions.add(it.span.end, format!("$hxPause($hxF,{site},void 0)")),
        });
    }

    fn visit_labeled_statement(&mut self, it: &LabeledStatement<'a>) {
        let mut last = it;
        while let Statement::LabeledStatement(inner) = &last.body {
            last = inner;
        }
        self.labels.push((it.label.name.as_str(), last.label.name.as_str()));
        self.visit_statement(&it.body);
        self.labels.pop();
    }

    /// QuickJS can continue a loop only by the last of its labels.
    fn visit_continue_statement(&mut self, it: &ContinueStatement<'a>) {
        if let Some(label) = &it.label
            && let Some(&(name, last)) = self.labels.iter().rfind(|(name, _)| label.name == *name)
            && name != last
        {
            self.insertions.replace(label.span, last);
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.call(&it.callee, &it.arguments);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.call(&it.callee, &it.arguments);
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        if it.phase.is_none() {
            self.insertions.replace(Span::sized(it.span.start, "import".len() as u32), "$hxImport");
            self.insertions.add(it.source.span().start, format!("{},", self.file));
        }
        walk::walk_import_expression(self, it);
    }

    fn visit_import_meta(&mut self, it: &ImportMeta) {
        if !self.is_module {
            self.fault.get_or_insert(Fault::new(it.span, IMPORT_META_OUTSIDE_MODULE));
        }
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        self.infer_name(it.id.get_identifier_name().map(|name| name.as_str()), it.init.as_ref());
        self.visit_binding_pattern(&it.id);
        it.init.iter().for_each(|value| self.operand(value, it.id.is_destructuring_pattern()));
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        self.infer_name(it.left.get_identifier_name(), Some(&it.right));
        self.visit_assignment_target(&it.left);
        self.operand(&it.right, it.left.is_assignment_target_pattern());
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        self.infer_name(it.key.name(), Some(&it.value));
        walk::walk_object_property(self, it);
    }

    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        self.infer_name(it.key.name(), it.value.as_ref());
        walk::walk_property_definition(self, it);
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        self.inferred_name = it.key.name().map(|name| (it.value.span, name.into_owned()));
        walk::walk_method_definition(self, it);
    }
}
