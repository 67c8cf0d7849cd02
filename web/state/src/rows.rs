//! The output as rows, and which of them to draw.

use std::ops::Range;

use hexloop_trace::Output;

/// Up to this many rows are all drawn, each by itself.
const ALL_SHOWN: usize = 300;
/// Beyond that, rows are drawn a page at a time, followed by the last few.
const PAGE: usize = 25;
const TAIL: usize = 5;

/// The writes that make up one line, or one write of several lines.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// Indices into the trace's output.
    pub writes: Range<usize>,
    /// How many equal rows in a row it stands for.
    pub times: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    Rows(Range<usize>),
    Folded(Range<usize>),
}

impl Row {
    /// Its text without the final newline, cut to `limit` characters with an ellipsis.
    pub fn text(&self, output: &[Output], limit: usize) -> String {
        let mut characters = output[self.writes.clone()].iter().flat_map(|write| write.text.chars());
        let mut text: String = characters.by_ref().take(limit).collect();
        if !matches!((characters.next(), characters.next()), (None | Some('\n'), None)) {
            text.push('…');
        } else if text.ends_with('\n') {
            text.pop();
        }
        text
    }
}

impl Shown {
    /// What to draw of `count` rows so that the row `around` is among them.
    pub fn around(around: usize, count: usize) -> Vec<Self> {
        if count <= ALL_SHOWN {
            return vec![Self::Rows(0..count)];
        }
        let start = around.min(count - 1) / PAGE * PAGE;
        let end = (start + PAGE).min(count);
        let tail = (count - TAIL).max(end);
        let parts = [Self::Folded(0..start), Self::Rows(start..end), Self::Folded(end..tail), Self::Rows(tail..count)];
        parts.into_iter().filter(|(Self::Rows(range) | Self::Folded(range))| !range.is_empty()).collect()
    }
}

pub fn rows_of(output: &[Output]) -> Vec<Row> {
    let mut rows = Vec::new();
    for line in output.chunk_by(|a, b| !a.text.ends_with('\n') && a.stream == b.stream) {
        let start = rows.last().map_or(0, |row: &Row| row.writes.end);
        rows.push(Row { writes: start..start + line.len(), times: 1 });
    }
    if rows.len() > ALL_SHOWN {
        let said = |row: &Row| output[row.writes.clone()].iter().map(|write| (&write.text, write.site, write.queue));
        rows.dedup_by(|next, kept| {
            let repeats = said(next).eq(said(kept));
            kept.times += usize::from(repeats);
            repeats
        });
    }
    rows
}
