//! Where the promise cards go on a grid: each to the right of what it waits for, and a chain along one row.

use hexloop_trace::{CallId, ChainId, MOST_PROMISE_CARDS, PromiseCards, PromiseId, Trace, Waiter};

/// In a run with more promises, the rows that its steps need are not counted.
const MOST_MEASURED: usize = 40;

/// What a card stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardId {
    Promise(PromiseId),
    /// A paused call that has no promise.
    Call(CallId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub column: usize,
    pub row: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    cells: Vec<(CardId, Cell)>,
    pub columns: usize,
    pub rows: usize,
}

/// How a whole run uses a grid that is so many columns wide.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BoardPlan {
    /// A place for every promise of the run, if they all fit. No card then ever moves.
    pub fixed: Option<Board>,
    /// The rows to keep room for.
    pub rows: usize,
}

/// Cards and arrows. Each arrow is the index of what is waited for, and that of its waiter.
#[derive(Default)]
struct Graph {
    cards: Vec<(CardId, Option<ChainId>)>,
    arrows: Vec<(usize, usize)>,
}

impl BoardPlan {
    pub fn new(trace: &Trace, columns: usize, most_rows: usize) -> Self {
        let fits_at_once = trace.promises.len() <= MOST_PROMISE_CARDS;
        let whole = fits_at_once.then(|| Graph::of_run(trace).place(columns));
        if let Some(board) = whole.filter(|board| board.rows <= most_rows) {
            return Self { rows: board.rows, fixed: Some(board) };
        }
        if trace.promises.len() > MOST_MEASURED {
            return Self { fixed: None, rows: most_rows.min(2) };
        }
        let busiest = trace.waits.iter().map(|wait| wait.from).chain(trace.promises.iter().map(|promise| promise.made));
        let rows =
            busiest.take(2 * MOST_MEASURED).map(|step| Board::of(trace, &trace.promise_cards(step), columns).rows);
        Self { fixed: None, rows: rows.max().unwrap_or(1).clamp(1, most_rows) }
    }
}

impl Board {
    /// The places of one step's cards.
    pub fn of(trace: &Trace, shown: &PromiseCards, columns: usize) -> Self {
        let mut graph = Graph::default();
        for card in &shown.cards {
            graph.add(trace, CardId::Promise(card.promise));
        }
        for (awaited, waiter) in arrows(shown) {
            graph.join(trace, awaited, waiter);
        }
        for paused in &shown.paused {
            graph.add(trace, CardId::Call(paused.call));
        }
        graph.place(columns)
    }

    /// The same cards side by side, one row after another.
    pub fn in_one_row(&self) -> Self {
        let cells = wrapped(&self.cells, usize::MAX);
        Self { columns: cells.len(), rows: 1, cells }
    }

    pub fn cell(&self, card: CardId) -> Option<Cell> {
        self.cells.iter().find(|(own, _)| *own == card).map(|(_, cell)| *cell)
    }
}

/// Each promise that is waited for, with its waiter.
pub fn arrows(shown: &PromiseCards) -> Vec<(PromiseId, CardId)> {
    let mut arrows = Vec::new();
    for card in &shown.cards {
        arrows.extend(card.waits_for.iter().map(|&awaited| (awaited, CardId::Promise(card.promise))));
    }
    arrows.extend(shown.paused.iter().filter_map(|paused| Some((paused.waits_for?, CardId::Call(paused.call)))));
    arrows
}

impl Graph {
    fn of_run(trace: &Trace) -> Self {
        let mut graph = Self::default();
        for promise in 0..trace.promises.len() as PromiseId {
            graph.add(trace, CardId::Promise(promise));
        }
        for wait in &trace.waits {
            let waiter = match (trace.waiting_promise(wait.waiter), wait.waiter) {
                (Some(promise), _) => CardId::Promise(promise),
                (None, Waiter::Await(call)) if graph.cards.len() < 2 * MOST_PROMISE_CARDS => CardId::Call(call),
                (None, _) => continue,
            };
            match wait.promise {
                Some(awaited) => graph.join(trace, awaited, waiter),
                None => _ = graph.add(trace, waiter),
            }
        }
        graph
    }

    fn add(&mut self, trace: &Trace, card: CardId) -> usize {
        self.cards.iter().position(|(own, _)| *own == card).unwrap_or_else(|| {
            let chain = match card {
                CardId::Promise(promise) => Some(trace.promise(promise).chain),
                CardId::Call(_) => None,
            };
            self.cards.push((card, chain));
            self.cards.len() - 1
        })
    }

    /// An arrow that would close a cycle has no say in the places.
    fn join(&mut self, trace: &Trace, awaited: PromiseId, waiter: CardId) {
        let arrow = (self.add(trace, CardId::Promise(awaited)), self.add(trace, waiter));
        if !self.arrows.contains(&arrow) && !self.reached_from(arrow.1, false).contains(&arrow.0) {
            self.arrows.push(arrow);
        }
    }

    /// A card and those that its arrows lead to, in either direction if `both_ways`.
    fn reached_from(&self, start: usize, both_ways: bool) -> Vec<usize> {
        let mut reached = vec![start];
        let mut next = 0;
        while let Some(&card) = reached.get(next) {
            for &(from, to) in &self.arrows {
                let other = if from == card { Some(to) } else { (both_ways && to == card).then_some(from) };
                reached.extend(other.filter(|other| !reached.contains(other)));
            }
            next += 1;
        }
        reached
    }

    fn awaited_by(&self, card: usize) -> impl Iterator<Item = usize> {
        self.arrows.iter().filter(move |arrow| arrow.1 == card).map(|arrow| arrow.0)
    }

    /// Each card's column: after all that it waits for, and as near to its waiters as it can be.
    fn depths(&self) -> Vec<usize> {
        let mut depths = vec![0; self.cards.len()];
        for _ in &self.cards {
            for &(from, to) in &self.arrows {
                depths[to] = depths[to].max(depths[from] + 1);
            }
        }
        for _ in &self.cards {
            for card in 0..depths.len() {
                let waiters = self.arrows.iter().filter(|arrow| arrow.0 == card);
                depths[card] = waiters.map(|arrow| depths[arrow.1] - 1).min().unwrap_or(depths[card]);
            }
        }
        depths
    }

    /// Groups of cards that no arrow joins stand side by side, as far as they fit.
    fn place(&self, columns: usize) -> Board {
        let depths = self.depths();
        let mut board = Board::default();
        for first in 0..self.cards.len() {
            if board.cell(self.cards[first].0).is_some() {
                continue;
            }
            let group = self.reached_from(first, true);
            let mut cells = self.along_arrows(&group, &depths);
            if cells.iter().any(|(_, cell)| cell.column >= columns) {
                cells = wrapped(&cells, columns);
            }
            board.insert(cells.into_iter().map(|(card, cell)| (self.cards[card].0, cell)).collect(), columns);
        }
        board
    }

    fn along_arrows(&self, group: &[usize], depths: &[usize]) -> Vec<(usize, Cell)> {
        let mut cells: Vec<(usize, Cell)> = Vec::new();
        for column in 0..group.len() {
            // A card that carries a chain on has the first pick of a row.
            for must_carry_on in [true, false] {
                for card in (0..self.cards.len()).filter(|card| group.contains(card) && depths[*card] == column) {
                    let row_of = |other| cells.iter().find(|(own, _)| *own == other).map(|(_, cell)| cell.row);
                    let in_chain = self.awaited_by(card).filter(|&other| self.cards[other].1 == self.cards[card].1);
                    let carried_on = in_chain.filter_map(row_of).min();
                    if carried_on.is_some() != must_carry_on {
                        continue;
                    }
                    let wanted = carried_on.or_else(|| self.awaited_by(card).filter_map(row_of).min());
                    let is_free = |&row: &usize| cells.iter().all(|(_, cell)| *cell != Cell { column, row });
                    let row = wanted.into_iter().chain(0..group.len()).find(is_free).unwrap_or_default();
                    cells.push((card, Cell { column, row }));
                }
            }
        }
        cells
    }
}

/// Cards that run on like text, one of their rows after another. Those of a row must be in order.
fn wrapped<Card: Copy>(cells: &[(Card, Cell)], columns: usize) -> Vec<(Card, Cell)> {
    let in_order = (0..cells.len()).flat_map(|row| cells.iter().filter(move |(_, cell)| cell.row == row));
    let place =
        |(index, &(card, _)): (usize, &(Card, Cell))| (card, Cell { column: index % columns, row: index / columns });
    in_order.enumerate().map(place).collect()
}

impl Board {
    /// Puts a group in the first place where the whole of its rectangle is free, adding columns only if it must.
    fn insert(&mut self, group: Vec<(CardId, Cell)>, columns: usize) {
        let width = group.iter().map(|(_, cell)| cell.column + 1).max().unwrap_or(1);
        let height = group.iter().map(|(_, cell)| cell.row + 1).max().unwrap_or(1);
        let is_free = |corner: &Cell| {
            let (across, down) = (corner.column..corner.column + width, corner.row..corner.row + height);
            !self.cells.iter().any(|(_, cell)| across.contains(&cell.column) && down.contains(&cell.row))
        };
        let free_within = |columns: usize| {
            let across = 0..(columns + 1).saturating_sub(width);
            (0..self.rows).flat_map(|row| across.clone().map(move |column| Cell { column, row })).find(is_free)
        };
        let corner = free_within(self.columns).or_else(|| free_within(columns));
        let corner = corner.unwrap_or(Cell { column: 0, row: self.rows });
        for (card, cell) in group {
            self.cells.push((card, Cell { column: corner.column + cell.column, row: corner.row + cell.row }));
        }
        self.columns = self.columns.max(corner.column + width);
        self.rows = self.rows.max(corner.row + height);
    }
}
