//! The buttons that move the cursor, and the sentence about the step that it is at.

use hexloop_trace::{Event, Stride};
use yew::prelude::*;

use super::{
    Page,
    controls::{icon, icon_button, icons, picker, prose},
    queue_tone,
};
use crate::{
    browser::{find, window},
    state::{Action, Move, SPEEDS},
};

#[component]
pub fn Transport(page: &Page) -> Html {
    let (player, cursor) = (&page.player, page.cursor());
    let last = page.trace().map_or(0, |trace| trace.last_step());
    // A button that is really disabled would drop the keyboard's focus at either end of the trace.
    let key = |class: &'static str, path, id, movement| {
        html! {
            <button type="button" {class} onclick={page.on(Action::Move(movement))}>{icon(path)}{page.say(id)}</button>
        }
    };
    let (play_icon, play) =
        if player.playing { (icons::PAUSE, "transport-pause") } else { (icons::PLAY, "transport-play") };
    let stride_name = |stride| page.say_with("transport-stride-name", "stride", stride_key(stride));
    let sentence = match page.trace() {
        Some(trace) => prose(&page.words().step(trace, cursor)),
        None if page.trouble.is_none() => page.say("transport-loading").into(),
        None => Html::default(),
    };
    let tone = match page.trace().zip(page.step().map(|step| &step.event)) {
        Some((trace, &Event::Queued(task))) => queue_tone(trace.task(task).queue),
        _ => page.tone(),
    };
    // On a phone the loop may be off the screen when Play is pressed.
    use_effect_with(player.playing, |&playing| {
        let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(0.0);
        let below = find(".app:not(.embed) .loop")
            .filter(|pane| playing && pane.get_bounding_client_rect().top() > height * 0.6);
        below.iter().for_each(|pane| pane.scroll_into_view());
    });
    // Fast playback would bury a screen reader in announcements.
    let live = if player.playing && player.speed > 1.0 { "off" } else { "polite" };
    html! {
        <div class="transport">
            <div class="keys">
                {key("button", icons::FIRST, "transport-first", Move::First)}
                {key("button", icons::BACK, "transport-back", Move::Back)}
                {key("button primary", play_icon, play, Move::PlayOrPause)}
                {key("button", icons::STEP, "transport-step", Move::Step)}
                {key("button", icons::LAST, "transport-last", Move::Last)}
                if !player.breakpoints.is_empty() {
                    {icon_button("button square", icons::CONTINUE, page.say("transport-continue"),
                        page.on(Action::Move(Move::NextBreakpoint)))}
                }
            </div>
            <div class="keys">
                {picker(page.say("transport-stride"), &Stride::ALL, player.stride, stride_name,
                    page.dispatch.reform(|stride| Action::Move(Move::SetStride(stride))))}
                {picker(page.say("transport-speed"), &SPEEDS, player.speed,
                    |speed| page.say_with("transport-speed-name", "speed", speed),
                    page.dispatch.reform(|speed| Action::Move(Move::SetSpeed(speed))))}
            </div>
            <p class={classes!("sentence", tone, page.stale())} aria-live={live} aria-atomic="true" tabindex="0">
                {sentence}
            </p>
            <span class="counter">{format!("{} / {}", cursor.min(last) + 1, last + 1)}</span>
        </div>
    }
}

fn stride_key(stride: Stride) -> &'static str {
    match stride {
        Stride::Step => "event",
        Stride::Line => "line",
        Stride::Callback => "callback",
        Stride::Phase => "phase",
        Stride::Iteration => "iteration",
    }
}
