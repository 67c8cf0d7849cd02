//! Naming a file, and the list of drafts.

use hexloop_trace::{Program, SourceFile};
use yew::prelude::*;

use crate::{
    browser::{
        drafts::{self, Draft},
        field_value,
    },
    hooks::open_draft,
    state::{Action, Dialog, Edit},
    view::{
        Page,
        controls::{actions, button, element, icon_button, icons, remark},
    },
};

const DRAFTS_LISTED: usize = 100;

#[component]
pub fn Naming(page: &Page) -> Html {
    let index = if let Some(Dialog::FileName(index)) = page.dialog { index } else { None };
    let typed = use_state(|| index.map(|index| page.program.files[index].name.clone()).unwrap_or_default());
    let name = typed.trim().trim_start_matches("./").to_owned();
    let acceptable = page.accepts_file_name(&name, index);
    let finish = {
        let page = page.clone();
        move |edit| {
            page.send(Action::Show(None));
            page.send(Action::Edit(edit));
        }
    };
    let remove = index.filter(|&index| index > 0).map(|index| {
        let finish = finish.clone();
        button("button", page.say("file-remove"), Callback::from(move |_| finish(Edit::Remove(index))))
    });
    let complaint = (!acceptable && !name.is_empty()).then(|| page.say("file-bad-name"));
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        finish(
            index.map_or_else(|| Edit::Write(SourceFile::new(&name, "")), |index| Edit::Rename(index, name.clone())),
        );
    };
    let setter = typed.setter();
    html! {
        <form class="fields" {onsubmit}>
            <input data-first="" aria-label={page.say("file-name")} placeholder="data.txt" value={(*typed).clone()}
                autocapitalize="off" spellcheck="false"
                oninput={move |event: InputEvent| setter.set(field_value(&event))} />
            <p class="muted" role="status">{complaint.unwrap_or_else(|| page.say("file-about"))}</p>
            <div class="actions">
                <button class="button primary" disabled={!acceptable}>{page.say("file-save")}</button>
                {remove}
            </div>
        </form>
    }
}

#[component]
pub fn Drafts(page: &Page) -> Html {
    let all = use_state(Draft::all);
    // Deleting takes two presses, since it cannot be undone.
    let doomed = use_state(|| None);
    let entry = |draft: &Draft| {
        let program = draft.program()?;
        let first_line = program.files[0].text.lines().map(str::trim).find(|line| !line.is_empty());
        let title: String = first_line.unwrap_or(&program.files[0].name).chars().take(100).collect();
        let saved = js_sys::Date::new(&(draft.saved as f64).into());
        let saved = String::from(saved.to_locale_string(page.language.code(), &wasm_bindgen::JsValue::UNDEFINED));
        let (id, opener, opened) = (draft.id, page.clone(), draft.clone());
        let (all, doom) = (all.setter(), doomed.setter());
        let delete = if *doomed == Some(id) {
            let delete = move |_| {
                Draft::delete(id);
                all.set(Draft::all());
            };
            button("button small", page.say("drafts-confirm"), delete.into())
        } else {
            icon_button("quiet", icons::CLOSE, page.say("drafts-delete"), Callback::from(move |_| doom.set(Some(id))))
        };
        Some(html! {
            <li>
                <button type="button" class="entry" aria-current={(page.draft == Some(id)).then_some("true")}
                    onclick={move |_| open_draft(&opener, &opened)}>
                    <code class="clip">{title}</code><span class="muted">{saved}</span>
                </button>
                {delete}
            </li>
        })
    };
    html! {
        <>
            {remark(page.say("drafts-about"))}
            {element("ul", "drafts", all.iter().take(DRAFTS_LISTED).filter_map(entry).collect())}
            {actions([button("button", page.say("drafts-new"), page.does(start_afresh))])}
        </>
    }
}

fn start_afresh(page: &Page) {
    if let Some(draft) = Draft::new(drafts::new_id(), Program::from_source("")) {
        open_draft(page, &draft);
    }
}
