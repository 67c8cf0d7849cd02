//! Finding one run's writes in another run.

use std::collections::HashMap;

use imara_diff::{Algorithm, Diff, InternedInput};

use super::readings::differ_only_in_numbers;
use crate::Output;

/// For each write of two runs, whether it is one that moved or changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub left: Vec<bool>,
    pub right: Vec<bool>,
}

impl Changes {
    pub fn between(left: &[Output], right: &[Output]) -> Self {
        let mut input = InternedInput::default();
        input.update_before(left.iter().map(|write| write.text.as_str()));
        input.update_after(right.iter().map(|write| write.text.as_str()));
        let diff = Diff::compute(Algorithm::Myers, &input);
        Self {
            left: (0..left.len() as u32).map(|write| diff.is_removed(write)).collect(),
            right: (0..right.len() as u32).map(|write| diff.is_added(write)).collect(),
        }
    }
}

/// How one write of a run moved against another run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Movement {
    /// The other run does not print it.
    pub is_new: bool,
    /// It comes ahead of a write that the other run prints before it.
    pub overtook: bool,
    /// It comes behind a write that the other run prints after it.
    pub fell_behind: bool,
}

impl Movement {
    /// One for each write of `own`. Writes are matched by their text.
    pub fn of_each(own: &[Output], other: &[Output]) -> Vec<Self> {
        let places = places(own.iter(), other);
        let mut movements = vec![Self::default(); own.len()];
        let mut latest_before = None;
        for (movement, &place) in movements.iter_mut().zip(&places) {
            movement.is_new = place.is_none();
            movement.fell_behind = place.is_some() && place < latest_before;
            latest_before = latest_before.max(place);
        }
        let mut earliest_after = usize::MAX;
        for (movement, &place) in movements.iter_mut().zip(&places).rev() {
            let Some(place) = place else { continue };
            movement.overtook = place > earliest_after;
            earliest_after = earliest_after.min(place);
        }
        movements
    }
}

/// Where each write comes in `other`. Writes with the same text keep their order.
pub(crate) fn places<'a>(writes: impl Iterator<Item = &'a Output>, other: &[Output]) -> Vec<Option<usize>> {
    let mut by_text = HashMap::<_, Vec<_>>::new();
    for (place, write) in other.iter().enumerate().rev() {
        by_text.entry(write.text.as_str()).or_default().push(place);
    }
    writes.map(|write| by_text.get_mut(write.text.as_str())?.pop()).collect()
}

/// The write of `other` that stands for `output[write]`: the same statement printing the same text for the same time.
/// Failing that, its numbers may differ, as those of a shared counter do.
pub(crate) fn counterpart(output: &[Output], write: usize, other: &[Output]) -> Option<usize> {
    let wanted = &output[write];
    let find = |same_text: &dyn Fn(&str) -> bool| {
        let is_like = |write: &Output| write.site == wanted.site && same_text(&write.text);
        let earlier = output[..write].iter().filter(|write| is_like(write)).count();
        (0..other.len()).filter(|&index| is_like(&other[index])).nth(earlier)
    };
    find(&|text| text == wanted.text).or_else(|| find(&|text| differ_only_in_numbers(text, &wanted.text)))
}
