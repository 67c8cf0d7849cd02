//! What the search for a failing run found.

use hexloop_trace::{
    Check, CheckReport, FailureSummary, Fault, FindingSummary, HazardSummary, Twist, TwistKind, Witness,
};

use crate::{Advice, Sentence, Words, catalogue::say, steps::shorten};

/// How many departures are spelt out.
const TWISTS_NAMED: usize = 3;
const FEW_OUTPUTS: u32 = 6;
const LONGEST_GIST: usize = 100;

impl Words {
    /// The failure and the timing that it takes, or else what was covered.
    pub fn check_verdict(&self, check: &Check) -> Sentence {
        if let Some(failure) = &check.failure {
            return self.failure_headline(failure, check);
        }
        let mut sentences = vec![match check.complete {
            true => say!(self, "check-proved"),
            false => say!(self, "check-none-found", runs = check.runs),
        }];
        // Many outputs that may differ only in a reading or a random value say nothing about orders.
        if check.outputs > 1 && (check.outputs <= FEW_OUTPUTS || !check.outputs_vary) {
            sentences.push(say!(self, "check-outputs", count = check.outputs, vary = check.outputs_vary));
        }
        if check.undecided > 0 {
            sentences.push(say!(self, "check-undecided", count = check.undecided));
        }
        if check.keeps_listening {
            sentences.push(say!(self, "check-listening"));
        }
        Sentence::join(sentences, " ")
    }

    /// How to widen a search that found nothing, where that could help.
    pub fn io_hint(&self, check: &Check) -> Option<Sentence> {
        (check.failure.is_none() && check.has_only_fixed_waits).then(|| say!(self, "check-io-hint"))
    }

    /// A few words with no capital or full stop, such as "fails: 120 !== 130".
    pub fn failure_label(&self, failure: &Witness) -> Sentence {
        match &failure.fault {
            Fault::Crash(message) => say!(self, "failure-crash", gist = gist(message, &failure.stderr)),
            Fault::Test { name, message } => {
                say!(self, "failure-test", name = shorten(name, LONGEST_GIST), gist = gist(message, &failure.stdout))
            }
            Fault::Hang => say!(self, "failure-hang"),
            Fault::Runaway => say!(self, "failure-runaway"),
            _ => say!(self, "failure-exit-code", code = failure.exit_code),
        }
    }

    /// The same for a run of which only the stderr is known. None unless that ends with the report of an error.
    pub fn crash_label(&self, stderr: &str) -> Option<Sentence> {
        let names_error = |line: &&str| line.split([':', ' ']).next().is_some_and(|name| name.ends_with("Error"));
        let is_report = stderr.trim_end().lines().next_back()?.starts_with("Node.js v");
        let message = stderr.lines().rfind(names_error).filter(|_| is_report)?;
        Some(say!(self, "failure-crash", gist = gist(message, stderr)))
    }

    fn failure_headline(&self, failure: &Witness, check: &Check) -> Sentence {
        let mut what = self.failure_label(failure);
        if failure.place.is_some() {
            what = say!(self, "failure-at", what = what, place = self.source_line(failure.place.as_ref()));
        }
        if !failure.twists.is_empty() {
            return say!(self, "failure-with-timing", what = what, timing = self.timing(failure));
        }
        match (failure.others_pass, check.complete) {
            (true, _) => say!(self, "failure-by-default", what = what),
            (false, true) => say!(self, "failure-always", what = what),
            (false, false) => say!(self, "failure-so-far", what = what, runs = check.runs),
        }
    }

    /// What is wrong in a run that passes, and the timing that it takes.
    pub fn hazard_headline(&self, hazard: &Witness) -> Sentence {
        let Advice { title, text, fix } = self.hazard(hazard);
        say!(self, "hazard-headline", title = title, text = text, fix = fix)
    }

    /// The advice on a hazard. Its text leaves the story out.
    pub fn hazard(&self, hazard: &Witness) -> Advice {
        let place = self.source_line(hazard.place.as_ref());
        let (topic, mut text) = match &hazard.fault {
            Fault::StaleWrite(name) => ("stale", say!(self, "hazard-stale", name = name, place = place)),
            Fault::RepeatedWork(name) => ("repeated", say!(self, "hazard-repeated", name = name, place = place)),
            _ => ("stuck", say!(self, "hazard-stuck", place = place)),
        };
        if !hazard.twists.is_empty() {
            text = Sentence::join([text, say!(self, "hazard-timing", timing = self.timing(hazard))], " ");
        }
        let title = say!(self, "hazard-title", topic = topic).to_string();
        Advice { title, text, fix: say!(self, "hazard-fix", topic = topic) }
    }

    /// Clauses such as "`fs.readFile` on line 5 takes 2 ms longer".
    fn timing(&self, witness: &Witness) -> Sentence {
        let mut counted: Vec<(Sentence, usize)> = Vec::new();
        for clause in witness.twists.iter().map(|twist| self.twist(twist)) {
            match counted.iter_mut().find(|(earlier, _)| *earlier == clause) {
                Some((_, count)) => *count += 1,
                None => counted.push((clause, 1)),
            }
        }
        let left_out: usize = counted.iter().skip(TWISTS_NAMED).map(|(_, count)| count).sum();
        let with_count = |(clause, count): (Sentence, usize)| match count {
            1 => clause,
            _ => say!(self, "twist-repeated", clause = clause, count = count),
        };
        let mut clauses: Vec<_> = counted.into_iter().take(TWISTS_NAMED).map(with_count).collect();
        if left_out > 0 {
            clauses.push(say!(self, "twist-more", count = left_out));
        }
        let last = clauses.pop().unwrap_or_default();
        if clauses.is_empty() {
            last
        } else {
            say!(self, "twist-and", first = Sentence::join(clauses, ", "), second = last)
        }
    }

    fn twist(&self, twist: &Twist) -> Sentence {
        let place = self.source_line(twist.place.as_ref());
        let (id, micros) = match twist.kind {
            TwistKind::Random(..100) => ("twist-random-low", 0),
            TwistKind::Random(9900..) => ("twist-random-high", 0),
            TwistKind::Random(part) => return say!(self, "twist-random", place = place, percent = part / 100),
            TwistKind::SlowJob(micros) => ("twist-slow-job", micros),
            TwistKind::LateEvent(micros) if twist.place.is_some() => ("twist-late-event", micros),
            TwistKind::LateEvent(micros) => ("twist-late-connection", micros),
            TwistKind::Wait(micros) => ("twist-wait", micros),
            TwistKind::Stall(micros) if twist.place.is_some() => ("twist-stall-at", micros),
            TwistKind::Stall(micros) => ("twist-stall", micros),
            TwistKind::ThreadLate(thread, micros) => {
                return self.thread_held_up(thread, micros, &twist.api, twist.place.as_ref().map(|_| place), true);
            }
            TwistKind::NodeItself => ("twist-node", 0),
        };
        say!(self, id, api = &twist.api, place = place, time = self.duration(micros))
    }

    /// `entry` is the name of the entry file.
    pub fn check_report(&self, check: &Check, entry: &str) -> CheckReport {
        let failure = check.failure.as_ref().map(|failure| FailureSummary {
            stdout: failure.stdout.clone(),
            stderr: failure.stderr.clone(),
            exit_code: failure.exit_code,
            schedule: failure.schedule.clone(),
            kind: failure.fault.name(),
            label: self.failure_label(failure).to_string(),
            story: self.story_lines(failure),
        });
        let summary = |hazard: &Witness| HazardSummary {
            finding: self.hazard_summary(hazard, entry),
            schedule: hazard.schedule.clone(),
            story: self.story_lines(hazard),
        };
        CheckReport {
            runs: check.runs,
            complete: check.complete,
            failure,
            verdict: self.check_verdict(check).to_string(),
            undecided: check.undecided,
            outputs: check.outputs,
            findings: check.hazards.iter().map(summary).collect(),
            caveats: self.caveat_summaries(&check.caveats),
        }
    }

    /// A hazard as a finding, with its story in the text.
    pub fn hazard_summary(&self, hazard: &Witness, entry: &str) -> FindingSummary {
        let Advice { title, text, fix } = self.hazard(hazard);
        let place = hazard.place.as_ref();
        FindingSummary {
            kind: hazard.fault.name(),
            file: place.and_then(|place| place.file.as_deref()).unwrap_or(entry).to_owned(),
            line: place.map(|place| place.line),
            title,
            text: [vec![text.to_string()], self.story_lines(hazard)].concat().join(" "),
            fix: fix.to_string(),
        }
    }

    fn story_lines(&self, witness: &Witness) -> Vec<String> {
        witness.story.iter().map(|beat| self.beat(beat).to_string()).collect()
    }
}

/// The part of an error's report that says the most. An assertion's own first line only announces what follows it.
fn gist(first_line: &str, stderr: &str) -> String {
    let Some((_, message)) = first_line.split_once(": ").filter(|(name, _)| name.starts_with("AssertionError")) else {
        return shorten(first_line, LONGEST_GIST);
    };
    let report = stderr.lines().skip_while(|line| !line.starts_with(first_line)).skip(1);
    let details = report.take_while(|line| !line.starts_with("    at "));
    let details: Vec<_> = details.filter(|line| !line.starts_with("+ actual") && line.trim() != "^").collect();
    // In a diff, `+` marks what only the actual value has, and `-` what only the expected one has.
    let side = |own: char, other: char| {
        let lines = details.iter().filter(|line| !line.starts_with(other)).map(|line| line.trim_start_matches(own));
        on_one_line(lines).replace(", ]", " ]").replace(", }", " }")
    };
    let is_diff = details.iter().any(|line| line.starts_with("+ ") || line.starts_with("- "));
    let told = if is_diff {
        format!("{} ≠ {}", side('+', '-'), side('-', '+'))
    } else {
        on_one_line(details.iter().copied())
    };
    let fits = message.ends_with(':') && !told.is_empty() && told.len() <= LONGEST_GIST;
    if fits { told } else { shorten(message.trim_end_matches(':'), LONGEST_GIST) }
}

fn on_one_line<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}
