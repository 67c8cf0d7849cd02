//! The sentence about the step at the cursor.

use hexloop_trace::{Event, PromiseId};
use hexloop_words::{Part, Sentence};
use yew::prelude::*;

use crate::{
    Page, Ui,
    state::Run,
    view::{chain_class, controls::element, playhead::Playhead, queue_tone},
};

pub fn sentence(page: &Page) -> Html {
    // Fast playback would bury a screen reader in announcements.
    let is_announced = !page.player.playing || page.player.speed <= 1.0;
    html! { <StepSentence ui={page.ui()} playhead={Playhead::of(page)} {is_announced} /> }
}

#[derive(PartialEq, Properties)]
struct SentenceProps {
    ui: Ui,
    playhead: Playhead,
    is_announced: bool,
}

#[component]
fn StepSentence(SentenceProps { ui, playhead, is_announced }: &SentenceProps) -> Html {
    let tone = match playhead.trace().zip(playhead.step().map(|step| &step.event)) {
        Some((trace, &Event::Queued(task))) => queue_tone(trace, trace.task(task).queue),
        _ => playhead.tone(),
    };
    let sentence = match &playhead.run {
        Some(run) => with_promises(ui, run, &ui.words().step(&run.trace, playhead.cursor), &playhead.promises_of_hop()),
        None if !playhead.is_stale => ui.say("transport-loading").into(),
        None => Html::default(),
    };
    html! {
        <p class={classes!("sentence", tone, playhead.chain_class(), playhead.stale_class())} tabindex="0" aria-atomic="true"
            aria-live={if *is_announced { "polite" } else { "off" }}>{sentence}</p>
    }
}

/// A sentence with the names of these promises in the colours of their chains.
fn with_promises(ui: &Ui, run: &Run, sentence: &Sentence, promises: &[PromiseId]) -> Html {
    let word = |word: &str| {
        let name = word.trim_end_matches(|character: char| !character.is_alphanumeric());
        let Some(&promise) = promises.iter().find(|&&promise| ui.words().promise_name(promise) == name) else {
            return Html::from(word);
        };
        let class = classes!("promise-name", chain_class(run, Some(run.trace.promise(promise).chain)));
        Html::from_iter([element("b", class, name.into()), word[name.len()..].into()])
    };
    let part = |part: &Part| match part {
        Part::Text(text) if promises.is_empty() => Html::from(text),
        Part::Text(text) => text.split_inclusive(|character: char| !character.is_alphanumeric()).map(word).collect(),
        Part::Code(code) => element("code", "", code.into()),
    };
    sentence.parts.iter().map(part).collect()
}
