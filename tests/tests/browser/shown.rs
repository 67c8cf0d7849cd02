//! What is shown of a run in a browser: its sentences, reasons, queues, variables and paints.

use hexloop_runtime::Host;
use hexloop_tests::{run_recorded, run_unrecorded};
use hexloop_trace::{Event, Firmness, Program, Queue, Stage, Trace};
use hexloop_words::{Language, Words};

use crate::{check_all, page, script};

/// Of a long run, only this many steps are looked at.
const STEPS: u32 = 300;

#[test]
fn no_sentence_speaks_of_node() {
    const NODES_WORDS: [&str; 6] = ["Node ", "Node's", "nextTick", "poll", "the process", "процесс"];
    check_all(|case| {
        let trace = run_recorded(&case.program);
        let mut sentences = Vec::new();
        for words in Language::ALL.map(|language| Words::new(language).about(&trace)) {
            sentences.extend((0..=trace.last_step().min(STEPS)).map(|step| words.step(&trace, step)));
            let whys = (1..trace.output.len()).filter_map(|write| trace.why(write - 1, write));
            sentences.extend(whys.flat_map(|why| why.reasons).map(|reason| words.reason(&trace, &reason)));
            sentences.extend(trace.notes.iter().map(|note| words.note(&trace, note)));
            sentences.extend(trace.findings(None).iter().map(|finding| words.finding(&trace, finding).text));
        }
        let is_about_node = |text: &String| NODES_WORDS.iter().any(|word| text.contains(word));
        sentences.iter().map(ToString::to_string).find(is_about_node)
    });
}

#[test]
fn a_task_starts_from_the_head_of_its_queue_in_the_phase_that_serves_it() {
    check_all(|case| {
        let trace = run_recorded(&case.program);
        trace.steps_with_ids().skip(1).take(STEPS as usize).find_map(|(id, step)| {
            let Event::Started(task) = step.event else { return None };
            let (queue, before) = (trace.task(task).queue, trace.state_at(id - 1));
            let phase = trace.layout.phase_serving(queue)?;
            let is_in_phase = step.stage == Stage::Loop(phase.phase) || step.stage == Stage::Main;
            let is_first = [queue, Queue::Timers].iter().any(|&it| before.queue(it).first() == Some(&task));
            (!is_in_phase || !is_first).then(|| format!("step {id}"))
        })
    });
}

#[test]
fn no_timing_swaps_two_lines_whose_order_is_said_to_follow_from_rules() {
    check_all(|case| {
        let trace = run_recorded(&case.program);
        if trace.read_clock || trace.output.len() > 12 {
            return None;
        }
        let found = hexloop_explore::explore(&case.program, Host::default());
        let mut whys = (1..trace.output.len()).filter_map(|write| trace.why(write - 1, write));
        let is_refuted = |why: &hexloop_trace::Why| {
            let is_firm = why.firmness == Firmness::Rules || why.first < trace.fixed_writes;
            is_firm && matches!(why.swap(&trace, Some(&found)), hexloop_trace::Swap::Possible { .. })
        };
        whys.find(is_refuted).map(|why| format!("{why:?}"))
    });
}

fn text_on_screen(trace: &Trace, step: u32) -> Option<String> {
    Some(trace.paint_at(step)?.nodes.iter().map(|node| node.text.as_str()).collect())
}

#[test]
fn the_screen_changes_only_when_a_frame_renders() {
    let source = "<p>ready</p><script>
        document.querySelector('p').onclick = ({ target }) => {
          target.textContent = 'working';
          console.log('changed');
          target.textContent = 'done';
        };</script>";
    let trace = run_recorded(&page("a.html", source, &["p"]));
    let seen = [0, trace.output[0].step.unwrap(), trace.last_step()].map(|step| text_on_screen(&trace, step));
    assert_eq!(seen, [None, Some("ready".to_owned()), Some("done".to_owned())]);
    assert_eq!(trace.page.unwrap().paints.len(), 2);
}

#[test]
fn each_painted_selector_clicks_its_own_element() {
    let source = "<script>onclick = ({ target }) => console.log(target.className)</script>
        <p class=a id=twin><b class=b>x</b></p><p class=c id=twin></p><div class=d id='1 2'><i class=e id=own></i></div>";
    let trace = run_recorded(&script(source));
    let painted = trace.paint_at(trace.last_step()).unwrap().nodes.iter().skip(1).filter(|node| !node.label.is_empty());
    let selectors: Vec<_> = painted.map(|node| node.selector.clone()).collect();
    let clicked = run_unrecorded(&page("main.js", source, &selectors));
    assert_eq!(clicked.text(hexloop_trace::Stream::Stdout), "a\nb\nc\nd\ne\n");
}

/// The stack and the variables as the program prints its only line.
fn state_at_print(program: &Program) -> (Vec<(String, u32)>, Vec<String>) {
    let trace = run_recorded(program);
    let state = hexloop_runtime::state(program, &trace, trace.output[0].step.unwrap(), Host::default()).unwrap();
    let stack = state.stack.into_iter().map(|frame| (frame.name, frame.line));
    (stack.collect(), state.variables.into_iter().map(|it| format!("{}={}", it.name, it.value)).collect())
}

#[test]
fn a_function_has_the_lines_and_variables_of_its_own_script() {
    let source = "<p>🙂</p>\n<button id=go onclick='show(7)'></button>
        <script>let first = 1;\nfunction show(given) { console.log(given); }</script>
        <script>let second = 2;</script>";
    let (stack, variables) = state_at_print(&page("a.html", source, &["#go"]));
    assert_eq!(stack, [("show".to_owned(), 4), ("onclick".to_owned(), 2)]);
    assert!(["given=7", "first=1"].iter().all(|it| variables.contains(&(*it).to_owned())), "{variables:?}");
}
