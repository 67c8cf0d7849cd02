//! Says which operation a position from the engine stands for.
//!
//! QuickJS reports the last name that it read before an operation, and leaves the operands out of its messages. V8
//! points at the operation itself and quotes them. Both can be recovered from the syntax tree.

use hexloop_trace::ModuleKind;
use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;
use serde::Serialize;

use crate::quote::quote;
use crate::tokens::Tokens;
use crate::{paste, position, syntax, typed_text};

/// How many of the operations that follow a position are offered.
const LOOKAHEAD: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum OperationKind {
    Call,
    New,
    Read,
    Write,
    Delete,
    /// `for…of`, an array's spread, or an array pattern.
    Iterate,
    IterateAsync,
    /// A spread among a call's arguments.
    Spread,
    /// An object pattern.
    Destructure,
    /// `in` or `instanceof`.
    Test,
    Extend,
}

#[derive(Debug, Serialize)]
pub struct Operation {
    pub kind: OperationKind,
    /// What it acts on, as V8 quotes it. Empty for a pattern with no initialiser.
    pub subject: String,
    /// The property that it names, a call's first argument, or a test's left side.
    pub detail: Option<String>,
    /// Where V8 points.
    pub at: hexloop_trace::Span,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Place {
    pub at: hexloop_trace::Span,
    /// For a method, its class, or `Object` in an object literal.
    pub owner: Option<String>,
    /// Whether the position is outside every function.
    pub top_level: bool,
    /// Where the innermost function around the position starts.
    pub function_start: Option<u32>,
    /// Whether that is an arrow function.
    pub in_arrow: bool,
    /// Those around the position from the inside out, then those that follow it.
    pub operations: Vec<Operation>,
}

/// Describes a line and a byte column, both from 1, of the code that was generated from `text`.
pub fn describe(text: &str, kind: ModuleKind, generated: &str, line: usize, column: usize) -> Place {
    let line_start: usize = generated.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let before = &generated[..generated.floor_char_boundary(line_start + column.saturating_sub(1))];
    let offset = text.floor_char_boundary(typed_text(before).len()) as u32;

    let (allocator, text) = (Allocator::default(), paste::without_shebang(text));
    let mut finder = Finder { text: &text, offset, ..Finder::default() };
    if let Ok(program) = syntax::parse(&allocator, &text, kind) {
        finder.visit_program(&program);
    }

    finder.following.sort_by_key(|found| found.span.end);
    let found: Vec<_> = finder.around.into_iter().rev().chain(finder.following).collect();
    let offsets: Vec<_> = found.iter().map(|found| found.at).chain([offset]).map(Span::empty).collect();
    let mut spans = position::locate(&text, &offsets);
    let at = spans.pop().unwrap_or_default();
    let operation = |(Found { kind, subject, detail, .. }, at)| Operation { kind, subject, detail, at };
    let operations = found.into_iter().zip(spans).map(operation).collect();
    let function_start = finder.function.map(|span| position::locate(&text, &[span])[0].start);
    Place {
        at,
        owner: finder.owner,
        top_level: function_start.is_none(),
        function_start,
        in_arrow: finder.in_arrow,
        operations,
    }
}

struct Found {
    kind: OperationKind,
    span: Span,
    at: u32,
    subject: String,
    detail: Option<String>,
}

#[derive(Default)]
struct Finder<'t> {
    text: &'t str,
    offset: u32,
    around: Vec<Found>,
    following: Vec<Found>,
    function: Option<Span>,
    in_arrow: bool,
    owner: Option<String>,
    /// The owner that the next function would have, and the class being walked.
    next_owner: Option<(Span, String)>,
    class: String,
    /// The initialiser of the pattern that starts at this offset.
    initialiser: Option<(u32, String, u32)>,
}

impl Finder<'_> {
    fn add(&mut self, kind: OperationKind, span: Span, at: u32, quoted: impl FnOnce() -> (String, Option<String>)) {
        let list = match span.start <= self.offset {
            true if self.offset < span.end => &mut self.around,
            false if self.following.len() < LOOKAHEAD => &mut self.following,
            _ => return,
        };
        let (subject, detail) = quoted();
        list.push(Found { kind, span, at, subject, detail });
    }

    fn add_on(&mut self, kind: OperationKind, span: Span, subject: &Expression<'_>) {
        self.add(kind, span, self.point(subject), || (quote(subject), None));
    }

    fn add_member(&mut self, kind: OperationKind, span: Span, at: u32, member: &MemberExpression<'_>) {
        let key = || match member {
            MemberExpression::ComputedMemberExpression(it) if it.expression.is_number_literal() => {
                Some(quote(&it.expression))
            }
            _ => member.static_property_name().map(str::to_owned),
        };
        self.add(kind, span, at, || (quote(member.object()), key()));
    }

    fn add_pattern(&mut self, kind: OperationKind, span: Span, key: Option<(u32, Option<String>)>) {
        let initialiser = self.initialiser.take().filter(|(start, ..)| *start == span.start);
        let (_, subject, at) = initialiser.unwrap_or((0, String::new(), span.start));
        let (at, key) = key.unwrap_or((at, None));
        self.add(kind, span, at, || (subject, key));
    }

    fn add_call(
        &mut self,
        kind: OperationKind,
        span: Span,
        at: u32,
        callee: &Expression<'_>,
        arguments: &[Argument<'_>],
    ) {
        self.add(kind, span, at, || (quote(callee), arguments.first().and_then(Argument::as_expression).map(quote)));
        for argument in arguments {
            if let Argument::SpreadElement(spread) = argument {
                self.add(OperationKind::Spread, span, at, || (quote(&spread.argument), None));
            }
        }
    }

    fn initialise(&mut self, pattern: Span, value: &Expression<'_>) {
        if self.text[pattern.start as usize..].starts_with(['{', '[']) {
            self.initialiser = Some((pattern.start, quote(value), self.point(value)));
        }
    }

    fn token_after(&self, span: Span) -> u32 {
        span.end + Tokens::new(&self.text[span.end as usize..]).next().map_or(0, |token| token.start as u32)
    }

    /// Where V8 places an expression.
    fn point(&self, expression: &Expression<'_>) -> u32 {
        match expression {
            Expression::StaticMemberExpression(member) => member.property.span.start,
            Expression::PrivateFieldExpression(member) => member.field.span.start,
            Expression::ComputedMemberExpression(member) => self.token_after(member.object.span()),
            Expression::CallExpression(call) => self.call_point(&call.callee),
            _ => expression.span().start,
        }
    }

    fn call_point(&self, callee: &Expression<'_>) -> u32 {
        match callee {
            Expression::Identifier(_) | Expression::Super(_) | Expression::StaticMemberExpression(_) => {
                self.point(callee)
            }
            _ => self.token_after(callee.span()),
        }
    }

    fn enter_function(&mut self, span: Span, is_arrow: bool) {
        if span.start < self.offset && self.offset < span.end {
            self.around.clear();
            self.function = Some(span);
            self.in_arrow = is_arrow;
            self.owner = self.next_owner.take().filter(|(method, _)| *method == span).map(|(_, owner)| owner);
        }
    }
}

/// From a chain's first call or `?.` on, V8 places each read at its dot and not at its name.
fn follows_call_or_question_mark(member: &MemberExpression<'_>) -> bool {
    let object = member.object();
    member.optional()
        || matches!(object, Expression::CallExpression(_))
        || object.as_member_expression().is_some_and(follows_call_or_question_mark)
}

impl<'a> Visit<'a> for Finder<'_> {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        let span = expression.span();
        match expression {
            _ if span.end <= self.offset || self.following.len() == LOOKAHEAD => return,
            Expression::ArrowFunctionExpression(_) => self.enter_function(span, true),
            Expression::NewExpression(new) => {
                self.add_call(OperationKind::New, span, span.start, &new.callee, &new.arguments)
            }
            Expression::TaggedTemplateExpression(it) => {
                self.add_call(OperationKind::Call, span, it.quasi.span.start, &it.tag, &[])
            }
            Expression::AssignmentExpression(assignment) => {
                self.initialise(assignment.left.span(), &assignment.right);
                if let Some(member) = assignment.left.as_member_expression() {
                    self.add_member(OperationKind::Write, span, self.token_after(member.span()), member);
                }
            }
            Expression::UpdateExpression(update) => {
                if let Some(member) = update.argument.as_member_expression() {
                    self.add_member(OperationKind::Write, span, span.start, member);
                }
            }
            Expression::UnaryExpression(unary) if unary.operator.is_delete() => {
                if let Some(member) = unary.argument.as_member_expression() {
                    self.add_member(OperationKind::Delete, span, span.start, member);
                }
            }
            Expression::BinaryExpression(test) if test.operator.is_relational() => {
                let at = self.token_after(test.left.span());
                self.add(OperationKind::Test, span, at, || (quote(&test.right), Some(quote(&test.left))));
            }
            _ => {}
        }
        walk::walk_expression(self, expression);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        self.add_call(OperationKind::Call, call.span, self.call_point(&call.callee), &call.callee, &call.arguments);
        walk::walk_call_expression(self, call);
    }

    fn visit_member_expression(&mut self, member: &MemberExpression<'a>) {
        let at = match member {
            MemberExpression::StaticMemberExpression(it) if !follows_call_or_question_mark(member) => {
                it.property.span.start
            }
            _ => self.token_after(member.object().span()),
        };
        self.add_member(OperationKind::Read, member.span(), at, member);
        walk::walk_member_expression(self, member);
    }

    fn visit_array_expression_element(&mut self, element: &ArrayExpressionElement<'a>) {
        if let ArrayExpressionElement::SpreadElement(spread) = element {
            self.add_on(OperationKind::Iterate, Span::new(spread.span.start, spread.span.end + 1), &spread.argument);
        }
        walk::walk_array_expression_element(self, element);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        let kind = if it.r#await { OperationKind::IterateAsync } else { OperationKind::Iterate };
        self.add_on(kind, Span::new(it.span.start, it.right.span().end + 1), &it.right);
        walk::walk_for_of_statement(self, it);
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        if let Some(value) = &declarator.init {
            self.initialise(declarator.id.span(), value);
        }
        walk::walk_variable_declarator(self, declarator);
    }

    fn visit_object_pattern(&mut self, pattern: &ObjectPattern<'a>) {
        let key = pattern.properties.first().map(|first| (first.span.start, first.key.name().map(String::from)));
        self.add_pattern(OperationKind::Destructure, pattern.span, key);
        walk::walk_object_pattern(self, pattern);
    }

    fn visit_object_assignment_target(&mut self, pattern: &ObjectAssignmentTarget<'a>) {
        let name = |first: &AssignmentTargetProperty<'a>| Tokens::new(first.span().source_text(self.text)).next();
        let key = pattern
            .properties
            .first()
            .map(|first| (first.span().start, name(first).map(|token| token.text.to_owned())));
        self.add_pattern(OperationKind::Destructure, pattern.span, key);
        walk::walk_object_assignment_target(self, pattern);
    }

    fn visit_array_pattern(&mut self, pattern: &ArrayPattern<'a>) {
        self.add_pattern(OperationKind::Iterate, pattern.span, None);
        walk::walk_array_pattern(self, pattern);
    }

    fn visit_array_assignment_target(&mut self, pattern: &ArrayAssignmentTarget<'a>) {
        self.add_pattern(OperationKind::Iterate, pattern.span, None);
        walk::walk_array_assignment_target(self, pattern);
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        self.enter_function(function.span, false);
        walk::walk_function(self, function, flags);
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        if let Some(parent) = &class.heritage {
            self.add_on(OperationKind::Extend, class.span, &parent.expression);
        }
        let outer =
            std::mem::replace(&mut self.class, class.id.as_ref().map_or_else(String::new, |id| id.name.to_string()));
        walk::walk_class(self, class);
        self.class = outer;
    }

    fn visit_method_definition(&mut self, method: &MethodDefinition<'a>) {
        self.next_owner =
            (method.kind.is_method() && !self.class.is_empty()).then(|| (method.value.span, self.class.clone()));
        walk::walk_method_definition(self, method);
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        self.next_owner = (property.kind == PropertyKind::Init).then(|| (property.value.span(), "Object".to_owned()));
        walk::walk_object_property(self, property);
    }
}
