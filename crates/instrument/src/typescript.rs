//! Turns TypeScript into JavaScript as Node does: types become spaces, so that no line or column moves.

use hexloop_trace::{ModuleKind, PasteCause, PasteFault, Span as Place};
use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType, Span};
use oxc_syntax::{identifier::is_identifier_part, line_terminator::is_line_terminator, scope::ScopeFlags};
use serde::Serialize;

use crate::{nesting, paste, position, syntax};

const MODIFIERS: [&str; 5] = ["public", "protected", "private", "readonly", "override"];
/// A line that begins with one of these would continue the line above it.
const CONTINUATIONS: [char; 7] = ['(', '[', '`', '+', '-', '*', '/'];
const ANGLE_ASSERTION: &str = "The angle-bracket syntax for type assertions, `<T>expr`, is not supported in type strip \
    mode. Instead, use the 'as' syntax: `expr as T`.";

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Stripped {
    /// JavaScript with the lines, and the UTF-16 offsets, of the TypeScript.
    Text(String),
    /// It is not valid TypeScript.
    Invalid(Place, String),
    /// It needs generated code, as an `enum` does.
    Unsupported(Place, String),
    /// It is nested too deeply to be parsed.
    TooDeep,
}

/// Whether it is valid as TypeScript and not as JavaScript.
pub fn is_typescript(text: &str) -> bool {
    !is_javascript(text)
        && match strip_types(text) {
            Stripped::Text(stripped) => is_javascript(&stripped),
            Stripped::Unsupported(..) => true,
            Stripped::Invalid(..) | Stripped::TooDeep => false,
        }
}

/// Explains a syntax error in `text`, if its types are all that is wrong with it.
pub fn as_fault(text: &str) -> Option<PasteFault> {
    let Stripped::Text(fixed) = strip_types(text) else { return None };
    (fixed != text && is_javascript(&fixed)).then_some(PasteFault { cause: PasteCause::TypeScript, fixed })
}

fn is_javascript(text: &str) -> bool {
    let (text, allocator) = (paste::without_shebang(text), Allocator::default());
    let parses_as = |kind| syntax::parse(&allocator, &text, kind).is_ok();
    !nesting::is_too_deep(&text) && (parses_as(ModuleKind::CommonJs) || parses_as(ModuleKind::Module))
}

pub fn strip_types(typed: &str) -> Stripped {
    let text = paste::without_shebang(typed);
    if nesting::is_too_deep(&text) || nesting::has_deep_types(&text) {
        return Stripped::TooDeep;
    }
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parse = |kind| Parser::new(&allocator, &text, kind).with_options(options).parse();
    let locate = |span| position::locate(typed, &[span])[0];

    // Node checks no types, so only an error that leaves no tree counts. The rest are for JavaScript's parser to find.
    let mut parsed = parse(SourceType::ts().with_module(true));
    if parsed.panicked {
        let as_script = parse(SourceType::ts().with_script(true));
        if !as_script.panicked {
            parsed = as_script;
        }
    }
    if let Some(error) = parsed.diagnostics.errors().last().filter(|_| parsed.panicked) {
        let span = error.labels.first().map_or(Span::empty(0), |label| Span::sized(label.offset(), label.len()));
        return Stripped::Invalid(locate(span), error.message.to_string());
    }
    let mut stripper = Stripper { text: typed, fates: vec![Fate::Kept; typed.len()], unsupported: None };
    stripper.visit_program(&parsed.program);
    match stripper.unsupported {
        Some((span, message)) => Stripped::Unsupported(locate(span), message),
        None => Stripped::Text(stripper.result()),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Kept,
    Blank,
    Becomes(u8),
}

struct Stripper<'t> {
    text: &'t str,
    /// By byte. A character has the fate of its first.
    fates: Vec<Fate>,
    unsupported: Option<(Span, String)>,
}

impl Stripper<'_> {
    fn result(&self) -> String {
        let mut result = String::with_capacity(self.text.len());
        for (at, character) in self.text.char_indices() {
            let first = match self.fates[at] {
                Fate::Becomes(byte) => byte.into(),
                Fate::Blank if !is_line_terminator(character) && character != '\t' => ' ',
                Fate::Blank | Fate::Kept => character,
            };
            result.push(first);
            if first.len_utf16() < character.len_utf16() {
                result.push(' ');
            }
        }
        result
    }

    fn blank(&mut self, start: u32, end: u32) {
        self.fates[start as usize..end as usize].fill(Fate::Blank);
    }

    fn put(&mut self, at: u32, character: u8) {
        self.fates[at as usize] = Fate::Becomes(character);
    }

    fn reject(&mut self, span: Span, message: impl Into<String>) {
        self.unsupported.get_or_insert((span, message.into()));
    }

    fn reject_kind(&mut self, span: Span, kind: &str) {
        self.reject(span, format!("TypeScript {kind} is not supported in strip-only mode"));
    }

    /// Where the next token begins, and the text from there on.
    fn next_token(&self, from: u32) -> (u32, &str) {
        let mut rest = self.text[from as usize..].trim_start();
        loop {
            rest = match rest.get(..2) {
                Some("//") => rest.trim_start_matches(|character| !is_line_terminator(character)),
                Some("/*") => rest[2..].split_once("*/").map_or("", |(_, after)| after),
                _ => return ((self.text.len() - rest.len()) as u32, rest),
            }
            .trim_start();
        }
    }

    /// Blanks the next token if it is one of `marks`.
    fn blank_mark(&mut self, from: u32, marks: &[char]) {
        let (at, rest) = self.next_token(from);
        if rest.starts_with(marks) {
            self.blank(at, at + 1);
        }
    }

    /// Blanks a whole statement or member, and keeps its neighbours apart.
    fn remove(&mut self, span: Span) {
        self.blank(span.start, span.end);
        let before = self.text[..span.start as usize].trim_end();
        let is_body = before.ends_with(')') || before.ends_with("else");
        let continues = self.next_token(span.end).1.starts_with(CONTINUATIONS) && !before.ends_with([';', '{']);
        if is_body || continues {
            self.put(span.start, b';');
        }
    }

    /// Blanks an item of a list, with its comma.
    fn remove_item(&mut self, span: Span) {
        self.blank(span.start, span.end);
        self.blank_mark(span.end, &[',']);
    }

    /// Blanks the `as T` or `satisfies T` after `operand`.
    fn remove_assertion(&mut self, operand: Span, whole: Span) {
        self.blank(operand.end, whole.end);
        if self.next_token(whole.end).1.starts_with(['(', '[', '`']) {
            self.put(self.next_token(operand.end).0, b';');
        }
    }

    /// Blanks each of `words` among the words from `start` to `end`.
    fn blank_words(&mut self, start: u32, end: u32, words: &[&str]) {
        let mut from = start;
        loop {
            let (at, rest) = self.next_token(from);
            let word = rest.split(|character| !is_identifier_part(character)).next().unwrap_or_default();
            from = at + word.len() as u32;
            if at >= end || word.is_empty() {
                return;
            }
            if words.contains(&word) {
                self.blank(at, from);
            }
        }
    }

    /// Blanks the modifiers before a member's key, and the `?` or `!` after it.
    fn strip_member(&mut self, member: Span, key: Span, is_computed: bool) {
        self.blank_words(member.start, key.start, &MODIFIERS);
        let is_bare = self.fates[member.start as usize] == Fate::Blank;
        let could_continue = is_computed
            || self.text[member.start as usize..key.start as usize].contains('*')
            || matches!(key.source_text(self.text), "in" | "instanceof");
        if is_bare && could_continue {
            self.put(member.start, b';');
        }
        let end = if is_computed { self.next_token(key.end).0 + 1 } else { key.end };
        self.blank_mark(end, &['?', '!']);
    }

    fn spans_lines(&self, start: u32, end: u32) -> bool {
        self.text[start as usize..end as usize].contains(is_line_terminator)
    }
}

/// Whether nothing is left of it once its types are gone.
fn declares_only_types(declaration: &Declaration<'_>) -> bool {
    match declaration {
        Declaration::VariableDeclaration(it) => it.declare,
        Declaration::FunctionDeclaration(it) => it.body.is_none(),
        Declaration::ClassDeclaration(it) => it.declare,
        Declaration::TSEnumDeclaration(it) => it.declare,
        Declaration::TSImportEqualsDeclaration(it) => it.import_kind.is_type(),
        Declaration::TSNamespaceDeclaration(it) => {
            it.kind == TSNamespaceDeclarationKind::Namespace && (it.declare || holds_only_types(it))
        }
        Declaration::TSTypeAliasDeclaration(_)
        | Declaration::TSInterfaceDeclaration(_)
        | Declaration::TSExternalModuleDeclaration(_)
        | Declaration::TSGlobalDeclaration(_) => true,
    }
}

/// A declared variable, function or class makes a namespace a value too.
fn holds_only_types(namespace: &TSNamespaceDeclaration<'_>) -> bool {
    let is_type = |statement: &Statement<'_>| {
        let declaration = match statement {
            Statement::ExportDeclaration(export) => Some(&export.declaration),
            other => other.as_declaration(),
        };
        match declaration {
            Some(Declaration::TSNamespaceDeclaration(inner)) => holds_only_types(inner),
            Some(Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_)) => true,
            _ => false,
        }
    };
    match &namespace.body {
        TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => holds_only_types(inner),
        TSNamespaceDeclarationBody::TSModuleBlock(block) => block.body.iter().all(is_type),
    }
}

fn is_only_types(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::ImportDeclaration(it) => it.import_kind.is_type(),
        Statement::ExportAllDeclaration(it) => it.export_kind.is_type(),
        Statement::ExportNamedDeclaration(it) => it.export_kind.is_type(),
        Statement::ExportFromDeclaration(it) => it.export_kind.is_type(),
        Statement::ExportDeclaration(it) => declares_only_types(&it.declaration),
        Statement::ExportDefaultDeclaration(it) => match &it.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.body.is_none(),
            other => matches!(other, ExportDefaultDeclarationKind::TSInterfaceDeclaration(_)),
        },
        other => other.as_declaration().is_some_and(declares_only_types),
    }
}

impl<'a> Visit<'a> for Stripper<'_> {
    fn visit_statement(&mut self, it: &Statement<'a>) {
        if is_only_types(it) { self.remove(it.span()) } else { walk::walk_statement(self, it) }
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        if it.r#abstract {
            self.blank_words(it.span.start, it.span.start + 1, &["abstract"]);
        }
        if let (Some(first), Some(last)) = (it.implements.first(), it.implements.last()) {
            let keyword = self.text[..first.span.start as usize].rfind("implements");
            self.blank(keyword.map_or(first.span.start, |at| at as u32), last.span.end);
        }
        walk::walk_class(self, it);
    }

    fn visit_class_element(&mut self, it: &ClassElement<'a>) {
        let (is_only_types, key) = match it {
            ClassElement::MethodDefinition(it) => (it.value.body.is_none(), Some((it.key.span(), it.computed))),
            ClassElement::PropertyDefinition(it) => {
                (it.declare || it.r#type.is_abstract(), Some((it.key.span(), it.computed)))
            }
            ClassElement::AccessorProperty(it) => (it.r#type.is_abstract(), Some((it.key.span(), it.computed))),
            ClassElement::TSIndexSignature(_) => (true, None),
            ClassElement::StaticBlock(_) => (false, None),
        };
        if is_only_types {
            return self.remove(it.span());
        }
        if let Some((key, is_computed)) = key {
            self.strip_member(it.span(), key, is_computed);
        }
        walk::walk_class_element(self, it);
        // Without its type, a field of one of these names would be a modifier of the next member.
        if let ClassElement::PropertyDefinition(field) = it
            && let (None, Some(annotation)) = (&field.value, &field.type_annotation)
            && matches!(field.key.span().source_text(self.text), "get" | "set" | "static")
        {
            self.put(annotation.span.start, b';');
        }
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        if let Some(this) = &it.this_param {
            self.remove_item(this.span);
        }
        walk::walk_function(self, it, flags);
    }

    /// No line may end after `async` or `return`, or before `=>`, so a parenthesis moves across types that have lines.
    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        walk::walk_arrow_function_expression(self, it);
        let Span { start, end, .. } = it.params.span;
        if let Some(generics) = it.type_parameters.as_ref().filter(|it| self.spans_lines(it.span.start, start)) {
            self.blank(start, start + 1);
            self.put(generics.span.start, b'(');
        }
        if let Some(returned) = it.return_type.as_ref().filter(|it| self.spans_lines(end, it.span.end)) {
            self.blank(end - 1, end);
            self.put(self.text.floor_char_boundary(returned.span.end as usize - 1) as u32, b')');
        }
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        if it.accessibility.is_some() || it.readonly || it.r#override {
            self.reject_kind(Span::new(it.pattern.span().start, it.span.end), "parameter property");
        }
        if it.optional {
            self.blank_mark(it.pattern.span().end, &['?']);
        }
        walk::walk_formal_parameter(self, it);
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        if it.definite {
            self.blank_mark(it.id.span().end, &['!']);
        }
        walk::walk_variable_declarator(self, it);
    }

    fn visit_import_specifier(&mut self, it: &ImportSpecifier<'a>) {
        if it.import_kind.is_type() {
            self.remove_item(it.span);
        }
    }

    fn visit_export_specifier(&mut self, it: &ExportSpecifier<'a>) {
        if it.export_kind.is_type() {
            self.remove_item(it.span);
        }
    }

    fn visit_ts_as_expression(&mut self, it: &TSAsExpression<'a>) {
        self.remove_assertion(it.expression.span(), it.span);
        self.visit_expression(&it.expression);
    }

    fn visit_ts_satisfies_expression(&mut self, it: &TSSatisfiesExpression<'a>) {
        self.remove_assertion(it.expression.span(), it.span);
        self.visit_expression(&it.expression);
    }

    fn visit_ts_non_null_expression(&mut self, it: &TSNonNullExpression<'a>) {
        self.blank(it.span.end - 1, it.span.end);
        self.visit_expression(&it.expression);
    }

    fn visit_ts_type_annotation(&mut self, it: &TSTypeAnnotation<'a>) {
        self.blank(it.span.start, it.span.end);
    }

    fn visit_ts_type_parameter_declaration(&mut self, it: &TSTypeParameterDeclaration<'a>) {
        self.blank(it.span.start, it.span.end);
    }

    fn visit_ts_type_parameter_instantiation(&mut self, it: &TSTypeParameterInstantiation<'a>) {
        self.blank(it.span.start, it.span.end);
    }

    /// Each type is blanked with what holds it. Saying so keeps the code that walks types out of the download.
    fn visit_ts_type(&mut self, _: &TSType<'a>) {}

    fn visit_ts_type_assertion(&mut self, it: &TSTypeAssertion<'a>) {
        self.reject(it.span, ANGLE_ASSERTION);
    }

    fn visit_ts_enum_declaration(&mut self, it: &TSEnumDeclaration<'a>) {
        self.reject_kind(it.span, "enum");
    }

    fn visit_ts_namespace_declaration(&mut self, it: &TSNamespaceDeclaration<'a>) {
        match it.kind {
            TSNamespaceDeclarationKind::Module => {
                let head = Span::new(it.span.start, it.id.span.end);
                self.reject(head, "`module` keyword is not supported. Use `namespace` instead.");
            }
            TSNamespaceDeclarationKind::Namespace => self.reject_kind(it.span, "namespace declaration"),
        }
    }

    fn visit_ts_import_equals_declaration(&mut self, it: &TSImportEqualsDeclaration<'a>) {
        self.reject_kind(it.span, "import equals declaration");
    }

    fn visit_ts_export_assignment(&mut self, it: &TSExportAssignment<'a>) {
        self.reject_kind(it.span, "export assignment");
    }
}
