//! The editor's life: it is made once its element is there, and removed with it.

use std::{cell::RefCell, rc::Rc};

use yew::prelude::*;

use crate::{
    browser::editor::{Editor, View},
    state::FileKey,
};

#[derive(Clone)]
pub struct EditorHandle(Rc<RefCell<Option<Editor>>>);

impl EditorHandle {
    pub fn with(&self, work: impl FnOnce(&View)) {
        if let Some(editor) = &*self.0.borrow() {
            work(&editor.view);
        }
    }
}

/// The editor keeps the callbacks that it was made with.
#[hook]
pub fn use_editor(
    host: &NodeRef,
    on_edit: Callback<(FileKey, String)>,
    on_breakpoints: Callback<Vec<u32>>,
) -> EditorHandle {
    let editor = use_mut_ref(|| None);
    let slot = editor.clone();
    use_effect_with(host.clone(), move |host| {
        slot.replace(host.cast().map(|host| Editor::new(&host, on_edit, on_breakpoints)));
        move || drop(slot.take())
    });
    EditorHandle(editor)
}
