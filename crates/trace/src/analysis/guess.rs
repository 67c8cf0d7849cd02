//! Guess first: the visitor orders the lines, and any order that Node can print is right.

use super::writes;
use crate::{Exploration, Output, Trace, checksum::CRC32};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// `outcome` is None for this trace's own order, or else indexes [`Exploration::outcomes`].
    Right {
        outcome: Option<usize>,
    },
    Wrong(Mistake),
}

/// Where a guess first parts from the order that it follows furthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// How many lines of the guess were right before it.
    pub position: usize,
    /// The write that comes next, and the one that was guessed: the pair for [`Trace::why`].
    pub expected: usize,
    pub guessed: usize,
    /// None where the pair indexes this trace's output. Otherwise it indexes that of this outcome, whose run is the
    /// one to explain.
    pub outcome: Option<usize>,
}

impl Trace {
    /// The writes as cards to put in order: indices into [`Trace::output`], mixed so that they give nothing away.
    /// They go by source line, as a reader meets them, and equal lines by their text.
    pub fn cards(&self) -> Vec<usize> {
        let mut cards: Vec<_> = (0..self.output.len()).collect();
        cards.sort_by_cached_key(|&card| {
            let write = &self.output[card];
            let place = write.site.map(|site| (self.site(site).file, self.site(site).span.line));
            (place.is_none(), place, CRC32.checksum(write.text.as_bytes()))
        });
        cards
    }

    /// Judges an order of the cards. Cards with the same text count as the same. None unless `guess` has each once.
    pub fn judge(&self, guess: &[usize], exploration: Option<&Exploration>) -> Option<Judgement> {
        let cards: Vec<_> = guess.iter().map(|&card| self.output.get(card)).collect::<Option<_>>()?;
        let own = places(cards.into_iter(), &self.output)?;
        let (lines, outcomes) = exploration.map(|found| found.lines(self)).unwrap_or_default();
        let others = outcomes.iter().enumerate().filter_map(|(index, other)| {
            let there = places(lines.iter(), other)?;
            Some((Some(index), own.iter().map(|&place| there[place]).collect::<Vec<_>>()))
        });
        let right = |places: &[usize]| places.iter().enumerate().take_while(|&(guessed, &is)| guessed == is).count();
        let (outcome, best) =
            others.fold((None, own.clone()), |best, other| if right(&other.1) > right(&best.1) { other } else { best });

        let position = right(&best);
        let Some(card) = best.iter().position(|&place| place == position) else {
            return Some(Judgement::Right { outcome });
        };
        Some(Judgement::Wrong(if own[card] < own[position] {
            Mistake { position, expected: own[card], guessed: own[position], outcome: None }
        } else {
            Mistake { position, expected: position, guessed: best[position], outcome }
        }))
    }
}

/// Where each card comes in an output. None if that output prints other lines.
fn places<'a>(cards: impl Iterator<Item = &'a Output>, output: &[Output]) -> Option<Vec<usize>> {
    let places: Vec<_> = writes::places(cards, output).into_iter().collect::<Option<_>>()?;
    (places.len() == output.len()).then_some(places)
}
