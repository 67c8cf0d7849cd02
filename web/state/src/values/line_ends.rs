//! The values that stand at the ends of lines in the editor.

use hexloop_trace::{Access, AccessKind, Event, Site, Span, StepId, Stride, Trace, Variable};
use hexloop_words::Words;

use crate::State;

/// A longer preview is cut.
const LONGEST_VALUE: usize = 32;
/// How far back the statement that made a change is looked for.
const MOST_STATEMENTS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct LineEnd {
    pub line: u32,
    /// Such as `order = 'B', stock 0 → -1`.
    pub text: String,
    pub changed: bool,
}

impl State {
    /// For the file that is showing. A variable stands where it has just changed, or else on the running line, or
    /// else where it is declared.
    pub fn line_ends(&self) -> Vec<LineEnd> {
        let Some((run, inspection)) = self.fresh_run().zip(self.inspection()) else { return Vec::new() };
        let (trace, file) = (&*run.trace, &self.program.files[self.shown_file]);
        let is_here = |index: u32| trace.files[index as usize] == file.name;
        let running = trace.step(inspection.step).site.map(|site| trace.site(site)).filter(|site| is_here(site.file));
        let lines: Vec<_> = file.text.lines().collect();
        let code_on = |line: u32| lines.get(line as usize - 1).copied().unwrap_or_default();

        let statements = recent_statements(trace, inspection.step);
        let mut ends = Vec::new();
        let coming = self.coming_write().filter(|(file, _)| is_here(*file)).map(|(_, end)| end);
        let watched = self.values.watched.as_ref().filter(|_| coming.is_some()).map(|watched| watched.watch.variable);
        ends.extend(coming);
        for variable in self.values.scope().variables(inspection) {
            let (Some(value), Some(declared)) = (&variable.value, variable.mentions.first()) else { continue };
            if !is_here(variable.file) || variable.is_definition || Some(variable.id) == watched {
                continue;
            }
            // One of Node's objects has nothing to say on one line.
            if value.preview.ends_with("{…}") {
                continue;
            }
            let logged = || self.line_of_last_write(variable, inspection.step);
            let changed_on = variable.changed.then(|| logged().or(line_of_change(&statements, variable))).flatten();
            let on_running_line = variable.mentions.iter().find(|at| running.is_some_and(|it| it.span.line == at.line));
            let line = changed_on.unwrap_or(on_running_line.unwrap_or(declared).line);
            let words = Words::new(self.language);
            let settles = |promise| words.text("values-settles", &[("promise", words.promise_name(promise).into())]);
            let role = value.settles.map(|promise| format!("({})", settles(promise)));
            let card = value.promise.map(|promise| words.promise_name(promise)).or(role);
            let (name, now) = (&variable.name, card.unwrap_or_else(|| cut(&value.preview)));
            let text = match variable.was.as_ref().filter(|was| variable.changed && was.len() <= LONGEST_VALUE / 2) {
                Some(was) if *was != now && value.promise.is_none() => format!("{name} {was} → {now}"),
                _ if code_on(line).contains(&format!("{name} = {now};")) => continue,
                _ => format!("{name} = {now}"),
            };
            add(&mut ends, LineEnd { line, text, changed: variable.changed });
        }
        ends
    }

    /// Where a variable got its value, if reads and writes have been logged. The `i++` of a loop is no statement, so only
    /// the log knows of it.
    fn line_of_last_write(&self, variable: &Variable, step: StepId) -> Option<u32> {
        let accesses = &self.values.shared.as_ref().filter(|log| log.complete)?.accesses;
        let is_mention = |access: &Access| variable.mentions.iter().any(|at| at.start == access.span.start);
        let write = accesses.iter().rfind(|it| {
            it.step < step && it.kind == AccessKind::Write && it.file == variable.file && it.name == variable.name
        })?;
        (is_mention(write) && write.value == variable.value.as_ref()?.preview).then_some(write.span.line)
    }

    /// What the statement at the cursor is about to write to the value whose history is open, and in which file.
    fn coming_write(&self) -> Option<(u32, LineEnd)> {
        let accesses = &self.values.history.as_ref().filter(|log| log.complete)?.accesses;
        let index = accesses.iter().position(|it| it.step == self.cursor() && it.kind == AccessKind::Write)?;
        let (write, before) = (&accesses[index], &accesses[index.checked_sub(1)?]);
        let text = format!("{} {} → {}", self.values.watched.as_ref()?.name, cut(&before.value), cut(&write.value));
        Some((write.file, LineEnd { line: write.span.line, text, changed: true }))
    }
}

/// A change comes first on its line, whose end may be cut.
fn add(ends: &mut Vec<LineEnd>, new: LineEnd) {
    match ends.iter_mut().find(|end| end.line == new.line) {
        Some(end) if new.changed && !end.changed => {
            *end = LineEnd { text: format!("{}, {}", new.text, end.text), ..new }
        }
        Some(end) => end.text = format!("{}, {}", end.text, new.text),
        None => ends.push(new),
    }
}

/// The statements that have run, or gone on running, since the stop before. The one that is under way comes last,
/// since it is the least likely to have changed anything yet.
fn recent_statements(trace: &Trace, cursor: StepId) -> Vec<&Site> {
    let since = trace.previous_stop(cursor, Stride::Line);
    let begins_statement = |step: &StepId| matches!(trace.step(*step).event, Event::Statement | Event::Resumed);
    let first = (0..=since).rfind(begins_statement).unwrap_or(since);
    let steps = (first..cursor).rev().filter(begins_statement).take(MOST_STATEMENTS);
    let mut sites: Vec<_> = steps.filter_map(|step| trace.step(step).site).collect();
    if sites.first().copied() == trace.step(cursor).site && !sites.is_empty() {
        sites.rotate_left(1);
    }
    sites.into_iter().map(|site| trace.site(site)).collect()
}

/// Where the first of these statements that names a variable does so.
fn line_of_change(statements: &[&Site], variable: &Variable) -> Option<u32> {
    let mention_in = |span: Span| variable.mentions.iter().find(|at| (span.start..span.end).contains(&at.start));
    let mut in_file = statements.iter().filter(|site| site.file == variable.file);
    in_file.find_map(|site| mention_in(site.span)).map(|at| at.line)
}

fn cut(preview: &str) -> String {
    match preview.char_indices().nth(LONGEST_VALUE) {
        Some((end, _)) => format!("{}…", &preview[..end]),
        None => preview.to_owned(),
    }
}
