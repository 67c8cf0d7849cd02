//! A story is held against the source, against a plain replay, and against what the program itself prints.

use hexloop_trace::{Beat, Deed, Event, Program, SourceLine, Stream, Trace, Witness};
use hexloop_words::{Language, Words};

use crate::{check, judge_all, load, pairs::BUGS, replay};

/// The code of a line and the next few, since a statement may go on.
fn code_at(program: &Program, place: &SourceLine) -> String {
    let lines = program.files[0].text.lines().skip(place.line as usize - 1).take(4);
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The first step from `from` on at which the beat's line is running, while a call that fits its actor is under way.
fn step_of(trace: &Trace, beat: &Beat, from: usize) -> Option<usize> {
    let line = beat.place.as_ref()?.line;
    let words = Words::default();
    let fits = |call: &u32| match &beat.actor.function {
        _ if !beat.actor.call.is_empty() => words.call_label(trace, *call) == beat.actor.call,
        Some(function) => trace.site(trace.call(*call).function).span.line == function.line,
        None => true,
    };
    let began = (0..trace.calls.len() as u32).filter(fits).map(|call| trace.call(call).began as usize).min()?;
    let is_at_line = |step: &hexloop_trace::Step| {
        let sites = step.site.into_iter().chain(step.task.and_then(|task| trace.task(task).origin));
        sites.map(|site| trace.site(site).span.line).any(|start| (start..start + 4).contains(&line))
    };
    (from.max(began)..trace.steps.len()).find(|&step| is_at_line(&trace.steps[step]))
}

fn fault_in(program: &Program, witness: &Witness) -> Option<String> {
    let trace = replay(program, witness);
    let holds = |place: &SourceLine, code: &str| code_at(program, place).contains(code.trim_end_matches('…'));
    let mut step = 0;
    for beat in &witness.story {
        let place = beat.place.as_ref()?;
        let is_quoted = matches!(beat.deed, Deed::Reads | Deed::Writes | Deed::WaitsForEver);
        let pause_is_there = beat.pause.as_ref().is_none_or(|pause| holds(&pause.place, &pause.code));
        if (is_quoted && !holds(place, &beat.subject)) || !pause_is_there {
            return Some(format!("the source does not have what is quoted in {beat:?}"));
        }
        if beat.deed == Deed::WaitsForEver {
            let count = |event: Event| {
                trace.steps.iter().filter(|it| it.event == event && trace.line(it.site) == Some(place.line)).count()
            };
            if count(Event::Suspended) <= count(Event::Resumed) {
                return Some(format!("every call goes on after {beat:?}"));
            }
        } else if matches!(beat.deed, Deed::Reads | Deed::Writes | Deed::UsesFile(_)) {
            let Some(next) = step_of(&trace, beat, step) else { return Some(format!("{beat:?} is out of order")) };
            step = next;
        }
    }
    (witness.story.len() > 4).then(|| "the story is too long".to_owned())
}

fn lines(witness: &Witness) -> Vec<String> {
    for beat in &witness.story {
        Words::new(Language::Russian).beat(beat);
    }
    witness.story.iter().map(|beat| Words::default().beat(beat).to_string()).collect()
}

#[test]
fn the_story_of_each_bug_agrees_with_its_source_and_its_replay() {
    judge_all(&BUGS, |bug| {
        let failure = bug.failure.as_ref()?;
        println!("{}: {}\n  {}", bug.name, Words::default().failure_label(failure), lines(failure).join("\n  "));
        // In that one, only the clock differs from a run that passes.
        if failure.story.is_empty() && bug.name != "cache-expiry.bug.js" {
            return Some(format!("{} has no story", bug.name));
        }
        fault_in(&bug.program, failure).map(|fault| format!("{}: {fault}", bug.name))
    });
}

#[test]
fn the_judge_sees_a_wrong_line_and_a_wrong_call() {
    let program = load("samples/lost-update-random.js");
    let failure = check(&program, 200).failure.unwrap();
    let with = |change: fn(&mut Beat)| {
        let mut planted = failure.clone();
        change(&mut planted.story[0]);
        fault_in(&program, &planted)
    };
    assert_eq!(with(|_| {}), None);
    assert!(with(|beat| beat.place.as_mut().unwrap().line = 13).is_some());
    assert!(with(|beat| beat.actor.call = "deposit('alice', 30)".into()).is_some());
}

/// Each call prints what it reads and writes, so the output is an account of the run that owes nothing to the story.
#[test]
fn calls_that_print_what_they_do_print_the_story() {
    let stores = [
        ("let cell = 0;", "cell", "cell = value"),
        ("const row = { cell: 0 };", "row.cell", "row.cell = value"),
        (
            "const row = new (class { #cell = 0; get() { return this.#cell } set(v) { this.#cell = v } })();",
            "row.get()",
            "row.set(value)",
        ),
        ("fs.writeFileSync('cell', '0');", "+fs.readFileSync('cell', 'utf8')", "fs.writeFileSync('cell', `${value}`)"),
    ];
    let waits = ["sleep(1 + Math.random() * 3)", "fs.promises.stat('.')"];
    let sources: Vec<_> = stores.iter().flat_map(|store| waits.map(|wait| (store, wait))).collect();
    judge_all(&sources, |((declare, read, write), wait)| {
        let program = Program::from_source(format!(
            "const fs = require('fs'); const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
            {declare}
            async function add(amount) {{
              const old = {read};
              console.log(`add(${{amount}}) reads ${{old}}`);
              await {wait};
              const value = old + amount;
              {write};
              console.log(`add(${{amount}}) writes ${{value}}`);
            }}
            Promise.all([add(1), sleep(Math.random() * 90).then(() => add(20))])
              .then(() => require('assert').strictEqual({read}, 21));"
        ));
        let failure = check(&program, 500).failure.unwrap();
        let told = failure.story.iter().map(|beat| {
            let writes = matches!(beat.deed, Deed::Writes | Deed::UsesFile(hexloop_trace::FileEffect::Written));
            format!(
                "{} {} {}\n",
                beat.actor.call,
                if writes { "writes" } else { "reads" },
                beat.value.replace('\'', "")
            )
        });
        let (told, printed) = (told.collect::<String>(), replay(&program, &failure).text(Stream::Stdout));
        let names_await =
            failure.story.iter().take(2).all(|beat| beat.pause.as_ref().is_some_and(|it| it.place.line == 6));
        (told != printed || !names_await).then(|| format!("{declare} {wait}\n{printed}{:#?}", lines(&failure)))
    });
}

#[test]
fn the_lost_updates_and_the_oversold_item_are_explained() {
    // The start of each call's name, the line of the read, of the `await` and of the write.
    let samples = [
        ("lost-update-random", "deposit('alice', ", [5, 10, 6]),
        ("lost-update-file", "deposit(", [5, 6, 6]),
        ("oversold", "", [5, 6, 7]),
    ];
    judge_all(&samples, |&(name, call, [read, wait, write])| {
        let program = load(&format!("samples/{name}.js"));
        let found = check(&program, 40);
        let Some(witness) = found.failure.as_ref().or(found.hazards.first()) else {
            return Some(format!("{name}: {found:?}"));
        };
        let story = &witness.story;
        let places: Vec<_> = story.iter().map(|beat| beat.place.as_ref().unwrap().line).collect();
        let is_right = places == [read, read, write, write]
            && story[..2].iter().all(|beat| beat.pause.as_ref().is_some_and(|pause| pause.place.line == wait))
            && story.iter().all(|beat| beat.actor.call.starts_with(call))
            && story[0].actor != story[1].actor
            && story[2].actor != story[3].actor;
        fault_in(&program, witness).or((!is_right).then(|| format!("{name}: {:#?}", lines(witness))))
    });
    let fixed = check(&load("samples/lost-update-file-fixed.js"), 100);
    assert_eq!((fixed.failure, fixed.hazards), (None, Vec::new()));
}
