//! Finds the expressions that may make a loop wait for the clock.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

use crate::names::{Names, Variable};

/// A chain of assignments between the clock and a loop's exit is followed this far.
const LONGEST_CHAIN: u32 = 4;
/// A loop whose exits have more terms than this is taken to have several ways out.
const MOST_TERMS: usize = 16;
/// What stands for `this` among the variables.
const THIS: Variable<'_> = Variable::Global("this");

pub struct Probes {
    /// The expressions that decide the loop's exit and contain a call.
    pub expressions: Vec<Probe>,
    /// Whether nothing else can end the loop.
    pub has_one_exit: bool,
}

pub struct Probe {
    pub span: Span,
    /// Whether the loop compares its value with another, as it would a time.
    pub is_compared: bool,
}

/// What an expression reads, or a place that is assigned. A property goes by the name of its object.
struct Mentions<'n, 'a> {
    names: &'n Names<'a>,
    span: Span,
    variables: Vec<Variable<'a>>,
    calls: bool,
}

struct Assignment<'n, 'a> {
    targets: Vec<Variable<'a>>,
    /// None where the new value depends on the old one.
    value: Option<Mentions<'n, 'a>>,
}

/// One pass of a loop.
struct Pass<'n, 'a> {
    names: &'n Names<'a>,
    /// The conditions of the loop's exits.
    conditions: Vec<Mentions<'n, 'a>>,
    /// The same, split at `&&` and `||`.
    terms: Vec<Mentions<'n, 'a>>,
    /// The variables that those terms compare with something.
    compared: Vec<Variable<'a>>,
    assignments: Vec<Assignment<'n, 'a>>,
    /// Where the pass calls or waits for code that might assign to anything.
    escapes: Vec<Span>,
    has_unknown_exit: bool,
    /// Exits met so far that no `if` has claimed.
    exits: u32,
    inner_labels: Vec<&'a str>,
    inner_loops: u32,
    inner_switches: u32,
}

pub fn probes<'a>(
    names: &Names<'a>,
    test: Option<&Expression<'a>>,
    update: Option<&Expression<'a>>,
    body: &Statement<'a>,
) -> Probes {
    let mut pass = Pass::new(names);
    if let Some(test) = test {
        pass.add_condition(test);
    }
    for expression in test.into_iter().chain(update) {
        pass.visit_expression(expression);
    }
    pass.visit_statement(body);

    let tested: Vec<_> = pass.conditions.iter().flat_map(|condition| &condition.variables).copied().collect();
    let values = |variables| pass.sources(variables).into_iter().filter_map(|assignment| assignment.value.as_ref());
    let compared: Vec<_> = values(&pass.compared).map(|value| value.span).collect();
    let deciding = pass.conditions.iter().chain(values(&tested)).filter(|value| value.calls);
    let expressions: Vec<_> =
        deciding.map(|value| Probe { span: value.span, is_compared: compared.contains(&value.span) }).collect();
    let has_one_exit = !expressions.is_empty() && pass.has_one_exit(&expressions);
    Probes { expressions, has_one_exit }
}

/// Whether this is `x === null` or the like, which asks for an object and not for a time.
fn is_null_test(expression: &Expression<'_>) -> bool {
    matches!(expression.without_parentheses(), Expression::BinaryExpression(it)
        if it.operator.is_equality() && (it.left.is_null_or_undefined() || it.right.is_null_or_undefined()))
}

impl<'n, 'a> Pass<'n, 'a> {
    fn new(names: &'n Names<'a>) -> Self {
        Self {
            names,
            conditions: Vec::new(),
            terms: Vec::new(),
            compared: Vec::new(),
            assignments: Vec::new(),
            escapes: Vec::new(),
            has_unknown_exit: false,
            exits: 0,
            inner_labels: Vec::new(),
            inner_loops: 0,
            inner_switches: 0,
        }
    }

    fn add_condition(&mut self, condition: &Expression<'a>) {
        let mut mentions = Mentions::of(self.names, condition);
        mentions.calls &= !is_null_test(condition);
        self.conditions.push(mentions);
        let mut parts = vec![condition];
        while let Some(part) = parts.pop() {
            match part.without_parentheses() {
                Expression::LogicalExpression(logical) => parts.extend([&logical.left, &logical.right]),
                Expression::UnaryExpression(unary) if unary.operator.is_not() => parts.push(&unary.argument),
                term => {
                    let mentions = Mentions::of(self.names, term);
                    if matches!(term, Expression::BinaryExpression(_)) && !is_null_test(term) {
                        self.compared.extend(&mentions.variables);
                    }
                    self.terms.push(mentions);
                }
            }
        }
    }

    /// The assignments that `variables` depend on.
    fn sources(&self, variables: &[Variable<'a>]) -> Vec<&Assignment<'n, 'a>> {
        let mut wanted = variables.to_vec();
        let mut found: Vec<&Assignment<'n, 'a>> = Vec::new();
        for _ in 0..LONGEST_CHAIN {
            found = self.assignments.iter().filter(|it| it.targets.iter().any(|it| wanted.contains(it))).collect();
            for &variable in found.iter().flat_map(|it| &it.value).flat_map(|value| &value.variables) {
                if !wanted.contains(&variable) {
                    wanted.push(variable);
                }
            }
        }
        found
    }

    /// Whether just one term of the exits can change from pass to pass, and that one does not build on its last value.
    fn has_one_exit(&self, probes: &[Probe]) -> bool {
        if self.has_unknown_exit || self.exits > 0 || self.terms.len() > MOST_TERMS {
            return false;
        }
        let is_probed = |&call: &Span| probes.iter().any(|probe| probe.span.contains_inclusive(call));
        let runs_other_code = !self.escapes.iter().all(is_probed);
        let can_change = |term: &&Mentions<'n, 'a>| {
            term.calls || !self.sources(&term.variables).is_empty() || (runs_other_code && !term.variables.is_empty())
        };
        let changing: Vec<_> = self.terms.iter().filter(can_change).collect();
        let [term] = changing[..] else { return false };
        self.sources(&term.variables).iter().all(|assignment| assignment.value.is_some())
    }

    fn assign(&mut self, targets: Vec<Variable<'a>>, value: Option<&Expression<'a>>) {
        let is_fresh = |value: &Mentions<'n, 'a>| {
            self.inner_loops == 0 && !value.variables.iter().any(|variable| targets.contains(variable))
        };
        let value = value.map(|value| Mentions::of(self.names, value)).filter(is_fresh);
        self.assignments.push(Assignment { targets, value });
    }

    /// Whether a call cannot assign to the program's variables.
    fn is_harmless(&self, callee: &Expression<'a>) -> bool {
        let owner = callee.as_member_expression().and_then(|member| self.names.global(member.object()));
        matches!(owner, Some("console" | "Math" | "Date" | "performance"))
    }

    fn exit(&mut self) {
        if self.inner_loops > 0 {
            self.has_unknown_exit = true;
        } else {
            self.exits += 1;
        }
    }
}

impl<'a> Visit<'a> for Pass<'_, 'a> {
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
        self.inner_loops += is_loop;
        self.inner_switches += is_switch;
        walk::walk_statement(self, statement);
        self.inner_loops -= is_loop;
        self.inner_switches -= is_switch;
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
        let targets =
            declarator.id.get_binding_identifiers().iter().map(|id| Variable::Declared(id.symbol_id())).collect();
        self.assign(targets, declarator.init.as_ref());
        walk::walk_variable_declarator(self, declarator);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        let mut target = Mentions::none(self.names, expression.span());
        match expression {
            Expression::AssignmentExpression(assignment) => {
                target.visit_assignment_target(&assignment.left);
                self.assign(target.variables, assignment.operator.is_assign().then_some(&assignment.right));
            }
            Expression::UpdateExpression(update) => {
                target.visit_simple_assignment_target(&update.argument);
                self.assign(target.variables, None);
            }
            Expression::CallExpression(call) if self.is_harmless(&call.callee) => {}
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

impl<'n, 'a> Mentions<'n, 'a> {
    fn none(names: &'n Names<'a>, span: Span) -> Self {
        Self { names, span, variables: Vec::new(), calls: false }
    }

    fn of(names: &'n Names<'a>, expression: &Expression<'a>) -> Self {
        let mut mentions = Self::none(names, expression.span());
        mentions.visit_expression(expression);
        mentions
    }
}

impl<'a> Visit<'a> for Mentions<'_, 'a> {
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
        self.variables.push(self.names.resolve(id));
    }

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.variables.push(THIS);
    }
}
