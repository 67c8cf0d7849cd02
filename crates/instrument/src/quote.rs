//! Expressions as V8 quotes them in messages such as `a.b(...).c is not a function`.

use oxc_ast::ast::*;
use oxc_syntax::number::ToJsString;

const OPAQUE: &str = "(intermediate value)";

pub fn quote(expression: &Expression<'_>) -> String {
    let binary = |left, operator: &str, right| format!("({} {operator} {})", quote(left), quote(right));
    match expression.without_parentheses() {
        Expression::Identifier(id) => id.name.to_string(),
        Expression::ThisExpression(_) => "this".to_owned(),
        Expression::NullLiteral(_) => "null".to_owned(),
        Expression::BooleanLiteral(literal) => literal.value.to_string(),
        Expression::NumericLiteral(literal) => literal.value.to_js_string(),
        Expression::StringLiteral(literal) => format!("\"{}\"", literal.value),
        Expression::RegExpLiteral(literal) => literal.regex.to_string(),
        Expression::TemplateLiteral(template) => match template.single_quasi() {
            Some(text) => format!("\"{text}\""),
            None => template.expressions.iter().map(quote).collect(),
        },
        Expression::ArrayExpression(array) => {
            let element = |element: &ArrayExpressionElement<'_>| match element {
                ArrayExpressionElement::SpreadElement(spread) => format!("(...{})", quote(&spread.argument)),
                _ => element.as_expression().map(quote).unwrap_or_default(),
            };
            format!("[{}]", array.elements.iter().map(element).collect::<Vec<_>>().join(","))
        }
        Expression::ObjectExpression(object) => format!("{{{}}}", OPAQUE.repeat(object.properties.len())),
        Expression::CallExpression(call) => format!("{}(...)", quote(&call.callee)),
        Expression::ChainExpression(chain) => match &chain.expression {
            ChainElement::CallExpression(call) => format!("{}(...)", quote(&call.callee)),
            other => other.as_member_expression().map_or_else(|| OPAQUE.to_owned(), quote_member),
        },
        Expression::BinaryExpression(it) => binary(&it.left, it.operator.as_str(), &it.right),
        Expression::LogicalExpression(it) => binary(&it.left, it.operator.as_str(), &it.right),
        Expression::SequenceExpression(it) => {
            format!("({})", it.expressions.iter().map(quote).collect::<Vec<_>>().join(" , "))
        }
        Expression::ConditionalExpression(_) => OPAQUE.repeat(3),
        other => other.as_member_expression().map_or_else(|| OPAQUE.to_owned(), quote_member),
    }
}

fn quote_member(member: &MemberExpression<'_>) -> String {
    let object = quote(member.object());
    let (dot, before_bracket) = if member.optional() { ("?.", "?.") } else { (".", "") };
    match (member, member.static_property_name()) {
        (MemberExpression::PrivateFieldExpression(it), _) => format!("{object}{before_bracket}[#{}]", it.field.name),
        (MemberExpression::ComputedMemberExpression(it), None) => {
            format!("{object}{before_bracket}[{}]", quote(&it.expression))
        }
        (_, name) => format!("{object}{dot}{}", name.unwrap_or_default()),
    }
}
