//! What each command prints. Each returns the exit code.

use std::fmt::Write;

use hexloop_trace::{Ending, Exploration, NamedLimit, Note, STOPPED_EXIT_CODE, Stream, Trace, link::Link};
use hexloop_words::Words;
use serde::Serialize;

use crate::{
    Failure,
    args::Command,
    predictor::Predictor,
    terminal::{note, write, write_json, write_output},
    watchdog::Watchdog,
};

/// The version of what `trace --json` prints.
const TRACE_FORMAT: u32 = 1;

pub fn execute(command: Command, watchdog: Watchdog) -> Result<i32, Failure> {
    match command {
        Command::Run { input } => run(Predictor::new(&input, watchdog)?),
        Command::Trace { input, json } => trace(Predictor::new(&input, watchdog)?, json),
        Command::Explore { input, json, expect_one } => explore(Predictor::new(&input, watchdog)?, json, expect_one),
        Command::Link { input, site, step, embed } => link(Predictor::new(&input, watchdog)?, &site, step, embed),
        Command::Licenses => {
            write(Stream::Stdout, include_str!("../THIRD-PARTY-NOTICES.txt"))?;
            Ok(0)
        }
    }
}

fn run(mut predictor: Predictor) -> Result<i32, Failure> {
    let trace = predictor.run(false)?;
    check_schedule(&trace)?;
    write_output(&trace.output)?;
    // These notes qualify what was printed. The rest only explain it, and Node would print nothing.
    if let Ending::SyntaxError(fault) = &trace.ending
        && let Some(paste) = &fault.paste
    {
        note(Words::default().paste_fault(paste.cause))?;
    }
    for doubt in trace.notes.iter().filter(|it| matches!(it, Note::ShallowStack { .. } | Note::UncertainWording { .. }))
    {
        note(Words::default().note(&trace, doubt))?;
    }
    check_ending(&trace).inspect_err(|_| end_last_line(&trace))?;
    Ok(trace.ending.exit_code())
}

/// So that `hexloop:` starts a line.
fn end_last_line(trace: &Trace) {
    let last_error = trace.output.iter().rfind(|output| output.stream == Stream::Stderr);
    if last_error.into_iter().chain(trace.output.last()).any(|output| !output.text.ends_with('\n')) {
        let _ = write(Stream::Stderr, "\n");
    }
}

fn trace(mut predictor: Predictor, json: bool) -> Result<i32, Failure> {
    #[derive(Serialize)]
    struct Versioned<'a> {
        format: u32,
        #[serde(flatten)]
        trace: &'a Trace,
    }

    let trace = predictor.run(true)?;
    check_schedule(&trace)?;
    if json {
        write_json(&Versioned { format: TRACE_FORMAT, trace: &trace })?;
    } else {
        write(Stream::Stdout, &step_table(&trace))?;
    }
    if trace.truncated {
        note(format!("the run went on after these {} steps. Raise --limit trace-steps for more.", trace.steps.len()))?;
    }
    if let Ending::SyntaxError(fault) = &trace.ending {
        write(Stream::Stderr, &format!("{}\n", Words::default().syntax_fault(fault)))?;
        return Ok(trace.ending.exit_code());
    }
    check_ending(&trace).map(|()| 0)
}

fn step_table(trace: &Trace) -> String {
    let words = Words::default();
    let mut table = format!("{:>5} {:>10} {:>4}  {:<17} {:<6} what happens\n", "step", "ms", "turn", "phase", "line");
    for (id, step) in (0..).zip(&trace.steps) {
        let (ms, turn, phase) = (step.at as f64 / 1000.0, step.iteration, words.stage(step.stage));
        let line = step.site.map(|site| words.short_place(trace, site)).unwrap_or_default();
        let sentence = words.step(trace, id).to_string().replace(char::is_control, " ");
        let _ = writeln!(table, "{id:>5} {ms:>10.3} {turn:>4}  {phase:<17} {line:<6} {sentence}");
    }
    table
}

fn explore(mut predictor: Predictor, json: bool, expect_one: bool) -> Result<i32, Failure> {
    if !predictor.program.schedule.is_empty() {
        return Err(Failure("explore tries every schedule: give --schedule to run, trace or link".into()));
    }
    let likely = predictor.run(false)?;
    let exploration = predictor.explore()?;
    if json {
        write_json(&exploration.summary(|outcome| Words::default().outcome(outcome).to_string()))?;
    } else {
        write(Stream::Stdout, &outcome_list(&exploration))?;
    }
    check_ending(&likely)?;
    match exploration.outcomes.len() {
        2.. if expect_one => Ok(1),
        _ if expect_one && !exploration.complete => {
            Err(Failure("the search did not finish, so there may be more than one outcome".into()))
        }
        _ => Ok(0),
    }
}

fn outcome_list(exploration: &Exploration) -> String {
    let words = Words::default();
    let mut list = format!("{}\n", words.verdict(exploration));
    for (number, outcome) in (1..).zip(&exploration.outcomes) {
        let _ = writeln!(list, "\n{number}. {}", words.outcome(outcome));
        if !outcome.schedule.is_empty() {
            let _ = writeln!(list, "   Replay it with --schedule {}", outcome.schedule);
        }
        for writes in outcome.output.chunk_by(|a, b| a.stream == b.stream) {
            let margin = if writes[0].stream == Stream::Stdout { '|' } else { '!' };
            for line in writes.iter().map(|output| output.text.as_str()).collect::<String>().lines() {
                let _ = writeln!(list, "   {margin} {line}");
            }
        }
        let _ = match outcome.exit_code {
            0 => Ok(()),
            STOPPED_EXIT_CODE => writeln!(list, "   Exit code {STOPPED_EXIT_CODE}: `hexloop run` says why."),
            code => writeln!(list, "   Exit code {code}."),
        };
    }
    list
}

fn link(mut predictor: Predictor, site: &str, step: u32, embed: bool) -> Result<i32, Failure> {
    check_schedule(&predictor.run(false)?)?;
    let program = predictor.program;
    let others: Vec<_> = program.files[1..].iter().map(|file| file.name.as_str()).collect();
    if !others.is_empty() {
        note(format!("the link also holds the text of {}", others.join(", ")))?;
    }
    let fragment = Link { step, embed, ..Link::program(program) }.to_fragment().map_err(|e| Failure(e.to_string()))?;
    let address = site.split_once('#').map_or(site, |(address, _)| address);
    write(Stream::Stdout, &format!("{address}#{fragment}\n")).map(|()| 0)
}

fn check_schedule(trace: &Trace) -> Result<(), Failure> {
    trace.notes.iter().try_for_each(|note| match note {
        Note::ScheduleIgnored(error) => Err(Failure(Words::default().schedule_error(*error).to_string())),
        _ => Ok(()),
    })
}

/// Fails unless the run ended as it would in Node.
fn check_ending(trace: &Trace) -> Result<(), Failure> {
    let advice = match &trace.ending {
        Ending::Exited { .. } | Ending::SyntaxError(_) => return Ok(()),
        Ending::LimitReached { limit, .. } => {
            NamedLimit::of(*limit).map(|limit| format!(" To raise the limit, pass --limit {}=N.", limit.name))
        }
        Ending::AwaitingHost { .. } => Some(" To send it, pass --allow-net.".to_owned()),
        Ending::Refused { .. } | Ending::Waiting { .. } | Ending::Failed { .. } => None,
    };
    Err(Failure(format!("{}{}", Words::default().ending(trace), advice.unwrap_or_default())))
}
