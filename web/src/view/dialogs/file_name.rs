//! Names a new file, or renames or removes one.

use std::rc::Rc;

use hexloop_trace::{Program, SourceFile};
use yew::prelude::*;

use crate::{
    Ui,
    browser::field_value,
    state::{Action, Edit, accepts_file_name},
    view::controls::button,
};

#[derive(PartialEq, Properties)]
pub struct FileNameProps {
    pub ui: Ui,
    pub program: Rc<Program>,
    /// None for a new file.
    pub index: Option<usize>,
}

#[component]
pub fn FileName(FileNameProps { ui, program, index }: &FileNameProps) -> Html {
    let index = *index;
    let typed = use_state(|| index.map(|index| program.files[index].name.clone()).unwrap_or_default());
    let name = typed.trim().trim_start_matches("./").to_owned();
    let acceptable = accepts_file_name(program, &name, index);
    let advice = ui.say(if acceptable || name.is_empty() { "file-about" } else { "file-bad-name" });

    let dispatch = ui.dispatch.clone();
    let finish = Callback::from(move |edit| {
        dispatch.emit(Action::Show(None));
        dispatch.emit(Action::Edit(edit));
    });
    let onsubmit = finish.reform(move |event: SubmitEvent| {
        event.prevent_default();
        match index {
            Some(index) => Edit::Rename(index, name.clone()),
            None => Edit::Write(SourceFile::new(&name, "")),
        }
    });
    let setter = typed.setter();
    html! {
        <form class="fields" {onsubmit}>
            <input data-first="" aria-label={ui.say("file-name")} placeholder="data.txt" value={(*typed).clone()}
                autocapitalize="off" spellcheck="false"
                oninput={move |event: InputEvent| setter.set(field_value(&event))} />
            <p class="muted" role="status">{advice}</p>
            <div class="actions">
                <button class="button primary" disabled={!acceptable}>{ui.say("file-save")}</button>
                if let Some(index @ 1..) = index {
                    {button("button", ui.say("file-remove"), finish.reform(move |_| Edit::Remove(index)))}
                }
            </div>
        </form>
    }
}
