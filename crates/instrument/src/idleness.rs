//! Proves that code does nothing but read the clock and compute, so that running it less often changes little or nothing.
//!
//! A getter, a replaced built-in or a called function is not followed here. The runtime sees each of the program's
//! functions begin, and drops the proof if one of them is not idle itself.

use oxc_ast::ast::*;
use oxc_span::Span;

use crate::names::{Names, Variable};
use crate::recursion::Body;

const CLOCK_METHODS: [&str; 9] =
    ["bigint", "getMilliseconds", "getMinutes", "getSeconds", "getTime", "hrtime", "now", "uptime", "valueOf"];

/// What each pass of a loop that watches the clock does besides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PassKind {
    /// Nothing that the next pass could see.
    Idle,
    /// It keeps counts or totals, which decide nothing inside the loop.
    Counting,
    /// Anything else.
    Working,
}

pub fn pass_kind<'a>(
    names: &Names<'a>,
    test: Option<&Expression<'a>>,
    update: Option<&Expression<'a>>,
    body: &Statement<'a>,
) -> PassKind {
    let mut scan = Scan::new(names);
    let is_understood = names.are_static()
        && test.is_none_or(|test| scan.condition(test).is_some())
        && scan.statement(body).is_some()
        && update.is_none_or(|update| scan.expression(update).is_some());
    // A called function could read what the last pass assigned, and so count unseen.
    let may_count_unseen = || scan.calls_functions && scan.assignments.iter().any(|it| names.is_shared(it.target));
    if !is_understood || may_count_unseen() {
        return PassKind::Working;
    }
    let counts = scan.counts();
    if scan.tested.is_random || scan.tested.variables.iter().any(|variable| counts.contains(variable)) {
        PassKind::Working
    } else if counts.is_empty() {
        PassKind::Idle
    } else {
        PassKind::Counting
    }
}

/// Whether the function at `span` changes nothing outside itself.
pub fn is_idle_function<'a>(names: &Names<'a>, span: Span, body: Body<'_, 'a>) -> bool {
    let mut scan = Scan::new(names);
    let is_understood = match body {
        Body::Statements(statements) => statements.iter().all(|statement| scan.statement(statement).is_some()),
        Body::Value(value) => scan.expression(value).is_some(),
    };
    is_understood
        && names.are_static()
        && !scan.draws_random
        && scan.assignments.iter().all(|it| names.is_declared_in(it.target, span))
}

/// What a value depends on, besides the clock.
#[derive(Clone, Default)]
struct Inputs<'a> {
    variables: Vec<Variable<'a>>,
    is_random: bool,
}

impl Inputs<'_> {
    fn and(mut self, other: Self) -> Self {
        self.variables.extend(other.variables);
        self.is_random |= other.is_random;
        self
    }
}

struct Assignment<'a> {
    target: Variable<'a>,
    inputs: Inputs<'a>,
}

/// Each method gives None for code that might have an effect.
struct Scan<'n, 'a> {
    names: &'n Names<'a>,
    /// In the order in which they run.
    assignments: Vec<Assignment<'a>>,
    /// What the branches depend on.
    tested: Inputs<'a>,
    calls_functions: bool,
    draws_random: bool,
}

impl<'n, 'a> Scan<'n, 'a> {
    fn new(names: &'n Names<'a>) -> Self {
        Self { names, assignments: Vec::new(), tested: Inputs::default(), calls_functions: false, draws_random: false }
    }

    /// The variables whose value depends on how many passes there have been.
    fn counts(&self) -> Vec<Variable<'a>> {
        let mut counts = Vec::new();
        for (index, Assignment { target, inputs }) in self.assignments.iter().enumerate() {
            let (earlier, later) = self.assignments.split_at(index);
            let is_assigned = |among: &[Assignment<'a>], variable| among.iter().any(|it| it.target == variable);
            let is_from_last_pass = |variable| is_assigned(later, variable) && !is_assigned(earlier, variable);
            if inputs.is_random || inputs.variables.iter().any(|&it| is_from_last_pass(it) || counts.contains(&it)) {
                counts.push(*target);
            }
        }
        counts
    }

    fn statement(&mut self, statement: &Statement<'a>) -> Option<()> {
        match statement {
            Statement::EmptyStatement(_) | Statement::BreakStatement(_) | Statement::ContinueStatement(_) => {}
            Statement::ExpressionStatement(it) => _ = self.expression(&it.expression)?,
            Statement::ReturnStatement(it) => {
                if let Some(value) = &it.argument {
                    self.expression(value)?;
                }
            }
            Statement::BlockStatement(block) => {
                for inner in &block.body {
                    self.statement(inner)?;
                }
            }
            Statement::IfStatement(it) => {
                self.condition(&it.test)?;
                self.branch(&it.consequent)?;
                if let Some(alternate) = &it.alternate {
                    self.branch(alternate)?;
                }
            }
            Statement::VariableDeclaration(it) => {
                for declarator in &it.declarations {
                    self.declarator(declarator)?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// A branch that ends in `break` is run once at most, so what it does is no part of the waiting.
    fn branch(&mut self, statement: &Statement<'a>) -> Option<()> {
        if let Statement::BlockStatement(block) = statement
            && let [before @ .., Statement::BreakStatement(exit)] = &block.body[..]
            && exit.label.is_none()
            && before.iter().all(|inner| matches!(inner, Statement::ExpressionStatement(_)))
        {
            return Some(());
        }
        self.statement(statement)
    }

    fn declarator(&mut self, declarator: &VariableDeclarator<'a>) -> Option<()> {
        let Some(value) = &declarator.init else { return Some(()) };
        // A pattern could use up an iterator, but not one that has just been returned.
        if !declarator.id.is_binding_identifier() && !value.is_call_expression() {
            return None;
        }
        let inputs = self.expression(value)?;
        for id in declarator.id.get_binding_identifiers() {
            self.assignments.push(Assignment { target: Variable::Declared(id.symbol_id()), inputs: inputs.clone() });
        }
        Some(())
    }

    fn condition(&mut self, expression: &Expression<'a>) -> Option<Inputs<'a>> {
        let inputs = self.expression(expression)?;
        self.tested = std::mem::take(&mut self.tested).and(inputs.clone());
        Some(inputs)
    }

    fn expression(&mut self, expression: &Expression<'a>) -> Option<Inputs<'a>> {
        Some(match expression.without_parentheses() {
            Expression::ThisExpression(_) => Inputs::default(),
            literal if literal.is_literal() => Inputs::default(),
            Expression::Identifier(id) => Inputs { variables: vec![self.names.resolve(id)], is_random: false },
            Expression::StaticMemberExpression(it) => self.expression(&it.object)?,
            Expression::PrivateFieldExpression(it) => self.expression(&it.object)?,
            Expression::ComputedMemberExpression(it) => {
                self.expression(&it.object)?.and(self.expression(&it.expression)?)
            }
            Expression::UnaryExpression(it) if !it.operator.is_delete() => self.expression(&it.argument)?,
            Expression::AwaitExpression(it) => self.expression(&it.argument)?,
            Expression::BinaryExpression(it) => self.expression(&it.left)?.and(self.expression(&it.right)?),
            Expression::LogicalExpression(it) => self.condition(&it.left)?.and(self.expression(&it.right)?),
            Expression::ConditionalExpression(it) => {
                let test = self.condition(&it.test)?;
                test.and(self.expression(&it.consequent)?).and(self.expression(&it.alternate)?)
            }
            Expression::UpdateExpression(it) => self.assign(&it.argument, true, Inputs::default())?,
            Expression::AssignmentExpression(it) => {
                let inputs = self.expression(&it.right)?;
                self.assign(it.left.as_simple_assignment_target()?, !it.operator.is_assign(), inputs)?
            }
            Expression::NewExpression(it) if self.names.global(&it.callee) == Some("Date") => {
                self.arguments(&it.arguments)?
            }
            Expression::CallExpression(it) => self.callee(&it.callee)?.and(self.arguments(&it.arguments)?),
            _ => return None,
        })
    }

    fn assign(
        &mut self,
        target: &SimpleAssignmentTarget<'a>,
        reads_old_value: bool,
        mut inputs: Inputs<'a>,
    ) -> Option<Inputs<'a>> {
        let SimpleAssignmentTarget::AssignmentTargetIdentifier(id) = target else { return None };
        let target = self.names.resolve(id);
        if reads_old_value {
            inputs.variables.push(target);
        }
        self.assignments.push(Assignment { target, inputs: inputs.clone() });
        Some(inputs)
    }

    fn callee(&mut self, callee: &Expression<'a>) -> Option<Inputs<'a>> {
        match callee {
            Expression::Identifier(id) if self.names.fixed_function(id).is_some() => self.calls_functions = true,
            Expression::StaticMemberExpression(member) => {
                match (self.names.global(&member.object), member.property.name.as_str()) {
                    (Some("Math"), "random") => {
                        self.draws_random = true;
                        return Some(Inputs { variables: Vec::new(), is_random: true });
                    }
                    (Some("Promise"), "resolve") => {}
                    (_, method) if CLOCK_METHODS.contains(&method) => return self.expression(&member.object),
                    _ => _ = self.names.pure_math(callee)?,
                }
            }
            _ if matches!(self.names.global(callee), Some("BigInt" | "Number")) => {}
            _ => return None,
        }
        Some(Inputs::default())
    }

    fn arguments(&mut self, arguments: &[Argument<'a>]) -> Option<Inputs<'a>> {
        let mut inputs = Inputs::default();
        for argument in arguments {
            inputs = inputs.and(self.expression(argument.as_expression()?)?);
        }
        Some(inputs)
    }
}
