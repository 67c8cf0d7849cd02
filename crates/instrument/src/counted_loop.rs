//! Recognises loops that do nothing but count or keep a total, which tutorials use to block the thread.

use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};

use crate::tokens::{Tokens, is_one_of};

/// A change of one variable by a fixed amount.
struct Step<'a> {
    variable: &'a str,
    amount: String,
}

pub struct CountedLoops<'a> {
    text: &'a str,
    /// Whether reading a property or converting a value might run the file's own code. Found on first need.
    has_accessors: std::cell::OnceCell<bool>,
}

impl<'a> CountedLoops<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, has_accessors: std::cell::OnceCell::new() }
    }

    /// The statement that jumps to the loop's last pass, to go at the start of its body.
    pub fn skip(&self, test: &Expression<'a>, update: Option<&Expression<'a>>, body: &Statement<'a>) -> Option<String> {
        let (tested, bound, mut inclusive) = match test.without_parentheses() {
            Expression::BinaryExpression(comparison) => {
                let operator = comparison.operator.as_str();
                is_one_of("< <= > >= != !==", operator).then_some(())?;
                (comparison.left.without_parentheses(), Some(&comparison.right), is_one_of("<= >=", operator))
            }
            other => (other, None, false),
        };
        let mut effects = Vec::new();
        collect_effects(body, tested, &mut effects)?;
        effects.extend(update);

        let step = match (tested, &effects[..]) {
            (Expression::UpdateExpression(change), []) => {
                // The body sees the counter one step past the value that was tested.
                inclusive |= !change.prefix;
                self.step(tested)?
            }
            (Expression::Identifier(id), [effect] | [_, effect]) => {
                self.step(effect).filter(|step| id.name == step.variable)?
            }
            _ => return None,
        };
        let Step { variable, amount } = step;
        let limit = bound.map_or(Some("0"), |bound| self.constant(bound, variable))?;
        let skip = format!("{variable}=$hxSkip($hxF,{variable},{limit},{amount},{inclusive});");
        let [tally, _] = effects[..] else { return Some(skip) };

        let Step { variable: total, amount: addend } = self.step(tally)?;
        let mentions = |text: &str, name| Tokens::new(text).any(|token| token.text == name);
        let adds_counter = addend == variable;
        if total == variable
            || mentions(limit, total)
            || mentions(&amount, total)
            || (mentions(&addend, variable) && !adds_counter)
        {
            return None;
        }
        let (first, growth) = if adds_counter { ("$hxI", &*amount) } else { (&*addend, "0") };
        Some(format!(
            "if($hxCanAdd({total},{addend},{growth})){{const $hxI={variable};{skip}\
            if({variable}>$hxI||{variable}<$hxI){total}=$hxAdd({total},{first},{growth},({variable}-$hxI)/({amount}))}}"
        ))
    }

    fn step(&self, expression: &Expression<'a>) -> Option<Step<'a>> {
        let (target, operator, amount) = match expression.without_parentheses() {
            Expression::UpdateExpression(change) => (&change.argument, change.operator.as_str(), None),
            Expression::AssignmentExpression(change) => {
                (change.left.as_simple_assignment_target()?, change.operator.as_str(), Some(&change.right))
            }
            _ => return None,
        };
        let SimpleAssignmentTarget::AssignmentTargetIdentifier(id) = target else { return None };
        let variable = id.name.as_str();
        let (operator, amount) = match amount {
            Some(Expression::BinaryExpression(sum)) if operator == "=" && sum.left.is_specific_id(variable) => {
                (sum.operator.as_str(), Some(&sum.right))
            }
            _ => (operator, amount),
        };
        let amount = amount.map_or(Some("1"), |amount| self.constant(amount, variable))?;
        match operator {
            "+" | "++" | "+=" => Some(Step { variable, amount: amount.to_owned() }),
            "-" | "--" | "-=" => Some(Step { variable, amount: format!("-({amount})") }),
            _ => None,
        }
    }

    /// The text of an expression that can be evaluated again, with the same value and no effect.
    fn constant(&self, expression: &Expression<'a>, counter: &str) -> Option<&'a str> {
        self.one_line(expression.span()).filter(|_| self.is_constant(expression, counter))
    }

    fn one_line(&self, span: Span) -> Option<&'a str> {
        let text = span.source_text(self.text);
        (!text.contains(['\n', '\r', '\u{2028}', '\u{2029}']) && !text.contains("/*")).then_some(text)
    }

    fn is_constant(&self, expression: &Expression<'a>, counter: &str) -> bool {
        let is_constant = |part| self.is_constant(part, counter);
        match expression.without_parentheses() {
            Expression::NumericLiteral(_) | Expression::ThisExpression(_) => true,
            Expression::Identifier(id) => id.name != counter,
            Expression::UnaryExpression(unary) => unary.operator.is_arithmetic() && is_constant(&unary.argument),
            Expression::BinaryExpression(binary) => is_constant(&binary.left) && is_constant(&binary.right),
            Expression::StaticMemberExpression(member) => {
                member.property.name != counter && is_constant(&member.object) && !self.has_accessors()
            }
            Expression::CallExpression(call) => {
                call.callee.is_specific_member_access("Math", "pow")
                    && call.arguments.iter().all(|argument| argument.as_expression().is_some_and(is_constant))
            }
            _ => false,
        }
    }

    fn has_accessors(&self) -> bool {
        *self.has_accessors.get_or_init(|| {
            let mut pairs = Tokens::new(self.text).zip(Tokens::new(self.text).skip(1));
            pairs.any(|(before, token)| before.text != "." && is_one_of("get valueOf Proxy", token.text))
        })
    }
}

/// Gathers the expressions of a body that holds nothing else, leaving out arithmetic on `counter` that is thrown away.
fn collect_effects<'s, 'a>(
    statement: &'s Statement<'a>,
    counter: &Expression<'a>,
    effects: &mut Vec<&'s Expression<'a>>,
) -> Option<()> {
    match statement {
        Statement::EmptyStatement(_) => {}
        Statement::ExpressionStatement(statement) if is_arithmetic(&statement.expression, counter) => {}
        Statement::ExpressionStatement(statement) => effects.push(&statement.expression),
        Statement::BlockStatement(block) => {
            block.body.iter().try_for_each(|inner| collect_effects(inner, counter, effects))?;
        }
        _ => return None,
    }
    Some(())
}

fn is_arithmetic(expression: &Expression<'_>, counter: &Expression<'_>) -> bool {
    let is_arithmetic = |part| is_arithmetic(part, counter);
    match expression.without_parentheses() {
        Expression::NumericLiteral(_) => true,
        Expression::Identifier(id) => counter.is_specific_id(&id.name),
        Expression::BinaryExpression(it) => {
            it.operator.is_arithmetic() && is_arithmetic(&it.left) && is_arithmetic(&it.right)
        }
        Expression::CallExpression(call) => {
            let functions = "abs atan cbrt ceil cos exp floor log pow round sin sqrt tan";
            functions.split(' ').any(|name| call.callee.is_specific_member_access("Math", name))
                && call.arguments.iter().all(|argument| argument.as_expression().is_some_and(is_arithmetic))
        }
        _ => false,
    }
}
