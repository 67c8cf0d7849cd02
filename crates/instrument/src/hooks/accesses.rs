//! Passes each read and write of a variable or a property through a hook. The access itself stays as it was typed, so
//! it runs the same getters in the same order.

use std::collections::{HashMap, HashSet};

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::SymbolId;
use oxc_span::{GetSpan, Span};

use super::{Walker, scopes::scope_token};
use crate::{
    Hook::{self, Did, Holder, Key, Read},
    Insight, Mention, Subject, Writing,
    label::excerpt,
    makers::can_wrap_object,
    names::Variable,
};

const ENTRY_READERS: [&str; 2] = ["get", "has"];
const ENTRY_WRITERS: [&str; 3] = ["add", "delete", "set"];
const COLLECTION_WRITERS: [&str; 9] = ["clear", "fill", "pop", "push", "reverse", "shift", "sort", "splice", "unshift"];

#[derive(Default)]
pub(super) struct AccessPlan {
    /// The hooks that expressions ahead are to pass through, each with its mention.
    wrappers: HashMap<Span, Vec<(Hook, usize)>>,
    /// Names and members ahead that are no plain reads.
    exempt: HashSet<Span>,
    /// What [`Did`] is to be given for each target of the assignments that are being walked.
    targets: Vec<String>,
}

impl<'a> Walker<'a> {
    fn logs_accesses(&self) -> bool {
        self.values.insight == Some(Insight::Accesses)
    }

    /// Walks the parts of an expression.
    pub(super) fn walk_logged(&mut self, expression: &Expression<'a>) {
        if !self.logs_accesses() {
            return walk::walk_expression(self, expression);
        }
        let wrappers = self.accesses.wrappers.remove(&expression.span()).unwrap_or_default();
        for (hook, mention) in &wrappers {
            self.insertions.add(expression.span().start, format!("({hook}({},{mention},(", self.file));
        }
        self.log_expression(expression);
        if !wrappers.is_empty() {
            self.insertions.add(expression.span().end, ")))".repeat(wrappers.len()));
        }
    }

    /// Calling a function or a method is not worth logging as a read of it, and a wrapped `eval` would be indirect.
    pub(super) fn exempt_callee(&mut self, callee: &Expression<'a>) {
        let callee = callee.without_parentheses();
        if self.logs_accesses() && (callee.is_member_expression() || callee.is_specific_id("eval")) {
            self.accesses.exempt.insert(callee.span());
        }
    }

    pub(super) fn log_member_read(&mut self, member: &MemberExpression<'a>) {
        if self.logs_accesses() && !self.accesses.exempt.remove(&member.span()) {
            self.plan_member(member, true, None);
        }
    }

    /// A hook cannot stand for the name in `{ name }`.
    pub(super) fn spell_out_shorthand(&mut self, property: &ObjectProperty<'a>) {
        match property.key.static_name().filter(|_| property.shorthand && self.logs_accesses()) {
            Some(name) if name == "__proto__" => _ = self.accesses.exempt.insert(property.value.span()),
            Some(name) => self.insertions.add(property.span.start, format!("{name}:")),
            None => {}
        }
    }

    /// A target of an assignment that does not read it first.
    pub(super) fn log_target(&mut self, target: &SimpleAssignmentTarget<'a>) {
        if self.logs_accesses() && !self.accesses.exempt.contains(&target.span()) {
            self.plan_target(target, false, Writing::Assigns);
        }
    }

    pub(super) fn log_shorthand_target(&mut self, name: &IdentifierReference<'a>) {
        let target = self.mention_name(name, false, Some(Writing::Assigns));
        self.accesses.targets.extend(target);
    }

    /// Walks a declarator. What it declares is logged by a further one that declares nothing.
    pub(super) fn log_declarator(&mut self, kind: VariableDeclarationKind, declarator: &VariableDeclarator<'a>) {
        if !self.logs_accesses() {
            return self.visit_variable_declarator(declarator);
        }
        if let (BindingPattern::ObjectPattern(pattern), Some(value)) = (&declarator.id, &declarator.init) {
            for property in pattern.properties.iter().rev().filter(|property| !property.computed) {
                let Some(key) = property.key.static_name() else { continue };
                let code = format!("{}.{key}", self.code_at(value.span()));
                let mention = self.mention(property.span, code, Subject::Property(key.into_owned()), true, None);
                self.wrap_ahead(value, Holder, mention);
            }
        }
        self.visit_variable_declarator(declarator);
        if !kind.is_using() && (declarator.init.is_some() || !kind.is_var()) {
            let declared = declarator.id.get_binding_identifiers();
            let symbols: Vec<_> = declared.into_iter().map(BindingIdentifier::symbol_id).collect();
            if let Some(logged) = self.log_declared(&symbols).strip_suffix(';') {
                self.insertions.add(declarator.span.end, format!(",{{}}={logged}"));
            }
        }
    }

    /// Walks the left side of a `for…in` or `for…of`, and gives the statement that logs what a pass has assigned.
    pub(super) fn loop_target(&mut self, left: &ForStatementLeft<'a>) -> String {
        let before = self.accesses.targets.len();
        self.visit_for_statement_left(left);
        let mut targets = self.accesses.targets.split_off(before);
        if let ForStatementLeft::VariableDeclaration(declaration) = left {
            for name in declaration.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()) {
                targets.extend(self.mention_variable(name.symbol_id(), name.span, false, Some(Writing::Assigns)));
            }
        }
        self.did_statement(&targets)
    }

    /// The statement that logs the first value of each variable. It may be empty.
    pub(super) fn log_declared(&mut self, symbols: &[SymbolId]) -> String {
        let mut targets = Vec::new();
        for &symbol in symbols {
            let span = self.names.scoping().symbol_span(symbol);
            targets.extend(self.mention_variable(symbol, span, false, Some(Writing::Declares)));
        }
        self.did_statement(&targets)
    }

    fn did_statement(&self, targets: &[String]) -> String {
        if targets.is_empty() { String::new() } else { format!("{Did}(0,{},{});", self.file, targets.join(",")) }
    }

    fn log_expression(&mut self, expression: &Expression<'a>) {
        let before = self.accesses.targets.len();
        let first_read = match expression {
            Expression::Identifier(name) => return self.log_name(name),
            Expression::AssignmentExpression(it) if it.operator.is_assign() => None,
            Expression::AssignmentExpression(it) => {
                let writing = if it.operator.is_logical() { Writing::MayAssign } else { Writing::Assigns };
                it.left.as_simple_assignment_target().and_then(|target| self.plan_target(target, true, writing))
            }
            Expression::UpdateExpression(it) => self.plan_target(&it.argument, true, Writing::Assigns),
            Expression::UnaryExpression(it) if it.operator.is_delete() => {
                self.plan_deletion(it.argument.without_parentheses());
                None
            }
            Expression::CallExpression(call) if self.plan_collection_call(call) => None,
            _ => return walk::walk_expression(self, expression),
        };
        let first_read = first_read.map(|read| format!("{Read}({},{read}),", self.file)).unwrap_or_default();
        self.insertions.add(expression.span().start, format!("({Did}(({first_read}"));
        walk::walk_expression(self, expression);
        let targets: String = self.accesses.targets.drain(before..).map(|target| format!(",{target}")).collect();
        self.insertions.add(expression.span().end, format!("),{}{targets}))", self.file));
    }

    fn log_name(&mut self, name: &IdentifierReference<'a>) {
        if !self.accesses.exempt.remove(&name.span)
            && let Some(read) = self.mention_name(name, true, None)
        {
            let before_name = read.strip_suffix(name.name.as_str()).expect("a mention ends in its name");
            self.surround(name.span, format!("({Read}({},{before_name}", self.file), "))", |_| {});
        }
    }

    /// For a variable, gives what [`Read`] is to be given.
    fn plan_target(&mut self, target: &SimpleAssignmentTarget<'a>, reads: bool, writing: Writing) -> Option<String> {
        self.accesses.exempt.insert(target.span());
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(name) = target {
            let variable = self.mention_name(name, reads, Some(writing))?;
            self.accesses.targets.push(variable.clone());
            return Some(variable);
        }
        self.plan_member(target.as_member_expression()?, reads, Some(writing));
        None
    }

    fn plan_deletion(&mut self, operand: &Expression<'a>) {
        self.accesses.exempt.insert(operand.span());
        if let Some(member) = operand.as_member_expression() {
            self.plan_member(member, false, Some(Writing::Assigns));
        }
    }

    fn plan_member(&mut self, member: &MemberExpression<'a>, reads: bool, writes: Option<Writing>) {
        if !can_wrap_object(member.object()) {
            return;
        }
        let subject = match member {
            MemberExpression::StaticMemberExpression(it) => Subject::Property(it.property.name.to_string()),
            MemberExpression::PrivateFieldExpression(it) => Subject::Property(format!("#{}", it.field.name)),
            MemberExpression::ComputedMemberExpression(_) => Subject::ComputedProperty,
        };
        let mention = self.mention(member.span(), self.code_at(member.span()), subject, reads, writes);
        self.wrap_ahead(member.object(), Holder, mention);
        if let MemberExpression::ComputedMemberExpression(it) = member {
            self.wrap_ahead(&it.expression, Key, mention);
        }
        self.accesses.targets.extend(writes.map(|_| format!("{mention},0,0")));
    }

    /// False unless the call looks like one that reads or changes a collection.
    fn plan_collection_call(&mut self, call: &CallExpression<'a>) -> bool {
        let Expression::StaticMemberExpression(method) = &call.callee else { return false };
        let name = method.property.name.as_str();
        let reads = ENTRY_READERS.contains(&name);
        let key = call.arguments.first().and_then(Argument::as_expression);
        let key = key.filter(|_| reads || ENTRY_WRITERS.contains(&name));
        if call.optional || !can_wrap_object(&call.callee) || (key.is_none() && !COLLECTION_WRITERS.contains(&name)) {
            return false;
        }
        let subject = if key.is_some() { Subject::Entry } else { Subject::Collection };
        let mention =
            self.mention(call.span, self.code_at(call.span), subject, reads, (!reads).then_some(Writing::Assigns));
        self.wrap_ahead(&method.object, Holder, mention);
        key.into_iter().for_each(|key| self.wrap_ahead(key, Key, mention));
        self.accesses.targets.push(format!("{mention},0,0"));
        true
    }

    fn wrap_ahead(&mut self, expression: &Expression<'a>, hook: Hook, mention: usize) {
        self.accesses.wrappers.entry(expression.span()).or_default().push((hook, mention));
    }

    fn mention_name(&mut self, name: &IdentifierReference<'a>, reads: bool, writes: Option<Writing>) -> Option<String> {
        let Variable::Declared(symbol) = self.names.resolve(name) else { return None };
        self.mention_variable(symbol, name.span, reads, writes)
    }

    /// Gives `mention,scope,name`, as the hooks take a variable. None for one that is not logged.
    fn mention_variable(
        &mut self,
        symbol: SymbolId,
        span: Span,
        reads: bool,
        writes: Option<Writing>,
    ) -> Option<String> {
        let (scope, index) = self.values.place_of(symbol).filter(|_| self.logs_accesses())?;
        let variable = &self.values.map.scopes[scope].variables[index as usize];
        let name = Some(variable.name.clone()).filter(|_| !variable.is_definition)?;
        let mention = self.mention(span, name.clone(), Subject::Variable(index), reads, writes);
        Some(format!("{mention},{},{name}", scope_token(scope)))
    }

    fn mention(&mut self, span: Span, code: String, subject: Subject, reads: bool, writes: Option<Writing>) -> usize {
        let span = self.values.span(span);
        self.values.map.mentions.push(Mention { span, code, subject, reads, writes });
        self.values.map.mentions.len() - 1
    }

    fn code_at(&self, span: Span) -> String {
        excerpt(span.source_text(self.text))
    }
}
