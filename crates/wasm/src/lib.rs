//! Hexloop's JavaScript API and the Web Worker that serves the page.

#[cfg(feature = "api")]
pub mod api;
mod clock;
#[cfg(feature = "hosted-library")]
mod library;
pub mod worker;

use hexloop_runtime::Host;

fn host(record: bool) -> Host {
    Host { record, real_clock: Some(clock::now) }
}
