//! What each name in a file refers to.

use std::collections::{HashMap, HashSet};

use oxc_ast::{AstKind, ast::*};
use oxc_semantic::{AstNodes, NodeId, ScopeId, Scoping, Semantic, SemanticBuilder, SymbolId};
use oxc_span::{GetSpan, Span};

/// The functions of `Math` whose result depends on their arguments alone.
pub const PURE_MATH: [&str; 22] = [
    "abs", "acos", "asin", "atan", "atan2", "cbrt", "ceil", "cos", "exp", "floor", "hypot", "log", "log10", "log2",
    "max", "min", "pow", "round", "sin", "sqrt", "tan", "trunc",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variable<'a> {
    Declared(SymbolId),
    /// A property of the global object, which any file may replace or make a getter.
    Global(&'a str),
}

pub struct Names<'a> {
    semantic: Semantic<'a>,
    has_with: bool,
    /// How many function declarations have each name.
    function_declarations: HashMap<&'a str, u32>,
    /// The scopes of the functions whose `this` is used.
    with_this: HashSet<ScopeId>,
}

impl<'a> Names<'a> {
    pub fn of(program: &'a Program<'a>) -> Self {
        let semantic = SemanticBuilder::new().with_build_nodes(true).build(program).semantic;
        let mut has_with = false;
        let mut function_declarations = HashMap::new();
        let mut with_this = HashSet::new();
        for node in semantic.nodes().iter() {
            match node.kind() {
                AstKind::WithStatement(_) => has_with = true,
                AstKind::ThisExpression(_) => {
                    let binds_this = |kind: &AstKind<'_>| matches!(kind, AstKind::Function(_) | AstKind::ClassBody(_));
                    if let Some(AstKind::Function(function)) =
                        semantic.nodes().ancestor_kinds(node.id()).find(binds_this)
                    {
                        with_this.insert(function.scope_id());
                    }
                }
                AstKind::Function(function) if function.is_declaration() => {
                    if let Some(id) = &function.id {
                        *function_declarations.entry(id.name.as_str()).or_default() += 1;
                    }
                }
                _ => {}
            }
        }
        Self { semantic, has_with, function_declarations, with_this }
    }

    pub fn nodes(&self) -> &AstNodes<'a> {
        self.semantic.nodes()
    }

    pub fn scoping(&self) -> &Scoping {
        self.semantic.scoping()
    }

    /// Whether the file calls `eval` in the way that lets it declare and assign variables.
    pub fn has_direct_eval(&self) -> bool {
        self.scoping().root_scope_flags().contains_direct_eval()
    }

    pub fn has_tagged_template(&self) -> bool {
        self.nodes().iter().any(|node| matches!(node.kind(), AstKind::TaggedTemplateExpression(_)))
    }

    pub fn has_with(&self) -> bool {
        self.has_with
    }

    /// Whether any function declaration in the file has this name.
    pub fn has_function_named(&self, name: &str) -> bool {
        self.function_declarations.contains_key(name)
    }

    pub fn uses_this(&self, function: ScopeId) -> bool {
        self.with_this.contains(&function)
    }

    /// Whether the text alone decides what each name refers to.
    pub fn are_static(&self) -> bool {
        !self.has_with && !self.has_direct_eval()
    }

    pub fn resolve(&self, id: &IdentifierReference<'a>) -> Variable<'a> {
        match self.scoping().get_reference(id.reference_id()).symbol_id() {
            Some(symbol) => Variable::Declared(symbol),
            None => Variable::Global(id.name.as_str()),
        }
    }

    /// The name of the global that the expression is, unless the file declares that name itself.
    pub fn global(&self, expression: &Expression<'a>) -> Option<&'a str> {
        match self.resolve(expression.get_identifier_reference()?) {
            Variable::Global(name) => Some(name),
            Variable::Declared(_) => None,
        }
    }

    /// The name of the function of the global `Math` that `callee` is, if it is a pure one.
    pub fn pure_math(&self, callee: &Expression<'a>) -> Option<&'a str> {
        let Expression::StaticMemberExpression(member) = callee else { return None };
        let name = member.property.name.as_str();
        (self.global(&member.object) == Some("Math") && PURE_MATH.contains(&name)).then_some(name)
    }

    /// Whether nothing but its one declaration gives the variable a value.
    pub fn is_fixed(&self, symbol: SymbolId) -> bool {
        let scoping = self.scoping();
        let own_declarations = match self.declaration(symbol) {
            AstKind::Function(function) if function.is_declaration() => 1,
            _ => 0,
        };
        // In sloppy code, a function declared in an inner block assigns to the outer variable of its name.
        let declarations = self.function_declarations.get(scoping.symbol_name(symbol)).copied().unwrap_or(0);
        declarations == own_declarations
            && scoping.symbol_redeclarations(symbol).is_empty()
            && !scoping.get_resolved_references(symbol).any(|reference| reference.is_write())
    }

    /// The expression that a variable is declared with, if it is never given another value.
    pub fn fixed_value(&self, symbol: SymbolId) -> Option<&'a Expression<'a>> {
        let AstKind::VariableDeclarator(declarator) = self.declaration(symbol) else { return None };
        let value = declarator.init.as_ref()?.without_parentheses();
        (declarator.id.is_binding_identifier() && self.is_fixed(symbol)).then_some(value)
    }

    /// The span of the function that a name always stands for.
    pub fn fixed_function(&self, id: &IdentifierReference<'a>) -> Option<Span> {
        let Variable::Declared(symbol) = self.resolve(id) else { return None };
        match self.declaration(symbol) {
            AstKind::Function(function) => self.is_fixed(symbol).then_some(function.span),
            _ => self.fixed_value(symbol).filter(|value| value.is_function()).map(GetSpan::span),
        }
    }

    pub fn is_declared_in(&self, variable: Variable<'a>, span: Span) -> bool {
        matches!(variable, Variable::Declared(symbol) if span.contains_inclusive(self.scoping().symbol_span(symbol)))
    }

    /// Whether a function other than the one that declares the variable can see it.
    pub fn is_shared(&self, variable: Variable<'a>) -> bool {
        let Variable::Declared(symbol) = variable else { return true };
        let home = self.enclosing_function(self.scoping().symbol_declaration(symbol));
        self.references(symbol).any(|node| self.enclosing_function(node) != home)
    }

    /// Whether some code might use the variable before `offset` is reached: code above it, or a hoisted function.
    pub fn may_be_used_before(&self, symbol: SymbolId, offset: u32) -> bool {
        let is_hoisted = |kind| matches!(kind, AstKind::Function(function) if function.is_declaration());
        let declared_at = self.scoping().symbol_span(symbol);
        self.references(symbol).any(|node| {
            let around = self.nodes().ancestor_kinds(node);
            let mut beside_declaration = around.take_while(|kind| !kind.span().contains_inclusive(declared_at));
            self.nodes().kind(node).span().start < offset || beside_declaration.any(is_hoisted)
        })
    }

    /// See [`Instrumented::class_names`](crate::Instrumented::class_names).
    pub fn class_names(&self) -> Vec<String> {
        let name_of = |kind| match kind {
            AstKind::Class(class) => class.name(),
            AstKind::Function(function) => function.name(),
            AstKind::VariableDeclarator(it) if it.init.as_ref()?.is_anonymous_function_definition() => {
                it.id.get_identifier_name()
            }
            _ => None,
        };
        self.nodes().iter().filter_map(|node| name_of(node.kind())).map(|name| name.to_string()).collect()
    }

    pub fn is_parameter(&self, symbol: SymbolId) -> bool {
        matches!(self.declaration(symbol), AstKind::FormalParameter(_) | AstKind::FormalParameterRest(_))
    }

    /// Whether the name always stands for one function, class or import.
    pub fn is_definition(&self, symbol: SymbolId) -> bool {
        let defines = match self.declaration(symbol) {
            AstKind::VariableDeclarator(declarator) => declarator.init.as_ref().is_some_and(|value| {
                let source = value.as_member_expression().map_or(value, MemberExpression::object);
                value.is_function() || matches!(value, Expression::ClassExpression(_)) || source.is_require_call()
            }),
            AstKind::Function(_) | AstKind::Class(_) => true,
            _ => self.scoping().symbol_flags(symbol).is_import(),
        };
        defines && self.is_fixed(symbol)
    }

    /// Whether it is a `var` that is declared in a loop of its function.
    pub fn is_loop_var(&self, symbol: SymbolId) -> bool {
        let around = self.nodes().ancestor_kinds(self.scoping().symbol_declaration(symbol));
        self.scoping().symbol_flags(symbol).is_function_scoped_declaration()
            && around.take_while(|kind| !kind.is_function_like()).any(|kind| kind.is_iteration_statement())
    }

    /// The nodes that name the variable.
    pub fn references(&self, symbol: SymbolId) -> impl Iterator<Item = NodeId> {
        self.scoping().get_resolved_references(symbol).map(|reference| reference.node_id())
    }

    fn declaration(&self, symbol: SymbolId) -> AstKind<'a> {
        self.semantic.symbol_declaration(symbol).kind()
    }

    fn enclosing_function(&self, node: NodeId) -> Option<NodeId> {
        self.nodes().ancestor_ids(node).find(|&id| self.nodes().kind(id).is_function_like())
    }
}
