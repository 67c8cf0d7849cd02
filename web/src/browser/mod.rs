//! Thin wrappers over the browser. They know nothing of the page's state.

pub mod address;
pub mod course;
pub mod editor;
pub mod fetch;
pub mod focus;
pub mod storage;
pub mod transfer;
pub mod travel;
pub mod worker;

use hexloop_trace::Micros;
use wasm_bindgen::JsCast;
use web_sys::{Document, Element, Event, HtmlElement, Window};

pub fn window() -> Window {
    web_sys::window().expect("the page runs in a window")
}

pub fn document() -> Document {
    window().document().expect("a window has a document")
}

/// Real time since the page began to load.
pub fn now() -> Micros {
    window().performance().map_or(0, |performance| (performance.now() * 1000.0) as Micros)
}

pub fn viewport_height() -> f64 {
    window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(0.0)
}

pub fn prefers_reduced_motion() -> bool {
    window().match_media("(prefers-reduced-motion: reduce)").ok().flatten().is_some_and(|query| query.matches())
}

/// The nearest element, at or above an event's target, that matches `selector`.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

pub fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

pub fn find_all(selector: &str) -> Vec<Element> {
    let Ok(nodes) = document().query_selector_all(selector) else { return Vec::new() };
    (0..nodes.length()).filter_map(|index| nodes.item(index)).map(JsCast::unchecked_into).collect()
}

pub fn focus(element: Option<Element>) {
    if let Some(element) = element {
        _ = element.unchecked_into::<HtmlElement>().focus();
    }
}

/// Scrolls a list, and nothing around it, until the items that match `selector` show, or at least the first.
pub fn scroll_to_items(list: &Element, selector: &str) {
    for item in find_all(selector).into_iter().rev().map(JsCast::unchecked_into::<HtmlElement>) {
        let (top, left) = (item.offset_top(), item.offset_left());
        list.set_scroll_top(list.scroll_top().max(top + item.offset_height() - list.client_height()).min(top));
        list.set_scroll_left(list.scroll_left().max(left + item.offset_width() - list.client_width()).min(left));
    }
}

pub fn number_attribute(element: &Element, name: &str) -> Option<u32> {
    element.get_attribute(name)?.parse().ok()
}

/// The value of the input or select that an event came from.
pub fn field_value(event: &Event) -> String {
    let value = event.target().and_then(|field| js_sys::Reflect::get(&field, &"value".into()).ok());
    value.and_then(|value| value.as_string()).unwrap_or_default()
}

/// A span in the browser's performance timeline, which the benchmark and DevTools read.
#[derive(Clone, Copy)]
pub struct Measure(&'static str);

impl Measure {
    /// From sending a program to the worker until its output is rendered.
    pub const PREDICT: Self = Self("hexloop:predict");
    /// From a move of the cursor until it is rendered.
    pub const SEEK: Self = Self("hexloop:seek");
    /// From a move of the cursor until the values at it are rendered.
    pub const VALUES: Self = Self("hexloop:values");

    /// The browser keeps entries for ever, so they are dropped once there are this many.
    const KEPT: u32 = 1000;

    pub fn start(self) {
        if let Some(performance) = window().performance() {
            performance.clear_marks_with_mark_name(self.0);
            _ = performance.mark(self.0);
        }
    }

    /// Does nothing unless the span has been started.
    pub fn finish(self) {
        let Some(performance) = window().performance() else { return };
        if performance.get_entries_by_name(self.0).length() > Self::KEPT {
            performance.clear_measures_with_measure_name(self.0);
        }
        _ = performance.measure_with_start_mark(self.0, self.0);
        performance.clear_marks_with_mark_name(self.0);
    }
}
