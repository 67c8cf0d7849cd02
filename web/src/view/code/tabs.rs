//! The file tabs, and the buttons that add and open files.

use web_sys::Element;
use yew::prelude::*;

use crate::{
    Page, Ui,
    browser::find,
    commands::Command,
    hooks::use_size,
    state::{Action, Dialog, Edit},
    view::controls::{FileButton, button, icon, icon_button, icons},
};

pub fn tabs(page: &Page) -> Html {
    let names: Vec<_> = page.program.files.iter().map(|file| file.name.clone()).collect();
    html! { <FileTabs ui={page.ui()} {names} shown={page.shown_file} embed={page.embed} /> }
}

#[derive(PartialEq, Properties)]
struct FileTabsProps {
    ui: Ui,
    names: Vec<String>,
    shown: usize,
    embed: bool,
}

#[component]
fn FileTabs(FileTabsProps { ui, names, shown, embed }: &FileTabsProps) -> Html {
    let strip = use_node_ref();
    let size = use_size(&strip);
    use_effect_with((strip.clone(), names.clone(), *shown, size), |(strip, ..)| {
        if let Some((strip, tab)) = strip.cast().zip(find(".tab.showing")) {
            scroll_sideways_to(&strip, &tab);
        }
    });

    let tab = |(index, name): (usize, &String)| {
        let showing = index == *shown;
        html! {
            <div class={classes!("tab", showing.then_some("showing"))}>
                <button type="button" class="clip" aria-pressed={showing.to_string()}
                    onclick={ui.on(Action::Edit(Edit::ShowFile(index)))}>{name}</button>
                if showing && !embed {
                    {icon_button("quiet", icons::PENCIL, ui.say_with("file-rename", "name", name),
                        ui.opens(Dialog::FileName(Some(index))))}
                }
            </div>
        }
    };
    html! {
        <div class="pane-head">
            <div class="tabs" ref={strip}>{for names.iter().enumerate().map(tab)}</div>
            if !embed {
                {icon_button("quiet", icons::PLUS, ui.say("file-add"), ui.opens(Dialog::FileName(None)))}
                <FileButton class="quiet apart" label={ui.say("file-open")} content={icon(icons::FOLDER)}
                    on_choose={ui.perform.reform(Command::OpenFiles)} />
                {button("quiet", ui.say("drafts-title"), ui.opens(Dialog::Drafts))}
            }
        </div>
    }
}

/// Scrolls the strip, and nothing around it, until the tab shows.
fn scroll_sideways_to(strip: &Element, tab: &Element) {
    let room = strip.get_bounding_client_rect();
    let place = tab.get_bounding_client_rect();
    let distance = if place.left() < room.left() {
        (place.left() - room.left()).floor()
    } else {
        (place.right() - room.right()).max(0.0).ceil()
    };
    strip.set_scroll_left(strip.scroll_left() + distance as i32);
}
