//! Turns Hexloop's reasons into sentences, in each language.
