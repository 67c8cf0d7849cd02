//! The buttons that move the cursor.

use hexloop_trace::Stride;
use yew::prelude::*;

use super::{
    controls::{icon, icon_button, icons, picker},
    playhead::Playhead,
};
use crate::{
    Page, Ui,
    browser::find,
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
    // A button that is really disabled would drop the keyboard's focus at either end of the trace.
    let key = |class: &'static str, path, id, movement| {
        html! {
            <button type="button" {class} onclick={ui.on(Action::Move(movement))}>
                {icon(path)}<span>{ui.say(id)}</span>
            </button>
        }
    };
    let (play_icon, play) =
        if player.playing { (icons::PAUSE, "transport-pause") } else { (icons::PLAY, "transport-play") };
    let stride_name = |stride| ui.say_with("transport-stride-name", "stride", stride_key(stride));
    // On a phone the page may have been scrolled past the animation when Play is pressed.
    use_effect_with(player.playing, |&playing| {
        if playing
            && let Some(code) = find(".app:not(.embed) .editor")
            && code.get_bounding_client_rect().top() < 0.0
        {
            code.scroll_into_view();
        }
    });
    html! {
        <div class="transport">
            <div class="keys">
                {key("button far", icons::FIRST, "transport-first", Move::First)}
                {key("button", icons::BACK, "transport-back", Move::Back)}
                {key("button primary", play_icon, play, Move::PlayOrPause)}
                {key("button", icons::STEP, "transport-step", Move::Step)}
                {key("button far", icons::LAST, "transport-last", Move::Last)}
                if !player.breakpoints.is_empty() {
                    {icon_button("button square", icons::CONTINUE, ui.say("transport-continue"),
                        ui.on(Action::Move(Move::NextBreakpoint)))}
                }
            </div>
            <div class="keys pace">
                {picker(ui.say("transport-stride"), &Stride::ALL, player.stride, stride_name,
                    ui.dispatch.reform(|stride| Action::Move(Move::SetStride(stride))))}
                {picker(ui.say("transport-speed"), &SPEEDS, player.speed,
                    |speed| ui.say_with("transport-speed-name", "speed", speed),
                    ui.dispatch.reform(|speed| Action::Move(Move::SetSpeed(speed))))}
            </div>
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
