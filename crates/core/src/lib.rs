//! The Node.js event loop with no I/O, no clock and no JavaScript.
