//! Recognises functions like `fib` that only do arithmetic and call themselves, which tutorials use to block the thread.

use std::{cell::OnceCell, collections::HashMap};

use oxc_ast::ast::*;
use oxc_span::Span;

use crate::tokens::{Tokens, is_one_of};

/// How many arguments `$hxRecall` takes after the site.
pub const MOST_RECALLED_ARGUMENTS: usize = 3;

pub enum Body<'s, 'a> {
    Statements(&'s [Statement<'a>]),
    Value(&'s Expression<'a>),
}

pub struct Recursions<'a> {
    text: &'a str,
    /// For each name, where the values that the file gives it start. Found on first need.
    values: OnceCell<HashMap<&'a str, Vec<u32>>>,
}

impl<'a> Recursions<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, values: OnceCell::new() }
    }

    /// The parameters of the function at `span`, joined by commas, if it branches into itself and its result depends
    /// on them alone.
    pub fn recallable(&self, span: Span, parameters: &FormalParameters<'_>, body: Body<'_, '_>) -> Option<String> {
        let plain = |parameter: &FormalParameter<'_>| {
            parameter.pattern.get_identifier_name().filter(|_| parameter.initializer.is_none()).map(|it| it.to_string())
        };
        let variables = parameters.items.iter().map(plain).collect::<Option<Vec<_>>>()?;
        let list = variables.join(",");
        let fits = (1..=MOST_RECALLED_ARGUMENTS).contains(&variables.len()) && parameters.rest.is_none();
        let mut check = Purity { variables, callees: Vec::new() };
        let is_pure = fits
            && match body {
                Body::Statements(statements) => statements.iter().all(|statement| check.statement(statement)),
                Body::Value(value) => check.expression(value),
            };
        let [name, others @ ..] = &check.callees[..] else { return None };
        let branches = !others.is_empty() && others.iter().all(|other| other == name);
        (is_pure && branches && !check.variables.contains(name) && self.values_of(name) == [span.start]).then_some(list)
    }

    fn values_of(&self, name: &str) -> &[u32] {
        let values = self.values.get_or_init(|| {
            let mut values = HashMap::<_, Vec<_>>::new();
            for [before, name, after, value] in Tokens::new(self.text).collect::<Vec<_>>().array_windows() {
                let start = match before.text {
                    "function" => before.start,
                    _ if before.text != "." && is_one_of("= &&= ||= ??=", after.text) => value.start,
                    _ => continue,
                };
                values.entry(name.text).or_default().push(start as u32);
            }
            values
        });
        values.get(name).map_or(&[], Vec::as_slice)
    }
}

struct Purity {
    /// The parameters and the local variables in scope.
    variables: Vec<String>,
    callees: Vec<String>,
}

impl Purity {
    fn statement(&mut self, statement: &Statement<'_>) -> bool {
        match statement {
            Statement::ReturnStatement(it) => it.argument.iter().all(|value| self.expression(value)),
            Statement::BlockStatement(block) => {
                let outer = self.variables.len();
                let is_pure = block.body.iter().all(|inner| self.statement(inner));
                self.variables.truncate(outer);
                is_pure
            }
            Statement::IfStatement(it) => {
                self.expression(&it.test)
                    && [&it.consequent].into_iter().chain(&it.alternate).all(|it| self.statement(it))
            }
            Statement::VariableDeclaration(it) => it.declarations.iter().all(|declarator| {
                let Some((name, value)) = declarator.id.get_identifier_name().zip(declarator.init.as_ref()) else {
                    return false;
                };
                let is_pure = self.expression(value);
                self.variables.push(name.to_string());
                is_pure
            }),
            _ => false,
        }
    }

    fn expression(&mut self, expression: &Expression<'_>) -> bool {
        match expression.without_parentheses() {
            Expression::NumericLiteral(_) => true,
            Expression::Identifier(id) => self.variables.iter().any(|variable| id.name == variable.as_str()),
            Expression::UnaryExpression(it) => !it.operator.is_keyword() && self.expression(&it.argument),
            Expression::BinaryExpression(it) => self.expression(&it.left) && self.expression(&it.right),
            Expression::LogicalExpression(it) => self.expression(&it.left) && self.expression(&it.right),
            Expression::ConditionalExpression(it) => {
                [&it.test, &it.consequent, &it.alternate].into_iter().all(|part| self.expression(part))
            }
            Expression::CallExpression(call) => {
                let Expression::Identifier(callee) = &call.callee else { return false };
                self.callees.push(callee.name.to_string());
                call.arguments.iter().all(|it| it.as_expression().is_some_and(|value| self.expression(value)))
            }
            _ => false,
        }
    }
}
