//! The library as source. A native debug build reads it from the checkout, so that an edit needs no rebuild.

use rquickjs::{Ctx, Value};

use super::script;
use crate::engine;

#[derive(rust_embed::Embed)]
#[folder = "js"]
struct Files;

pub fn size(path: &str) -> Option<usize> {
    Files::get(path).map(|file| file.data.len())
}

pub fn evaluate<'js>(ctx: &Ctx<'js>, path: &str) -> rquickjs::Result<Value<'js>> {
    engine::evaluate_cached(ctx, &script::name(path), || {
        Ok(script::wrap(str::from_utf8(&Files::get(path).expect("it has a size").data)?))
    })
}
