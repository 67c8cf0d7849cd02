//! The rows of output whose order is being asked about.

use hexloop_trace::{LateRead, Output};

use crate::{Move, Run, State};

impl State {
    /// Goes to the step that printed a row, and asks why it comes where it does.
    pub(crate) fn visit_row(&mut self, row: usize) {
        if let Some(step) = self.run.as_ref().and_then(|run| run.step_of_row(row)) {
            self.make_move(Move::To(step));
            self.picks = vec![row];
        }
    }

    /// A third pick takes the place of the second, so that one line can be held against several.
    pub(crate) fn toggle_pick(&mut self, row: usize) {
        if self.picks.contains(&row) {
            self.picks.retain(|&picked| picked != row);
        } else {
            self.picks.truncate(1);
            self.picks.push(row);
        }
    }

    /// The two rows to explain, the earlier first. A single pick is held against its neighbour.
    pub fn picked_pair(&self) -> Option<(usize, usize)> {
        let (first, second) = match *self.picks {
            [a, b] => (a.min(b), a.max(b)),
            [row] => (row.max(1) - 1, row.max(1)),
            _ => return None,
        };
        (second < self.run.as_ref()?.rows.len()).then_some((first, second))
    }

    /// What the one picked row prints that changed while its callback was waiting.
    pub fn late_reads(&self) -> Vec<LateRead<'_>> {
        let run = self.fresh_run().filter(|_| !self.output_hidden());
        let (Some(run), Some(log), &[row]) = (run, &self.values.shared, &self.picks[..]) else { return Vec::new() };
        run.rows.get(row).map(|row| log.late_reads(&run.trace, row.writes.start)).unwrap_or_default()
    }

    /// Whether the question is why a line has its value. Why it comes before a neighbour that reads the same is none.
    pub fn asks_only_about_value(&self) -> bool {
        let is_repeated = self.run.as_ref().zip(self.picked_pair()).is_some_and(|(run, (first, second))| {
            let text = |row: usize| &run.trace.output[run.rows[row].writes.start].text;
            text(first) == text(second)
        });
        is_repeated && !self.late_reads().is_empty()
    }

    /// Where the picked pair comes in `next`, if that is another order of the same program.
    pub(crate) fn picks_in(&self, next: &Run) -> Option<Vec<usize>> {
        let run = self.run.as_ref()?;
        if run.code_number != next.code_number || run.program.settings != next.program.settings {
            return None;
        }
        let (first, second) = self.picked_pair()?;
        Some(vec![same_row(run, first, next)?, same_row(run, second, next)?])
    }
}

/// The row of `other` that the same statement printed for the same time, with the same text if there is one.
fn same_row(run: &Run, row: usize, other: &Run) -> Option<usize> {
    fn first_writes(run: &Run) -> Vec<&Output> {
        run.rows.iter().map(|row| &run.trace.output[row.writes.start]).collect()
    }
    let writes = first_writes(run);
    let other_writes = first_writes(other);
    let wanted = writes[row];
    let find = |is_like: &dyn Fn(&Output) -> bool| {
        let earlier = writes[..row].iter().filter(|write| is_like(write)).count();
        (0..other_writes.len()).filter(|&index| is_like(other_writes[index])).nth(earlier)
    };
    find(&|write| write.site == wanted.site && write.text == wanted.text)
        .or_else(|| find(&|write| write.site == wanted.site))
}
