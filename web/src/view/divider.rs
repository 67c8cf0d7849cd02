//! The edge of a pane, which can be dragged or moved with the arrow keys.

use web_sys::Element;
use yew::prelude::*;

use crate::{
    Page, Ui,
    browser::{closest, find},
    state::{Action, Arrange, Pane},
};

/// How far one press of an arrow moves an edge, in percent.
const NUDGE: u32 = 3;

/// It must be a child of the pane that it sizes.
pub fn divider(page: &Page, pane: Pane) -> Option<Html> {
    (!page.embed).then(|| html! { <Divider ui={page.ui()} {pane} size={page.panes.size(pane)} /> })
}

/// The style that gives a pane the size which the visitor chose.
pub fn chosen_size(page: &Page, pane: Pane) -> Option<String> {
    page.panes.size(pane).filter(|_| !page.embed).map(|size| format!("--size:{size}"))
}

#[derive(PartialEq, Properties)]
struct DividerProps {
    ui: Ui,
    pane: Pane,
    size: Option<u32>,
}

#[component]
fn Divider(DividerProps { ui, pane, size }: &DividerProps) -> Html {
    let (pane, size) = (*pane, *size);
    // The size that the page chose is known only from the screen.
    let measured = use_state_eq(|| *pane.sizes().start());
    let setter = measured.setter();
    let onfocus = move |event: FocusEvent| setter.set(size_at(pane, &event, None).unwrap_or_default());
    let resize = ui.dispatch.reform(move |size| Action::Arrange(Arrange::Resize(pane, size)));

    let dragged = resize.clone();
    let drag = Callback::from(move |event: PointerEvent| {
        let edge: Element = event.target_unchecked_into();
        if event.type_() == "pointerdown" {
            _ = edge.set_pointer_capture(event.pointer_id());
        } else if edge.has_pointer_capture(event.pointer_id()) {
            dragged.emit(size_at(pane, &event, Some((event.client_x().into(), event.client_y().into()))));
        }
    });
    let nudged = resize.clone();
    let onkeydown = move |event: KeyboardEvent| {
        let (grows, shrinks) = match pane {
            Pane::Code => ("ArrowRight", "ArrowLeft"),
            Pane::Result => ("ArrowLeft", "ArrowRight"),
            _ => ("ArrowUp", "ArrowDown"),
        };
        let present = size.or_else(|| size_at(pane, &event, None)).unwrap_or_default();
        match event.key().as_str() {
            key if key == grows => nudged.emit(Some(present + NUDGE)),
            key if key == shrinks => nudged.emit(Some(present.saturating_sub(NUDGE))),
            "Enter" => nudged.emit(None),
            _ => return,
        }
        event.prevent_default();
    };
    let is_upright = matches!(pane, Pane::Code | Pane::Result);
    html! {
        <div class="divider" role="separator" tabindex="0" aria-label={ui.say_with("panes-edge", "pane", pane.key())}
            aria-orientation={if is_upright { "vertical" } else { "horizontal" }}
            aria-valuenow={size.unwrap_or(*measured).to_string()}
            onpointerdown={drag.clone()} onpointermove={drag} ondblclick={resize.reform(|_| None)} {onkeydown} {onfocus}>
        </div>
    }
}

/// A pane's size in percent, as it is or as it would be with its edge at the pointer.
fn size_at(pane: Pane, event: &Event, pointer: Option<(f64, f64)>) -> Option<u32> {
    let element = closest(event, ".divider")?.parent_element()?;
    let holder = if pane == Pane::Timeline { find(".app")? } else { element.parent_element()? };
    let (own, room) = (element.get_bounding_client_rect(), holder.get_bounding_client_rect());
    let share = match pane {
        Pane::Code => (pointer.map_or(own.right(), |(x, _)| x) - own.left()) / room.width(),
        Pane::Result => (own.right() - pointer.map_or(own.left(), |(x, _)| x)) / room.width(),
        _ => (own.bottom() - pointer.map_or(own.top(), |(_, y)| y)) / room.height(),
    };
    Some((share * 100.0).round() as u32)
}
