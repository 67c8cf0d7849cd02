//! The library as the bytecode that the build script wrote.

use std::ops::Range;

use rquickjs::{Ctx, Value};

use crate::engine;

/// A path, the size of its source and its place in [`BYTECODE`].
type File = (&'static str, usize, Range<usize>);

static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/library.rs"));
static BYTECODE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.bin"));

fn find(path: &str) -> Option<&'static File> {
    FILES.iter().find(|file| file.0 == path)
}

pub fn size(path: &str) -> Option<usize> {
    find(path).map(|file| file.1)
}

pub fn evaluate<'js>(ctx: &Ctx<'js>, path: &str) -> rquickjs::Result<Value<'js>> {
    engine::evaluate(ctx, &BYTECODE[find(path).expect("it has a size").2.clone()])
}
