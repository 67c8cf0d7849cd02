//! The ways to take what is on the screen elsewhere: a link, Markdown, a picture or an embed.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::{
    Page, Ui,
    browser::address,
    commands::{Command, PictureFormat},
    state::{Embedding, LONGEST_CHAT_LINK, Pane, embed_snippet},
    view::controls::{actions, button, checkbox, element, remark},
};

pub fn text_to_copy(label: String, value: String, takes_focus: bool) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    let first = takes_focus.then_some("");
    html! { <textarea readonly=true rows="4" aria-label={label} data-first={first} {value} {onfocus} /> }
}

pub fn copy_buttons(ui: &Ui) -> [Html; 2] {
    [
        button("button", ui.say("copy-link"), ui.performs(Command::CopyLink)),
        button("button", ui.say("copy-markdown"), ui.performs(Command::CopyMarkdown)),
    ]
}

#[component]
pub fn Sharing(page: &Page) -> Html {
    let ui = page.ui();
    let heading = |id| element("h3", "", ui.say(id).into());
    let mut parts = vec![remark(ui.say(if page.shares_as_quiz() { "copy-about-quiz" } else { "copy-about" }))];
    let length = page.link(&address::page_url(), false).map_or(0, |link| link.len());
    if length > LONGEST_CHAT_LINK {
        parts.push(element("p", "card tone-warning", ui.say_with("notice-long-link", "count", length).into()));
    }
    let trace = button("button", ui.say("copy-trace"), ui.performs(Command::ExportTrace));
    parts.push(actions(copy_buttons(&ui).into_iter().chain([trace])));

    if page.fresh_run().is_some() {
        let save = |(id, format)| button("button", ui.say(id), ui.performs(Command::SavePicture(format)));
        let formats = [
            ("picture-png", PictureFormat::Png),
            ("picture-svg", PictureFormat::Svg),
            ("picture-gif", PictureFormat::Gif),
        ];
        parts.extend([heading("picture-title"), actions(formats.map(save))]);
    }

    let embedding = use_state(|| Embedding { is_quiz: page.shares_as_quiz(), ..Embedding::default() });
    if let Ok(link) = page.embed_link(&address::page_url(), &embedding) {
        let snippet = embed_snippet(&link);
        parts.extend([
            heading("copy-embed-title"),
            embed_choices(&ui, &embedding),
            text_to_copy(ui.say("copy-embed-title"), snippet.clone(), false),
            actions([button("button", ui.say("copy-embed"), ui.performs(Command::CopyEmbed(snippet)))]),
        ]);
    }
    parts.into_iter().collect()
}

fn embed_choices(ui: &Ui, embedding: &UseStateHandle<Embedding>) -> Html {
    let choice = |label, checked, changed: Embedding| {
        let setter = embedding.setter();
        // A choice that cannot be changed would otherwise be drawn as changed.
        let is_fixed = changed == **embedding;
        let onclick =
            move |event: MouseEvent| if is_fixed { event.prevent_default() } else { setter.set(changed.clone()) };
        checkbox(label, checked, onclick.into())
    };
    let pane = |pane: Pane| {
        choice(ui.say_with("panes-name", "pane", pane.key()), embedding.shows(pane), embedding.toggling(pane))
    };
    let Embedding { panes, plays, is_quiz } = (**embedding).clone();
    let ways = [
        choice(ui.say("copy-embed-plays"), plays, Embedding { panes: panes.clone(), plays: !plays, is_quiz: false }),
        choice(ui.say("copy-embed-quiz"), is_quiz, Embedding { panes, plays: false, is_quiz: !is_quiz }),
    ];
    element("div", "choices", Pane::ALL.into_iter().map(pane).chain(ways).collect())
}
