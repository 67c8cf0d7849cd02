//! Recognises functions like `fib` that only do arithmetic and call themselves, which tutorials use to block the thread.

use oxc_ast::ast::*;
use oxc_span::Span;

use crate::names::Names;

/// How many arguments [`Hook::Recall`](crate::Hook::Recall) takes after the site.
pub const MOST_RECALLED_ARGUMENTS: usize = 3;

#[derive(Clone, Copy)]
pub enum Body<'s, 'a> {
    Statements(&'s [Statement<'a>]),
    Value(&'s Expression<'a>),
}

/// The parameters of the function at `span`, joined by commas, if it calls itself more than once and its result
/// depends on them alone.
pub fn recallable<'a>(
    names: &Names<'a>,
    span: Span,
    parameters: &FormalParameters<'a>,
    body: Body<'_, 'a>,
) -> Option<String> {
    let fits = (1..=MOST_RECALLED_ARGUMENTS).contains(&parameters.items.len()) && parameters.rest.is_none();
    if !fits || !names.are_static() {
        return None;
    }
    let mut list = Vec::new();
    for parameter in &parameters.items {
        if parameter.initializer.is_some() {
            return None;
        }
        list.push(parameter.pattern.get_identifier_name()?.as_str());
    }
    let mut purity = Purity { names, function: span, own_calls: 0 };
    let is_pure = match body {
        Body::Statements(statements) => statements.iter().all(|statement| purity.statement(statement)),
        Body::Value(value) => purity.expression(value),
    };
    (is_pure && purity.own_calls > 1).then(|| list.join(","))
}

struct Purity<'n, 'a> {
    names: &'n Names<'a>,
    function: Span,
    own_calls: u32,
}

impl<'a> Purity<'_, 'a> {
    fn statement(&mut self, statement: &Statement<'a>) -> bool {
        match statement {
            Statement::ReturnStatement(it) => it.argument.as_ref().is_none_or(|value| self.expression(value)),
            Statement::BlockStatement(block) => block.body.iter().all(|inner| self.statement(inner)),
            Statement::IfStatement(it) => {
                self.expression(&it.test)
                    && self.statement(&it.consequent)
                    && it.alternate.as_ref().is_none_or(|alternate| self.statement(alternate))
            }
            Statement::VariableDeclaration(it) => it.declarations.iter().all(|declarator| {
                declarator.id.is_binding_identifier()
                    && declarator.init.as_ref().is_some_and(|value| self.expression(value))
            }),
            _ => false,
        }
    }

    fn expression(&mut self, expression: &Expression<'a>) -> bool {
        match expression.without_parentheses() {
            Expression::NumericLiteral(_) => true,
            Expression::Identifier(id) => {
                // The function's own name lies in its span too, and is no number.
                self.names.is_declared_in(self.names.resolve(id), self.function) && !self.is_own_name(id)
            }
            Expression::UnaryExpression(it) => !it.operator.is_keyword() && self.expression(&it.argument),
            Expression::BinaryExpression(it) => self.expression(&it.left) && self.expression(&it.right),
            Expression::LogicalExpression(it) => self.expression(&it.left) && self.expression(&it.right),
            Expression::ConditionalExpression(it) => {
                self.expression(&it.test) && self.expression(&it.consequent) && self.expression(&it.alternate)
            }
            Expression::CallExpression(call) => {
                self.own_calls += 1;
                matches!(&call.callee, Expression::Identifier(id) if self.is_own_name(id))
                    && call.arguments.iter().all(|it| it.as_expression().is_some_and(|value| self.expression(value)))
            }
            _ => false,
        }
    }

    fn is_own_name(&self, id: &IdentifierReference<'a>) -> bool {
        self.names.fixed_function(id) == Some(self.function)
    }
}
