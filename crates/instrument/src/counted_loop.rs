//! Recognises loops that do nothing but count or keep a total, which tutorials use to block the thread.
//!
//! The syntax proves that a pass is arithmetic. Guards that run in the first pass prove the rest: that each operand is
//! a plain number, and that `Math` is the language's own.

use hexloop_trace::SiteId;
use oxc_ast::ast::*;
use oxc_span::GetSpan;

use crate::Hook::{Add, CanAdd, IsMath, IsNumber, Skip};
use crate::names::{Names, Variable};

/// The code that jumps to the last pass of a `while` or `for` loop. It goes at the start of the first pass.
pub fn skip<'a>(names: &Names<'a>, text: &'a str, site: SiteId, statement: &Statement<'a>) -> Option<String> {
    let (test, update, body) = match statement {
        Statement::WhileStatement(it) => (&it.test, None, &it.body),
        Statement::ForStatement(it) => (it.test.as_ref()?, it.update.as_ref(), &it.body),
        _ => return None,
    };
    if !names.are_static() {
        return None;
    }
    let mut proof = Proof { names, text, site, guards: Vec::new() };
    let jump = proof.jump(test, update, body)?;
    Some(format!("if({}){{{jump}}}", proof.guards.join("&&")))
}

/// Arithmetic that can be evaluated again, with the same value and no effect.
#[derive(Default)]
struct Arithmetic<'a> {
    code: String,
    /// Its variables and the names of its properties, since a property may be a global variable under another path.
    reads: Vec<&'a str>,
}

impl Arithmetic<'_> {
    fn number(code: &str) -> Self {
        Self { code: code.to_owned(), reads: Vec::new() }
    }
}

/// A change of one variable by some amount.
struct Change<'a> {
    variable: &'a str,
    amount: Arithmetic<'a>,
}

struct Proof<'n, 'a> {
    names: &'n Names<'a>,
    text: &'a str,
    site: SiteId,
    guards: Vec<String>,
}

impl<'a> Proof<'_, 'a> {
    fn jump(&mut self, test: &Expression<'a>, update: Option<&Expression<'a>>, body: &Statement<'a>) -> Option<String> {
        use BinaryOperator::*;
        let (tested, bound, mut inclusive) = match test.without_parentheses() {
            Expression::BinaryExpression(comparison) => {
                let inclusive = match comparison.operator {
                    LessEqualThan | GreaterEqualThan => true,
                    LessThan | GreaterThan | Inequality | StrictInequality => false,
                    _ => return None,
                };
                (comparison.left.without_parentheses(), self.arithmetic(&comparison.right)?, inclusive)
            }
            other => (other, Arithmetic::number("0"), false),
        };
        let mut changes = Vec::new();
        self.collect_changes(body, &mut changes)?;
        if let Some(update) = update {
            changes.push(self.change(update)?);
        }

        let Change { variable: counter, amount: step } = match tested {
            Expression::UpdateExpression(change) if changes.is_empty() => {
                // The body sees the counter one step past the value that was tested.
                inclusive |= !change.prefix;
                self.change(tested)?
            }
            Expression::Identifier(id) => changes.pop().filter(|last| id.name == last.variable)?,
            _ => return None,
        };
        let sets_the_pace = |name| bound.reads.contains(&name) || step.reads.contains(&name);
        if sets_the_pace(counter) {
            return None;
        }
        let skip = format!("{counter}={Skip}({},{counter},{},{},{inclusive});", self.site, bound.code, step.code);
        match &changes[..] {
            [] => Some(skip),
            [total] if total.variable != counter && !sets_the_pace(total.variable) => {
                with_total(&skip, counter, &step.code, total)
            }
            _ => None,
        }
    }

    /// Gathers the changes of a body that holds nothing else but arithmetic that is thrown away.
    fn collect_changes(&mut self, statement: &Statement<'a>, changes: &mut Vec<Change<'a>>) -> Option<()> {
        match statement {
            Statement::EmptyStatement(_) => {}
            Statement::ExpressionStatement(it) => {
                if self.arithmetic(&it.expression).is_none() {
                    changes.push(self.change(&it.expression)?);
                }
            }
            Statement::BlockStatement(block) => {
                for inner in &block.body {
                    self.collect_changes(inner, changes)?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn change(&mut self, expression: &Expression<'a>) -> Option<Change<'a>> {
        let (target, adds, amount) = match expression.without_parentheses() {
            Expression::UpdateExpression(it) => (&it.argument, it.operator == UpdateOperator::Increment, None),
            Expression::AssignmentExpression(it) => {
                let (adds, amount) = assigned_change(it)?;
                (it.left.as_simple_assignment_target()?, adds, Some(amount))
            }
            _ => return None,
        };
        let SimpleAssignmentTarget::AssignmentTargetIdentifier(id) = target else { return None };
        if let Variable::Declared(symbol) = self.names.resolve(id)
            && self.names.scoping().symbol_flags(symbol).is_const_variable()
        {
            return None;
        }
        self.guard_number(Some(id), &[]);
        let mut amount = match amount {
            Some(amount) => self.arithmetic(amount)?,
            None => Arithmetic::number("1"),
        };
        if !adds {
            amount.code = format!("(-{})", amount.code);
        }
        Some(Change { variable: id.name.as_str(), amount })
    }

    fn arithmetic(&mut self, expression: &Expression<'a>) -> Option<Arithmetic<'a>> {
        let mut reads = Vec::new();
        let code = self.rewrite(expression, &mut reads)?;
        Some(Arithmetic { code, reads })
    }

    /// Writes the expression anew, so that the copy has no comment or line break.
    fn rewrite(&mut self, expression: &Expression<'a>, reads: &mut Vec<&'a str>) -> Option<String> {
        match expression.without_parentheses() {
            number @ Expression::NumericLiteral(_) => Some(number.span().source_text(self.text).to_owned()),
            Expression::UnaryExpression(it) if it.operator.is_arithmetic() => {
                Some(format!("({}{})", it.operator.as_str(), self.rewrite(&it.argument, reads)?))
            }
            Expression::BinaryExpression(it) if it.operator.is_numeric_or_string_binary_operator() => {
                let left = self.rewrite(&it.left, reads)?;
                Some(format!("({left}{}{})", it.operator.as_str(), self.rewrite(&it.right, reads)?))
            }
            Expression::CallExpression(call) => {
                let function = self.names.pure_math(&call.callee)?;
                self.guards.push(format!("{IsMath}('{function}')"));
                let mut arguments = Vec::new();
                for argument in &call.arguments {
                    arguments.push(self.rewrite(argument.as_expression()?, reads)?);
                }
                Some(format!("Math.{function}({})", arguments.join(",")))
            }
            other => self.rewrite_path(other, reads),
        }
    }

    /// A variable or `this`, and any named properties of it.
    fn rewrite_path(&mut self, expression: &Expression<'a>, reads: &mut Vec<&'a str>) -> Option<String> {
        let mut path = Vec::new();
        let mut root = expression;
        while let Expression::StaticMemberExpression(member) = root {
            path.insert(0, member.property.name.as_str());
            root = &member.object;
        }
        let variable = match root {
            Expression::Identifier(id) => Some(&**id),
            Expression::ThisExpression(_) => None,
            _ => return None,
        };
        self.guard_number(variable, &path);
        path.insert(0, variable.map_or("this", |id| id.name.as_str()));
        reads.extend(&path);
        Some(path.join("."))
    }

    /// `root` is None for `this`.
    fn guard_number(&mut self, root: Option<&IdentifierReference<'a>>, path: &[&str]) {
        let name = root.map_or("this", |id| id.name.as_str());
        let keys: String = path.iter().map(|key| format!("'{key}',")).collect();
        self.guards.push(match root.map(|id| self.names.resolve(id)) {
            Some(Variable::Global(_)) => format!("{IsNumber}(['{name}',{keys}])"),
            _ if path.is_empty() => format!("typeof {name}==='number'"),
            _ => format!("{IsNumber}([{keys}],{name})"),
        });
    }
}

/// Whether `x += a`, `x -= a`, `x = x + a` or `x = x - a` adds, and its `a`.
fn assigned_change<'e, 'a>(assignment: &'e AssignmentExpression<'a>) -> Option<(bool, &'e Expression<'a>)> {
    let (operator, amount) = match &assignment.right {
        Expression::BinaryExpression(sum)
            if assignment.operator.is_assign() && sum.left.is_specific_id(assignment.left.get_identifier_name()?) =>
        {
            (sum.operator, &sum.right)
        }
        amount => (assignment.operator.to_binary_operator()?, amount),
    };
    match operator {
        BinaryOperator::Addition => Some((true, amount)),
        BinaryOperator::Subtraction => Some((false, amount)),
        _ => None,
    }
}

/// Has `skip` also add to a total, whose addend is fixed or is the counter itself.
fn with_total(skip: &str, counter: &str, step: &str, change: &Change<'_>) -> Option<String> {
    let Change { variable: total, amount: addend } = change;
    let adds_counter = addend.code == counter;
    if addend.reads.contains(total) || (addend.reads.contains(&counter) && !adds_counter) {
        return None;
    }
    let addend = addend.code.as_str();
    let first_addend = if adds_counter { "$hxI" } else { addend };
    let growth = if adds_counter { step } else { "0" };
    Some(format!(
        "if({CanAdd}({total},{addend},{growth})){{const $hxI={counter};{skip}\
        if({counter}>$hxI||{counter}<$hxI){total}={Add}({total},{first_addend},{growth},({counter}-$hxI)/{step})}}"
    ))
}
