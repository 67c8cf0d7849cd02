//! `hexloop check`: the search for a failing run, and its report.

use std::{
    env,
    time::{Duration, Instant},
};

use hexloop_check::Checker;
use hexloop_trace::{Check, Settings, Stream, Witness};
use hexloop_words::Words;

use crate::{
    Failure,
    args::{Input, Search},
    commands::check_ending,
    listing::joined,
    predictor::{Predictor, host},
    search::{Interrupt, search},
    terminal::{note, write, write_json},
    watchdog::Watchdog,
};

/// Shrinking a failure may take as long as the search was given, but is given no less and no more than these.
const SHRINKING_TIME: (Duration, Duration) = (Duration::from_secs(2), Duration::from_secs(30));
/// Each takes a value.
const SEARCH_OPTIONS: [&str; 4] = ["--time", "--runs", "--seed", "--io"];

pub fn check(input: Input, options: &Search, json: bool, watchdog: Watchdog) -> Result<i32, Failure> {
    if !input.schedule.is_empty() {
        return Err(Failure("check makes its own schedules: give --schedule to run, trace or link".into()));
    }
    let mut predictor = Predictor::new(&input, watchdog)?;
    // The seed picks the runs and is no input of theirs, so that a replay does not need it.
    predictor.program.settings.seed = Settings::default().seed;
    predictor.program.settings.io_waits.clone_from(&options.io);
    let likely = predictor.run(false)?;

    let interrupt = Interrupt::listen()?;
    let (checker, tally) = loop {
        let (checker, tally) = predictor.watched_for(options.time, || {
            let (checker, tally) = Checker::start(&predictor.program, host(false), input.seed);
            let tally = search(&checker, tally, options.time, options.runs.unwrap_or(u32::MAX), &interrupt);
            (checker, tally)
        });
        if !predictor.provide()? {
            break (checker, tally);
        }
    };
    if tally.is_hopeless() {
        check_ending(&likely)?;
        return Err(Failure(likely.caveats().iter().map(|it| Words::default().caveat(it).to_string()).collect()));
    }
    if !options.io.is_empty() && !tally.has_io_waits() {
        note(format!("--io {} marks no timeout that the default run sets.", options.io.join(" --io ")))?;
    }
    let stopped_early = interrupt.has_come();
    let time = if stopped_early { SHRINKING_TIME.0 } else { options.time.clamp(SHRINKING_TIME.0, SHRINKING_TIME.1) };
    let began = Instant::now();
    let may_go_on = || began.elapsed() < time && interrupt.has_come() == stopped_early;
    let found = predictor.watched_for(time, || checker.conclude(&tally, &may_go_on));

    if stopped_early {
        note("Ctrl-C stopped the search.")?;
    }
    if json {
        write_json(&Words::default().about(&likely).check_report(&found, &predictor.program.files[0].name))?;
    } else {
        write(Stream::Stdout, &joined(&lines(Words::default().about(&likely), &found)))?;
    }
    Ok(found.failure.is_some().into())
}

/// A failure or the verdict, then the caveats and the hazards.
fn lines(words: Words, found: &Check) -> Vec<String> {
    let story = |witness: &Witness, found_in: &str| {
        let beats = witness.story.iter().map(|beat| format!("  {}", words.beat(beat).with_backticks()));
        beats.chain([format!("{found_in}Replay it: {}", replay_command(witness))]).collect::<Vec<_>>()
    };
    let mut lines = vec![words.check_verdict(found).with_backticks()];
    if let Some(failure) = &found.failure {
        let found_in =
            if failure.schedule.is_empty() { String::new() } else { format!("Found in {} runs. ", found.runs) };
        lines.extend(story(failure, &found_in));
    }
    lines.extend(found.caveats.iter().map(|caveat| format!("Caveat: {}", words.caveat(caveat))));
    for hazard in &found.hazards {
        lines.push(String::new());
        lines.push(words.hazard_headline(hazard).with_backticks());
        lines.extend(story(hazard, ""));
    }
    if found.hazards.is_empty() {
        lines.extend(words.io_hint(found).map(|hint| hint.with_backticks()));
    }
    lines
}

/// The command as it was typed, with `run` for `check`, and with the token for the options of the search.
fn replay_command(witness: &Witness) -> String {
    let mut typed = env::args_os().skip(2).map(|arg| arg.to_string_lossy().into_owned()).peekable();
    let mut parts = vec!["hexloop run".to_owned()];
    while let Some(arg) = typed.next_if(|arg| arg != "--") {
        let name = arg.split('=').next().unwrap_or(&arg);
        if SEARCH_OPTIONS.contains(&arg.as_str()) {
            typed.next();
        } else if arg != "--json" && !SEARCH_OPTIONS.contains(&name) {
            parts.push(quoted(&arg));
        }
    }
    if !witness.schedule.is_empty() {
        parts.push(format!("--schedule {}", witness.schedule));
    }
    parts.extend(typed.map(|arg| quoted(&arg)));
    parts.join(" ")
}

/// As a POSIX shell needs it. A backslash is left alone, since it parts the folders on Windows.
fn quoted(arg: &str) -> String {
    if arg.chars().all(|character| character.is_alphanumeric() || "-_./\\:@+=".contains(character)) {
        return arg.to_owned();
    }
    format!("'{}'", arg.replace('\'', r"'\''"))
}
