use hexloop_web_state::{Board, BoardPlan, CardId, Cell, arrows};

use super::*;

const TWO_CHAINS: &str = "const start = Promise.resolve();
start.then(() => 'a').then(() => 'a');
start.then(() => 'b').then(() => 'b').then(() => 'b');";

const TANGLES: [&str; 4] = [
    TWO_CHAINS,
    "const wait = (ms) => new Promise((done) => setTimeout(done, ms));
     async function job(ms) { await wait(ms); await wait(ms); }
     Promise.race([Promise.all([job(1), job(2), job(3)]), wait(50)]).then(() => {}).finally(() => {});",
    "let a, b; a = (async () => { await null; await b; })(); b = (async () => { await a; })();",
    "let chain = Promise.resolve(); for (let i = 0; i < 30; i++) chain = chain.then(() => Promise.resolve(i));",
];

#[test]
fn each_chain_has_a_row_and_no_card_moves_in_a_small_run() {
    let run = open(TWO_CHAINS).run.unwrap();
    let board = BoardPlan::new(&run.trace, 5, 3).fixed.expect("six promises fit");
    let cells: Vec<_> =
        (0..6).map(|id| board.cell(CardId::Promise(id)).unwrap()).map(|it| (it.column, it.row)).collect();
    assert_eq!(cells, [(0, 0), (1, 0), (2, 0), (1, 1), (2, 1), (3, 1)]);
}

#[test]
fn every_card_has_a_cell_of_its_own_within_the_width() {
    for (source, columns) in TANGLES.into_iter().flat_map(|source| [1, 3, 5].map(|columns| (source, columns))) {
        let run = open(source).run.unwrap();
        let mut arrows_seen = 0;
        for (step, _) in run.trace.steps_with_ids() {
            let shown = run.trace.promise_cards(step);
            let board = Board::of(&run.trace, &shown, columns);
            let mut cells: Vec<Cell> = Vec::new();
            for card in &shown.cards {
                let cell = board.cell(CardId::Promise(card.promise)).unwrap();
                assert!(cell.column < columns && !cells.contains(&cell), "step {step} of {source}");
                cells.push(cell);
            }
            arrows_seen += arrows(&shown).len();
        }
        assert!(arrows_seen > 0, "{source}");
    }
}

#[test]
fn two_calls_of_one_function_have_two_colours_and_their_own_lanes() {
    let mut state = open("async function deposit(sum) { await null; } deposit(10); deposit(20);");
    let run = state.run.clone().unwrap();
    let colours: Vec<_> = run.call_lanes.lanes.iter().map(|lane| run.chains.colour(lane.chain)).collect();
    assert_eq!(colours, [Some(0), Some(1)]);
    assert!(state.shows_call_lanes());
    act(&mut state, Action::ShowCallLanes(false));
    assert!(!state.shows_call_lanes());
}
