//! What a page has on its screen, as boxes and text. The snippet's markup never reaches this page's own document: each
//! of its strings becomes a text node.

use hexloop_trace::{Paint, PaintedNode};
use yew::prelude::*;

use crate::{
    Page, Ui,
    state::{Action, Edit, Screen},
    view::{
        controls::{actions, button, element, remark},
        playhead::Playhead,
    },
};

/// The view keeps room for the tallest paint of the run, up to this many lines, and so holds still while it plays.
const MOST_LINES: usize = 6;

pub fn document(page: &Page) -> Option<Html> {
    let clicks = page.program.settings.clicks.clone();
    Screen::at(page.trace().filter(|_| page.trouble.is_none() && !page.output_hidden())?, 0)?;
    Some(html! { <Document ui={page.ui()} playhead={Playhead::of(page)} {clicks} /> })
}

pub fn remove_clicks(ui: &Ui) -> Html {
    button("button small", ui.say("document-clear"), ui.on(Action::Edit(Edit::ClearVisits)))
}

#[derive(PartialEq, Properties)]
struct DocumentProps {
    ui: Ui,
    playhead: Playhead,
    clicks: Vec<String>,
}

#[component]
fn Document(DocumentProps { ui, playhead, clicks }: &DocumentProps) -> Html {
    let shown = playhead.trace().and_then(|trace| Some((trace, Screen::at(trace, playhead.cursor)?)));
    let Some((trace, Screen { paint, is_final, is_stale })) = shown else { return html! { <div /> } };
    let status = match paint.and_then(|paint| trace.task(paint.task).started) {
        _ if is_stale => ui.say("document-stale"),
        _ if is_final => ui.say("document-at-end"),
        Some(step) => ui.say_with("document-drawn", "time", ui.words().duration(trace.step(step).at)),
        None => String::new(),
    };
    let content = match paint {
        Some(paint) => boxes(ui, &paint.nodes),
        None => remark(ui.say("document-blank")),
    };
    let lines = trace.page.iter().flat_map(|page| &page.paints).map(lines_of).max().unwrap_or(1);
    let footer = if clicks.is_empty() {
        remark(ui.say("document-hint"))
    } else {
        actions([remark(format!("{} {}", ui.say("document-clicks"), clicks.join(", "))), remove_clicks(ui)])
    };
    html! {
        <section class="card document" aria-label={ui.say("document-title")}>
            <div class="box-head">
                <h3>{ui.say("document-title")}</h3>
                <span class={classes!(is_stale.then_some("undrawn"))}>{status}</span>
            </div>
            <div class="screen" tabindex="0" style={format!("--lines:{}", lines.min(MOST_LINES))}>
                {content}
                {paint.filter(|paint| paint.truncated).map(|_| remark(ui.say("document-truncated")))}
            </div>
            {footer}
        </section>
    }
}

/// Each element has a line, which text shares with it.
fn lines_of(paint: &Paint) -> usize {
    paint.nodes.iter().filter(|node| !node.label.is_empty()).count()
}

/// Siblings, each followed by what is inside it.
fn boxes(ui: &Ui, mut nodes: &[PaintedNode]) -> Html {
    let mut drawn = Vec::new();
    while let Some((node, rest)) = nodes.split_first() {
        let (inside, later) = rest.split_at(rest.iter().take_while(|other| other.depth > node.depth).count());
        drawn.push(if node.label.is_empty() {
            element("span", "", (&node.text).into())
        } else {
            one_box(ui, node, inside)
        });
        nodes = later;
    }
    drawn.into_iter().collect()
}

fn one_box(ui: &Ui, node: &PaintedNode, inside: &[PaintedNode]) -> Html {
    let selector = node.selector.clone();
    let onclick = ui.dispatch.reform(move |event: MouseEvent| {
        event.stop_propagation();
        Action::Edit(Edit::Click(selector.clone()))
    });
    html! {
        <div class="element" {onclick}>
            <button type="button" aria-label={ui.say_with("document-click", "element", &node.label)}>{&node.label}</button>
            if !node.text.is_empty() {
                <small>{&node.text}</small>
            }
            {boxes(ui, inside)}
        </div>
    }
}
