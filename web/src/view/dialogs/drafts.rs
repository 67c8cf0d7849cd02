//! The list of drafts, and their export and import.

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use crate::{
    Ui,
    browser::{
        field_value, find, focus,
        storage::{DRAFTS, new_draft_id},
        transfer,
    },
    commands::Command,
    state::{DraftId, DraftSummary},
    view::controls::{FileButton, button, element, icon, icons, remark},
};

const EXPORT_NAME: &str = "hexloop-drafts.json";

#[derive(PartialEq, Properties)]
pub struct DraftListProps {
    pub ui: Ui,
    pub open: Option<DraftId>,
}

#[component]
pub fn DraftList(DraftListProps { ui, open }: &DraftListProps) -> Html {
    let drafts = use_state(|| DRAFTS.summaries());
    let setter = drafts.setter();
    let on_change = Callback::from(move |()| setter.set(DRAFTS.summaries()));

    let import_result = use_state(String::new);
    let import = {
        let ui = ui.clone();
        let result = import_result.setter();
        let on_change = on_change.clone();
        Callback::from(move |files| spawn_local(import(ui.clone(), files, result.clone(), on_change.clone())))
    };
    let export = Callback::from(|_| _ = transfer::download(EXPORT_NAME, &DRAFTS.export()));
    let entry = |draft: &DraftSummary| {
        let is_open = *open == Some(draft.id);
        html! { <Entry key={draft.id} ui={ui.clone()} draft={draft.clone()} {is_open} on_change={on_change.clone()} /> }
    };
    let query = use_state(String::new);
    let found: Vec<_> = drafts.iter().filter(|draft| draft.matches(&query)).collect();
    let none_found = (found.is_empty() && !query.trim().is_empty()).then(|| remark(ui.say("drafts-none-found")));
    let setter = query.setter();
    html! {
        <>
            {remark(ui.say("drafts-about"))}
            {remark(ui.say("drafts-fragile"))}
            <div class="actions">
                {button("button", ui.say("drafts-new"), ui.performs(Command::NewDraft))}
                {button("button", ui.say("drafts-export"), export)}
                <FileButton class="button" label={ui.say("drafts-import")} content={Html::from(ui.say("drafts-import"))}
                    on_choose={import} />
                <span role="status">{&*import_result}</span>
            </div>
            <input type="search" aria-label={ui.say("drafts-search")} placeholder={ui.say("drafts-search")}
                oninput={move |event: InputEvent| setter.set(field_value(&event))} />
            <div class="live" aria-live="polite">{none_found}</div>
            <ul class="drafts" tabindex="-1">{for found.into_iter().map(entry)}</ul>
        </>
    }
}

async fn import(ui: Ui, files: Vec<File>, result: UseStateSetter<String>, on_change: Callback<()>) {
    let mut results = Vec::new();
    for file in files {
        let text = transfer::read_text(&file).await;
        results.push(match text.and_then(|text| DRAFTS.import(&text, new_draft_id)) {
            None => ui.say_with("drafts-not-an-export", "name", file.name()),
            Some(imported) if imported.storage_failed => ui.say("drafts-import-unsaved"),
            Some(imported) => ui.say_with("drafts-imported", "count", imported.added),
        });
    }
    result.set(results.join(" "));
    on_change.emit(());
}

#[derive(PartialEq, Properties)]
struct EntryProps {
    ui: Ui,
    draft: DraftSummary,
    is_open: bool,
    on_change: Callback<()>,
}

/// What unfolds under an entry. It never takes the place of the button that asked for it, where the second half of a
/// double click would press it.
#[derive(Clone, Copy, PartialEq)]
enum Question {
    Name,
    Delete,
}

#[component]
fn Entry(EntryProps { ui, draft, is_open, on_change }: &EntryProps) -> Html {
    let id = draft.id;
    let asked = use_state(|| None);
    let name_field = use_node_ref();
    use_effect_with((*asked, name_field.clone()), |(_, field)| focus(field.cast()));
    let asker = |question, path, label: String| {
        let is_asked = *asked == Some(question);
        let setter = asked.setter();
        html! {
            <button type="button" class="quiet" aria-label={label.clone()} title={label}
                aria-expanded={is_asked.to_string()} onclick={move |_| setter.set((!is_asked).then_some(question))}>
                {icon(path)}
            </button>
        }
    };

    // The control that answers goes away, so the list takes the focus.
    let answered = {
        let asked = asked.setter();
        on_change.reform(move |()| {
            asked.set(None);
            focus(find(".drafts"));
        })
    };
    let question = match *asked {
        None => Html::default(),
        Some(Question::Delete) => {
            let delete = button("button small", ui.say("drafts-confirm"), answered.reform(move |_| DRAFTS.delete(id)));
            element("div", "actions", html! { <>{remark(ui.say("drafts-final"))}{delete}</> })
        }
        Some(Question::Name) => {
            let field = name_field.clone();
            let onsubmit = answered.reform(move |event: SubmitEvent| {
                event.prevent_default();
                if let Some(field) = field.cast::<HtmlInputElement>() {
                    DRAFTS.rename(id, &field.value());
                }
            });
            html! {
                <form class="actions" {onsubmit}>
                    <input ref={name_field} aria-label={ui.say("drafts-name")} maxlength="100"
                        value={draft.name.clone()} />
                    <button class="button small primary">{ui.say("file-save")}</button>
                </form>
            }
        }
    };

    let edited_at = js_sys::Date::new(&(draft.edited_at as f64).into());
    let edited_at = String::from(edited_at.to_locale_string(ui.language.code(), &JsValue::UNDEFINED));
    html! {
        <li>
            <button type="button" class="entry" aria-current={is_open.then_some("true")}
                onclick={ui.performs(Command::OpenDraft(id))}>
                if let Some(name) = &draft.name {
                    <strong class="clip">{name}</strong>
                }
                <code class="clip">{&draft.first_line}</code>
                if let Some(line) = &draft.telling_line {
                    <code class="clip">{line}</code>
                }
                <span class="muted clip">{format!("{edited_at} · {}", draft.file_names.join(", "))}</span>
            </button>
            {asker(Question::Name, icons::PENCIL, ui.say("drafts-rename"))}
            {asker(Question::Delete, icons::CLOSE, ui.say("drafts-delete"))}
            {question}
        </li>
    }
}
