//! Puts links and text on the clipboard.

use wasm_bindgen_futures::spawn_local;

use crate::{
    Page,
    browser::{address, transfer},
    state::{Action, Dialog, LONGEST_CHAT_LINK, Notice},
};

pub fn copy_link(page: &Page) {
    if let Some(link) = link(page) {
        if link.len() > LONGEST_CHAT_LINK {
            page.send(Action::Notify(Some(Notice::LongLink(link.len()))));
        }
        copy(page, link, "copied-link");
    }
}

pub fn copy_markdown(page: &Page) {
    if let Some(link) = link(page) {
        copy(page, page.markdown(&link), "copied-markdown");
    }
}

pub fn copy_output(page: &Page) {
    let Some(trace) = page.trace() else { return };
    copy(page, trace.output.iter().map(|write| write.text.as_str()).collect(), "copied-output");
}

/// Closes any dialog, so that `toast` can be seen. If the browser refuses, the text is shown to be copied by hand.
pub fn copy(page: &Page, text: String, toast: &'static str) {
    let page = page.clone();
    spawn_local(async move {
        if transfer::copy(&text).await {
            page.send(Action::Show(None));
            page.send(Action::Toast(Some(toast)));
        } else {
            page.send(Action::Show(Some(Dialog::CopyByHand(text))));
        }
    });
}

fn link(page: &Page) -> Option<String> {
    let link = page.link(&address::page_url(), false).ok();
    if link.is_none() {
        page.send(Action::Notify(Some(Notice::TooLargeToShare)));
    }
    link
}
