//! Which printed numbers are clock readings. Two writes that differ only in those are the same line of output.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashMap},
    ops::Range,
};

use serde::{Deserialize, Serialize};

use crate::{Output, SiteId, checksum::CRC32};

/// The numbers in a program's output that are known to be clock readings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Readings(BTreeSet<(Pattern, usize)>);

/// What a write has in common with those that differ from it only in numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
struct Pattern {
    site: Option<SiteId>,
    /// A digest of the text around the numbers.
    words: u32,
}

impl Pattern {
    fn of(write: &Output) -> Self {
        let mut words = CRC32.digest();
        for piece in pieces(&write.text) {
            words.update(piece.words.as_bytes());
            words.update(if piece.number.is_empty() { b"" } else { b"0" });
        }
        Self { site: write.site, words: words.finalize() }
    }
}

impl Readings {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Learns from two runs that had the same callbacks in the same order, so that only the clock can have changed a
    /// number. Returns whether it found a new reading.
    pub fn learn(&mut self, one: &[Output], other: &[Output]) -> bool {
        let known = self.0.len();
        for (one, other) in one.iter().zip(other).take_while(|(one, other)| one.site == other.site) {
            if one.text == other.text || !differ_only_in_numbers(&one.text, &other.text) {
                continue;
            }
            for (column, (a, b)) in numbers(&one.text).zip(numbers(&other.text)).enumerate() {
                if a != b {
                    self.0.insert((Pattern::of(one), column));
                }
            }
        }
        self.0.len() > known
    }

    /// The best guess where no such pair of runs is at hand, as between two versions of Node.
    fn guess(outputs: &[&[Output]]) -> Self {
        let mut tables = HashMap::<Pattern, Vec<Table>>::new();
        for (run, output) in outputs.iter().enumerate() {
            for write in *output {
                let runs = tables.entry(Pattern::of(write)).or_insert_with(|| vec![Table::new(); outputs.len()]);
                runs[run].push(numbers(&write.text).collect());
            }
        }
        let mut readings = BTreeSet::new();
        for (pattern, mut runs) in tables {
            runs.retain(|table| !table.is_empty());
            readings.extend(reading_columns(&runs).into_iter().map(|column| (pattern, column)));
        }
        Self(readings)
    }

    /// The output with each reading replaced by a mark of its statement. Two writes are then the same line if they
    /// have the same text: `2 600` is `2 603`, and is not `1 600`.
    pub fn blank<'a>(&self, output: &'a [Output]) -> Cow<'a, [Output]> {
        if self.is_empty() {
            return Cow::Borrowed(output);
        }
        output.iter().map(|write| self.blank_write(write)).collect()
    }

    fn blank_write(&self, write: &Output) -> Output {
        let pattern = Pattern::of(write);
        let mut text = String::new();
        for (column, piece) in pieces(&write.text).enumerate() {
            text += piece.words;
            if self.0.contains(&(pattern, column)) {
                text += &format!("\u{fffc}{}", write.site.unwrap_or(0));
            } else {
                text += piece.number;
            }
        }
        Output { text, ..*write }
    }
}

/// The outputs of several runs of one program, [blanked](Readings::blank) where their numbers look like readings.
pub fn without_readings<'a>(outputs: &[&'a [Output]], read_clock: bool) -> Vec<Cow<'a, [Output]>> {
    let readings = if read_clock { Readings::guess(outputs) } else { Readings::default() };
    outputs.iter().map(|output| readings.blank(output)).collect()
}

/// The numbers that one statement prints in one run, a row for each write.
type Table<'a> = Vec<Vec<&'a str>>;

/// A column holds readings if its values differ between runs. Where the runs only pair the same values up differently,
/// the readings are the column that keeps its order.
fn reading_columns(runs: &[Table]) -> Vec<usize> {
    let first = &runs[0];
    let width = first[0].len();
    let varies = |columns: Range<usize>| {
        let values = sorted_rows(first, &columns);
        runs[1..].iter().any(|table| sorted_rows(table, &columns) != values)
    };
    let varying: Vec<_> = (0..width).filter(|&column| varies(column..column + 1)).collect();
    if !varying.is_empty() || !varies(0..width) {
        return varying;
    }
    let keeps_order = |&column: &usize| {
        runs.iter().all(|table| table.iter().zip(first).all(|(row, first_row)| row[column] == first_row[column]))
    };
    (0..width).filter(keeps_order).collect()
}

fn sorted_rows<'a>(table: &'a Table<'a>, columns: &Range<usize>) -> Vec<&'a [&'a str]> {
    let mut rows: Vec<_> = table.iter().map(|row| &row[columns.clone()]).collect();
    rows.sort_unstable();
    rows
}

pub(crate) fn differ_only_in_numbers(a: &str, b: &str) -> bool {
    let shape = |text| pieces(text).map(|piece| (piece.words, piece.number.is_empty()));
    shape(a).eq(shape(b))
}

/// Some text and the number after it, which only the last piece can lack.
struct Piece<'a> {
    words: &'a str,
    number: &'a str,
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).map(|piece| piece.number).filter(|number| !number.is_empty())
}

fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let number = first_number(text).unwrap_or(text.len()..text.len());
        let piece = Piece { words: &text[..number.start], number: &text[number.clone()] };
        text = &text[number.end..];
        Some(piece)
    })
}

/// A number takes its sign and its fraction, but not a full stop.
fn first_number(text: &str) -> Option<Range<usize>> {
    let end_of_digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let digits = text.find(|character: char| character.is_ascii_digit())?;
    let start = if text[..digits].ends_with('-') { digits - 1 } else { digits };
    let whole = end_of_digits(digits);
    let has_fraction = text[whole..].starts_with('.') && end_of_digits(whole + 1) > whole + 1;
    Some(start..if has_fraction { end_of_digits(whole + 1) } else { whole })
}

#[cfg(test)]
mod tests {
    use super::pieces;

    #[test]
    fn a_number_takes_its_sign_and_fraction_but_not_a_full_stop() {
        let split: Vec<_> = pieces("é -1.25ms, run 3. Done-").map(|piece| (piece.words, piece.number)).collect();
        assert_eq!(split, [("é ", "-1.25"), ("ms, run ", "3"), (". Done-", "")]);
    }
}
