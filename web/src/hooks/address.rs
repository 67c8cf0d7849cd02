//! Opens what the address names, and keeps edits in a draft.
//!
//! A link or a lesson is never written to. Its first edit starts a new draft and a new entry of the history, so the
//! earlier draft stays and Back undoes the visit.

use gloo_events::EventListener;
use yew::prelude::*;

use super::Same;
use crate::{
    browser::{
        address,
        drafts::{self, Draft},
        window,
    },
    state::{Action, DraftId, Opening},
    view::Page,
};

/// A link that cannot be opened gives the visitor's draft, with a notice.
pub fn opening_from_address() -> Opening {
    let notice = match Opening::from_fragment(&address::fragment()) {
        Ok(Some(opening)) => return opening,
        Ok(None) => None,
        Err(notice) => Some(notice),
    };
    let latest = || Draft::all().into_iter().find(|draft| draft.program().is_some()).map(|draft| draft.id);
    let id = address::draft().or_else(latest).unwrap_or_else(drafts::new_id);
    if notice.is_none() {
        address::show_draft(id, false);
    }
    Opening { notice, ..draft_opening(id) }
}

fn draft_opening(id: DraftId) -> Opening {
    let program = Draft::read(id).and_then(|draft| draft.program());
    Opening {
        draft: Some(id),
        ..program.map_or_else(Opening::starter, |program| Opening { program, ..Opening::default() })
    }
}

/// Opens a draft as a new entry of the history.
pub fn open_draft(page: &Page, draft: &Draft) {
    if Draft::read(draft.id).is_none() {
        page.send(Action::Saved(draft.write()));
    }
    address::show_draft(draft.id, true);
    page.send(Action::Open(draft_opening(draft.id)));
}

#[hook]
pub fn use_address(page: &Page) {
    let dispatch = page.dispatch.clone();
    use_effect_with((), move |()| {
        let listener =
            EventListener::new(&window(), "popstate", move |_| dispatch.emit(Action::Open(opening_from_address())));
        move || drop(listener)
    });

    // The draft as this tab last read or wrote it.
    let known = use_mut_ref(|| None::<Draft>);
    let (slot, id) = (known.clone(), page.draft);
    use_effect_with(page.openings, move |_| *slot.borrow_mut() = id.and_then(Draft::read));

    let page = page.clone();
    use_effect_with(Same(page.program.clone()), move |_| {
        if page.edited && !page.embed {
            save(&page, &mut known.borrow_mut());
        }
    });
}

fn save(page: &Page, known: &mut Option<Draft>) {
    // If another tab has written the draft since, both versions are kept.
    let id = page.draft.filter(|&id| Draft::read(id) == *known).unwrap_or_else(drafts::new_id);
    if page.draft != Some(id) || !address::fragment().is_empty() {
        address::show_draft(id, page.draft.is_none());
        page.send(Action::Adopted(id));
        *known = None;
    }
    let draft = Draft::new(id, page.portable_program());
    let stored = draft.as_ref().is_some_and(Draft::write);
    *known = draft.or(known.take());
    if stored == page.cannot_save {
        page.send(Action::Saved(stored));
    }
}
