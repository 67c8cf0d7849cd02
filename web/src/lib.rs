//! The Hexloop page. It holds a trace and a cursor, and never decides an order.
//!
//! Each module uses only those after it: `view` draws, `hooks` are the effects of the state, `commands` are what a
//! button does beyond changing the state, `store` owns and saves the state, `crash` reports a failure of the page,
//! `browser` wraps the browser, and `state` is the reducer.

pub mod browser;
pub mod commands;
mod crash;
mod hooks;
mod page;
mod store;
pub mod view;

pub use hexloop_web_state as state;
pub use page::{Page, Ui};

pub fn start() {
    crash::report_panics();
    store::once_address_can_be_opened(|| _ = yew::Renderer::<view::App>::new().render());
}
