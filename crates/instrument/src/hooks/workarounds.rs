//! Rewrites that make QuickJS take the hops that V8 takes, or compile as quickly.

use hexloop_trace::SiteKind;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::Walker;
use crate::Hook::{Close, Delegate, Pause, Resume};

/// A body with more statements than this is worth [`Walker::lighten_declarations`].
const MANY_STATEMENTS: usize = 500;

impl<'a> Walker<'a> {
    /// Walks a statement that is a `yield*` in an async generator.
    pub(super) fn delegation(&mut self, statement: Span, delegation: &YieldExpression<'a>, source: &Expression<'a>) {
        let keyword = Span::new(statement.start, source.span().start);
        let site = self.iterating_site(SiteKind::Yield, delegation.span);
        if self.delegation_awaits_items && keyword.source_text(self.text).replace(' ', "") == "yield*" {
            self.insertions.replace(keyword, &format!("{{const $hxD={Delegate}(("));
            self.visit_expression(source);
            let item = format!("{Resume}($hxF,{site},yield {Pause}($hxF,{site},$hxV))");
            let body =
                format!("try{{$hxD.send({item})}}catch($hxE){{$hxD.raise($hxE)}}finally{{{Pause}($hxF,{site})}}");
            let after = format!("));for await(const $hxV of {Pause}($hxF,{site},$hxD)){body}}}");
            self.insertions.add(source.span().end, after);
            return;
        }
        // When the generator is closed, QuickJS awaits what the inner one returned, and V8 does not.
        let before = format!("try{{{Resume}($hxF,{site},");
        let after = format!(")}}catch($hxE){{if($hxE==={Close})return;throw $hxE}}");
        self.surround(delegation.span, before, after, |this| {
            let before = format!("{Pause}($hxF,{site},{Close}((");
            this.surround(source.span(), before, ")))", |this| this.visit_expression(source));
        });
    }

    /// Where new blocks must open in `statements`, since QuickJS awaits every disposal in a block that has one
    /// `await using`. None opens where it would hide a declaration from the code above it.
    pub(super) fn disposal_blocks(&self, statements: &[Statement<'a>]) -> Vec<usize> {
        let mut starts = Vec::new();
        let mut open_kind = None;
        for (index, statement) in statements.iter().enumerate() {
            let Statement::VariableDeclaration(declaration) = statement else { continue };
            if !declaration.kind.is_using() {
                continue;
            }
            if open_kind.is_some_and(|kind| kind != declaration.kind) && self.can_be_own_block(&statements[index..]) {
                starts.push(index);
            }
            open_kind = Some(declaration.kind);
        }
        starts
    }

    fn can_be_own_block(&self, statements: &[Statement<'a>]) -> bool {
        let start = statements[0].span().start;
        let is_used_above = |id: &BindingIdentifier<'a>| {
            self.names.references(id.symbol_id()).any(|node| self.names.nodes().kind(node).span().start < start)
        };
        let can_move = |statement: &Statement<'a>| match statement {
            Statement::VariableDeclaration(it) => {
                !it.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()).any(is_used_above)
            }
            Statement::FunctionDeclaration(it) => !it.id.as_ref().is_some_and(is_used_above),
            Statement::ClassDeclaration(it) => !it.id.as_ref().is_some_and(is_used_above),
            _ => !statement.is_module_declaration(),
        };
        self.names.are_static() && statements.iter().all(can_move)
    }

    /// QuickJS finds a `var` by hashing, but searches the list of a scope's `let` and `const` at every name. So in a
    /// very long body, each of those that cannot be told from a `var` becomes one.
    pub(super) fn lighten_declarations(&mut self, body: &[Statement<'a>]) {
        if body.len() <= MANY_STATEMENTS || !self.names.are_static() {
            return;
        }
        for statement in body {
            if let Statement::VariableDeclaration(declaration) = statement
                && matches!(declaration.kind, VariableDeclarationKind::Const | VariableDeclarationKind::Let)
                && declaration.declarations.iter().all(|declarator| self.acts_as_var(declarator))
            {
                self.lightened.insert(declaration.span);
                let declared = declaration.declarations.iter().flat_map(|it| it.id.get_binding_identifiers());
                self.lightened_symbols.extend(declared.map(BindingIdentifier::symbol_id));
            }
        }
    }

    /// See [`Instrumented::largest_scope`](crate::Instrumented::largest_scope).
    pub(super) fn largest_scope(&self) -> usize {
        let scoping = self.names.scoping();
        let mut sizes = vec![0; scoping.scopes_len()];
        for symbol in scoping.symbol_ids() {
            if scoping.symbol_flags(symbol).is_block_scoped() && !self.lightened_symbols.contains(&symbol) {
                sizes[scoping.symbol_scope_id(symbol).index()] += 1;
            }
        }
        sizes.into_iter().max().unwrap_or(0)
    }

    fn acts_as_var(&self, declarator: &VariableDeclarator<'a>) -> bool {
        declarator.id.get_binding_identifiers().iter().all(|id| {
            let symbol = id.symbol_id();
            id.name != "arguments"
                && self.names.is_fixed(symbol)
                && !self.names.may_be_used_before(symbol, declarator.span.end)
        })
    }
}
