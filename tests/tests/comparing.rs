//! Why two versions or two kinds of module differ. The judge flips the rule that was named, and runs again.

use hexloop_explore::explain_difference;
use hexloop_runtime::{Host, run_with_rules};
use hexloop_tests::{cases, run_recorded, run_unrecorded};
use hexloop_trace::{ModuleKind, NodeVersion, Program, RuleId, Trace, VersionRule};
use hexloop_words::{Language, Words};
use {ModuleKind::*, NodeVersion::*, VersionRule::*};

fn on(source: &str, node: NodeVersion, module: ModuleKind) -> Program {
    let mut program = Program::from_source(source);
    program.settings.node = node;
    program.settings.module = module;
    program
}

/// Against Node 24 and CommonJS.
fn cause(source: &str, node: NodeVersion, module: ModuleKind) -> Option<VersionRule> {
    let cause = explain_difference(&on(source, V24, CommonJs), &on(source, node, module), Host::default())?;
    let [english, russian] = Language::ALL.map(|language| Words::new(language).version_rule(cause));
    assert_ne!(english, russian);
    Some(cause)
}

fn lesson(id: &str) -> String {
    hexloop_lessons::all().find(|lesson| lesson.id == id).unwrap().program().files.remove(0).text
}

fn row_name(cause: Option<VersionRule>) -> Option<&'static str> {
    cause?.row().map(RuleId::name)
}

const AWAITS_IN_TIMERS: &str = "setImmediate(async () => { await null; console.log('resumed'); });
    setImmediate(() => console.log('second'));";

#[test]
fn a_comparison_names_the_rule() {
    assert_eq!(cause(&lesson("node-11"), V10, CommonJs), Some(DrainsAfterEachCallback));
    assert_eq!(cause(&lesson("await-hops"), V10, CommonJs), Some(AwaitWrapsPromise));
    assert_eq!(cause(&lesson("node-20"), V18, CommonJs), Some(TimersEndIteration));
    assert_eq!(cause(&lesson("es-modules"), V24, Module), Some(ModuleInMicrotask));
    assert_eq!(cause(&lesson("poll-phase"), V24, Module), Some(ModuleScope));
    assert_eq!(cause(&lesson("myth-script-in-poll"), V20, Module), Some(ModulesLoadThroughPool));
    assert_eq!(cause("Promise.reject(new Error('x'));", V10, CommonJs), Some(UnhandledRejectionThrows));
    assert_eq!(row_name(cause("console.log({ [Symbol('s')]: 1 });", V22, CommonJs)), Some("brackets_symbol_keys"));
    assert_eq!(cause("console.log(typeof Promise.withResolvers);", V20, CommonJs), Some(Availability));
    assert_eq!(cause("await 1;", V24, Module), Some(ModuleSyntax));
}

#[test]
fn clock_readings_and_the_details_of_a_crash_are_no_difference() {
    let clock = "console.log('first'); setTimeout(() => console.log(performance.now()), 5);";
    assert_eq!(cause(clock, V18, CommonJs), None);
    assert_eq!(cause("throw new Error('x');", V18, CommonJs), None);
    assert_eq!(cause("throw new Error('x');", V24, Module), None);
}

#[test]
fn a_drain_is_not_blamed_on_an_await_that_happens_to_be_there() {
    let counted = "let n = 0; setImmediate(async () => { await null; n++; }); setImmediate(() => console.log(n));";
    for source in [AWAITS_IN_TIMERS, counted] {
        assert_eq!(cause(source, V10, CommonJs), Some(DrainsAfterEachCallback), "{source}");
        let [new, old] = [V24, V10].map(|node| run_recorded(&on(source, node, CommonJs)));
        assert_ne!(new.compare(&old).unwrap().rule, AwaitWrapsPromise, "{source}");
    }
}

#[test]
fn what_a_module_sees_is_not_blamed_on_the_microtask_that_it_runs_in() {
    let queues = "process.nextTick(() => {}); Promise.resolve().then(() => {});";
    assert_eq!(cause(&format!("console.log(typeof this); {queues}"), V24, Module), Some(ModuleSemantics));
    assert_eq!(cause(&format!("console.log(typeof require); {queues}"), V24, Module), Some(ModuleScope));
}

#[test]
fn where_no_single_rule_explains_a_line_none_is_named() {
    let source = "console.log({ [Symbol('s')]: 1 }, process.version);";
    assert_eq!(cause(source, V20, CommonJs).map(VersionRule::row), Some(None));
}

fn verdict(source: &str, node: NodeVersion) -> (bool, String) {
    let [left, right] = [V24, node].map(|node| run_recorded(&on(source, node, CommonJs)));
    assert_eq!(left.compare(&right), None, "{source}");
    let sameness = Words::default().sameness(&left, &right);
    (sameness.is_certain, sameness.text.to_string())
}

#[test]
fn runs_are_called_the_same_only_if_both_are_to_be_trusted() {
    assert_eq!(verdict("console.log(1);", V18), (true, "Both print the same.".to_owned()));
    let doubtful = [
        ("require('child_process').exec('ls');", V18),
        ("console.log(Math.random() < 2);", V18),
        ("console.log({}?.a);", V10),
        ("queueMicrotask(() => console.log(1));", V10),
    ];
    for (source, node) in doubtful {
        let (is_certain, text) = verdict(source, node);
        assert!(!is_certain && !text.contains("Both print the same"), "{source}: {text}");
    }
}

#[test]
fn code_that_node_10_cannot_run_is_a_caveat_there() {
    let caveats = |source, node| run_unrecorded(&on(source, node, Detect)).caveats();
    let newer = [
        ("let a;\na ??= 1;", "??="),
        ("class A {\n  count = 0;\n}", "count"),
        ("\nrequire('node:fs');", "node:fs"),
        ("\nPromise.allSettled([]);", "Promise.allSettled"),
        ("export {};", "import"),
    ];
    for (source, what) in newer {
        let said: Vec<_> = caveats(source, V10).iter().map(|it| Words::default().caveat(it).to_string()).collect();
        assert!(said.len() == 1 && said[0].contains(what) && said[0].contains("Node 10"), "{said:?}");
        assert!(caveats(source, V18).is_empty());
    }
    assert!(caveats("const { performance } = require('perf_hooks'); performance.timeOrigin;", V10).is_empty());
}

/// What a write says, without what may be clock readings. None past the last.
fn line(trace: &Trace, at: usize) -> Option<String> {
    Some(trace.output.get(at)?.text.replace(|it: char| it.is_ascii_digit() && trace.read_clock, ""))
}

/// Whether flipping the row alone, on one side or the other, changes the first line that differs.
fn moves_the_line(programs: [&Program; 2], row: RuleId) -> bool {
    let traces = programs.map(run_unrecorded);
    let at = traces[0].first_difference(&traces[1]).unwrap();
    [(0, 1), (1, 0)].into_iter().any(|(own, other)| {
        let rules = programs[own].settings.node.rules().with(row, &programs[other].settings.node.rules());
        let flipped = run_with_rules(programs[own], rules, Host::default());
        let is_past_output = line(&traces[own], at).is_none();
        line(&flipped, at) != line(&traces[own], at)
            || (is_past_output && flipped.ending.exit_code() != traces[own].ending.exit_code())
    })
}

#[derive(Default, Debug)]
struct Tally {
    differences: usize,
    named: usize,
    faults: Vec<String>,
}

impl Tally {
    fn judge(&mut self, name: &str, left: &Program, right: &Program) {
        let Some(cause) = explain_difference(left, right, Host::default()) else { return };
        self.differences += 1;
        let evident = run_recorded(left).compare(&run_recorded(right)).unwrap().rule;
        for row in [cause, evident].into_iter().filter_map(VersionRule::row) {
            self.named += 1;
            if !moves_the_line([left, right], row) {
                self.faults.push(format!(
                    "{name} on {} and {}: {}",
                    left.settings.node,
                    right.settings.node,
                    row.name()
                ));
            }
        }
    }

    fn finish(self) {
        println!("{} differences, {} rules named, {} false", self.differences, self.named, self.faults.len());
        assert!(self.faults.is_empty(), "{:#?}", self.faults);
    }
}

#[test]
fn over_the_corpus_the_named_rule_moves_the_line() {
    let mut tally = Tally::default();
    for case in cases() {
        // The nearest versions on which real Node printed different things, since they differ in the fewest rules.
        let printed = |node| case.outcomes_on(node).map(|outcome| &outcome.stdout).collect::<Vec<_>>();
        let versions = case.versions();
        // A comparison takes some twenty runs, so the few cases that hold hundreds of programs are left out.
        if case.path.contains("generated") {
            continue;
        }
        if let Some(pair) = versions.windows(2).rfind(|pair| printed(pair[0]) != printed(pair[1])) {
            tally.judge(&case.path, &case.program(pair[0]), &case.program(pair[1]));
        }
    }
    tally.finish();
}

/// Nested timers, immediates, ticks, promises and awaits, each of which prints a number of its own.
fn generated(random: &mut fastrand::Rng, depth: u32) -> String {
    let forms = [
        "setTimeout(() => { @ }, 20);",
        "setImmediate(() => { @ });",
        "process.nextTick(() => { @ });",
        "Promise.resolve().then(() => { @ });",
        "(async () => { await null; @ })();",
        "(async () => { await Promise.resolve(); @ })();",
    ];
    let mut code = format!("console.log({});", random.u16(..));
    for _ in 0..random.u32(depth.min(1)..=depth) {
        code += &forms[random.usize(..forms.len())].replace('@', &generated(random, depth - 1));
    }
    code
}

#[test]
fn over_generated_programs_the_named_rule_moves_the_line() {
    let seed = std::env::var("HEXLOOP_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(seed);
    let mut tally = Tally::default();
    for _ in 0..100 {
        let source = generated(&mut random, 3);
        tally.judge(&source, &on(&source, V10, CommonJs), &on(&source, V18, CommonJs));
    }
    assert!(tally.named >= 10, "{tally:?}");
    tally.finish();
}

#[test]
fn the_judge_catches_a_rule_that_has_nothing_to_do_with_the_line() {
    let [new, old] = [V24, V10].map(|node| on(AWAITS_IN_TIMERS, node, CommonJs));
    assert!(moves_the_line([&new, &old], DrainsAfterEachCallback.row().unwrap()));
    assert!(!moves_the_line([&new, &old], AwaitWrapsPromise.row().unwrap()));
}
