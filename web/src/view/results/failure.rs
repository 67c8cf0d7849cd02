//! What the search for a failing run found: the failure or the mistake, its story, and a way to step through it.

use hexloop_trace::{Check, Fault, Witness};
use yew::prelude::*;

use crate::{
    Page, Ui,
    state::Action,
    view::controls::{actions, button, card, element, paragraph, prose},
};

fn found(page: &Page) -> Option<&Check> {
    page.survey.check().filter(|_| page.trouble.is_none() && !page.output_hidden())
}

/// What every run shows, with no story to it, is left to the other cards.
pub fn stories(page: &Page) -> Option<Html> {
    let (check, ui, shown) = (found(page)?, page.ui(), &page.program.schedule);
    let words = ui.words();
    let failure = check.failure.iter().filter(|it| it.others_pass || !it.story.is_empty()).map(|failure| {
        let title = element("h3", "", ui.say("check-title").into());
        let headline = paragraph(&words.check_verdict(check));
        card("tone-error", [title, headline, story(&ui, failure), way_in(&ui, failure, shown)])
    });
    let hazards = check.hazards.iter().filter(|it| it.fault != Fault::NeverResumed || !it.schedule.is_empty());
    let hazards = hazards.map(|hazard| {
        let advice = words.hazard(hazard);
        let (title, fix) = (element("h3", "", advice.title.into()), element("p", "muted", prose(&advice.fix)));
        card("tone-warning", [title, paragraph(&advice.text), story(&ui, hazard), fix, way_in(&ui, hazard, shown)])
    });
    Some(element("div", "slot", failure.chain(hazards).collect()))
}

/// How far a search went that found nothing. Where only one run is possible, the verdict on the orders says so.
pub fn coverage(page: &Page) -> Option<Html> {
    let check = found(page).filter(|check| check.failure.is_none() && check.hazards.is_empty() && check.runs > 1)?;
    Some(element("p", "coverage muted", prose(&page.ui().words().check_verdict(check))))
}

fn story(ui: &Ui, witness: &Witness) -> Html {
    element("ol", "story", witness.story.iter().map(|beat| element("li", "", prose(&ui.words().beat(beat)))).collect())
}

/// A button to the witness's run, or back from it. `shown` is the schedule of the run on the screen.
fn way_in(ui: &Ui, witness: &Witness, shown: &str) -> Html {
    let offer = |id, schedule: &str| button("button small", ui.say(id), ui.on(Action::ChooseOutcome(schedule.into())));
    actions(match witness.schedule.as_str() {
        "" if shown.is_empty() => None,
        own if own == shown => Some(offer("check-back", "")),
        own => Some(offer("check-show", own)),
    })
}
