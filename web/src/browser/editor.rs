//! The CodeMirror editor of `web/editor/`.

use hexloop_trace::Variable;
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::Callback;

use crate::state::{FileKey, LineEnd};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = HexloopEditor)]
    pub type View;

    #[wasm_bindgen(constructor, js_class = "HexloopEditor")]
    fn new(parent: &Element, on_edit: &JsValue, on_breakpoints: &JsValue) -> View;
    #[wasm_bindgen(method)]
    pub fn show(this: &View, opening: u32, key: FileKey, text: &str, is_code: bool, label: &str);
    #[wasm_bindgen(method, js_name = markLine)]
    pub fn mark_line(this: &View, mark: &str, line: Option<u32>, tone: &str);
    #[wasm_bindgen(method, js_name = markProblems)]
    fn mark_problem_rows(this: &View, rows: &Array);
    #[wasm_bindgen(method, js_name = showValues)]
    fn show_value_rows(this: &View, line_ends: &Array, mentions: &Array);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &View, line: u32);
    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &View, line: u32);
    #[wasm_bindgen(method)]
    fn destroy(this: &View);
}

/// An underline with a message.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub line: u32,
    /// From 1, or 0 for the whole line.
    pub column: u32,
    pub length: u32,
    pub is_error: bool,
    pub message: String,
}

impl View {
    pub fn mark_problems(&self, problems: &[Problem]) {
        let row = |Problem { line, column, length, is_error, message }: &Problem| {
            let severity = if *is_error { "error" } else { "warning" };
            Array::of5(&(*line).into(), &(*column).into(), &(*length).into(), &severity.into(), &message.into())
        };
        self.mark_problem_rows(&problems.iter().map(row).collect());
    }

    /// A name that several of `variables` share shows the value of the first.
    pub fn show_values(&self, line_ends: &[LineEnd], variables: &[&Variable]) {
        let end = |end: &LineEnd| Array::of3(&end.line.into(), &end.text.as_str().into(), &end.changed.into());
        let mentions = Array::new();
        for variable in variables {
            let text = JsValue::from(format!("{} = {}", variable.name, variable.text));
            for at in &variable.mentions {
                mentions.push(&Array::of4(&at.line.into(), &at.column.into(), &(at.end - at.start).into(), &text));
            }
        }
        self.show_value_rows(&line_ends.iter().map(end).collect(), &mentions);
    }
}

/// Dropping it removes the editor.
pub struct Editor {
    pub view: View,
    _on_edit: Closure<dyn Fn(FileKey, String)>,
    _on_breakpoints: Closure<dyn Fn(Vec<u32>)>,
}

impl Editor {
    pub fn new(parent: &Element, on_edit: Callback<(FileKey, String)>, on_breakpoints: Callback<Vec<u32>>) -> Self {
        let on_edit = Closure::<dyn Fn(FileKey, String)>::new(move |key, text| on_edit.emit((key, text)));
        let on_breakpoints = Closure::<dyn Fn(Vec<u32>)>::new(move |lines| on_breakpoints.emit(lines));
        let view = View::new(parent, on_edit.as_ref(), on_breakpoints.as_ref());
        Self { view, _on_edit: on_edit, _on_breakpoints: on_breakpoints }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.view.destroy();
    }
}
