//! Guess first: lines to put in order by dragging or with the arrows, and then the verdict.

use gloo_events::EventListener;
use hexloop_trace::Judgement;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::why;
use crate::{
    Page, Ui,
    browser::{closest, document, find, find_all, focus, viewport_height},
    state::{Action, Guess, GuessAction},
    view::controls::{actions, button, card, element, icon, icon_button, icons, paragraph, remark},
};

pub fn guessing(page: &Page) -> Option<Html> {
    let guess = page.guess.clone()?;
    let explaining = page.fresh_run().filter(|run| run.program.schedule == guess.schedule);
    let reasons = match (guess.verdict, explaining) {
        (Some(Judgement::Wrong(mistake)), Some(run)) => {
            let exploration = page.survey.exploration().map(|exploration| &**exploration);
            let writes = [mistake.expected, mistake.guessed];
            let answer = why::answer(&page.ui(), &run.trace, exploration, writes, Html::default());
            html! { <>{paragraph(&page.words().mistake(&run.trace, &mistake))}{answer}</> }
        }
        _ => Html::default(),
    };
    Some(html! { <Guessing ui={page.ui()} {guess} {reasons} opened_as_quiz={page.opened_as_quiz} /> })
}

#[derive(PartialEq, Properties)]
struct GuessingProps {
    ui: Ui,
    guess: Guess,
    /// Why a wrong guess is wrong.
    reasons: Html,
    opened_as_quiz: bool,
}

#[component]
fn Guessing(GuessingProps { ui, guess, reasons, opened_as_quiz }: &GuessingProps) -> Html {
    // The place of the line that is being dragged.
    let held = use_state_eq(|| None);
    let holder = held.setter();
    let dispatch = ui.dispatch.clone();
    use_effect_with(*held, move |held| {
        let listeners = held.map(|from| {
            ["pointermove", "pointerup", "pointercancel"].map(|name| {
                let holder = holder.clone();
                let dispatch = dispatch.clone();
                EventListener::new(&document(), name, move |event| {
                    let to = (name == "pointermove").then(|| place_under(event.unchecked_ref()));
                    if let Some(to) = to.filter(|&to| to != from) {
                        dispatch.emit(Action::Guess(GuessAction::Shift { from, to }));
                    }
                    holder.set(to);
                })
            })
        });
        move || drop(listeners)
    });
    // The lines stay where they are in the DOM and change their text, so the focus has to follow a line that moved.
    let refocus = use_mut_ref(|| None::<String>);
    let pending = refocus.clone();
    use_effect(move || focus(pending.take().and_then(|selector| find(&selector))));

    // The button that asked for the verdict goes away with it.
    use_effect_with(guess.verdict.is_some(), |&judged| {
        focus(find(".guessing").filter(|_| judged));
    });

    // A visitor who has only just come has the code to read first.
    let has_read_code = !opened_as_quiz;
    use_effect_with((), move |()| {
        if has_read_code {
            bring_into_view();
        }
    });

    let act = |id, class, action| button(class, ui.say(id), ui.on(Action::Guess(action)));
    let leave = act("quiz-leave", "button small", GuessAction::Toggle);
    let frame = |content: Html| {
        html! { <div class="live guessing" role="group" aria-label={ui.say("top-guess")} tabindex="-1">{content}</div> }
    };
    let no_cards = |reason| frame(card("", [remark(reason), actions([leave.clone()])]));
    let Some(run) = &guess.run else { return no_cards(ui.say("quiz-no-run")) };
    if guess.order.is_empty() {
        return no_cards(ui.say_with("quiz-unfit", "most", *Guess::CARDS.end()));
    }

    let line = |(place, &write): (usize, &usize)| {
        let text: String = run.trace.output[write].text.trim_end().chars().take(200).collect();
        let (mark, tone) = match guess.verdict {
            None => (icons::GRIP, None),
            Some(Judgement::Wrong(mistake)) if place == mistake.position => (icons::CLOSE, Some("tone-error")),
            Some(Judgement::Wrong(mistake)) if place > mistake.position => (icons::MINUS, None),
            Some(_) => (icons::CHECK, Some("tone-good")),
        };
        let dispatch = ui.dispatch.clone();
        let refocus = refocus.clone();
        let shift = Callback::from(move |up: bool| {
            let to = if up { place.saturating_sub(1) } else { place + 1 };
            refocus.replace(Some(format!(".guess li:nth-child({}) .{}", to + 1, if up { "up" } else { "down" })));
            dispatch.emit(Action::Guess(GuessAction::Shift { from: place, to }));
        });
        let arrow =
            |class, path, id, up| icon_button(class, path, ui.say_with(id, "text", &text), shift.reform(move |_| up));
        let arrows = (!guess.handed_in).then(|| {
            [arrow("quiet up", icons::UP, "quiz-up", true), arrow("quiet down", icons::DOWN, "quiz-down", false)]
        });
        let holder = held.setter();
        let onpointerdown = move |event: PointerEvent| holder.set(closest(&event, "button").is_none().then_some(place));
        let onkeydown = move |event: KeyboardEvent| {
            if let key @ ("ArrowUp" | "ArrowDown") = event.key().as_str() {
                event.prevent_default();
                shift.emit(key == "ArrowUp");
            }
        };
        html! {
            <li class={classes!(tone, (*held == Some(place)).then_some("held"))} {onpointerdown} {onkeydown}>
                <span class="grip">{icon(mark)}</span>
                <samp class="clip" title={text.clone()}>{text}</samp>
                {for arrows.into_iter().flatten()}
            </li>
        }
    };
    let lines = element("ol", "guess", guess.order.iter().enumerate().map(line).collect());
    let heading = |id| element("h3", "", ui.say(id).into());
    let again = || {
        actions([
            act("quiz-retry", "button small", GuessAction::Retry),
            act("quiz-done", "button small", GuessAction::Toggle),
        ])
    };
    let content = match guess.verdict {
        None if guess.handed_in => card("", [heading("quiz-title"), lines, remark(ui.say("orders-searching"))]),
        None => {
            let check = act("quiz-check", "button small primary", GuessAction::HandIn);
            card("", [heading("quiz-title"), remark(ui.say("quiz-how")), lines, actions([check, leave])])
        }
        Some(Judgement::Right { outcome }) => {
            let text = remark(ui.say(if outcome.is_some() { "quiz-right-race" } else { "quiz-right-text" }));
            card("tone-good", [heading("quiz-right"), text, again()])
        }
        Some(Judgement::Wrong(_)) => card("tone-error", [heading("quiz-wrong"), reasons.clone(), again(), lines]),
    };
    frame(content)
}

/// On a phone the cards are below the code, and may be off the screen when guessing starts.
fn bring_into_view() {
    let Some(cards) = find(".guessing") else { return };
    let fold = find(".transport").map_or(f64::MAX, |transport| transport.get_bounding_client_rect().top());
    if cards.get_bounding_client_rect().bottom() > fold.min(viewport_height()) {
        cards.scroll_into_view();
    }
}

/// The place in the list that the pointer is level with.
fn place_under(event: &MouseEvent) -> usize {
    let lines = find_all(".guess li");
    let above = lines.iter().filter(|line| line.get_bounding_client_rect().bottom() < f64::from(event.client_y()));
    above.count().min(lines.len().saturating_sub(1))
}
