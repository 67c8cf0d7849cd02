//! Why two versions, two kinds of module or two platforms print different things.
//!
//! A run is pure, so the cause is found by experiment: one side is given a single trait of the other, and is run again.
//! That trait is the cause if the first line that differed now agrees.

use hexloop_runtime::{Host, run, run_with_rules};
use hexloop_trace::{ModuleKind, Program, RuleId, Rules, Trace, VersionRule};

use crate::platforms::{TRAITS, with_prelude};

/// CommonJS with one trait of an ES module: the text before and after the entry file's own. No line moves.
const MODULE_TRAITS: [(VersionRule, &str, &str); 3] = [
    (VersionRule::ModuleInMicrotask, "queueMicrotask(() => {", "\n});"),
    (VersionRule::ModuleSemantics, "(function () { 'use strict';", "\n})();"),
    (VersionRule::ModuleScope, "((require, module, exports, __filename, __dirname) => {", "\n})();"),
];

/// The cause of the first difference between the likely runs of one program under two settings. None if they do not
/// differ. It is [`VersionRule::Unknown`] if no single change explains it within one run's limit on real time.
pub fn explain_difference(left: &Program, right: &Program, host: Host) -> Option<VersionRule> {
    let host = Host { record: false, ..host };
    let deadline = host.real_clock.map(|clock| clock() + left.settings.limits.real_millis as f64);
    let programs = [left, right].map(|program| Program { schedule: String::new(), ..program.clone() });
    let traces = [run(&programs[0], host), run(&programs[1], host)];
    let evident = traces[0].compare(&traces[1])?.rule;
    use VersionRule::{ErrorEndsProcess, ModuleScope, ModuleSyntax, PlatformGlobal, RejectionEndsProcess};
    if matches!(evident, ModuleSyntax | ModuleScope | PlatformGlobal | ErrorEndsProcess | RejectionEndsProcess) {
        return Some(evident);
    }

    let at = traces[0].first_difference(&traces[1])?;
    let sides =
        [0, 1].map(|own| Side { program: &programs[own], trace: &traces[own], other: &traces[1 - own], at, host });
    let has_time = || host.real_clock.zip(deadline).is_none_or(|(clock, deadline)| clock() < deadline);
    if left.runs_in_browser() != right.runs_in_browser() {
        let by_timing = || (has_time() && sides.iter().any(Side::agrees_by_timing)).then_some(VersionRule::Timing);
        let by_trait = sides.iter().filter_map(Side::platform_trait).min_by_key(|&(place, _)| place);
        return by_trait.map(|(_, rule)| rule).or_else(by_timing).or(Some(evident));
    }
    let rows: Vec<_> = RuleId::all().filter(|row| row.differs(&sides[0].rules(), &sides[1].rules())).collect();
    if let Some(row) = sides.iter().find_map(|side| side.deciding_row(&rows, &has_time)) {
        return Some(VersionRule::of_row(row));
    }
    if !has_time() {
        return Some(evident);
    }
    if let Some(rule) = sides.iter().find_map(Side::module_trait) {
        return Some(rule);
    }
    if sides.iter().any(Side::agrees_when_read_at_once) {
        return Some(VersionRule::ModulesLoadThroughPool);
    }
    Some(if has_time() && sides[0].agrees_by_timing() { VersionRule::Timing } else { evident })
}

struct Side<'a> {
    program: &'a Program,
    trace: &'a Trace,
    other: &'a Trace,
    /// The index of the first write that differs.
    at: usize,
    host: Host,
}

impl Side<'_> {
    fn rules(&self) -> Rules {
        self.program.rules()
    }

    /// Whether a run prints what the other side does, up to and with the write that differed.
    fn agrees(&self, experiment: &Trace) -> bool {
        let got_there = experiment.output.len() > self.at || !experiment.caveats().cut_run_short();
        got_there && experiment.first_difference(self.other).is_none_or(|first| first > self.at)
    }

    /// The one row that is enough. Over a hundred may differ, so a half that is not enough as a whole is passed over.
    fn deciding_row(&self, rows: &[RuleId], has_time: &dyn Fn() -> bool) -> Option<RuleId> {
        let theirs = self.other.node.rules();
        let rules = rows.iter().fold(self.rules(), |rules, &row| rules.with(row, &theirs));
        if rows.is_empty() || !has_time() || !self.agrees(&run_with_rules(self.program, rules, self.host)) {
            return None;
        }
        if let [row] = rows {
            return Some(*row);
        }
        let (first, second) = rows.split_at(rows.len() / 2);
        self.deciding_row(first, has_time).or_else(|| self.deciding_row(second, has_time))
    }

    /// CommonJS is read at once on every version, and an ES module only on some.
    fn agrees_when_read_at_once(&self) -> bool {
        let rules = Rules { modules_load_through_pool: false, ..self.rules() };
        let is_read_in_pool = self.trace.module == ModuleKind::Module && rules != self.rules();
        is_read_in_pool
            && self.other.module == ModuleKind::CommonJs
            && self.agrees(&run_with_rules(self.program, rules, self.host))
    }

    fn module_trait(&self) -> Option<VersionRule> {
        if (self.trace.module, self.other.module) != (ModuleKind::CommonJs, ModuleKind::Module) {
            return None;
        }
        for (rule, before, after) in MODULE_TRAITS {
            let mut program = self.program.clone();
            program.settings.module = ModuleKind::CommonJs;
            let text = &mut program.files.first_mut()?.text;
            let hides_shebang = if text.starts_with("#!") { "//" } else { "" };
            *text = format!("{before}{hides_shebang}{text}{after}");
            if self.agrees(&run(&program, self.host)) {
                return Some(rule);
            }
        }
        None
    }

    /// The first trait of the other platform that is enough, with its place in the list.
    fn platform_trait(&self) -> Option<(usize, VersionRule)> {
        let mut traits = TRAITS.iter().enumerate().filter(|(_, it)| it.in_browser == self.program.runs_in_browser());
        let (place, found) =
            traits.find(|(_, it)| self.agrees(&run(&with_prelude(self.program, it.before, it.after), self.host)))?;
        Some((place, found.rule))
    }

    fn agrees_by_timing(&self) -> bool {
        crate::explore(self.program, self.host).outcomes.iter().skip(1).any(|outcome| {
            self.agrees(&run(&Program { schedule: outcome.schedule.clone(), ..self.program.clone() }, self.host))
        })
    }
}
