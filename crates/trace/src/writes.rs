//! Finding one run's writes in another run.

use imara_diff::{Algorithm, Diff, InternedInput};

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

/// The write of `other` that stands for `output[write]`: the same statement printing the same text for the same time.
/// Failing that, its numbers may differ, as clock readings do.
pub(crate) fn counterpart(output: &[Output], write: usize, other: &[Output]) -> Option<usize> {
    let wanted = &output[write];
    let find = |same_text: &dyn Fn(&str) -> bool| {
        let is_like = |write: &Output| write.site == wanted.site && same_text(&write.text);
        let earlier = output[..write].iter().filter(|write| is_like(write)).count();
        (0..other.len()).filter(|&index| is_like(&other[index])).nth(earlier)
    };
    find(&|text| text == wanted.text).or_else(|| find(&|text| differ_only_in_numbers(text, &wanted.text)))
}

pub(crate) fn differ_only_in_numbers(a: &str, b: &str) -> bool {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|character: char| character.is_ascii_digit()).filter(|&part| !matches!(part, "" | "."))
    }
    words(a).eq(words(b))
}
