//! Whether code is ready for an error, as around the `require` of an optional package.

use hexloop_trace::ModuleKind;
use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_span::Span;

use crate::{paste, position, syntax};

/// Whether the UTF-16 `offset` is in the block of a `try` that has a `catch`.
pub fn is_in_try(text: &str, kind: ModuleKind, offset: u32) -> bool {
    let (code, allocator) = (paste::without_shebang(text), Allocator::default());
    let Ok(program) = syntax::parse(&allocator, &code, kind) else { return false };
    let mut blocks = TryBlocks(Vec::new());
    blocks.visit_program(&program);
    position::locate(text, &blocks.0).iter().any(|block| (block.start..block.end).contains(&offset))
}

struct TryBlocks(Vec<Span>);

impl<'a> Visit<'a> for TryBlocks {
    fn enter_node(&mut self, node: AstKind<'a>) {
        if let AstKind::TryStatement(statement) = node
            && statement.handler.is_some()
        {
            self.0.push(statement.block.span);
        }
    }
}
