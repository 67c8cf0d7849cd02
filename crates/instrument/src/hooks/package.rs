//! The few hooks of a package's code. It has no steps and no frames, so its work is counted a block at a time.

use hexloop_trace::SiteKind;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::{Scope, Walker, has_hook};
use crate::Block;
use crate::Hook::{Await, Throws, Waits, Work};
use crate::label::excerpt;
use crate::recursion::Body;

/// How many passes of a file's loops one hook stands for. A prime, so that it falls on each of several nested loops.
const PASSES_PER_HOOK: u32 = 61;

/// The blocks of a package's file, as they are counted.
pub(super) struct Blocks {
    pub all: Vec<Block>,
    /// The one that is being walked.
    open: usize,
}

impl Blocks {
    /// With the file's top level open.
    pub fn new() -> Self {
        Self { all: vec![Block::default()], open: 0 }
    }

    pub fn current(&mut self) -> &mut Block {
        &mut self.all[self.open]
    }
}

impl<'a> Walker<'a> {
    pub(super) fn is_package(&self) -> bool {
        self.package.is_some()
    }

    /// The hooks that it shares with other code are given `$hxF`, which names no frame here.
    pub(super) fn package_prologue(&self) -> String {
        format!(";var $hxF,$hxQuiet={PASSES_PER_HOOK};{Work}({},0,1);", self.file)
    }

    pub(super) fn package_function(&mut self, is_async: bool, block: Option<&FunctionBody<'a>>, body: Body<'_, 'a>) {
        self.counted_block(|this, index| {
            let promise = if is_async { "const $hxP=" } else { "" };
            let hook = format!("{promise}{Work}({},{index},1);", this.file);
            if let Some(block) = block {
                let start = block.directives.last().map_or(block.span.start + 1, |directive| directive.span.end);
                this.insertions.add(start, format!(";{hook}"));
                this.lighten_declarations(&block.statements);
                this.list(&block.statements);
            } else if let Body::Value(value) = body {
                this.surround(value.span(), format!("{{{hook}return "), "}", |this| this.visit_expression(value));
            }
        });
    }

    /// A hook may begin with a bracket, which must not continue a statement that has no semicolon.
    pub(super) fn package_statement(&mut self, statement: &Statement<'a>, previous: Option<&Statement<'a>>) {
        if !has_hook(statement) {
            return;
        }
        self.package.iter_mut().for_each(|blocks| blocks.current().statements += 1);
        if previous.is_some_and(|previous| !previous.span().source_text(self.text).ends_with(';')) {
            self.insertions.add(statement.span().start, ";");
        }
    }

    /// In an async generator, a `yield*` becomes several statements.
    pub(super) fn package_branch(&mut self, statement: &Statement<'a>) {
        if self.scope == Scope::AsyncGenerator && has_hook(statement) {
            self.surround(statement.span(), "{".to_owned(), "}", |this| this.statement(statement));
        } else {
            self.statement(statement);
        }
    }

    pub(super) fn package_loop_body(&mut self, body: &Statement<'a>) {
        self.counted_block(|this, index| {
            let hook = format!("{Work}({},{index},$hxQuiet={PASSES_PER_HOOK})", this.file);
            this.surround(body.span(), format!("{{if(--$hxQuiet);else {hook};"), "}", |this| this.statement(body));
        });
    }

    pub(super) fn package_await(&mut self, operand: &Expression<'a>) {
        self.awaits |= self.scope == Scope::File;
        let promise = if self.scope == Scope::Function { "$hxP" } else { "0" };
        let before = format!(" {Await}($hxF,0,{Waits}({promise},(");
        self.surround(operand.span(), before, ")))", |this| this.visit_expression(operand));
    }

    /// A `throw` is the one statement with a site, since Node quotes it when the process crashes.
    pub(super) fn package_throw(&mut self, it: &ThrowStatement<'a>) {
        let site = self.first_site + self.sites.len() as u32;
        self.sites.push((SiteKind::Statement, it.span, excerpt(it.span.source_text(self.text))));
        let before = format!(" {Throws}({site},(");
        self.surround(it.argument.span(), before, "))", |this| this.visit_expression(&it.argument));
    }

    fn counted_block(&mut self, walk: impl FnOnce(&mut Self, usize)) {
        let blocks = self.package.as_mut().expect("only a package has blocks");
        let index = blocks.all.len();
        blocks.all.push(Block::default());
        let outer = std::mem::replace(&mut blocks.open, index);
        walk(self, index);
        self.package.as_mut().expect("only a package has blocks").open = outer;
    }
}
