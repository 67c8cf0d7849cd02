//! Which calls look as if they make a promise. The runtime checks that one really is made.

use hexloop_trace::Maker;
use oxc_ast::ast::*;
use oxc_span::Span;

/// What a call would make, and the code that stands for it: one `then(…)` of a long chain, or else the whole call.
pub fn of_call(call: &CallExpression<'_>) -> Option<(Maker, Span)> {
    let member = call.callee.as_member_expression()?;
    let (name_span, name) = member.static_property_info()?;
    let of_method = |maker| Some((maker, Span::new(name_span.start, call.span.end)));
    let maker = match name {
        "then" => return of_method(Maker::Then),
        "catch" => return of_method(Maker::Catch),
        "finally" => return of_method(Maker::Finally),
        "resolve" => Maker::Resolve,
        "reject" => Maker::Reject,
        "withResolvers" => Maker::WithResolvers,
        "try" => Maker::Try,
        "all" => Maker::All,
        "allSettled" => Maker::AllSettled,
        "any" => Maker::Any,
        "race" => Maker::Race,
        _ => return None,
    };
    member.object().is_specific_id("Promise").then_some((maker, call.span))
}

pub fn of_new(new: &NewExpression<'_>) -> Option<(Maker, Span)> {
    new.callee.is_specific_id("Promise").then_some((Maker::New, new.span))
}

/// Whether the expression can be passed through a hook where it is the object of a member. `super` cannot, and a part
/// of an optional chain would no longer cut the rest short.
pub fn can_wrap_object(object: &Expression<'_>) -> bool {
    let mut link = object;
    loop {
        link = match (link, link.as_member_expression()) {
            (Expression::CallExpression(call), _) if call.optional => return false,
            (Expression::CallExpression(call), _) => &call.callee,
            (_, Some(member)) if member.optional() => return false,
            (_, Some(member)) => member.object(),
            _ => return !object.is_super(),
        };
    }
}
