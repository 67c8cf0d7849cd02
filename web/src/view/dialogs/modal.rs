//! The frame of every dialog. The browser's own `<dialog>` keeps the focus inside, closes on Escape and gives the focus
//! back.

use std::mem::Discriminant;

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use crate::{
    Ui,
    browser::{find, focus},
    state::{Action, Dialog},
    view::controls::{icon_button, icons},
};

#[derive(PartialEq, Properties)]
pub struct ModalProps {
    pub ui: Ui,
    /// None while it is closed.
    pub kind: Option<Discriminant<Dialog>>,
    pub title: String,
    pub wide: bool,
    pub body: Html,
}

#[component]
pub fn Modal(ModalProps { ui, kind, title, wide, body }: &ModalProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), *kind), |(node, kind)| match node.cast::<HtmlDialogElement>() {
        Some(dialog) if kind.is_none() => dialog.close(),
        Some(dialog) => {
            _ = dialog.show_modal();
            focus(find("dialog :is([data-first], [aria-current])"));
        }
        None => {}
    });
    let dispatch = ui.dispatch.clone();
    let backdrop = node.clone();
    let onmousedown = move |event: MouseEvent| {
        if event.target_dyn_into() == backdrop.get() {
            dispatch.emit(Action::Show(None));
        }
    };
    let oncancel = ui.dispatch.reform(|_| Action::Show(None));
    // A browser may close a dialog without a `cancel`, and by the time of `close` the next may be open.
    let dispatch = ui.dispatch.clone();
    let onclose = move |event: Event| {
        if !event.target_unchecked_into::<HtmlDialogElement>().open() {
            dispatch.emit(Action::Show(None));
        }
    };
    html! {
        <dialog ref={node} class={wide.then_some("wide")} aria-labelledby="modal-title"
            {onmousedown} {oncancel} {onclose}>
            if kind.is_some() {
                <div class="dialog-body">
                    <div class="card-head">
                        <h2 id="modal-title">{title}</h2>
                        {icon_button("quiet", icons::CLOSE, ui.say("dialog-close"), ui.on(Action::Show(None)))}
                    </div>
                    {body.clone()}
                </div>
            }
        </dialog>
    }
}
