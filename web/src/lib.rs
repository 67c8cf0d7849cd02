//! The Hexloop page. It holds a trace and a cursor, and never decides an order.
//!
//! `state` is the reducer, `view` draws it, `hooks` are its effects, and `browser` wraps what they call.

pub mod browser;
mod hooks;
pub mod view;

pub use hexloop_web_state as state;
