//! `hexloop check`: the search for a failing run, and its report.

use std::time::{Duration, Instant};

use hexloop_check::Checker;
use hexloop_trace::{Check, Settings, Stream, Witness};
use hexloop_words::Words;

use crate::{
    Failure,
    args::{Input, Search},
    commands::{check_ending, check_input},
    listing::joined,
    predictor::{Predictor, host},
    replay::Replay,
    search::{Interrupt, search},
    terminal::{note, write, write_json},
    watchdog::Watchdog,
};

/// Shrinking a failure may take as long as the search was given, but is given no less and no more than these.
const SHRINKING_TIME: (Duration, Duration) = (Duration::from_secs(2), Duration::from_secs(30));

pub fn check(input: Input, options: &Search, json: bool, watchdog: Watchdog) -> Result<i32, Failure> {
    if !input.schedule.is_empty() {
        return Err(Failure("check makes its own schedules: give --schedule to run, trace or link".into()));
    }
    let mut predictor = Predictor::new(&input, watchdog)?;
    // The seed picks the runs and is no input of theirs, so that a replay does not need it.
    predictor.program.settings.seed = Settings::default().seed;
    predictor.program.settings.io_waits.clone_from(&options.io);
    let likely = predictor.run(false)?;
    check_input(&likely)?;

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
        let replay = Replay::of(&input, predictor.has_read_input());
        write(Stream::Stdout, &joined(&lines(Words::default().about(&likely), &found, &replay)))?;
    }
    Ok(found.failure.is_some().into())
}

/// A failure or the verdict, then the caveats and the hazards.
fn lines(words: Words, found: &Check, replay: &Replay) -> Vec<String> {
    let story = |witness: &Witness, found_in: &str| {
        let beats = witness.story.iter().map(|beat| format!("  {}", words.beat(beat).with_backticks()));
        let command = format!("{found_in}Replay it: {}", replay.command(&witness.schedule));
        beats.chain([command]).chain(replay.reminder()).collect::<Vec<_>>()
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
