//! Why a run stopped, the findings, and the notes beside the output.

use hexloop_trace::{
    Caveat, CaveatKind, Ending, Exploration, Finding, FindingKind, NamedLimit, Note, Program, Settings, SourceFile,
    Trace,
};
use yew::prelude::*;

use super::{document::remove_clicks, platforms::switch};
use crate::{
    Ui,
    state::{Action, Edit, Failure, Move, Trouble, accepts_file_name},
    view::controls::{actions, button, card, element, paragraph, prose, remark},
};

/// How many findings, and how many notes, are listed.
const LISTED: usize = 8;
const RAISE_FACTOR: u64 = 10;

/// Says so when Hexloop, not the program, ended the run.
pub fn stopped(ui: &Ui, trace: Option<&Trace>, trouble: Option<&Trouble>, settings: &Settings) -> Option<Html> {
    if let Some(trouble) = trouble {
        let Trouble::Engine(failure) = trouble else { return None };
        let retry = ui.configure(settings, |_, _| {});
        let retry = actions([button("button small", ui.say("engine-retry"), retry)]);
        return Some(card("tone-error", [element("p", "", failure_text(ui, failure).into()), retry]));
    }
    let trace = trace?;
    let raise = match trace.ending {
        Ending::LimitReached { limit, .. } => NamedLimit::of(limit).and_then(|limit| raise(ui, settings, limit)),
        Ending::Refused { .. } | Ending::Failed { .. } => None,
        _ => return None,
    };
    Some(card("tone-error", [paragraph(&ui.words().ending(trace))].into_iter().chain(raise)))
}

pub fn failure_text(ui: &Ui, failure: &Failure) -> String {
    match failure {
        Failure::Stuck { seconds } => ui.say_with("engine-stuck", "seconds", *seconds),
        Failure::Crashed(message) => match Ending::of_trap(message) {
            Ending::LimitReached { limit, value, .. } => ui.words().limit(limit, value).to_string(),
            _ => ui.say_with("engine-crashed", "message", message),
        },
        Failure::Unavailable => ui.say("engine-unavailable"),
    }
}

/// None once the limit is as high as is safe.
fn raise(ui: &Ui, settings: &Settings, limit: NamedLimit) -> Option<Html> {
    let value = limit.get(&settings.limits);
    let raised = (value.max(1) * RAISE_FACTOR).min(limit.ceiling);
    let onclick = ui.configure(settings, move |settings, _| limit.set(&mut settings.limits, raised));
    (raised > value).then(|| actions([button("button small", ui.say_with("engine-raise", "value", raised), onclick)]))
}

pub fn findings(ui: &Ui, trace: &Trace, findings: &[Finding]) -> Html {
    let view = |finding: &Finding| {
        let advice = ui.words().finding(trace, finding);
        // Only at the end do the cards show the whole row of those that are stuck, and what holds them.
        let (label, step) = match finding.kind {
            FindingKind::NeverResumed | FindingKind::NeverSettled => ("findings-show-stuck", trace.last_step()),
            _ => ("findings-show", finding.step),
        };
        let show = button("button small", ui.say(label), ui.on(Action::Move(Move::To(step))));
        let title = element("h3", "", advice.title.into());
        let fix = element("p", "muted", prose(&advice.fix));
        let worker = hexloop_lessons::find("worker").filter(|_| ui.words().suggests_worker(finding));
        let worker =
            worker.map(|lesson| crate::view::lesson::link(lesson, false, "button small", ui.say("finding-see-worker")));
        card("tone-warning", [title, paragraph(&advice.text), fix, actions([show].into_iter().chain(worker))])
    };
    // A race is on the card of outcomes, and one card tells of all that one promise holds up.
    let left = trace.left_waiting().filter(|left| findings.iter().any(|it| trace.is_about_left_waiting(it, left)));
    let is_told_elsewhere = |finding: &Finding| {
        matches!(finding.kind, FindingKind::Race { .. })
            || left.is_some_and(|left| trace.follows_from_left_waiting(finding, &left))
    };
    findings.iter().filter(|finding| !is_told_elsewhere(finding)).take(LISTED).map(view).collect()
}

pub fn notes(ui: &Ui, trace: &Trace, program: &Program, exploration: Option<&Exploration>) -> Html {
    let view = |note: &Note| {
        let create = match note {
            Note::MissingFile { name, .. } if accepts_file_name(program, name, None) => {
                let write = Edit::Write(SourceFile::new(name, sample_text(name)));
                Some(actions([button(
                    "button small",
                    ui.say_with("file-create", "name", name),
                    ui.on(Action::Edit(write)),
                )]))
            }
            Note::BrowserGlobal { .. } => Some(switch(ui, &program.settings, true)),
            Note::NodeGlobal { .. } if !program.is_markup() => Some(switch(ui, &program.settings, false)),
            Note::NothingToClick { .. } => Some(actions([remove_clicks(ui)])),
            Note::EmptyInput => {
                Some(actions([button("button small", ui.say("stdin-start"), ui.on(Action::Edit(Edit::ClearInput)))]))
            }
            _ => None,
        };
        let tone = if matches!(note, Note::Package { wanted: None, .. }) { "" } else { "tone-warning" };
        card(tone, [paragraph(&ui.words().note(trace, note))].into_iter().chain(create))
    };
    let truncated = trace.truncated.then(|| {
        let text = remark(ui.say_with("output-truncated", "steps", trace.steps.len()));
        let raisable = NamedLimit::find("trace-steps").filter(|_| !matches!(trace.ending, Ending::LimitReached { .. }));
        card("", [text].into_iter().chain(raisable.and_then(|limit| raise(ui, &program.settings, limit))))
    });
    let borrows_library = trace.node.rules().borrows_newer_library
        && !trace.notes.iter().any(|note| matches!(note, Note::NewerThanNode { .. }));
    let old_node = borrows_library.then(|| card("", [remark(ui.say("output-node-10"))]));
    let has_own_card = |note: &Note| note.is_finding() || note.is_caveat() || matches!(note, Note::AwaitedInput { .. });
    let others = trace.notes.iter().filter(|note| !has_own_card(note)).take(LISTED).map(view);
    caveats(ui, trace, exploration).into_iter().chain(others).chain(truncated).chain(old_node).collect()
}

/// Those of this run and of the other orders. Why this run stopped has a card of its own.
fn caveats(ui: &Ui, trace: &Trace, exploration: Option<&Exploration>) -> Vec<Html> {
    let own = trace.caveats();
    let all = trace.caveats_beside(exploration);
    let view = |caveat: &Caveat| {
        // Threads are no fault, and the verdict of the search says what they leave open.
        let tone =
            if caveat.kind.withholds_verdict() && caveat.kind != CaveatKind::Threads { "tone-warning" } else { "" };
        let elsewhere = (!own.has(&caveat.kind)).then(|| remark(ui.say("caveat-in-another-order")));
        card(tone, elsewhere.into_iter().chain([paragraph(&ui.words().caveat(caveat))]))
    };
    all.iter()
        .filter(|caveat| !(caveat.kind.cuts_run_short() && own.has(&caveat.kind)))
        .take(LISTED)
        .map(view)
        .collect()
}

/// What a file that is created in one click holds: something that its kind of reader accepts.
fn sample_text(name: &str) -> &'static str {
    match name.rsplit_once('.') {
        Some((_, "json")) => "{}\n",
        Some((_, "js" | "cjs" | "mjs")) => "",
        _ => "Hello from a file.\n",
    }
}
