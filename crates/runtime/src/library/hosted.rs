//! The library as the host provides it, so that a page can minify it and download most of it late.

use std::sync::OnceLock;

use rquickjs::{Ctx, Value};

use super::script;
use crate::engine;

static LIBRARY: OnceLock<HostedLibrary> = OnceLock::new();

/// The files under `js/`, by their paths from there.
pub struct HostedLibrary {
    /// The bytes of the file as written, so that a run costs the same on every host.
    pub size: fn(&str) -> Option<usize>,
    pub source: fn(&str) -> String,
}

impl HostedLibrary {
    /// Call it before the first run. Later calls change nothing.
    pub fn install(self) {
        LIBRARY.get_or_init(|| self);
    }
}

fn library() -> &'static HostedLibrary {
    LIBRARY.get().expect("the host installs the library before the first run")
}

pub fn size(path: &str) -> Option<usize> {
    (library().size)(path)
}

pub fn evaluate<'js>(ctx: &Ctx<'js>, path: &str) -> rquickjs::Result<Value<'js>> {
    engine::evaluate_cached(ctx, &script::name(path), || Ok(script::wrap(&(library().source)(path))))
}
