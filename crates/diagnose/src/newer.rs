//! Code that Node 10 cannot run. Its model has the language and the library of Node 18, so the run does not show it.

use hexloop_trace::{ModuleKind, Note};
use oxc_ast::AstKind;

use crate::source::{Node, Sources};

const GLOBALS: [&str; 22] = [
    "AbortController",
    "AbortSignal",
    "AggregateError",
    "Blob",
    "Event",
    "EventTarget",
    "FinalizationRegistry",
    "Headers",
    "MessageChannel",
    "Request",
    "Response",
    "TextDecoder",
    "TextEncoder",
    "WeakRef",
    "atob",
    "btoa",
    "crypto",
    "fetch",
    "globalThis",
    "performance",
    "queueMicrotask",
    "structuredClone",
];
const STATICS: [&str; 7] = [
    "Promise.allSettled",
    "Promise.any",
    "Object.fromEntries",
    "Object.hasOwn",
    "Readable.from",
    "events.once",
    "events.on",
];
const METHODS: [&str; 11] = [
    "at",
    "findLast",
    "findLastIndex",
    "flat",
    "flatMap",
    "hasRef",
    "matchAll",
    "randomInt",
    "randomUUID",
    "replaceAll",
    "rmSync",
];

pub fn find(sources: &Sources<'_>) -> Option<Note> {
    let trace = sources.trace;
    if !trace.node.rules().borrows_newer_library {
        return None;
    }
    if trace.module == ModuleKind::Module {
        return Some(Note::NewerThanNode { what: "import".to_owned(), site: None });
    }
    let (node, what) = sources.roots().flat_map(Node::subtree).find_map(|node| Some((node, newer_feature(node)?)))?;
    let mut statements =
        (0..trace.sites.len() as u32).filter(|&site| sources.node(site).is_some_and(|it| it.contains(node)));
    let site = statements.next_back().filter(|&site| trace.site(site).span.line == node.line());
    Some(Note::NewerThanNode { what: what.to_owned(), site })
}

/// How the code spells it.
fn newer_feature<'a>(node: Node<'_, 'a>) -> Option<&'a str> {
    match node.kind() {
        AstKind::ChainExpression(_) => Some("?."),
        AstKind::LogicalExpression(it) if it.operator.is_coalesce() => Some("??"),
        AstKind::AssignmentExpression(it) if it.operator.is_logical() => Some(it.operator.as_str()),
        AstKind::PropertyDefinition(_) => Some(node.text()),
        AstKind::PrivateIdentifier(_) => Some(node.text()),
        AstKind::StaticBlock(_) => Some("static {}"),
        AstKind::ImportExpression(_) => Some("import()"),
        AstKind::NumericLiteral(_) if node.text().contains('_') => Some(node.text()),
        AstKind::StringLiteral(it) if node.parent().is_call_to(&["require"]) => {
            let name = it.value.as_str();
            (name.starts_with("node:") || (name.ends_with("/promises") && !name.starts_with('.'))).then_some(name)
        }
        AstKind::IdentifierReference(_) => node.name().filter(|name| GLOBALS.contains(name) && node.is_global()),
        AstKind::StaticMemberExpression(_) if STATICS.contains(&node.text()) => Some(node.text()),
        AstKind::CallExpression(it) if it.callee.is_member_expression() => {
            node.callee_name().filter(|name| METHODS.contains(name))
        }
        _ => None,
    }
}
