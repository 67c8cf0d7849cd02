//! Insertions into source text, and their removal.
//!
//! Each insertion lies between two comments and holds no line break, so the text as typed can be recovered from any
//! line or function of the generated code.

use std::ops::Range;

use hexloop_trace::SiteId;
use oxc_span::Span;

/// The space keeps a `/` before it from starting a line comment.
const OPEN: &str = " /*$hx*/";
const CLOSE: &str = "/*hx$*/";
/// Typed text that the engine must not see lies between these.
const HIDE: &str = "/*$hx=";
const SHOW: &str = "=hx$*/";

#[derive(Default)]
pub struct Insertions {
    /// The text of each, one after another.
    code: String,
    /// Where each goes, and where it is in `code`.
    places: Vec<(u32, Range<usize>)>,
}

impl Insertions {
    /// Insertions at one offset keep the order in which they were added.
    pub fn add(&mut self, offset: u32, code: impl AsRef<str>) {
        self.add_unmarked(offset, &[OPEN, code.as_ref(), CLOSE]);
    }

    fn add_unmarked(&mut self, offset: u32, parts: &[&str]) {
        let start = self.code.len();
        self.code.extend(parts.iter().copied());
        self.places.push((offset, start..self.code.len()));
    }

    /// Has the engine read `code` in place of the word at `span`.
    pub fn replace(&mut self, span: Span, code: &str) {
        self.add(span.start, code);
        self.add_unmarked(span.start, &[HIDE]);
        self.add_unmarked(span.end, &[SHOW]);
    }

    pub fn apply(mut self, text: &str) -> String {
        self.places.sort_by_key(|&(offset, _)| offset);
        let mut code = String::with_capacity(text.len() + self.code.len());
        let mut copied = 0;
        for (offset, insertion) in self.places {
            code.extend([&text[copied..offset as usize], &self.code[insertion]]);
            copied = offset as usize;
        }
        code + &text[copied..]
    }
}

/// What goes just before a function's last brace, for [`function_site`] to find.
pub fn signature(site: SiteId) -> String {
    format!("/*$hx#{site}*/")
}

/// The site of a function, given the engine's own `toString` of it. None if it is not instrumented.
pub fn function_site(generated: &str) -> Option<SiteId> {
    let body = generated.strip_suffix('}')?;
    let signed = body.strip_suffix(CLOSE).unwrap_or(body).strip_suffix("*/")?;
    signed.rsplit_once("/*$hx#")?.1.parse().ok()
}

/// A stretch of generated code without its insertions. It must start outside one, and may end inside one.
pub fn typed_text(generated: &str) -> String {
    let mut parts = generated.split(OPEN);
    let first = parts.next().unwrap_or_default();
    let rest = parts.filter_map(|part| Some(part.split_once(CLOSE)?.1));
    std::iter::once(first).chain(rest).collect::<String>().replace(HIDE, "").replace(SHOW, "")
}
