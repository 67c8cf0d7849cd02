//! What each kind of node needs.

use hexloop_trace::SiteKind;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

use super::{FunctionHead, Scope, Walker, move_to};
use crate::Hook::{Await, Built, Import, Pause, Probe, Reads, Resume};
use crate::declarations::Declarations;
use crate::facts::Fact;
use crate::makers;
use crate::names::Names;
use crate::recursion::Body;
use crate::syntax::{Fault, IMPORT_META_OUTSIDE_MODULE};

/// Whether the expression copies a collection of any size into a new one.
fn copies_collection<'a>(names: &Names<'a>, expression: &Expression<'a>) -> bool {
    match expression {
        Expression::ArrayExpression(it) => it.elements.iter().any(ArrayExpressionElement::is_spread),
        Expression::NewExpression(it) => {
            !it.arguments.is_empty() && matches!(names.global(&it.callee), Some("Map" | "Set"))
        }
        _ => false,
    }
}

/// Whether the expression itself makes a value on the heap, or calls a method other than one of `Math`.
fn is_costly(expression: &Expression<'_>) -> bool {
    match expression {
        Expression::ObjectExpression(_)
        | Expression::ArrayExpression(_)
        | Expression::NewExpression(_)
        | Expression::TemplateLiteral(_) => true,
        Expression::BinaryExpression(it) => {
            it.operator.is_arithmetic() && (it.left.is_string_literal() || it.right.is_string_literal())
        }
        Expression::CallExpression(it) => {
            it.callee.as_member_expression().is_some_and(|method| !method.object().is_specific_id("Math"))
        }
        _ => false,
    }
}

/// The name that a method takes from its key, which may be a well-known symbol.
fn name_of(key: &PropertyKey<'_>) -> Option<String> {
    match key {
        PropertyKey::StaticMemberExpression(it) if it.object.is_specific_id("Symbol") => {
            Some(format!("[Symbol.{}]", it.property.name))
        }
        _ => key.name().map(String::from),
    }
}

impl<'a> Visit<'a> for Walker<'a> {
    fn visit_statements(&mut self, statements: &oxc_allocator::Vec<'a, Statement<'a>>) {
        self.list(statements);
    }

    fn visit_block_statement(&mut self, block: &BlockStatement<'a>) {
        // The engine finds a clash of names too, and words it less well.
        if !self.is_package() {
            self.fit_in_block(Declarations::of(&block.body));
        }
        self.block(block);
    }

    fn visit_switch_statement(&mut self, it: &SwitchStatement<'a>) {
        self.switch(it);
    }

    fn visit_function(&mut self, function: &Function<'a>, _: ScopeFlags) {
        let Some(body) = &function.body else { return };
        let head = FunctionHead {
            span: function.span,
            scope: function.scope_id(),
            name: function.id.as_ref().map(|id| id.name.as_str()),
            parameters: &function.params,
            is_async: function.r#async,
            is_generator: function.generator,
            has_receiver: self.constructor != Some(function.span),
        };
        self.function(&head, Some(body), Body::Statements(&body.statements));
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        let head = FunctionHead {
            span: arrow.span,
            scope: arrow.scope_id(),
            name: None,
            parameters: &arrow.params,
            is_async: arrow.r#async,
            is_generator: false,
            has_receiver: false,
        };
        if let ArrowFunctionBody::FunctionBody(body) = &arrow.body {
            self.function(&head, Some(body), Body::Statements(&body.statements));
        } else if let Some(value) = arrow.body.as_expression() {
            self.function(&head, None, Body::Value(value));
        }
    }

    fn visit_static_block(&mut self, block: &StaticBlock<'a>) {
        if self.is_package() {
            return self.list(&block.body);
        }
        let site = self.site(SiteKind::Function, block.span, "static {}".to_owned());
        let end = block.span.end - 1;
        let start = block.body.first().map_or(end, |first| first.span().start);
        self.call_body((site, block.scope_id()), "", Span::new(start, end), &block.body, Declarations::of(&block.body));
    }

    /// An error that is made on a full stack cannot be reported there. The empty `finally` throws it again, which
    /// reports it before the program catches it.
    fn visit_try_statement(&mut self, it: &TryStatement<'a>) {
        self.surround(it.block.span, "{try".to_owned(), "finally{}}", |this| this.visit_block_statement(&it.block));
        if let Some(handler) = &it.handler {
            self.visit_catch_clause(handler);
        }
        if let Some(finalizer) = &it.finalizer {
            self.visit_block_statement(finalizer);
        }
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
        self.loop_head(self.statement, &it.test);
        self.loop_body(&it.body, skip);
    }

    fn visit_do_while_statement(&mut self, it: &DoWhileStatement<'a>) {
        // The first pass comes before any test, so the counter may not be on its way to the bound.
        self.plan_loop(Some(&it.test), None, &it.body);
        let site = self.statement;
        self.loop_body(&it.body, None);
        self.loop_head(site, &it.test);
    }

    fn visit_for_statement(&mut self, it: &ForStatement<'a>) {
        let skip = self.plan_loop(it.test.as_ref(), it.update.as_ref(), &it.body);
        let site = self.statement;
        if let Some(init) = &it.init {
            self.visit_for_statement_init(init);
        }
        for part in it.test.iter().chain(&it.update) {
            self.loop_head(site, part);
        }
        self.pass(it.scope_id(), "", &it.body, skip);
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        let assigned = self.loop_target(&it.left);
        self.visit_expression(&it.right);
        self.pass(it.scope_id(), &assigned, &it.body, None);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        let statement = self.statement;
        let assigned = self.loop_target(&it.left);
        let pass = |this: &mut Self| this.pass(it.scope_id(), &assigned, &it.body, None);
        if !it.r#await {
            self.visit_expression(&it.right);
            if self.is_package() {
                return pass(self);
            }
            let after = format!("}}finally{{{}}}", move_to(statement));
            return self.surround(it.body.span(), "try{".to_owned(), after, pass);
        }
        let head = self.text[..it.body.span().start as usize].trim_end();
        let site = self.iterating_site(SiteKind::Await, Span::new(it.span.start, head.len() as u32));
        self.suspend_on(Pause, site, &it.right);
        let after = format!("}}catch($hxE){{$hxThrown=[$hxE];break}}finally{{{Pause}($hxF,{site})}}");
        self.surround(it.body.span(), "try{".to_owned(), after, pass);
    }

    fn visit_expression_statement(&mut self, it: &ExpressionStatement<'a>) {
        if !self.is_package()
            && let Some(name) = self.calls.discarded(it)
        {
            self.facts.push((self.statement, Fact::DiscardedCall(name.to_owned())));
        }
        if self.scope == Scope::AsyncGenerator
            && let Expression::YieldExpression(delegation) = &it.expression
            && let Some(source) = delegation.argument.as_ref().filter(|_| delegation.delegate)
        {
            self.delegation(it.span, delegation, source);
        } else {
            self.visit_expression(&it.expression);
        }
    }

    fn visit_return_statement(&mut self, it: &ReturnStatement<'a>) {
        match &it.argument {
            Some(value) if self.scope == Scope::AsyncGenerator && !self.is_package() => {
                let site = self.quoted_site(SiteKind::Await, it.span);
                self.suspend_on(Pause, site, value);
            }
            Some(value) => self.returned(value),
            None => {}
        }
    }

    fn visit_throw_statement(&mut self, it: &ThrowStatement<'a>) {
        if self.is_package() { self.package_throw(it) } else { self.visit_expression(&it.argument) }
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if is_costly(expression) {
            match &mut self.package {
                Some(blocks) => blocks.current().costly_parts += 1,
                None => self.costly.push(self.statement),
            }
        }
        let before = match self.probes.remove(&expression.span()) {
            Some((site, is_compared)) => format!("{Probe}($hxF,{site},{is_compared},{Reads}(),("),
            None if copies_collection(&self.names, expression) => format!("({Built}("),
            None => return self.walk_logged(expression),
        };
        self.surround(expression.span(), before, "))", |this| this.walk_logged(expression));
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        if self.is_package() {
            return self.package_await(&it.argument);
        }
        let site = self.quoted_site(SiteKind::Await, it.span);
        self.surround(it.span, format!("{Resume}($hxF,{site},"), ")", |this| {
            this.suspend_on(Await, site, &it.argument)
        });
    }

    fn visit_yield_expression(&mut self, it: &YieldExpression<'a>) {
        if self.is_package() {
            return walk::walk_yield_expression(self, it);
        }
        let site = self.quoted_site(SiteKind::Yield, it.span);
        if it.delegate {
            self.facts.push((site, Fact::Iterates));
        }
        self.surround(it.span, format!("{Resume}($hxF,{site},"), ")", |this| match &it.argument {
            Some(value) => this.suspend_on(Pause, site, value),
            None => this.insertions.add(it.span.end, format!("{Pause}($hxF,{site},void 0)")),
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
        self.call(&it.callee, &it.arguments, makers::of_call(it));
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.call(&it.callee, &it.arguments, makers::of_new(it));
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        if it.phase.is_none() {
            self.insertions.replace(Span::sized(it.span.start, "import".len() as u32), &Import.to_string());
            self.insertions.add(it.source.span().start, format!("{},", self.file));
        }
        walk::walk_import_expression(self, it);
    }

    fn visit_import_meta(&mut self, it: &ImportMeta) {
        if !self.is_module {
            self.fault.get_or_insert(Fault::new(it.span, IMPORT_META_OUTSIDE_MODULE));
        }
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        if self.lightened.contains(&it.span) {
            self.insertions.replace(Span::sized(it.span.start, it.kind.as_str().len() as u32), "var ");
        }
        for declarator in &it.declarations {
            self.log_declarator(it.kind, declarator);
        }
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        self.infer_name(it.id.get_identifier_name().map(|name| name.as_str()), it.init.as_ref());
        self.visit_binding_pattern(&it.id);
        if let Some(value) = &it.init {
            self.operand(value, it.id.is_destructuring_pattern());
        }
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        self.infer_name(it.left.get_identifier_name(), Some(&it.right));
        self.visit_assignment_target(&it.left);
        self.operand(&it.right, it.left.is_assignment_target_pattern());
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        self.infer_name(name_of(&it.key), Some(&it.value));
        self.spell_out_shorthand(it);
        walk::walk_object_property(self, it);
    }

    fn visit_member_expression(&mut self, it: &MemberExpression<'a>) {
        self.log_member_read(it);
        walk::walk_member_expression(self, it);
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        self.log_target(it);
        walk::walk_simple_assignment_target(self, it);
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        self.log_shorthand_target(&it.binding);
        walk::walk_assignment_target_property_identifier(self, it);
    }

    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        self.infer_name(it.key.name(), it.value.as_ref());
        walk::walk_property_definition(self, it);
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        self.inferred_name = name_of(&it.key).map(|name| (it.value.span, name));
        if it.kind.is_constructor() {
            self.constructor = Some(it.value.span);
        }
        walk::walk_method_definition(self, it);
    }
}
