//! Proves that a program's random values only set the delays of timers. Whatever it does not recognise fails the proof.

mod plain;

use std::ops::RangeInclusive;

use hexloop_trace::{Program, Trace};
use oxc_allocator::Allocator;
use oxc_ast::{
    AstKind,
    ast::{Argument, BindingPattern, Expression, FormalParameters},
};
use oxc_span::GetSpan;
use oxc_syntax::operator::BinaryOperator;

use crate::source::{Node, Sources};

/// Node warns of a longer delay, and of a negative one, and prints it in the warning.
const LONGEST_DELAY: f64 = i32::MAX as f64;
const ROUNDINGS: [&str; 4] = ["Math.floor", "Math.ceil", "Math.round", "Math.trunc"];

/// The least and the greatest value of an expression.
type Bounds = (f64, f64);

/// The milliseconds that a random delay can come to, if in every run of the program each random value goes into the
/// delay of the very next timer that is set, and the program can learn nothing of it but when that timer fires.
pub fn random_delays(program: &Program, trace: &Trace) -> Option<RangeInclusive<u32>> {
    if trace.files.len() != 1 || program.runs_in_browser() {
        return None;
    }
    let allocator = Allocator::default();
    let sources = Sources::new(&allocator, program, trace);
    let root = sources.roots().next()?;
    if !root.subtree().all(plain::is_plain) {
        return None;
    }
    let draws = root.subtree().filter(|node| node.global_callee().as_deref() == Some("Math.random"));
    let delays: Vec<Bounds> = draws.map(delay_of).collect::<Option<_>>()?;
    let (least, most) = delays.into_iter().reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)))?;
    Some((least as u32).max(1)..=(most as u32).max(1))
}

fn delay_of(draw: Node<'_, '_>) -> Option<Bounds> {
    let is_arithmetic = |node: &Node<'_, '_>| {
        matches!(node.kind(), AstKind::BinaryExpression(_) | AstKind::ParenthesizedExpression(_))
            || node.global_callee().is_some_and(|name| ROUNDINGS.contains(&name.as_str()))
    };
    let value = draw.ancestors().take_while(is_arithmetic).last().unwrap_or(draw);
    let (index, delay) = last_evaluated_argument(value)?;
    let (least, most) = bounds(draw, delay)?;
    let sets_timer = is_delay(value) || is_delay_of_helper(value.parent(), index) == Some(true);
    (sets_timer && least >= 0.0 && most <= LONGEST_DELAY).then_some((least, most))
}

/// None unless it is made of draws, numbers and constants alone. `file` is any node of its file.
fn bounds<'a>(file: Node<'_, 'a>, expression: &Expression<'a>) -> Option<Bounds> {
    match expression {
        Expression::NumericLiteral(number) => Some((number.value, number.value)),
        Expression::ParenthesizedExpression(it) => bounds(file, &it.expression),
        Expression::Identifier(_) => match constant(file.declaration(file.symbol_of(expression)?))? {
            number @ Expression::NumericLiteral(_) => bounds(file, number),
            _ => None,
        },
        Expression::CallExpression(call) => match (file.global_name(&call.callee)?.as_str(), &call.arguments[..]) {
            ("Math.random", []) => Some((0.0, 1.0)),
            (name, [argument]) if ROUNDINGS.contains(&name) => {
                let (least, most) = bounds(file, argument.as_expression()?)?;
                Some((least.floor(), most.ceil()))
            }
            _ => None,
        },
        Expression::BinaryExpression(it) => {
            let (left, right) = (bounds(file, &it.left)?, bounds(file, &it.right)?);
            let operate: fn(f64, f64) -> f64 = match it.operator {
                BinaryOperator::Addition => |a, b| a + b,
                BinaryOperator::Subtraction => |a, b| a - b,
                BinaryOperator::Multiplication => |a, b| a * b,
                BinaryOperator::Division if right.0 > 0.0 => |a, b| a / b,
                _ => return None,
            };
            let corners = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
            let values = corners.map(|(a, b)| operate(a, b));
            let least = values.into_iter().fold(f64::INFINITY, f64::min);
            let most = values.into_iter().fold(f64::NEG_INFINITY, f64::max);
            values.iter().all(|value| value.is_finite()).then_some((least, most))
        }
        _ => None,
    }
}

/// What a `const` declaration of a single name gives it.
fn constant<'a>(declarator: Node<'_, 'a>) -> Option<&'a Expression<'a>> {
    match (declarator.kind(), declarator.parent().kind()) {
        (AstKind::VariableDeclarator(it), AstKind::VariableDeclaration(all)) if all.kind.is_const() => {
            it.init.as_ref().filter(|_| it.id.is_binding_identifier())
        }
        _ => None,
    }
}

/// Which argument of a call it is, if no code runs between it and the call.
fn last_evaluated_argument<'a>(value: Node<'_, 'a>) -> Option<(usize, &'a Expression<'a>)> {
    let AstKind::CallExpression(call) = value.parent().kind() else { return None };
    let index = call.arguments.iter().position(|argument| argument.span() == value.span())?;
    let is_last =
        !call.arguments.iter().any(Argument::is_spread) && call.arguments[index + 1..].iter().all(runs_no_code);
    Some((index, call.arguments[index].as_expression().filter(|_| is_last)?))
}

fn runs_no_code(argument: &Argument<'_>) -> bool {
    argument.as_expression().is_some_and(|it| it.is_literal() || it.is_function() || it.is_identifier_reference())
}

/// Whether it is the delay of a `setTimeout` whose timer object, which shows the delay, is dropped.
fn is_delay(value: Node<'_, '_>) -> bool {
    let call = value.parent();
    let AstKind::CallExpression(it) = call.kind() else { return false };
    let is_dropped = match call.parent().kind() {
        AstKind::ExpressionStatement(_) => true,
        AstKind::ArrowFunctionExpression(_) => is_executor(call.parent()) || is_given_to_for_each(call.parent()),
        _ => false,
    };
    call.global_callee().as_deref() == Some("setTimeout")
        && matches!(last_evaluated_argument(value), Some((1, _)))
        && runs_no_code(&it.arguments[0])
        && is_dropped
}

fn is_executor(function: Node<'_, '_>) -> bool {
    let AstKind::NewExpression(it) = function.parent().kind() else { return false };
    it.arguments.len() == 1 && function.global_name(&it.callee).as_deref() == Some("Promise")
}

/// A plain program has no `forEach` of its own.
fn is_given_to_for_each(function: Node<'_, '_>) -> bool {
    let AstKind::CallExpression(it) = function.parent().kind() else { return false };
    it.arguments.len() == 1
        && matches!(&it.callee, Expression::StaticMemberExpression(member) if member.property.name == "forEach")
}

/// Whether the call is to a function like `sleep(ms)`, which begins by setting a timer with this argument for its
/// delay, and has no other use for it.
fn is_delay_of_helper(call: Node<'_, '_>, index: usize) -> Option<bool> {
    let callee = call.callee().filter(|callee| callee.is_identifier_reference())?;
    let name = call.symbol_of(callee)?;
    let declaration = call.declaration(name);
    let helper = match declaration.kind() {
        AstKind::Function(_) => declaration,
        _ => {
            let span = constant(declaration)?.span();
            declaration.subtree().find(|node| node.span() == span)?
        }
    };
    let BindingPattern::BindingIdentifier(parameter) = &simple_parameters(helper)?.items.get(index)?.pattern else {
        return None;
    };
    let is_fixed = |symbol| call.is_declared_once(symbol) && call.writes(symbol).next().is_none();
    let reads: Vec<_> = call.reads(parameter.symbol_id()).collect();
    let [read] = reads[..] else { return None };
    Some(is_fixed(name) && is_fixed(parameter.symbol_id()) && is_delay(read) && begins_with(helper, read.parent()))
}

/// The parameters of a function whose call goes straight to its body.
fn simple_parameters<'a>(function: Node<'_, 'a>) -> Option<&'a FormalParameters<'a>> {
    let parameters: &'a FormalParameters<'a> = match function.kind() {
        AstKind::Function(it) if !it.generator => &it.params,
        AstKind::ArrowFunctionExpression(it) => &it.params,
        _ => return None,
    };
    let are_simple = parameters.items.iter().all(|it| it.pattern.is_binding_identifier() && it.initializer.is_none());
    (are_simple && parameters.rest.is_none()).then_some(parameters)
}

/// Whether the call is the first thing that the function does, apart from making a promise around it.
fn begins_with<'s, 'a>(function: Node<'s, 'a>, call: Node<'s, 'a>) -> bool {
    call.ancestors().take_while(|node| *node != function).all(|node| match node.kind() {
        AstKind::ExpressionStatement(_) | AstKind::ReturnStatement(_) | AstKind::AwaitExpression(_) => true,
        AstKind::FunctionBody(body) => {
            body.statements.first().is_some_and(|it| it.span().contains_inclusive(call.span()))
        }
        AstKind::NewExpression(it) => {
            it.arguments.len() == 1 && it.arguments[0].as_expression().is_some_and(Expression::is_function)
        }
        _ => simple_parameters(node).is_some() && is_executor(node),
    })
}

impl<'a> Node<'_, 'a> {
    /// Such as `setTimeout` or `Math.floor`, for an expression in the same file that names a global or its property.
    fn global_name(self, expression: &Expression<'a>) -> Option<String> {
        match expression {
            Expression::Identifier(it) => self.symbol_of(expression).is_none().then(|| it.name.to_string()),
            Expression::StaticMemberExpression(it) => {
                Some(format!("{}.{}", self.global_name(&it.object)?, it.property.name))
            }
            _ => None,
        }
    }

    fn global_callee(self) -> Option<String> {
        let AstKind::CallExpression(call) = self.kind() else { return None };
        self.global_name(&call.callee)
    }
}
