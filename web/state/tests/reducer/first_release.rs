//! Links that the command of commit d6c0740 wrote for each order of each of its lessons, but the one that fetches.

use std::collections::BTreeMap;

use hexloop_trace::{Note, StepId, Trace};
use serde::Deserialize;
use serde_json::Value;

use super::{lessons::follow, *};

#[derive(Deserialize)]
struct Stored {
    /// The id, if a link to the lesson gave the same run.
    lesson: Option<String>,
    link: String,
    step: StepId,
    stdout: String,
    /// The stage, the event and the line of each step that printed, and of six that are spread over the run.
    moments: BTreeMap<StepId, String>,
}

fn moment(trace: &Trace, step: StepId) -> String {
    let Some(step) = trace.steps.get(step as usize) else { return "past the end".to_owned() };
    let (stage, event) = (serde_json::json!(step.stage), serde_json::json!(step.event));
    let stage = stage.get("loop").unwrap_or(&stage).as_str().unwrap();
    let event = match &event {
        Value::Object(fields) => fields.keys().next().unwrap(),
        name => name.as_str().unwrap(),
    };
    format!("{stage} {event} {}", trace.line(step.site).unwrap_or(0))
}

#[test]
fn each_link_opens_on_the_same_order_and_moment() {
    let mut faults = Vec::new();
    for line in include_str!("../fixtures/first-release.jsonl").lines() {
        let stored: Stored = serde_json::from_str(line).unwrap();
        let lesson_link = stored.lesson.as_ref().map(|id| format!("#lesson={id}&step={}", stored.step));
        let code = follow(&stored.link).program.files[0].text.clone();
        for link in lesson_link.iter().chain([&stored.link]) {
            let state = follow(link);
            let trace = &state.run.as_ref().unwrap().trace;
            assert_eq!((&state.program.files[0].text, printed(&state)), (&code, stored.stdout.clone()), "{link}");
            assert!(!trace.notes.iter().any(|note| matches!(note, Note::ScheduleIgnored(_))), "{link}");
            assert_eq!(state.cursor(), stored.step, "{link}");
            for (&step, was) in stored.moments.iter().filter(|(step, was)| moment(trace, **step) != **was) {
                faults.push(format!("{link:.40}: step {step} was {was}, and is {}", moment(trace, step)));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
