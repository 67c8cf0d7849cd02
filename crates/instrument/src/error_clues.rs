//! Which calls and assignments need help for their errors to be placed and worded as in V8.

use hexloop_trace::ModuleKind;
use oxc_allocator::Allocator;
use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

use crate::{names::Names, paste, position, syntax, tokens::Tokens};

/// Built-ins whose errors quote their first argument.
const QUOTE_THEIR_ARGUMENT: [&str; 26] = [
    "Array",
    "BigInt",
    "Map",
    "Promise",
    "RegExp",
    "Set",
    "WeakMap",
    "WeakSet",
    "all",
    "allSettled",
    "any",
    "create",
    "defineProperty",
    "every",
    "filter",
    "find",
    "findIndex",
    "flatMap",
    "forEach",
    "from",
    "fromEntries",
    "map",
    "race",
    "reduce",
    "repeat",
    "some",
];

pub fn value_of<'s, 'a>(argument: &'s Argument<'a>) -> &'s Expression<'a> {
    match argument {
        Argument::SpreadElement(spread) => &spread.argument,
        _ => argument.to_expression(),
    }
}

/// The argument that an error of this call may depend on: one that a built-in quotes, or a list that is spread.
pub fn named_argument(callee: &Expression<'_>, arguments: &[Argument<'_>]) -> Option<usize> {
    let name = match callee {
        Expression::Identifier(id) => id.name.as_str(),
        Expression::StaticMemberExpression(member) => member.property.name.as_str(),
        _ => "",
    };
    match name {
        _ if QUOTE_THEIR_ARGUMENT.contains(&name) => Some(0),
        "apply" => arguments.len().checked_sub(1),
        _ => arguments.iter().rposition(Argument::is_spread),
    }
}

/// Whether QuickJS would give this call the position of another. It places a call at the last name in the code before
/// it, so such a call's last argument becomes `1?argument:$hx`, where that name is never evaluated.
pub fn is_ambiguous<'a>(callee: &Expression<'a>, arguments: &[Argument<'a>]) -> bool {
    let mut search = CallSearch(!matches!(callee, Expression::Identifier(_) | Expression::StaticMemberExpression(_)));
    for argument in arguments {
        search.visit_argument(argument);
    }
    search.0
}

/// Whether this is a call outside any optional chain, so that it can be marked in the same way and keep its meaning.
pub fn is_plain_call(expression: &Expression<'_>) -> bool {
    let mut link = expression;
    loop {
        link = match (link, link.as_member_expression()) {
            (Expression::CallExpression(call), _) if !call.optional => &call.callee,
            (Expression::CallExpression(_), _) => return false,
            (_, Some(member)) if !member.optional() => member.object(),
            (_, member) => return member.is_none() && matches!(expression, Expression::CallExpression(_)),
        };
    }
}

/// Where V8 places the first assignment to the variable `name` from the UTF-16 offset `from` on.
pub fn find_assignment(text: &str, kind: ModuleKind, name: &str, from: u32) -> Option<hexloop_trace::Span> {
    let (allocator, text) = (Allocator::default(), paste::without_shebang(text));
    let program = syntax::parse(&allocator, &text, kind).ok()?;
    let point_of = |kind: AstKind<'_>| match kind {
        AstKind::AssignmentExpression(it) if it.left.get_identifier_name() == Some(name) => {
            let end = it.left.span().end;
            Some(Span::empty(end + Tokens::new(&text[end as usize..]).next()?.start as u32))
        }
        AstKind::UpdateExpression(it) if it.argument.get_identifier_name() == Some(name) => {
            Some(Span::empty(if it.prefix { it.argument.span().start } else { it.span.end - "++".len() as u32 }))
        }
        _ => None,
    };
    let points: Vec<_> = Names::of(&program).nodes().iter().filter_map(|node| point_of(node.kind())).collect();
    position::locate(&text, &points).into_iter().find(|span| span.start >= from)
}

struct CallSearch(bool);

impl<'a> Visit<'a> for CallSearch {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        self.0 |= expression.is_call_like_expression() || matches!(expression, Expression::ChainExpression(_));
        if !self.0 && !expression.is_function() {
            walk::walk_expression(self, expression);
        }
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}
}
