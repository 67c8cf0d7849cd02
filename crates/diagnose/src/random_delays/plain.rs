//! A plain program is one whose text shows every random value that it can draw, and which can neither replace a
//! built-in function nor get at a timer object that it has dropped.
//!
//! So it has no modules, no `this`, no way to a prototype or to `Function`, and only the globals listed here.

use oxc_ast::{AstKind, ast::Expression};
use oxc_span::GetSpan;

use crate::source::Node;

/// A plain program may call these, and do nothing else with them.
const CALLED: &str = "setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate queueMicrotask \
    process.nextTick Promise Promise.resolve Promise.reject Promise.all Promise.allSettled Promise.any Promise.race \
    Math.random Math.floor Math.ceil Math.round Math.trunc Math.min Math.max Math.abs \
    Array Array.from Error TypeError RangeError Map Set Number String JSON.stringify";
/// These it may also pass on.
const PASSED: &str = "undefined console.log console.info console.warn console.error";
/// No variable or property may have these names, nor one that starts with `__` or `_idle`.
const FORBIDDEN: &str = "constructor prototype caller arguments require module";

pub fn is_plain(node: Node<'_, '_>) -> bool {
    match node.kind() {
        AstKind::ThisExpression(_)
        | AstKind::Super(_)
        | AstKind::Class(_)
        | AstKind::WithStatement(_)
        | AstKind::ImportExpression(_)
        | AstKind::ImportMeta(_) => false,
        kind if kind.is_module_declaration() => false,
        // One in a block is also assigned to a variable outside it.
        AstKind::Function(it) if it.is_declaration() => {
            matches!(node.parent().kind(), AstKind::Program(_) | AstKind::FunctionBody(_))
        }
        AstKind::ComputedMemberExpression(it) => is_number(node, &it.expression),
        AstKind::ObjectProperty(it) => !it.computed,
        AstKind::BindingProperty(it) => !it.computed,
        AstKind::AssignmentTargetPropertyProperty(it) => !it.computed,
        AstKind::StringLiteral(it) => is_free_name(it.value.as_str()),
        AstKind::IdentifierReference(_) if node.is_global() => is_listed_use(node),
        AstKind::IdentifierName(it) if it.name == "forEach" => is_called(node.parent()),
        _ => node.name().is_none_or(is_free_name),
    }
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

fn is_free_name(name: &str) -> bool {
    !(is_listed(FORBIDDEN, name) || name == "forEach" || name.starts_with("__") || name.starts_with("_idle"))
}

fn is_listed_use(global: Node<'_, '_>) -> bool {
    let own = global.name().unwrap_or_default();
    let (used, name) = match global.parent().kind() {
        AstKind::StaticMemberExpression(it) => (global.parent(), format!("{own}.{}", it.property.name)),
        _ => (global, own.to_owned()),
    };
    is_listed(PASSED, &name) || (is_listed(CALLED, &name) && is_called(used))
}

fn is_called(node: Node<'_, '_>) -> bool {
    match node.parent().kind() {
        AstKind::CallExpression(it) => it.callee.span() == node.span(),
        AstKind::NewExpression(it) => it.callee.span() == node.span() && node.name().is_some(),
        _ => false,
    }
}

/// A literal, or a counter: a `let` that starts as one and changes only by `++` and `--`.
fn is_number<'a>(file: Node<'_, 'a>, key: &Expression<'a>) -> bool {
    let Some(symbol) = file.symbol_of(key) else { return key.is_number_literal() };
    let declarator = file.declaration(symbol);
    let (AstKind::VariableDeclarator(it), AstKind::VariableDeclaration(all)) =
        (declarator.kind(), declarator.parent().kind())
    else {
        return false;
    };
    !all.kind.is_var()
        && it.id.is_binding_identifier()
        && it.init.as_ref().is_some_and(Expression::is_number_literal)
        && file.writes(symbol).all(|write| matches!(write.parent().kind(), AstKind::UpdateExpression(_)))
}
