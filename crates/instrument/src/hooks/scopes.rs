//! Lets the runtime read variables: each scope hands it a function that gives any one of them.

use std::collections::HashMap;

use hexloop_trace::SiteId;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_semantic::{ScopeId, SymbolId};
use oxc_span::{GetSpan, Span};

use super::Walker;
use crate::{Declared, Hook, Insight, Mention, ScopePlan, ValueMap, position};

/// A reader finds a variable by counting, so the rest of a larger scope is left out.
const MOST_VARIABLES: usize = 1000;

/// The [`ValueMap`] as it is made. Each of its spans is an index into `spans` until [`Self::finish`].
#[derive(Default)]
pub(super) struct ValuePlan {
    pub insight: Option<Insight>,
    pub map: ValueMap,
    spans: Vec<Span>,
    /// The scopes around the code that is being walked, the innermost last.
    open: Vec<usize>,
    /// The scope of each variable, and its index there.
    places: HashMap<SymbolId, (usize, u32)>,
}

impl ValuePlan {
    pub fn new(insight: Option<Insight>) -> Self {
        Self { insight, ..Self::default() }
    }

    pub fn span(&mut self, span: Span) -> hexloop_trace::Span {
        self.spans.push(span);
        hexloop_trace::Span { start: self.spans.len() as u32 - 1, ..hexloop_trace::Span::default() }
    }

    /// None where the code cannot name the variable's scope: in a parameter's default, and in a loop's head.
    pub fn place_of(&self, symbol: SymbolId) -> Option<(usize, u32)> {
        self.places.get(&symbol).copied().filter(|(scope, _)| self.open.contains(scope))
    }

    pub fn finish(mut self, text: &str) -> ValueMap {
        if self.insight.is_some() {
            let located = position::locate(text, &self.spans);
            let locate = |span: &mut hexloop_trace::Span| *span = located[span.start as usize];
            for scope in &mut self.map.scopes {
                locate(&mut scope.span);
                scope.variables.iter_mut().flat_map(|variable| &mut variable.mentions).for_each(locate);
            }
            self.map.mentions.iter_mut().for_each(|Mention { span, .. }| locate(span));
        }
        self.map
    }
}

/// The variable that holds the token of a scope.
pub(super) fn scope_token(scope: usize) -> String {
    format!("$hxS{scope}")
}

impl<'a> Walker<'a> {
    /// Gives the statements that a function or a file begins with. [`Self::close_call_scope`] must follow its body.
    pub(super) fn open_call_scope(
        &mut self,
        function: SiteId,
        scope: ScopeId,
        span: Span,
        body: &[Statement<'a>],
    ) -> String {
        if self.values.insight.is_none() {
            return String::new();
        }
        let symbols = self.symbols_of(scope, body);
        let (token, hook) = self.open_scope(function, span, &symbols, self.names.uses_this(scope));
        // A function of a module can be called before the module begins.
        let keyword = if function == self.first_site { "var" } else { "const" };
        format!("{keyword} {token}={hook};{}", self.given_values(&symbols))
    }

    pub(super) fn close_call_scope(&mut self) {
        self.values.open.pop();
    }

    pub(super) fn block(&mut self, block: &BlockStatement<'a>) {
        let symbols = self.symbols_of(block.scope_id(), &block.body);
        if symbols.is_empty() {
            return self.list(&block.body);
        }
        let (token, hook) = self.open_inner_scope(block.span, &symbols);
        let given = self.given_values(&symbols);
        self.insertions.add(block.span.start + 1, format!("const {token}={hook};{given}"));
        self.list(&block.body);
        self.values.open.pop();
    }

    /// Walks the body of a `for` of any kind, where each pass has its own copy of what the head declares. `assigned`
    /// logs what else the head has assigned.
    pub(super) fn pass(&mut self, head: ScopeId, assigned: &str, body: &Statement<'a>, skip: Option<String>) {
        let symbols = self.symbols_of(head, &[]);
        if symbols.is_empty() && assigned.is_empty() {
            return self.loop_body(body, skip);
        }
        let (token, hook) = self.open_inner_scope(body.span(), &symbols);
        let before = format!("{{const {token}={hook};{assigned}{}", self.log_declared(&symbols));
        self.surround(body.span(), before, "}", |this| this.loop_body(body, skip));
        self.values.open.pop();
    }

    /// No statement runs before every case, so whichever is reached first opens the scope.
    pub(super) fn switch(&mut self, switch: &SwitchStatement<'a>) {
        let symbols = self.symbols_of(switch.scope_id(), &[]);
        let Some(first) = switch.cases.first().filter(|_| !symbols.is_empty()) else {
            return oxc_ast_visit::walk::walk_switch_statement(self, switch);
        };
        let (token, hook) = self.open_inner_scope(Span::new(first.span.start, switch.span.end), &symbols);
        let scope = self.values.open.pop().expect("it has just been opened");
        self.surround(switch.span, format!("{{let {token};"), "}", |this| {
            this.visit_expression(&switch.discriminant);
            this.values.open.push(scope);
            for case in &switch.cases {
                case.test.iter().for_each(|test| this.visit_expression(test));
                if let Some(statement) = case.consequent.first() {
                    this.insertions.add(statement.span().start, format!("{token}??={hook};"));
                }
                this.list(&case.consequent);
            }
            this.values.open.pop();
        });
    }

    /// In the order in which they are declared. None unless values are looked at.
    fn symbols_of(&self, scope: ScopeId, statements: &[Statement<'a>]) -> Vec<SymbolId> {
        if self.values.insight.is_none() {
            return Vec::new();
        }
        let scoping = self.names.scoping();
        let hidden_from = self.disposal_blocks(statements).first().map_or(u32::MAX, |&at| statements[at].span().start);
        let mut declared: Vec<u32> = scoping.iter_bindings_in(scope).map(|symbol| symbol.index() as u32).collect();
        declared.sort_unstable();
        let is_readable = |&symbol: &SymbolId| {
            !scoping.symbol_flags(symbol).contains(oxc_semantic::SymbolFlags::FunctionExpression)
                && scoping.symbol_span(symbol).start < hidden_from
        };
        declared
            .into_iter()
            .map(|index| SymbolId::new(index as usize))
            .filter(is_readable)
            .take(MOST_VARIABLES)
            .collect()
    }

    fn open_inner_scope(&mut self, span: Span, symbols: &[SymbolId]) -> (String, String) {
        let around = *self.values.open.last().expect("a function or the file is around it");
        self.open_scope(self.values.map.scopes[around].function, span, symbols, false)
    }

    /// Gives the name for the scope's token, and the call that makes the token.
    fn open_scope(&mut self, function: SiteId, span: Span, symbols: &[SymbolId], has_this: bool) -> (String, String) {
        let scope = self.values.map.scopes.len();
        let mut variables: Vec<_> = symbols.iter().map(|&symbol| self.declared(symbol)).collect();
        variables.extend(has_this.then(|| Declared {
            name: "this".to_owned(),
            is_argument: true,
            is_definition: false,
            is_contested: false,
            is_loop_var: false,
            mentions: Vec::new(),
        }));
        let cases = variables.iter().enumerate().map(|(index, it)| format!("case {index}:return {};", it.name));
        let reader = format!("$hxI=>{{switch($hxI){{{}}}}}", String::from_iter(cases));
        let parent = self.values.open.last().map_or_else(|| "-1".to_owned(), |&parent| scope_token(parent));

        let span = self.values.span(span);
        self.values.map.scopes.push(ScopePlan { function, span, variables });
        self.values.places.extend(symbols.iter().zip(0..).map(|(&symbol, index)| (symbol, (scope, index))));
        self.values.open.push(scope);
        (scope_token(scope), format!("{}({},{scope},{parent},{reader},$hxF)", Hook::Scope, self.file))
    }

    fn declared(&mut self, symbol: SymbolId) -> Declared {
        let names = &self.names;
        let uses = names.references(symbol).map(|node| names.nodes().kind(node).span());
        let mentions = std::iter::once(names.scoping().symbol_span(symbol)).chain(uses);
        Declared {
            name: names.scoping().symbol_name(symbol).to_owned(),
            is_argument: names.is_parameter(symbol),
            is_definition: names.is_definition(symbol),
            is_contested: names.is_shared(crate::names::Variable::Declared(symbol))
                && (!names.is_fixed(symbol) || names.is_loop_var(symbol)),
            is_loop_var: names.is_loop_var(symbol),
            mentions: mentions.map(|span| self.values.span(span)).collect(),
        }
    }

    /// Logs those of a scope's variables that have a value as it opens.
    fn given_values(&mut self, symbols: &[SymbolId]) -> String {
        let is_given = |&symbol: &SymbolId| {
            self.names.is_parameter(symbol) || self.names.scoping().symbol_flags(symbol).is_catch_variable()
        };
        let given: Vec<_> = symbols.iter().copied().filter(is_given).collect();
        self.log_declared(&given)
    }
}
