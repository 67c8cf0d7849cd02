//! The buttons that move the cursor, and the sentence about the step that it is at.

use hexloop_trace::{Event, Stride};
use yew::prelude::*;

use super::{
    controls::{icon, icon_button, icons, picker, prose},
    playhead::Playhead,
    queue_tone,
};
use crate::{
    Page, Ui,
    browser::{find, viewport_height},
    state::{Action, Move, Player, SPEEDS},
};

pub fn transport(page: &Page) -> Html {
    html! { <Transport ui={page.ui()} playhead={Playhead::of(page)} player={page.player.clone()} /> }
}

#[derive(PartialEq, Properties)]
struct TransportProps {
    ui: Ui,
    playhead: Playhead,
    player: Player,
}

#[component]
fn Transport(TransportProps { ui, playhead, player }: &TransportProps) -> Html {
    let cursor = playhead.cursor;
    let last = playhead.last_step();
    let tone = match playhead.trace().zip(playhead.step().map(|step| &step.event)) {
        Some((trace, &Event::Queued(task))) => queue_tone(trace, trace.task(task).queue),
        _ => playhead.tone(),
    };
    // A button that is really disabled would drop the keyboard's focus at either end of the trace.
    let key = |class: &'static str, path, id, movement| {
        html! {
            <button type="button" {class} onclick={ui.on(Action::Move(movement))}>{icon(path)}{ui.say(id)}</button>
        }
    };
    let (play_icon, play) =
        if player.playing { (icons::PAUSE, "transport-pause") } else { (icons::PLAY, "transport-play") };
    let stride_name = |stride| ui.say_with("transport-stride-name", "stride", stride_key(stride));
    let sentence = match playhead.trace() {
        Some(trace) => prose(&ui.words().step(trace, cursor)),
        None if !playhead.is_stale => ui.say("transport-loading").into(),
        None => Html::default(),
    };
    // On a phone the loop may be off the screen when Play is pressed.
    use_effect_with(player.playing, |&playing| {
        if playing
            && let Some(pane) = find(".app:not(.embed) .loop")
            && pane.get_bounding_client_rect().top() > viewport_height() * 0.6
        {
            pane.scroll_into_view();
        }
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
                    {icon_button("button square", icons::CONTINUE, ui.say("transport-continue"),
                        ui.on(Action::Move(Move::NextBreakpoint)))}
                }
            </div>
            <div class="keys">
                {picker(ui.say("transport-stride"), &Stride::ALL, player.stride, stride_name,
                    ui.dispatch.reform(|stride| Action::Move(Move::SetStride(stride))))}
                {picker(ui.say("transport-speed"), &SPEEDS, player.speed,
                    |speed| ui.say_with("transport-speed-name", "speed", speed),
                    ui.dispatch.reform(|speed| Action::Move(Move::SetSpeed(speed))))}
            </div>
            <p class={classes!("sentence", tone.clone(), playhead.stale_class())} aria-live={live} aria-atomic="true" tabindex="0">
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
