//! Guess first: the output stays hidden until the visitor has put its lines in order.

use std::{ops::RangeInclusive, rc::Rc};

use hexloop_trace::{Judgement, Mistake};

use crate::{Question, Run, State};

#[derive(Clone, Default, PartialEq)]
pub struct Guess {
    /// The run whose writes are the cards. None until one has arrived.
    pub run: Option<Rc<Run>>,
    /// Indices into that run's output, as the visitor has them. Empty if there are too few or too many to order.
    pub order: Vec<usize>,
    /// The visitor has asked for the verdict, which may have to wait for the search.
    pub handed_in: bool,
    pub verdict: Option<Judgement>,
    /// The schedule of the run that explains the verdict.
    pub schedule: String,
    /// The number of the survey that the cards were dealt under.
    survey: u32,
}

#[derive(Clone, Copy)]
pub enum GuessAction {
    Toggle,
    Shift { from: usize, to: usize },
    HandIn,
    Retry,
}

impl Guess {
    pub const CARDS: RangeInclusive<usize> = 2..=30;
}

impl State {
    pub fn output_hidden(&self) -> bool {
        self.guess.as_ref().is_some_and(|guess| guess.verdict.is_none())
    }

    pub(crate) fn handle_guess(&mut self, action: GuessAction) {
        match (action, &mut self.guess) {
            (GuessAction::Toggle, Some(_)) => self.guess = None,
            (GuessAction::Toggle | GuessAction::Retry, _) => {
                self.guess = Some(Guess::default());
                self.picks.clear();
                self.make_move(crate::Move::First);
                self.deal_guess();
            }
            (GuessAction::Shift { from, to }, Some(guess)) if !guess.handed_in && from.max(to) < guess.order.len() => {
                let card = guess.order.remove(from);
                guess.order.insert(to, card);
            }
            (GuessAction::HandIn, Some(guess)) => {
                guess.handed_in = true;
                self.judge_guess();
            }
            _ => {}
        }
    }

    /// Deals afresh unless the run is only another timing of the one that was guessed. Code that does not run has no
    /// cards.
    pub(crate) fn deal_guess(&mut self) {
        let Some(guess) = &self.guess else { return };
        let survey = self.survey.number;
        match self.fresh_run().cloned() {
            None => self.guess = Some(Guess::default()),
            Some(run) if guess.run.is_none() || guess.survey != survey => {
                let order = if Guess::CARDS.contains(&run.trace.output.len()) { run.trace.cards() } else { Vec::new() };
                self.guess = Some(Guess { run: Some(run), order, survey, ..Guess::default() });
            }
            Some(_) => {}
        }
    }

    /// Any order that Node can print is right, so the verdict waits for the search. It then shows the run that the
    /// guess was nearest to.
    pub(crate) fn judge_guess(&mut self) {
        let searching = self.can_survey() && self.survey.answer(Question::Explore).is_none();
        let exploration = self.survey.exploration().cloned();
        let Some(guess) = self.guess.as_mut().filter(|guess| guess.handed_in && !searching) else { return };
        let Some(run) = &guess.run else { return };
        guess.verdict = run.trace.judge(&guess.order, exploration.as_deref());
        let outcome = match guess.verdict {
            Some(Judgement::Right { outcome } | Judgement::Wrong(Mistake { outcome, .. })) => outcome,
            None => None,
        };
        let other = exploration.as_ref().zip(outcome).map(|(found, index)| &found.outcomes[index].schedule);
        guess.schedule = other.unwrap_or(&run.program.schedule).clone();
        if guess.schedule != self.program.schedule {
            let schedule = guess.schedule.clone();
            self.choose_outcome(schedule);
        }
    }
}
