//! What each command prints. Each returns the exit code.

use hexloop_trace::{CaveatSummary, Ending, NamedLimit, Note, Stream, Trace, link::Link};
use hexloop_words::Words;
use serde::Serialize;

use crate::{
    Failure,
    args::Command,
    checking,
    listing::{outcome_list, step_table},
    predictor::Predictor,
    terminal::{inert, note, write, write_json, write_output},
    watchdog::Watchdog,
};

/// The version of what `trace --json` prints.
const TRACE_FORMAT: u32 = 1;

pub fn execute(command: Command, watchdog: Watchdog) -> Result<i32, Failure> {
    match command {
        Command::Run { input } => run(Predictor::new(&input, watchdog)?),
        Command::Trace { input, json } => trace(Predictor::new(&input, watchdog)?, json),
        Command::Explore { input, json, expect_one } => explore(Predictor::new(&input, watchdog)?, json, expect_one),
        Command::State { input, step } => state(Predictor::new(&input, watchdog)?, step),
        Command::Check { input, search, json } => checking::check(input, &search, json, watchdog),
        Command::Link { input, site, step, embed } => link(Predictor::new(&input, watchdog)?, &site, step, embed),
        Command::Licenses => {
            write(Stream::Stdout, include_str!("../THIRD-PARTY-NOTICES.txt"))?;
            Ok(0)
        }
    }
}

fn run(mut predictor: Predictor) -> Result<i32, Failure> {
    let mut trace = predictor.run(false)?;
    if trace.ending.is_endless_repetition() {
        trace = predictor.run(true)?;
    }
    check_input(&trace)?;
    write_output(&trace.output)?;
    let paste_fault = match &trace.ending {
        Ending::SyntaxError(fault) => fault.paste.as_ref(),
        _ => None,
    };
    let ending = check_ending(&trace);
    if paste_fault.is_some() || ending.is_err() || !trace.caveats().is_empty() {
        end_last_line(&trace);
    }
    if let Some(paste) = paste_fault {
        note(Words::default().paste_fault(paste.cause))?;
    }
    note_doubts(&trace)?;
    ending.map(|()| trace.ending.exit_code())
}

/// The caveats, apart from a stop, which [`check_ending`] reports with its remedy.
fn note_doubts(trace: &Trace) -> Result<(), Failure> {
    for caveat in trace.caveats().iter().filter(|caveat| !caveat.kind.cuts_run_short()) {
        note(Words::default().about(trace).caveat(caveat))?;
    }
    Ok(())
}

/// So that `hexloop:` or `note:` starts a line.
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
        caveats: Vec<CaveatSummary>,
    }

    let trace = predictor.run(true)?;
    check_input(&trace)?;
    if json {
        let caveats = Words::default().about(&trace).caveat_summaries(&trace.caveats());
        write_json(&Versioned { format: TRACE_FORMAT, trace: &trace, caveats })?;
    } else {
        write(Stream::Stdout, &step_table(&trace))?;
    }
    note_doubts(&trace)?;
    if trace.truncated {
        note(format!("the run went on after these {} steps. Raise --limit trace-steps for more.", trace.steps.len()))?;
    }
    if let Ending::SyntaxError(fault) = &trace.ending {
        write(Stream::Stderr, &format!("{}\n", inert(Words::default().syntax_fault(fault))))?;
        return Ok(trace.ending.exit_code());
    }
    check_ending(&trace).map(|()| 0)
}

fn explore(mut predictor: Predictor, json: bool, expect_one: bool) -> Result<i32, Failure> {
    if !predictor.program.schedule.is_empty() {
        return Err(Failure("explore tries every schedule: give --schedule to run, trace or link".into()));
    }
    let likely = predictor.run(true)?;
    check_input(&likely)?;
    let exploration = predictor.explore()?;
    let mut report = Words::default().exploration_report(&exploration, &likely);
    let entry = &predictor.program.files[0].name;
    report.findings.extend(predictor.hazards(&likely).iter().map(|it| Words::default().hazard_summary(it, entry)));
    if json {
        write_json(&report)?;
    } else {
        write(Stream::Stdout, &outcome_list(Words::default().about(&likely), &exploration, &report.findings))?;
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

fn state(mut predictor: Predictor, step: u32) -> Result<i32, Failure> {
    let trace = predictor.run(true)?;
    check_input(&trace)?;
    if let Ending::SyntaxError(fault) = &trace.ending {
        write(Stream::Stderr, &format!("{}\n", inert(Words::default().syntax_fault(fault))))?;
        return Ok(trace.ending.exit_code());
    }
    let Some(mut state) = predictor.state(&trace, step) else {
        return Err(Failure(Words::default().missing_state(&trace, step).to_string()));
    };
    state.caveats = Words::default().about(&trace).caveat_summaries(&trace.caveats());
    write_json(&state).map(|()| 0)
}

fn link(mut predictor: Predictor, site: &str, step: u32, embed: bool) -> Result<i32, Failure> {
    let trace = predictor.run(false)?;
    check_input(&trace)?;
    for caveat in trace.caveats().iter() {
        note(Words::default().about(&trace).caveat(caveat))?;
    }
    let (program, is_faithful) = predictor.self_contained(&trace)?;
    if !is_faithful {
        note(
            "the page will print something else: a link holds no arguments, variables, input, dotfiles or binary files",
        )?;
    }
    let others: Vec<_> = program.files[1..].iter().map(|file| file.name.as_str()).collect();
    if !others.is_empty() {
        note(format!("the link also holds the text of {}", others.join(", ")))?;
    }
    let fragment = Link { step, embed, ..Link::program(program) }.to_fragment().map_err(|e| Failure(e.to_string()))?;
    let address = site.split_once('#').map_or(site, |(address, _)| address);
    write(Stream::Stdout, &format!("{address}#{fragment}\n")).map(|()| 0)
}

/// Fails if the run could not follow its schedule, or make one of its clicks.
pub fn check_input(trace: &Trace) -> Result<(), Failure> {
    trace.notes.iter().try_for_each(|note| match note {
        Note::ScheduleIgnored(error) => Err(Failure(Words::default().schedule_error(*error).to_string())),
        Note::NothingToClick { .. } => Err(Failure(inert(Words::default().note(trace, note)))),
        _ => Ok(()),
    })
}

/// Fails unless the run ended as it would in Node.
pub fn check_ending(trace: &Trace) -> Result<(), Failure> {
    let advice = match &trace.ending {
        Ending::Exited { .. } | Ending::SyntaxError(_) => return Ok(()),
        Ending::LimitReached { limit, .. } => {
            NamedLimit::of(*limit).map(|limit| format!(" To raise the limit, pass --limit {}=N.", limit.name))
        }
        Ending::AwaitingHost { .. } => Some(" To send it, pass --allow-net.".to_owned()),
        Ending::Refused { .. } | Ending::Waiting { .. } | Ending::Failed { .. } => None,
    };
    Err(Failure(format!("{}{}", inert(Words::default().ending(trace)), advice.unwrap_or_default())))
}
