//! Hexloop's JavaScript API and the Web Worker that serves the page.
