//! Checks of Hexloop against real Node.
