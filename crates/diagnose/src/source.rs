//! The program's syntax trees, and the way from a site of the trace to its node.

use std::{cell::OnceCell, collections::HashMap};

use hexloop_instrument::Stripped;
use hexloop_trace::{Program, SiteId, SiteKind, Trace};
use oxc_allocator::Allocator;
use oxc_ast::{AstKind, ast::Expression};
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{NodeId, Semantic, SemanticBuilder, SymbolId};
use oxc_span::{GetSpan, SourceType, Span};

pub struct Sources<'a> {
    pub trace: &'a Trace,
    allocator: &'a Allocator,
    program: &'a Program,
    /// In the order of the trace's files. None for one that the program wrote itself.
    files: Vec<OnceCell<Option<File<'a>>>>,
}

struct File<'a> {
    semantic: Semantic<'a>,
    /// The outermost node of each span, in the UTF-16 offsets that sites use.
    by_span: HashMap<(u32, u32), NodeId>,
    line_starts: Vec<u32>,
}

/// A node of a syntax tree, with the ways to its neighbours.
#[derive(Clone, Copy)]
pub struct Node<'s, 'a> {
    file: &'s File<'a>,
    id: NodeId,
}

impl<'a> Sources<'a> {
    pub fn new(allocator: &'a Allocator, program: &'a Program, trace: &'a Trace) -> Self {
        Self { trace, allocator, program, files: trace.files.iter().map(|_| OnceCell::new()).collect() }
    }

    pub fn node(&self, site: SiteId) -> Option<Node<'_, 'a>> {
        let site = self.trace.site(site);
        let file = self.file(site.file as usize)?;
        let id = match site.kind {
            SiteKind::File => NodeId::ROOT,
            _ => *file.by_span.get(&(site.span.start, site.span.end))?,
        };
        Some(Node { file, id })
    }

    /// The statement that is running while a call is at `site`.
    pub fn statement(&self, site: SiteId) -> Option<Node<'_, 'a>> {
        match self.trace.site(site).kind {
            SiteKind::Statement => self.node(site),
            SiteKind::Await | SiteKind::Yield => Some(self.node(site)?.statement()),
            SiteKind::File | SiteKind::Function => None,
        }
    }

    /// The function at `site`. The outermost node of its span may be a statement or a property around it.
    pub fn function(&self, site: SiteId) -> Option<Node<'_, 'a>> {
        self.node(site)?.subtree().find(|node| node.is_function())
    }

    /// The root of each file.
    pub fn roots(&self) -> impl Iterator<Item = Node<'_, 'a>> {
        (0..self.files.len()).filter_map(|index| Some(Node { file: self.file(index)?, id: NodeId::ROOT }))
    }

    fn file(&self, index: usize) -> Option<&File<'a>> {
        let parse = || {
            // A package's own code is not the user's to fix.
            let name = Some(&self.trace.files[index]).filter(|name| !name.contains("node_modules/"))?;
            let text = self.program.text_of(name)?;
            let is_typed = name.ends_with("ts") || hexloop_instrument::is_typescript(&text);
            match is_typed.then(|| hexloop_instrument::strip_types(&text)) {
                Some(Stripped::Text(stripped)) => File::parse(self.allocator, self.allocator.alloc_str(&stripped)),
                _ => File::parse(self.allocator, self.allocator.alloc_str(&text)),
            }
        };
        self.files[index].get_or_init(parse).as_ref()
    }
}

impl<'a> File<'a> {
    fn parse(allocator: &'a Allocator, text: &'a str) -> Option<Self> {
        let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
        let parsed = Parser::new(allocator, text, SourceType::unambiguous()).with_options(options).parse();
        if parsed.panicked {
            return None;
        }
        let semantic = SemanticBuilder::new().with_build_nodes(true).build(allocator.alloc(parsed.program)).semantic;

        let mut utf16_at = Vec::with_capacity(text.len() + 1);
        let mut line_starts = vec![0];
        let mut offset = 0;
        for (byte, character) in text.char_indices() {
            utf16_at.resize(byte + character.len_utf8(), offset);
            offset += character.len_utf16() as u32;
            if character == '\n' || (character == '\r' && !text[byte..].starts_with("\r\n")) {
                line_starts.push(byte as u32 + 1);
            }
        }
        utf16_at.push(offset);

        let mut by_span = HashMap::new();
        for node in semantic.nodes().iter().skip(1) {
            let Span { start, end, .. } = node.kind().span();
            by_span.entry((utf16_at[start as usize], utf16_at[end as usize])).or_insert(node.id());
        }
        Some(Self { semantic, by_span, line_starts })
    }
}

impl PartialEq for Node<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.file, other.file) && self.id == other.id
    }
}

impl<'s, 'a> Node<'s, 'a> {
    pub fn kind(self) -> AstKind<'a> {
        self.file.semantic.nodes().kind(self.id)
    }

    pub fn span(self) -> Span {
        self.kind().span()
    }

    pub fn text(self) -> &'a str {
        self.text_of(self.span())
    }

    pub fn text_of(self, span: Span) -> &'a str {
        span.source_text(self.file.semantic.source_text())
    }

    pub fn line(self) -> u32 {
        self.line_at(self.span().start)
    }

    pub fn line_at(self, offset: u32) -> u32 {
        self.file.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The root is its own parent.
    pub fn parent(self) -> Self {
        self.with_id(self.file.semantic.nodes().parent_id(self.id))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.file.semantic.nodes().ancestor_ids(self.id).map(move |id| self.with_id(id))
    }

    /// Its ancestors below the function that it is in.
    pub fn local_ancestors(self) -> impl Iterator<Item = Self> {
        self.ancestors().take_while(|node| !node.is_function())
    }

    /// The node and all that is in it. Nodes are numbered in source order, each before its children.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        let ids = (self.id.index()..self.file.semantic.nodes().len()).map(NodeId::from_usize);
        ids.map(move |id| self.with_id(id)).take_while(move |node| self.contains(*node))
    }

    /// The part of its subtree that lies in `span`.
    pub fn part(self, span: Span) -> impl Iterator<Item = Self> {
        self.subtree().filter(move |node| span.contains_inclusive(node.span()))
    }

    pub fn contains(self, other: Self) -> bool {
        std::ptr::eq(self.file, other.file) && self.span().contains_inclusive(other.span())
    }

    pub fn is_function(self) -> bool {
        self.kind().is_function_like()
    }

    /// Whether calling it gives a promise.
    pub fn is_async_function(self) -> bool {
        match self.kind() {
            AstKind::Function(function) => function.r#async && !function.generator,
            AstKind::ArrowFunctionExpression(arrow) => arrow.r#async,
            _ => false,
        }
    }

    /// None at the top level of a file.
    pub fn function(self) -> Option<Self> {
        self.ancestors().find(|node| node.is_function())
    }

    /// The statement that it is, or is a part of. An arrow function's expression counts as one, as it does in a trace.
    pub fn statement(self) -> Self {
        let is_statement = |node: &Self| {
            let is_declaration = matches!(node.kind(), AstKind::VariableDeclaration(_))
                && !matches!(node.parent().kind(), AstKind::ForStatement(_) | AstKind::ExportDeclaration(_));
            let is_other = node.kind().is_statement() && !matches!(node.kind(), AstKind::VariableDeclaration(_));
            is_declaration || is_other || node.kind().is_module_declaration() || node.parent().is_function()
        };
        std::iter::once(self).chain(self.ancestors()).find(is_statement).unwrap_or(self)
    }

    /// The expression with the parentheses around it.
    pub fn parenthesised(self) -> Self {
        let wrappers = self.ancestors().take_while(|node| {
            matches!(node.kind(), AstKind::ParenthesizedExpression(_) | AstKind::ChainExpression(_))
        });
        wrappers.last().unwrap_or(self)
    }

    /// The variable that an expression in the same file names, unless it is a global.
    pub fn symbol_of(self, expression: &Expression<'a>) -> Option<SymbolId> {
        let reference = expression.get_identifier_reference()?.reference_id();
        self.file.semantic.scoping().get_reference(reference).symbol_id()
    }

    pub fn symbol_written_by(self, target: &oxc_ast::ast::AssignmentTarget<'a>) -> Option<SymbolId> {
        let oxc_ast::ast::AssignmentTarget::AssignmentTargetIdentifier(name) = target else { return None };
        self.file.semantic.scoping().get_reference(name.reference_id()).symbol_id()
    }

    pub fn is_global(self) -> bool {
        self.kind().as_identifier_reference().is_some_and(|it| self.file.semantic.is_reference_to_global_variable(it))
    }

    pub fn declaration(self, symbol: SymbolId) -> Self {
        self.with_id(self.file.semantic.scoping().symbol_declaration(symbol))
    }

    pub fn reads(self, symbol: SymbolId) -> impl Iterator<Item = Self> {
        let references = self.file.semantic.symbol_references(symbol).filter(|reference| reference.is_read());
        references.map(move |reference| self.with_id(reference.node_id()))
    }

    pub fn writes(self, symbol: SymbolId) -> impl Iterator<Item = Self> {
        let references = self.file.semantic.symbol_references(symbol).filter(|reference| reference.is_write());
        references.map(move |reference| self.with_id(reference.node_id()))
    }

    pub fn is_declared_once(self, symbol: SymbolId) -> bool {
        self.file.semantic.scoping().symbol_redeclarations(symbol).is_empty()
    }

    /// The name of a variable, a binding or a property.
    pub fn name(self) -> Option<&'a str> {
        match self.kind() {
            AstKind::PrivateIdentifier(it) => Some(it.name.as_str()),
            kind => kind.identifier_name().map(|name| name.as_str()),
        }
    }

    fn with_id(self, id: NodeId) -> Self {
        Self { file: self.file, id }
    }
}
