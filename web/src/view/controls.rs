//! The small pieces that every panel is made of.

use hexloop_words::{Part, Sentence};
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use crate::browser::{field_value, transfer};

/// The paths of the icons, on a grid of 16 by 16.
pub mod icons {
    pub const LOGO: &str = "M8 1.5l5.6 3.25v6.5L8 14.5l-5.6-3.25v-6.5z";
    pub const FIRST: &str = "M4 3.5v9M12 3.5L7.5 8l4.5 4.5";
    pub const BACK: &str = "M10 3.5L5.5 8l4.5 4.5";
    pub const PLAY: &str = "M4.5 3l8 5-8 5z";
    pub const PAUSE: &str = "M5.5 3.5v9M10.5 3.5v9";
    pub const STEP: &str = "M6 3.5L10.5 8 6 12.5";
    pub const LAST: &str = "M12 3.5v9M4 3.5L8.5 8 4 12.5";
    pub const CONTINUE: &str = "M1.5 8h6M5 5l3 3-3 3M12.5 6.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3";
    pub const UP: &str = "M4 10l4-4 4 4";
    pub const DOWN: &str = "M4 6l4 4 4-4";
    pub const CLOSE: &str = "M4 4l8 8M12 4l-8 8";
    pub const CHECK: &str = "M3 8.5l3.5 3.5L13 4.5";
    pub const PLUS: &str = "M8 3v10M3 8h10";
    pub const MINUS: &str = "M3 8h10";
    pub const GRIP: &str = "M3 5h10M3 8h10M3 11h10";
    pub const PENCIL: &str = "M3 13l.7-3L11 2.7 13.3 5 6 12.3z";
    pub const FOLDER: &str = "M2 12.5v-9h4l1.5 2H14v7z";
    pub const COPY: &str = "M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1";
    pub const CLOCK: &str = "M8 2a6 6 0 100 12A6 6 0 008 2M8 5v3.2l2 1.3";
    pub const DOWNLOAD: &str = "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10";
    pub const SETTINGS: &str = "M2 5h7M12 5h2M2 11h2M7 11h7M10.5 3v4M5.5 9v4";
    pub const PANES: &str = "M2 3h12v10H2zM6.5 3v10M6.5 9H14";
    pub const HELP: &str = "M5.5 5.5a2.5 2.5 0 113.7 2.2C8.4 8.2 8 8.7 8 9.7M8 12.7v.1";
}

pub fn icon(path: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
}

pub fn button(class: &'static str, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" {class} {onclick}>{label}</button> }
}

pub fn icon_button(class: &'static str, path: &'static str, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" {class} aria-label={label.clone()} title={label} {onclick}>{icon(path)}</button> }
}

pub fn toggle(class: &'static str, label: String, pressed: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" {class} aria-pressed={pressed.to_string()} {onclick}>{label}</button> }
}

pub fn checkbox(label: String, checked: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <label class="choice"><input type="checkbox" {checked} {onclick} />{label}</label> }
}

/// A drop-down over `values`, each shown by its name.
pub fn picker<T: Copy + PartialEq + 'static>(
    label: String,
    values: &[T],
    chosen: T,
    name: impl Fn(T) -> String,
    on_pick: Callback<T>,
) -> Html {
    let names: Vec<_> = values.iter().map(|&value| name(value)).collect();
    let index = values.iter().position(|&value| value == chosen);
    let values = values.to_vec();
    html! { <Select {label} {names} {index} on_pick={on_pick.reform(move |index: usize| values[index])} /> }
}

#[derive(PartialEq, Properties)]
struct SelectProps {
    label: String,
    names: Vec<String>,
    index: Option<usize>,
    on_pick: Callback<usize>,
}

#[component]
fn Select(SelectProps { label, names, index, on_pick }: &SelectProps) -> Html {
    // Once an option has been picked by hand, the `selected` attribute no longer moves the choice.
    let node = use_node_ref();
    use_effect_with((node.clone(), *index), |(node, index)| {
        if let Some((select, index)) = node.cast::<web_sys::HtmlSelectElement>().zip(*index) {
            select.set_selected_index(index as i32);
        }
    });
    let onchange = on_pick.reform(|event: Event| field_value(&event).parse().unwrap_or(0));
    let options = names.iter().enumerate().map(|(at, name)| html! { <option value={at.to_string()}>{name}</option> });
    html! { <select ref={node} aria-label={label.clone()} title={label.clone()} {onchange}>{for options}</select> }
}

#[derive(PartialEq, Properties)]
pub struct FileButtonProps {
    pub class: &'static str,
    pub label: String,
    pub content: Html,
    pub on_choose: Callback<Vec<File>>,
}

/// A button that asks for files from the visitor's disk.
#[component]
pub fn FileButton(FileButtonProps { class, label, content, on_choose }: &FileButtonProps) -> Html {
    let chooser = use_node_ref();
    let input = chooser.clone();
    let onclick = move |_| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            input.click();
        }
    };
    let onchange = on_choose.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = transfer::files(input.files());
        // Otherwise choosing the same file again would be no change.
        input.set_value("");
        files
    });
    html! {
        <>
            <button type="button" class={*class} aria-label={label.clone()} title={label.clone()} {onclick}>
                {content.clone()}
            </button>
            <input ref={chooser} type="file" multiple=true hidden=true {onchange} />
        </>
    }
}

pub fn prose(sentence: &Sentence) -> Html {
    let part = |part: &Part| match part {
        Part::Text(text) => Html::from(text),
        Part::Code(code) => html! { <code>{code}</code> },
    };
    sentence.parts.iter().map(part).collect()
}

pub fn paragraph(sentence: &Sentence) -> Html {
    html! { <p>{prose(sentence)}</p> }
}

pub fn remark(text: String) -> Html {
    html! { <p class="muted">{text}</p> }
}

pub fn actions(buttons: impl IntoIterator<Item = Html>) -> Html {
    element("div", "actions", buttons.into_iter().collect())
}

/// `tone` may be empty.
pub fn card(tone: &'static str, parts: impl IntoIterator<Item = Html>) -> Html {
    element("div", classes!("card", tone), parts.into_iter().collect())
}

/// An element with nothing but a class. One function for them all keeps the download small.
pub fn element(tag: &'static str, class: impl Into<Classes>, children: Html) -> Html {
    fn build(tag: &'static str, class: Classes, children: Html) -> Html {
        html! { <@{tag} {class}>{children}</@> }
    }
    build(tag, class.into(), children)
}

/// Text that leads somewhere on the page, by pointer or by Enter.
pub fn jump(content: Html, onclick: Callback<MouseEvent>) -> Html {
    html! { <span class="jump" role="link" tabindex="0" {onclick} onkeydown={click_on_enter}>{content}</span> }
}

fn click_on_enter(event: KeyboardEvent) {
    if event.key() == "Enter" && !event.ctrl_key() && !event.meta_key() {
        event.target_unchecked_into::<web_sys::HtmlElement>().click();
    }
}
