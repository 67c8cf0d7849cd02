//! What the runtime needs to know of a site, beyond where it is.

use oxc_ast::{AstKind, ast::*};
use oxc_semantic::ScopeId;
use oxc_span::{GetSpan, Span};

use crate::idleness::PassKind;
use crate::names::Names;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// A `yield*` or a `for await`. Its function suspends here, but first asks an iterator for a value.
    Iterates,
    Function(FunctionFact),
    /// A loop that may be waiting for the clock.
    Wait(WaitFact),
    /// A statement that is one call of a function with this name, and throws the result away.
    DiscardedCall(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionFact {
    /// The name that it has, or takes from where it is written.
    pub name: Option<String>,
    /// Whether each call makes a promise just before it begins.
    pub is_async: bool,
    pub is_generator: bool,
    /// Whether it changes nothing outside itself.
    pub is_idle: bool,
    /// It cannot see the arguments from this index on. None if it may see them all.
    pub seen_arguments: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitFact {
    pub pass: PassKind,
    /// Whether nothing but the probed expressions can end the loop.
    pub has_one_exit: bool,
}

/// See [`FunctionFact::seen_arguments`].
pub fn seen_arguments(
    names: &Names<'_>,
    function: Span,
    scope: ScopeId,
    parameters: &FormalParameters<'_>,
) -> Option<usize> {
    let scoping = names.scoping();
    let names_arguments = scoping.root_unresolved_references().get("arguments").is_some_and(|references| {
        let span_of = |&id| names.nodes().kind(scoping.get_reference(id).node_id()).span();
        references.iter().any(|id| function.contains_inclusive(span_of(id)))
    });
    // `var arguments` hides the references above, and keeps the object.
    let declares_arguments = scoping.scope_has_binding(scope, "arguments".into());
    if !names.are_static() || names_arguments || declares_arguments || parameters.rest.is_some() {
        return None;
    }
    let is_seen = |parameter: &FormalParameter<'_>| match parameter.pattern.get_binding_identifier() {
        Some(id) if parameter.initializer.is_none() => {
            !scoping.symbol_is_unused(id.symbol_id()) || !scoping.symbol_redeclarations(id.symbol_id()).is_empty()
        }
        _ => true,
    };
    Some(parameters.items.iter().rposition(is_seen).map_or(0, |last| last + 1))
}

/// Where a file calls, suspends or throws, which the runtime has to place at the right statement.
pub struct Calls(Vec<u32>);

impl Calls {
    pub fn of<'a>(names: &Names<'a>) -> Self {
        let is_call = |kind: &AstKind<'a>| match kind {
            AstKind::CallExpression(call) => names.pure_math(&call.callee).is_none(),
            AstKind::VariableDeclaration(declaration) => declaration.kind.is_using(),
            AstKind::NewExpression(_)
            | AstKind::TaggedTemplateExpression(_)
            | AstKind::ImportExpression(_)
            | AstKind::AwaitExpression(_)
            | AstKind::YieldExpression(_)
            | AstKind::SpreadElement(_)
            | AstKind::ForOfStatement(_)
            | AstKind::Class(_)
            | AstKind::ThrowStatement(_) => true,
            _ => false,
        };
        let kinds = names.nodes().iter().map(|node| node.kind());
        let mut offsets: Vec<_> = kinds.filter(is_call).map(|kind| kind.span().start).collect();
        offsets.sort_unstable();
        Self(offsets)
    }

    pub fn count_in(&self, span: Span) -> usize {
        self.0.partition_point(|&offset| offset < span.end) - self.0.partition_point(|&offset| offset < span.start)
    }

    /// See [`Fact::DiscardedCall`].
    pub fn discarded<'a>(&self, statement: &ExpressionStatement<'a>) -> Option<&'a str> {
        let Expression::CallExpression(call) = &statement.expression else { return None };
        let name = match &call.callee {
            Expression::Identifier(id) => id.name,
            Expression::StaticMemberExpression(member) => member.property.name,
            _ => return None,
        };
        (self.count_in(statement.span) == 1).then_some(name.as_str())
    }
}
