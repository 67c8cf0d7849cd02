//! Which built-ins a file may use or replace, so that the runtime prepares only those.

use std::collections::BTreeSet;

use oxc_ast::{AstKind, ast::*};

use crate::names::{Names, Variable};

/// Aliases of aliases are followed this far, which also ends a circle of them.
const MOST_ALIASES: u32 = 4;

/// The name of each property that the file reads with a dot or a string.
pub fn property_names(names: &Names<'_>) -> Vec<String> {
    let properties = names.nodes().iter().filter_map(|node| match node.kind() {
        AstKind::StaticMemberExpression(member) => Some(member.property.name.as_str()),
        AstKind::ComputedMemberExpression(member) => Some(member.static_property_name()?.as_str()),
        _ => None,
    });
    properties.collect::<BTreeSet<_>>().into_iter().map(str::to_owned).collect()
}

/// The path from the global object of each place that the file assigns to, such as `Array`, `prototype`, `map`.
pub fn assigned_globals(names: &Names<'_>) -> Vec<Vec<String>> {
    let mut paths = BTreeSet::new();
    for node in names.nodes().iter() {
        let AstKind::AssignmentExpression(assignment) = node.kind() else { continue };
        paths.extend(match &assignment.left {
            AssignmentTarget::AssignmentTargetIdentifier(id) => match names.resolve(id) {
                Variable::Global(name) => Some(vec![name]),
                Variable::Declared(_) => None,
            },
            target => target.as_member_expression().and_then(|member| member_path(names, member, MOST_ALIASES)),
        });
    }
    paths.into_iter().map(|path| path.into_iter().map(str::to_owned).collect()).collect()
}

fn member_path<'a>(names: &Names<'a>, member: &MemberExpression<'a>, aliases: u32) -> Option<Vec<&'a str>> {
    let mut path = global_path(names, member.object(), aliases)?;
    path.push(member.static_property_name()?);
    Some(path)
}

fn global_path<'a>(names: &Names<'a>, expression: &Expression<'a>, aliases: u32) -> Option<Vec<&'a str>> {
    match expression.without_parentheses() {
        Expression::Identifier(id) => match names.resolve(id) {
            Variable::Global("global" | "globalThis") => Some(Vec::new()),
            Variable::Global(name) => Some(vec![name]),
            Variable::Declared(symbol) => global_path(names, names.fixed_value(symbol)?, aliases.checked_sub(1)?),
        },
        other => member_path(names, other.as_member_expression()?, aliases),
    }
}
