//! The Hexloop page.
