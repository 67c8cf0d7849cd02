//! The statements whose readings of the clock decide only how long a busy wait takes.

use std::collections::BTreeSet;

use hexloop_trace::ModuleKind;
use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::Span;

use crate::{paste, position, syntax};

/// Each empty loop such as `while (Date.now() < end);`, and each declaration such as `const end = Date.now() + 30` whose
/// name only those loops use. Whatever the clock reads there, the program goes on in the same way.
pub fn plain_waits(text: &str) -> Vec<hexloop_trace::Span> {
    let (code, allocator) = (paste::without_shebang(text), Allocator::default());
    let parse = |kind| syntax::parse(&allocator, &code, kind).ok();
    let Some(program) = parse(ModuleKind::Detect).or_else(|| parse(ModuleKind::Module)) else { return Vec::new() };
    let mut found = Waits::default();
    found.visit_program(&program);
    let is_unused = |name: &str| !found.used_elsewhere.contains(name) && !found.used_elsewhere.contains("eval");
    let readings = found.readings.iter().filter(|(name, _)| is_unused(name)).map(|&(_, span)| span);
    position::locate(text, &readings.chain(found.loops.iter().copied()).collect::<Vec<_>>())
}

#[derive(Default)]
struct Waits {
    loops: Vec<Span>,
    /// The declarations that keep a reading, each with its name.
    readings: Vec<(String, Span)>,
    /// The names that are used outside `loops`, in any scope.
    used_elsewhere: BTreeSet<String>,
}

impl<'a> Visit<'a> for Waits {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        match statement {
            Statement::WhileStatement(wait) if is_empty(&wait.body) && is_before_deadline(&wait.test) => {
                return self.loops.push(wait.span);
            }
            Statement::VariableDeclaration(declaration) => {
                if let [only] = &declaration.declarations[..]
                    && matches!(declaration.kind, VariableDeclarationKind::Const | VariableDeclarationKind::Let)
                    && let Some(name) = only.id.get_binding_identifier()
                    && only.init.as_ref().is_some_and(is_reading)
                {
                    self.readings.push((name.name.to_string(), declaration.span));
                }
            }
            _ => {}
        }
        walk::walk_statement(self, statement);
    }

    fn visit_identifier_reference(&mut self, id: &IdentifierReference<'a>) {
        self.used_elsewhere.insert(id.name.to_string());
    }
}

fn is_empty(body: &Statement<'_>) -> bool {
    match body {
        Statement::BlockStatement(block) => block.body.is_empty(),
        _ => matches!(body, Statement::EmptyStatement(_)),
    }
}

fn is_before_deadline(test: &Expression<'_>) -> bool {
    matches!(test.without_parentheses(), Expression::BinaryExpression(it)
        if matches!(it.operator, BinaryOperator::LessThan | BinaryOperator::LessEqualThan)
            && is_reading(&it.left)
            && is_amount(&it.right))
}

/// The time, perhaps with an amount added or taken away.
fn is_reading(expression: &Expression<'_>) -> bool {
    match expression.without_parentheses() {
        Expression::CallExpression(call) => {
            let is_clock = |owner| call.callee.is_specific_member_access(owner, "now");
            call.arguments.is_empty() && (is_clock("Date") || is_clock("performance"))
        }
        Expression::BinaryExpression(it) => {
            matches!(it.operator, BinaryOperator::Addition | BinaryOperator::Subtraction)
                && is_reading(&it.left)
                && is_amount(&it.right)
        }
        _ => false,
    }
}

fn is_amount(expression: &Expression<'_>) -> bool {
    match expression.without_parentheses() {
        Expression::NumericLiteral(_) | Expression::Identifier(_) => true,
        Expression::BinaryExpression(it) => {
            matches!(it.operator, BinaryOperator::Addition | BinaryOperator::Multiplication)
                && is_amount(&it.left)
                && is_amount(&it.right)
        }
        _ => false,
    }
}
