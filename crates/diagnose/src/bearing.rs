//! What a value that one statement reads has to do with a later statement of the same function.

use hexloop_trace::{Program, SiteId, Trace};
use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_span::{GetSpan, Span};

use crate::source::{Node, Sources};

/// How far a value is followed from one variable to the next.
const MOST_VARIABLES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bearing {
    /// The later statement uses the value, or something made from it.
    pub feeds: bool,
    /// The value decides whether the later statement runs.
    pub guards: bool,
}

/// For each pair of sites, the bearing of what the first one's statement reads on the second one's.
pub fn bearings(program: &Program, trace: &Trace, pairs: &[(SiteId, SiteId)]) -> Vec<Bearing> {
    let allocator = Allocator::default();
    let sources = Sources::new(&allocator, program, trace);
    let of_pair = |&(read, later)| Some(bearing(sources.statement(read)?, sources.statement(later)?));
    pairs.iter().map(|pair| of_pair(pair).unwrap_or_default()).collect()
}

fn bearing(read: Node<'_, '_>, later: Node<'_, '_>) -> Bearing {
    let function = read.function().unwrap_or_else(|| read.ancestors().last().unwrap_or(read));
    if !function.contains(later) {
        return Bearing::default();
    }
    let own = test_of(read).unwrap_or(read.span());
    let uses = uses_of_value(read, own, function);
    let is_used_in = |span: Span| uses.iter().any(|used| span.contains_inclusive(used.span()));
    let is_guard = |node: Node<'_, '_>| {
        let tests_value = test_of(node).is_some_and(|test| node == read || is_used_in(test));
        tests_value && (node.contains(later) || (node.span().end <= later.span().start && can_leave(node)))
    };
    Bearing { feeds: read == later || is_used_in(later.span()), guards: function.subtree().any(is_guard) }
}

/// The reads of each variable that gets its value from the part `own` of a statement, directly or through others.
/// That includes the parameters of a callback which is given there.
fn uses_of_value<'s, 'a>(statement: Node<'s, 'a>, own: Span, function: Node<'s, 'a>) -> Vec<Node<'s, 'a>> {
    let mut uses: Vec<Node<'s, 'a>> = Vec::new();
    for _ in 0..MOST_VARIABLES {
        let gets_value = |node: Node<'s, 'a>, value: Span| {
            let is_own = own.contains_inclusive(value) && node.function() == statement.function();
            is_own || uses.iter().any(|used| value.contains_inclusive(used.span()))
        };
        let mut found = Vec::new();
        for node in function.subtree() {
            let target = match node.kind() {
                AstKind::VariableDeclarator(it) if it.init.as_ref().is_some_and(|to| gets_value(node, to.span())) => {
                    it.id.span()
                }
                AstKind::AssignmentExpression(it) if gets_value(node, it.right.span()) => {
                    found.extend(node.symbol_written_by(&it.left).into_iter().flat_map(|symbol| node.reads(symbol)));
                    continue;
                }
                AstKind::FormalParameters(it) if gets_value(node.parent(), it.span) => it.span,
                _ => continue,
            };
            for part in node.part(target) {
                if let AstKind::BindingIdentifier(name) = part.kind() {
                    found.extend(node.reads(name.symbol_id()));
                }
            }
        }
        uses = found;
    }
    uses
}

fn test_of(node: Node<'_, '_>) -> Option<Span> {
    match node.kind() {
        AstKind::IfStatement(it) => Some(it.test.span()),
        AstKind::WhileStatement(it) => Some(it.test.span()),
        _ => None,
    }
}

/// Whether a statement may keep those after it from running.
fn can_leave(statement: Node<'_, '_>) -> bool {
    statement.subtree().any(|node| {
        let jumps = matches!(
            node.kind(),
            AstKind::ReturnStatement(_)
                | AstKind::ThrowStatement(_)
                | AstKind::ContinueStatement(_)
                | AstKind::BreakStatement(_)
        );
        jumps && node.function() == statement.function()
    })
}
