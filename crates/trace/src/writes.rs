//! Finding one run's writes in another run.

use std::{borrow::Cow, collections::HashMap, ops::Range};

use imara_diff::{Algorithm, Diff, InternedInput};

use crate::{Output, SiteId};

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

/// The outputs of several runs of one program, with each clock reading replaced by a mark of its statement. Two writes
/// are then the same line of output if they have the same text: `2 600` is `2 603`, and is not `1 600`.
pub fn without_readings<'a>(outputs: &[&'a [Output]], read_clock: bool) -> Vec<Cow<'a, [Output]>> {
    if !read_clock || outputs.len() < 2 {
        return outputs.iter().map(|&output| Cow::Borrowed(output)).collect();
    }
    let mut tables = HashMap::<_, Vec<Table>>::new();
    for (run, output) in outputs.iter().enumerate() {
        for write in *output {
            let runs = tables.entry(pattern(write)).or_insert_with(|| vec![Table::new(); outputs.len()]);
            runs[run].push(pieces(&write.text).filter(|piece| is_number(piece)).collect());
        }
    }
    let readings: HashMap<_, _> = tables.iter().map(|(pattern, runs)| (pattern, reading_columns(runs))).collect();
    let blank = |write: &Output| {
        let (mark, mut columns) = (format!("\u{fffc}{}", write.site.unwrap_or(0)), readings[&pattern(write)].iter());
        let piece = |piece| if is_number(piece) && columns.next() == Some(&true) { mark.as_str() } else { piece };
        Output { text: pieces(&write.text).map(piece).collect(), ..*write }
    };
    outputs.iter().map(|output| output.iter().map(blank).collect()).collect()
}

/// The numbers that one statement prints in one run, a row for each write.
type Table<'a> = Vec<Vec<&'a str>>;

/// A column holds readings if its values differ between runs. Where the runs only pair the same values up differently,
/// the readings are the column that keeps its order.
fn reading_columns(runs: &[Table]) -> Vec<bool> {
    let runs: Vec<_> = runs.iter().filter(|table| !table.is_empty()).collect();
    let sum = |table: &Table, columns: Range<usize>| {
        table.iter().map(|row| u64::from(crc32fast::hash(row[columns.clone()].join(" ").as_bytes()))).sum::<u64>()
    };
    let varies = |columns: Range<usize>| {
        let first = sum(runs[0], columns.clone());
        runs.iter().any(|table| sum(table, columns.clone()) != first)
    };
    let width = runs[0][0].len();
    let varying: Vec<_> = (0..width).map(|column| varies(column..column + 1)).collect();
    if varying.contains(&true) || !varies(0..width) {
        return varying;
    }
    let keeps_order = |column| runs.iter().all(|table| table.iter().zip(runs[0]).all(|(a, b)| a[column] == b[column]));
    (0..width).map(keeps_order).collect()
}

/// What a write has in common with those that differ from it only in numbers.
fn pattern(write: &Output) -> (Option<SiteId>, String) {
    (write.site, words(&write.text).collect())
}

/// Words and numbers by turns. A number takes its fraction, but not a full stop.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = if is_number(text) {
            let end = text.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(text.len());
            text[..end].trim_end_matches('.').len()
        } else {
            text.find(|it: char| it.is_ascii_digit()).unwrap_or(text.len())
        };
        let piece;
        (piece, text) = text.split_at(end);
        (end > 0).then_some(piece)
    })
}

fn is_number(piece: &str) -> bool {
    piece.starts_with(|it: char| it.is_ascii_digit())
}

/// The pieces of a text, with every number as 0.
fn words(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).map(|piece| if is_number(piece) { "0" } else { piece })
}

pub(crate) fn differ_only_in_numbers(a: &str, b: &str) -> bool {
    words(a).eq(words(b))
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
