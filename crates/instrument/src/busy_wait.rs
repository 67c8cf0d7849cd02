//! Finds the expressions that may make a loop wait for the clock.

use std::collections::HashSet;

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

/// Expressions that decide a loop's exit and contain a call.
pub struct Probes {
    pub spans: Vec<Span>,
    /// Nothing else can end the loop.
    pub sole: bool,
}

/// What an expression reads, or a place that is assigned. A property goes by the name of its object.
#[derive(Default)]
struct Mentions<'a> {
    span: Span,
    names: Vec<&'a str>,
    calls: bool,
}

struct Assignment<'a> {
    targets: Vec<&'a str>,
    /// None where the new value depends on the old one.
    value: Option<Mentions<'a>>,
}

/// One pass of a loop.
#[derive(Default)]
struct Pass<'a> {
    /// The conditions of the loop's exits.
    conditions: Vec<Mentions<'a>>,
    /// The same, split at `&&` and `||`.
    terms: Vec<Mentions<'a>>,
    assignments: Vec<Assignment<'a>>,
    /// Where the pass calls or waits for code that might assign to anything.
    escapes: Vec<Span>,
    has_unknown_exit: bool,
    /// Exits met so far that no `if` has claimed.
    exits: u32,
    inner_labels: Vec<&'a str>,
    inner_loops: u32,
    inner_switches: u32,
}

pub fn probes<'a>(test: Option<&Expression<'a>>, update: Option<&Expression<'a>>, body: &Statement<'a>) -> Probes {
    let mut pass = Pass::default();
    test.into_iter().for_each(|test| pass.add_condition(test));
    test.into_iter().chain(update).for_each(|expression| pass.visit_expression(expression));
    pass.visit_statement(body);

    let sources = pass.sources(pass.conditions.iter().flat_map(|condition| &condition.names));
    let values = sources.iter().filter_map(|assignment| assignment.value.as_ref());
    let spans: Vec<_> =
        pass.conditions.iter().chain(values).filter(|value| value.calls).map(|value| value.span).collect();
    let sole = !spans.is_empty() && pass.has_one_way_out(&spans);
    Probes { spans, sole }
}

impl<'a> Pass<'a> {
    fn add_condition(&mut self, condition: &Expression<'a>) {
        self.conditions.push(Mentions::of(condition));
        let mut parts = vec![condition];
        while let Some(part) = parts.pop() {
            match part.without_parentheses() {
                Expression::LogicalExpression(logical) => parts.extend([&logical.left, &logical.right]),
                Expression::UnaryExpression(unary) if unary.operator.is_not() => parts.push(&unary.argument),
                term => self.terms.push(Mentions::of(term)),
            }
        }
    }

    /// The assignments that `names` depend on. Chains longer than a few links are not followed.
    fn sources<'n>(&'n self, names: impl Iterator<Item = &'n &'a str>) -> Vec<&'n Assignment<'a>> {
        let mut wanted: HashSet<_> = names.collect();
        let mut found = Vec::new();
        for _ in 0..4 {
            found = self.assignments.iter().filter(|it| it.targets.iter().any(|name| wanted.contains(name))).collect();
            wanted.extend(found.iter().flat_map(|it: &&Assignment<'a>| &it.value).flat_map(|value| &value.names));
        }
        found
    }

    fn has_one_way_out(&self, probed: &[Span]) -> bool {
        const MAX_TERMS: usize = 16;
        if self.has_unknown_exit || self.exits > 0 || self.terms.len() > MAX_TERMS {
            return false;
        }
        let runs_other_code = self.escapes.iter().any(|&call| !probed.iter().any(|span| span.contains_inclusive(call)));
        let mut varying =
            self.terms.iter().map(|term| (term, self.sources(term.names.iter()))).filter(|(term, sources)| {
                term.calls || !sources.is_empty() || (runs_other_code && !term.names.is_empty())
            });
        match (varying.next(), varying.next()) {
            (Some((_, sources)), None) => sources.iter().all(|assignment| assignment.value.is_some()),
            _ => false,
        }
    }

    fn assign(&mut self, targets: Vec<&'a str>, value: Option<&Expression<'a>>) {
        let is_fresh =
            |value: &Mentions<'a>| self.inner_loops == 0 && !value.names.iter().any(|name| targets.contains(name));
        let value = value.map(Mentions::of).filter(is_fresh);
        self.assignments.push(Assignment { targets, value });
    }

    fn exit(&mut self) {
        if self.inner_loops > 0 {
            self.has_unknown_exit = true;
        } else {
            self.exits += 1;
        }
    }
}

impl<'a> Visit<'a> for Pass<'a> {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        let leaves = |label: &LabelIdentifier<'a>| !self.inner_labels.contains(&label.name.as_str());
        let exits = match statement {
            Statement::ReturnStatement(_) | Statement::ThrowStatement(_) => true,
            Statement::BreakStatement(it) => {
                it.label.as_ref().map_or(self.inner_loops + self.inner_switches == 0, leaves)
            }
            Statement::ContinueStatement(it) => it.label.as_ref().is_some_and(leaves),
            _ => false,
        };
        if exits {
            // What a `return` evaluates is no part of a pass that goes round again.
            return self.exit();
        }
        let is_loop = u32::from(statement.is_iteration_statement());
        let is_switch = u32::from(matches!(statement, Statement::SwitchStatement(_)));
        (self.inner_loops, self.inner_switches) = (self.inner_loops + is_loop, self.inner_switches + is_switch);
        walk::walk_statement(self, statement);
        (self.inner_loops, self.inner_switches) = (self.inner_loops - is_loop, self.inner_switches - is_switch);
    }

    fn visit_labeled_statement(&mut self, labelled: &LabeledStatement<'a>) {
        self.inner_labels.push(labelled.label.name.as_str());
        self.visit_statement(&labelled.body);
        self.inner_labels.pop();
    }

    fn visit_if_statement(&mut self, branch: &IfStatement<'a>) {
        let (exits, conditions) = (self.exits, self.conditions.len());
        walk::walk_if_statement(self, branch);
        if self.exits > exits || self.conditions.len() > conditions {
            self.exits = exits;
            self.add_condition(&branch.test);
        }
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        let targets = declarator.id.get_binding_identifiers().iter().map(|id| id.name.as_str()).collect();
        self.assign(targets, declarator.init.as_ref());
        walk::walk_variable_declarator(self, declarator);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        let mut target = Mentions::default();
        match expression {
            Expression::AssignmentExpression(assignment) => {
                target.visit_assignment_target(&assignment.left);
                self.assign(target.names, assignment.operator.is_assign().then_some(&assignment.right));
            }
            Expression::UpdateExpression(update) => {
                target.visit_simple_assignment_target(&update.argument);
                self.assign(target.names, None);
            }
            Expression::CallExpression(call) if is_harmless(&call.callee) => {}
            Expression::CallExpression(_) | Expression::AwaitExpression(_) | Expression::YieldExpression(_) => {
                self.escapes.push(expression.span());
            }
            Expression::ArrowFunctionExpression(_) | Expression::ClassExpression(_) => return,
            _ => {}
        }
        walk::walk_expression(self, expression);
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_class(&mut self, _: &Class<'a>) {}
}

fn is_harmless(callee: &Expression<'_>) -> bool {
    let owners = ["console", "Math", "Date", "performance"];
    callee.as_member_expression().is_some_and(|member| owners.iter().any(|owner| member.object().is_specific_id(owner)))
}

impl<'a> Mentions<'a> {
    fn of(expression: &Expression<'a>) -> Self {
        let mut mentions = Self { span: expression.span(), ..Self::default() };
        mentions.visit_expression(expression);
        mentions
    }
}

impl<'a> Visit<'a> for Mentions<'a> {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        match expression {
            Expression::ArrowFunctionExpression(_)
            | Expression::FunctionExpression(_)
            | Expression::ClassExpression(_) => {}
            _ => {
                self.calls |= matches!(
                    expression,
                    Expression::CallExpression(_) | Expression::NewExpression(_) | Expression::ChainExpression(_)
                );
                walk::walk_expression(self, expression);
            }
        }
    }

    fn visit_identifier_reference(&mut self, id: &IdentifierReference<'a>) {
        self.names.push(id.name.as_str());
    }

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.names.push("this");
    }
}
