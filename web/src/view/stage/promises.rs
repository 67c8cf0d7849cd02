//! The Promises region: a card for each promise that matters at the cursor, and an arrow to each of its waiters.

use hexloop_trace::{PromiseId, PromiseState};
use yew::prelude::*;

use super::promise_card::CardMaker;
use crate::{
    Page, Ui,
    browser::scroll_to_items,
    hooks::use_size,
    state::{Board, BoardPlan, CardId, Cell, Pane, arrows},
    view::{
        chain_class,
        controls::{element, remark},
        divider::{chosen_size, divider},
        playhead::Playhead,
    },
};

/// In pixels. `web/styles/promises.css` has the same heights.
const CARD_HEIGHT: usize = 50;
const ROW_GAP: usize = 8;
const COLUMN_GAP: usize = 18;
const NARROWEST_CARD: usize = 96;
const WIDEST_CARD: usize = 190;
/// More rows than this scroll.
const MOST_ROWS: usize = 3;
/// A narrower region is one row that scrolls sideways, with cards of this width.
const LEAST_FOR_ROWS: usize = 400;
const STRIP_CARD: usize = 110;

pub fn promises(page: &Page) -> Option<Html> {
    page.trace().filter(|trace| !trace.promises.is_empty() || !trace.waits.is_empty())?;
    let playhead = Playhead::of(page);
    Some(html! {
        <section class={classes!("promises", playhead.stale_class())} hidden={page.hides(Pane::Promises)}
            style={chosen_size(page, Pane::Promises)} aria-label={page.say("cards-region")}>
            {divider(page, Pane::Promises)}
            <Cards ui={page.ui()} {playhead} pointed={page.pointed.promise} />
        </section>
    })
}

#[derive(PartialEq, Properties)]
struct CardsProps {
    ui: Ui,
    playhead: Playhead,
    pointed: Option<PromiseId>,
}

#[component]
fn Cards(CardsProps { ui, playhead, pointed }: &CardsProps) -> Html {
    let node = use_node_ref();
    let width = use_size(&node).map_or(600, |(width, _)| width as usize);
    let is_strip = width < LEAST_FOR_ROWS;
    let columns = if is_strip { usize::from(u8::MAX) } else { (width + COLUMN_GAP) / (NARROWEST_CARD + COLUMN_GAP) };
    let plan = use_memo((playhead.run.clone(), columns), |(run, columns)| {
        run.as_ref().map(|run| BoardPlan::new(&run.trace, *columns, MOST_ROWS)).unwrap_or_default()
    });
    let key = (playhead.run.clone(), playhead.cursor);
    let shown = use_memo(key.clone(), |(run, cursor)| {
        run.as_ref().map(|run| run.trace.promise_cards(*cursor)).unwrap_or_default()
    });
    use_effect_with((node.clone(), key, width), |(node, ..)| {
        if let Some(board) = node.cast() {
            scroll_to_items(&board, ".promise.active");
        }
    });
    let Some(run) = &playhead.run else { return element("div", "board", Html::default()) };

    let ids = shown.cards.iter().map(|card| CardId::Promise(card.promise));
    let ids: Vec<_> = ids.chain(shown.paused.iter().map(|paused| CardId::Call(paused.call))).collect();
    let board = match &plan.fixed {
        _ if is_strip => Board::of(&run.trace, &shown, columns).in_one_row(),
        Some(fixed) if ids.iter().all(|&id| fixed.cell(id).is_some()) => fixed.clone(),
        _ => Board::of(&run.trace, &shown, columns),
    };
    let widest = (width + COLUMN_GAP) / board.columns.max(1) - COLUMN_GAP.min(width / board.columns.max(1));
    let grid = Grid { card_width: if is_strip { STRIP_CARD } else { widest.min(WIDEST_CARD) } };

    let maker = CardMaker::new(ui, run, playhead, *pointed);
    let place = |id| grid.style(board.cell(id).unwrap_or_default());
    let cards = shown.cards.iter().map(|card| maker.promise(card, place(CardId::Promise(card.promise))));
    let paused = shown.paused.iter().map(|paused| maker.paused_call(paused, place(CardId::Call(paused.call))));
    let arrow = |(awaited, waiter): (PromiseId, CardId)| {
        let d = grid.route(board.cell(CardId::Promise(awaited))?, board.cell(waiter)?, is_strip)?;
        let chain = match waiter {
            CardId::Promise(waiter) => chain_class(run, Some(run.trace.promise(waiter).chain)),
            CardId::Call(_) => None,
        };
        let is_ready = run.trace.promise(awaited).state_at(playhead.cursor) != PromiseState::Pending;
        Some(html! { <path class={classes!(chain, is_ready.then_some("ready"))} {d} /> })
    };
    let rows = if is_strip { 1 } else { plan.rows.max(1) };
    html! {
        <>
            <div class="region-head">
                <h2 class="clip">{ui.say("cards-title")}</h2>
                if shown.left_out > 0 {
                    <span>{ui.say_with("ring-more", "count", shown.left_out)}</span>
                }
            </div>
            <div class={classes!("board", is_strip.then_some("strip"))} ref={node} style={format!("--rows:{rows}")}>
                <svg class="arrows" aria-hidden="true">{for arrows(&shown).into_iter().filter_map(arrow)}</svg>
                <ul>{for cards.chain(paused)}</ul>
                if ids.is_empty() {
                    {remark(ui.say(if maker.is_before_first() { "cards-none-yet" } else { "cards-none" }))}
                }
            </div>
        </>
    }
}

struct Grid {
    card_width: usize,
}

impl Grid {
    fn left(&self, cell: Cell) -> usize {
        cell.column * (self.card_width + COLUMN_GAP)
    }

    fn top(cell: Cell) -> usize {
        cell.row * (CARD_HEIGHT + ROW_GAP)
    }

    fn style(&self, cell: Cell) -> String {
        format!("left:{}px;top:{}px;width:{}px", self.left(cell), Self::top(cell), self.card_width)
    }

    /// The path from a card's right edge to another's left edge. It keeps to the gaps, and so crosses no card. None
    /// in a strip unless they are neighbours, since a strip has no gaps between rows.
    fn route(&self, from: Cell, to: Cell, is_strip: bool) -> Option<String> {
        let middle = |cell| Self::top(cell) + if is_strip { 17 } else { CARD_HEIGHT / 2 };
        let (start, end) = (self.left(from) + self.card_width, self.left(to));
        let (y_start, y_end) = (middle(from), middle(to));
        let head = format!("M{} {}l4 4-4 4", end as i32 - 5, y_end - 4);
        let (out, back) = (start + COLUMN_GAP / 3, end as i32 - COLUMN_GAP as i32 / 2);
        if to.column == from.column + 1 {
            return Some(format!(
                "M{start} {y_start}C{} {y_start} {start} {y_end} {} {y_end}h4{head}",
                end - 4,
                end - 5
            ));
        }
        let gap = if to.row > from.row { Self::top(to) } else { Self::top(to) + CARD_HEIGHT + ROW_GAP } - ROW_GAP / 2;
        // A waiter at the start of a row is entered from the gap, since there is no room on its left.
        let entry = match to.column {
            0 if to.row > from.row => format!("H{}v4m-4-4l4 4 4-4", self.card_width / 2),
            0 => format!("H{}v-4m-4 4l4-4 4 4", self.card_width / 2),
            _ => format!("H{back}V{y_end}H{}{head}", end - 1),
        };
        (!is_strip).then(|| format!("M{start} {y_start}H{out}V{gap}{entry}"))
    }
}
