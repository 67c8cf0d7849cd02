//! The library as source. A native debug build reads it from the checkout, so that an edit needs no rebuild.

use std::{cell::RefCell, collections::BTreeMap};

use rquickjs::{Ctx, Value};

use super::script;
use crate::engine;

#[derive(rust_embed::Embed)]
#[folder = "js"]
struct Files;

pub fn size(path: &str) -> Option<usize> {
    thread_local! {
        /// A debug build would otherwise read and hash each file again in every run.
        static SIZES: RefCell<BTreeMap<String, usize>> = const { RefCell::new(BTreeMap::new()) };
    }
    SIZES.with_borrow_mut(|sizes| {
        if !sizes.contains_key(path) {
            sizes.insert(path.to_owned(), Files::get(path)?.data.len());
        }
        sizes.get(path).copied()
    })
}

pub fn evaluate<'js>(ctx: &Ctx<'js>, path: &str) -> rquickjs::Result<Value<'js>> {
    engine::evaluate_cached(ctx, &script::name(path), || {
        Ok(script::wrap(str::from_utf8(&Files::get(path).expect("it has a size").data)?))
    })
}
