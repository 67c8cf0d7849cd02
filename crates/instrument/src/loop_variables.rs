//! Finds the `let` and `const` declarations that loops use and that cannot be told from a `var`.
//!
//! QuickJS checks such a variable at each use, and has its short instructions only for a `var`. In a numeric loop,
//! the difference pays for the hooks.

use oxc_ast::{AstKind, ast::*};
use oxc_semantic::{NodeId, SymbolId};
use oxc_span::{GetSpan, Span};

use crate::names::Names;

/// Names that are bound with no declaration in the text, or that only a `var` may have.
const RESERVED: [&str; 8] = ["arguments", "eval", "let", "exports", "require", "module", "__filename", "__dirname"];

/// The spans of those declarations. `is_file_a_function` says that a `var` at the top level is a local one.
pub fn find(names: &Names<'_>, is_file_a_function: bool) -> Vec<Span> {
    if !names.are_static() {
        return Vec::new();
    }
    let is_in_function = |node| names.nodes().ancestor_kinds(node).any(|kind| kind.is_function_like());
    let found = names.nodes().iter().filter_map(|node| {
        let declaration = node.kind().as_variable_declaration()?;
        (can_be_var(names, node.id(), declaration) && (is_file_a_function || is_in_function(node.id())))
            .then_some(declaration.span)
    });
    found.collect()
}

fn can_be_var(names: &Names<'_>, node: NodeId, declaration: &VariableDeclaration<'_>) -> bool {
    if !matches!(declaration.kind, VariableDeclarationKind::Let | VariableDeclarationKind::Const) {
        return false;
    }
    let parent = names.nodes().parent_kind(node);
    let iterated = match parent {
        AstKind::ForOfStatement(it) if it.left.span() == declaration.span => Some(it.right.span()),
        AstKind::ForInStatement(it) if it.left.span() == declaration.span => Some(it.right.span()),
        AstKind::ForStatement(it) if it.body.span() != declaration.span => None,
        // A `case` is left out, since the next one can be reached without its declarations.
        AstKind::BlockStatement(_) | AstKind::FunctionBody(_) | AstKind::Program(_) => None,
        _ => return false,
    };
    let mut is_used_in_loop = false;
    for declarator in &declaration.declarations {
        let Some(id) = declarator.id.get_binding_identifier() else { return false };
        let ready_at = match (&declarator.init, iterated) {
            (Some(_), None) => declarator.span.end,
            (None, Some(iterated)) => iterated.end,
            _ => return false,
        };
        if !has_name_to_itself(names, id.symbol_id())
            || (declaration.kind.is_const()
                && names.scoping().get_resolved_references(id.symbol_id()).any(|it| it.is_write()))
        {
            return false;
        }
        for reference in names.references(id.symbol_id()) {
            if names.nodes().kind(reference).span().start < ready_at {
                return false;
            }
            let around = || names.nodes().ancestor_kinds(reference).take_while(|kind| !can_capture(*kind));
            if !around().any(|kind| kind.span().contains_inclusive(declaration.span)) {
                return false;
            }
            is_used_in_loop = is_used_in_loop || around().any(|kind| kind.is_iteration_statement());
        }
    }
    is_used_in_loop
}

/// Whether code inside it can run later, and so needs the variable of its own pass.
fn can_capture(kind: AstKind<'_>) -> bool {
    kind.is_function_like() || matches!(kind, AstKind::Class(_))
}

/// Whether the name means nothing else around its scope, so that the scope can be widened to the whole function.
fn has_name_to_itself(names: &Names<'_>, symbol: SymbolId) -> bool {
    let scoping = names.scoping();
    let name = scoping.symbol_name(symbol);
    let outer = scoping.scope_parent_id(scoping.symbol_scope_id(symbol));
    !RESERVED.contains(&name)
        && scoping.symbol_redeclarations(symbol).is_empty()
        && outer.is_none_or(|outer| scoping.find_binding(outer, name.into()).is_none())
        && !scoping.root_unresolved_references().contains_key(name)
        && !names.has_function_named(name)
}
