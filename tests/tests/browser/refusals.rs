//! What a page cannot do is refused by name, and what never ends is stopped.

use hexloop_runtime::Host;
use hexloop_tests::run_unrecorded;
use hexloop_trace::{Answer, Ending, Exchange, Limit, Note, Stream};

use crate::{page, script};

#[test]
fn what_is_not_modelled_is_refused_by_name() {
    let refusals = [
        ("document.body.offsetWidth", "HTMLElement.offsetWidth"),
        ("document.body.getBoundingClientRect()", "Element.getBoundingClientRect"),
        ("getComputedStyle(document.body)", "getComputedStyle"),
        ("document.body.animate([])", "Element.animate"),
        ("document.body.addEventListener('transitionend', () => {})", "the transitionend event"),
        ("new ResizeObserver(() => {})", "ResizeObserver"),
        ("new IntersectionObserver(() => {})", "IntersectionObserver"),
        ("new Worker('a.js')", "Worker"),
        ("try { new XMLHttpRequest() } catch {}", "XMLHttpRequest"),
        ("new WebSocket('ws://a')", "WebSocket"),
        ("indexedDB.open('a')", "indexedDB"),
        ("document.write('a')", "Document.write"),
        ("location = '/'", "location"),
        ("function Symbol() {}", "a global of the script's own that is called Symbol"),
        ("confirm('a')", "confirm"),
        ("prompt('a')", "prompt"),
        ("$.on('button', 'click', () => {})", "the library $"),
        ("import('./a.js')", "import() in a page"),
        ("import a from './a.js'", "import in a page"),
        ("document.querySelector('p:hover')", "the selector 'p:hover'"),
        ("document.body.append(document.createElement('script'))", "a script that a script adds"),
        ("<script src='a.js' defer></script>", "the external script a.js"),
        ("<iframe></iframe>", "<iframe>"),
        ("<img src=a onerror='f()'>", "the error event of <img>"),
        ("<b><i></b></i>", "markup in which <b> ends before <i> does"),
        ("<a href='/' id=a></a><script>a.click()</script>", "following a link"),
    ];
    for (source, name) in refusals {
        let ending = run_unrecorded(&script(source)).ending;
        assert!(matches!(&ending, Ending::Refused { what, .. } if what == name), "{source}: {ending:?}");
    }
    let pressed = run_unrecorded(&page("a.html", "<p onmousedown='f()'>a</p>", &["p"])).ending;
    assert!(matches!(pressed, Ending::Refused { what, .. } if what.contains("mousedown")));
}

#[test]
fn a_missing_global_and_a_click_on_nothing_are_noted() {
    let trace = run_unrecorded(&page("main.js", "process.nextTick(f)", &["#absent"]));
    assert!(
        matches!(&trace.notes[..], [Note::NodeGlobal { name, .. }, Note::NothingToClick { .. }] if name == "process")
    );
    assert!(
        trace.text(Stream::Stderr).starts_with("Uncaught ReferenceError: process is not defined\n    at main.js:1:1")
    );
}

#[test]
fn an_endless_animation_is_stopped_and_a_click_can_end_it() {
    let source = "<p onclick='going = false'>a</p>
        <script>var going = true; (function draw() { if (going) requestAnimationFrame(draw); })();</script>";
    assert!(matches!(
        run_unrecorded(&script(source)).ending,
        Ending::LimitReached { limit: Limit::TimersAfterAnHour, .. }
    ));
    assert_eq!(run_unrecorded(&page("a.html", source, &["p"])).ending.exit_code(), 0);
}

#[test]
fn a_response_comes_as_a_task_after_its_latency() {
    let mut program = script(
        "fetch('https://example.test/a').then((response) => response.json()).then(console.log);
        for (const ms of [10, 50]) setTimeout(console.log, ms, ms);",
    );
    let Ending::AwaitingHost { requests, .. } = run_unrecorded(&program).ending else { panic!("it needs an answer") };
    let answer = Answer::Response { status: 200, status_text: "OK".into(), headers: Vec::new(), body: b"30".into() };
    program.exchanges.push(Exchange { request: requests[0].clone(), latency: 30_000, answer });
    assert_eq!(run_unrecorded(&program).text(Stream::Stdout), "10\n30\n50\n");
}

#[test]
fn the_search_for_a_failure_finds_a_frame_that_comes_first() {
    let check = |source| {
        let effort = hexloop_check::Effort { runs: 200, millis: f64::INFINITY, seed: 1 };
        hexloop_check::check(&script(source), Host::default(), effort).failure
    };
    let racy = "let box; setTimeout(() => box = {}); requestAnimationFrame(() => box.width = 1);";
    let failure = check(racy).expect("the frame can come before the timer");
    let replayed = run_unrecorded(&hexloop_trace::Program { schedule: failure.schedule, ..script(racy) });
    assert!(replayed.text(Stream::Stderr).starts_with("Uncaught TypeError"));
    assert!(check("let box; setTimeout(() => { box = {}; requestAnimationFrame(() => box.width = 1); });").is_none());
}
