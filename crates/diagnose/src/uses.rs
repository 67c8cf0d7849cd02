//! What the source does with the result of a call, and what surrounds the call.

use oxc_ast::{
    AstKind,
    ast::{BindingPattern, Statement},
};
use oxc_semantic::SymbolId;
use oxc_span::GetSpan;
use oxc_syntax::operator::{AssignmentOperator, BinaryOperator, UnaryOperator};

use crate::{calls::CHAINING_METHODS, source::Node};

/// A variable that is read in several ways has the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// Awaited, chained, or given to `Promise.all` and its kin.
    Awaited,
    /// Known to be a promise: dropped with `void`, or tested with `instanceof`.
    Deliberate,
    Returned,
    /// Read as a plain value on this line: a property, a condition, arithmetic, destructuring.
    Value(u32),
    /// Given to `console.log` or its kin on this line.
    Printed(u32),
    /// Given to a function, or put in an object or an array, on this line.
    Passed(u32),
    Discarded,
}

/// Their functions take a plain value.
const VALUE_FUNCTIONS: [&str; 5] = ["Number", "String", "Boolean", "parseInt", "parseFloat"];
/// How far a result is followed from one variable to the next.
const MOST_VARIABLES: u8 = 3;

impl<'s, 'a> Node<'s, 'a> {
    pub fn usage(self) -> Use {
        self.usage_through(MOST_VARIABLES)
    }

    fn usage_through(self, variables: u8) -> Use {
        let own = self.parenthesised();
        let parent = own.parent();
        let is = |other: &dyn GetSpan| other.span() == own.span();
        let line = own.line_at(own.span().end);
        match parent.kind() {
            AstKind::ExpressionStatement(_) => Use::Discarded,
            AstKind::AwaitExpression(_) | AstKind::YieldExpression(_) => Use::Awaited,
            AstKind::ReturnStatement(_) | AstKind::ArrowFunctionExpression(_) => Use::Returned,
            AstKind::StaticMemberExpression(member) => match member.property.name.as_str() {
                name if CHAINING_METHODS.contains(&name) => Use::Awaited,
                "constructor" => Use::Deliberate,
                _ if parent.is_assigned() => Use::Deliberate,
                _ => Use::Value(line),
            },
            AstKind::UnaryExpression(unary) => match unary.operator {
                UnaryOperator::Void | UnaryOperator::Typeof => Use::Deliberate,
                _ => Use::Value(line),
            },
            AstKind::BinaryExpression(binary) => {
                let is_identity =
                    binary.operator.is_equality() && !binary.left.is_literal() && !binary.right.is_literal();
                if is_identity || binary.operator == BinaryOperator::Instanceof {
                    Use::Deliberate
                } else {
                    Use::Value(line)
                }
            }
            AstKind::ConditionalExpression(choice) if is(&choice.test) => Use::Value(line),
            AstKind::LogicalExpression(logic) if is(&logic.left) && logic.operator.is_and() => Use::Value(line),
            AstKind::ConditionalExpression(_) | AstKind::LogicalExpression(_) => parent.usage_through(variables),
            AstKind::ComputedMemberExpression(_)
            | AstKind::TemplateLiteral(_)
            | AstKind::SpreadElement(_)
            | AstKind::IfStatement(_)
            | AstKind::WhileStatement(_)
            | AstKind::DoWhileStatement(_)
            | AstKind::SwitchStatement(_)
            | AstKind::ForInStatement(_)
            | AstKind::ForOfStatement(_) => Use::Value(line),
            AstKind::VariableDeclarator(declarator) => match &declarator.id {
                BindingPattern::BindingIdentifier(name) => parent.usage_of_variable(name.symbol_id(), variables),
                _ => Use::Value(line),
            },
            AstKind::AssignmentExpression(assignment) => match parent.symbol_written_by(&assignment.left) {
                _ if assignment.operator.is_arithmetic() || assignment.left.is_assignment_target_pattern() => {
                    Use::Value(line)
                }
                Some(symbol) if assignment.operator == AssignmentOperator::Assign => {
                    parent.usage_of_variable(symbol, variables)
                }
                _ => parent.usage_of_property(parent.text_of(assignment.left.span())),
            },
            AstKind::CallExpression(call) if is(&call.callee) => Use::Value(line),
            AstKind::CallExpression(_) | AstKind::NewExpression(_) => parent.usage_as_argument(line),
            AstKind::ArrayExpression(_) if parent.usage_through(0) == Use::Awaited => match parent.parent().kind() {
                // `await [a(), b()]` waits for neither.
                AstKind::AwaitExpression(_) => Use::Passed(line),
                _ => Use::Awaited,
            },
            AstKind::ArrayExpression(_) | AstKind::ObjectProperty(_) => Use::Passed(line),
            _ => Use::Deliberate,
        }
    }

    fn usage_as_argument(self, line: u32) -> Use {
        if self.is_call_on("Promise") {
            Use::Awaited
        } else if self.is_call_on("console") {
            Use::Printed(line)
        } else if self.is_call_on("JSON") || self.is_call_on("Math") || self.is_call_to(&VALUE_FUNCTIONS) {
            Use::Value(line)
        } else if self.is_call_on("util") || self.is_call_to(&["inspect", "isPromise"]) {
            Use::Deliberate
        } else {
            Use::Passed(line)
        }
    }

    fn usage_of_variable(self, symbol: SymbolId, variables: u8) -> Use {
        let Some(further) = variables.checked_sub(1) else { return Use::Deliberate };
        if matches!(self.statement().kind(), AstKind::ExportDeclaration(_)) {
            return Use::Deliberate;
        }
        // A variable that outlives the call which sets it is tested to see whether the work has begun.
        let outlives_call = self.declaration(symbol).function() != self.function();
        let usage_of = |read: Self| {
            let is_test = matches!(read.parent().kind(), AstKind::IfStatement(_) | AstKind::UnaryExpression(_));
            if outlives_call && is_test { Use::Deliberate } else { read.usage_through(further) }
        };
        self.reads(symbol).map(usage_of).min().unwrap_or(Use::Discarded)
    }

    /// A property is followed by its text, such as `this.user`, and only to where a property of it is read in turn.
    fn usage_of_property(self, text: &str) -> Use {
        let file = self.ancestors().last().into_iter().flat_map(Self::subtree);
        let objects = file.filter(|node| {
            node.kind().is_member_expression_kind()
                && node.text() == text
                && matches!(node.parent().kind(), AstKind::StaticMemberExpression(_) | AstKind::AwaitExpression(_))
        });
        objects.map(|object| object.usage_through(0)).min().unwrap_or(Use::Deliberate)
    }

    fn is_assigned(self) -> bool {
        self.parent().kind().as_assignment_expression().is_some_and(|it| it.left.span() == self.span())
    }

    /// Whether it is in the block of a `try` that has a `catch`, in the same function.
    pub fn is_in_try(self) -> bool {
        let mut attempts = self.local_ancestors().filter_map(|node| node.kind().as_try_statement());
        attempts.any(|it| it.handler.is_some() && it.block.span.contains_inclusive(self.span()))
    }

    /// Whether `await` is in use where it stands: in an async function, or at the top of a module that awaits.
    pub fn could_await(self) -> bool {
        match self.function() {
            Some(function) => function.is_async_function(),
            None => {
                let mut file = self.ancestors().last().into_iter().flat_map(Self::subtree);
                file.any(|node| matches!(node.kind(), AstKind::AwaitExpression(_)) && node.function().is_none())
            }
        }
    }

    /// The statements of its function that come after it, in the blocks that it is in.
    pub fn later_statements(self) -> impl Iterator<Item = &'a Statement<'a>> {
        let blocks = self.local_ancestors().flat_map(|node| match node.kind() {
            AstKind::Program(it) => it.body.as_slice(),
            AstKind::FunctionBody(it) => it.statements.as_slice(),
            AstKind::BlockStatement(it) => it.body.as_slice(),
            AstKind::SwitchCase(it) => it.consequent.as_slice(),
            _ => &[],
        });
        let end = self.span().end;
        blocks.filter(move |later| {
            later.span().start >= end
                && !matches!(later, Statement::FunctionDeclaration(_) | Statement::EmptyStatement(_))
        })
    }

    pub fn is_followed(self) -> bool {
        self.later_statements().next().is_some()
    }

    pub fn is_in_loop(self) -> bool {
        self.local_ancestors().any(|node| node.kind().is_iteration_statement())
    }
}
