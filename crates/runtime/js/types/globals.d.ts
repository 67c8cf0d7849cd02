/** The natives that Rust provides, by group. Each group's declaration file adds its own entry. */
interface Bindings {}

/** Gives a group of natives from `src/bindings/`. Library modules get it beside `require` and `module`. */
declare function binding<Name extends keyof Bindings>(name: Name): Bindings[Name];
