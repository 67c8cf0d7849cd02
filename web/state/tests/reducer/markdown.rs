use hexloop_trace::ModuleKind;

use super::*;

fn surveyed_markdown(source: &str) -> String {
    let mut state = open(source);
    survey(&mut state);
    state.markdown("https://site.test/#v1=x")
}

#[test]
fn markdown_names_the_version_and_the_kind_of_module() {
    let text = surveyed_markdown("console.log('hi');");
    assert!(
        text.contains("Predicted output on Node 24, as CommonJS:\n\n```text\nhi\n```\n\nAlways prints this"),
        "{text}"
    );
    let mut state = open("console.log('hi');");
    let settings = hexloop_trace::Settings { module: ModuleKind::Module, ..state.program.settings.clone() };
    act(&mut state, Action::Edit(Edit::Configure(settings)));
    assert!(state.markdown("").contains("on Node 24, as an ES module:"));
}

#[test]
fn markdown_does_not_call_a_stopped_runs_output_the_prediction() {
    let text = surveyed_markdown("console.log('start');\nrequire('child_process').exec('ls');");
    assert!(!text.contains("Predicted output") && text.contains("is not modelled") && text.contains("start"), "{text}");
}

#[test]
fn markdown_gives_every_order_of_a_race() {
    let text = surveyed_markdown(RACE);
    assert!(text.contains("\ntimeout\nimmediate\n") && text.contains("\nimmediate\ntimeout\n"), "{text}");
    assert!(open(RACE).markdown("").contains("There may be others"));
}

#[test]
fn markdown_says_which_orders_are_common_and_when_windows_differs() {
    let text = surveyed_markdown("for (const ms of [14, 10]) setTimeout(() => console.log(ms), ms);");
    assert!(text.contains("(common) This is the order") && text.contains("(rare) In this run"), "{text}");
    let text = surveyed_markdown(
        "let beats = 0; setInterval(() => beats++, 2).unref(); setTimeout(() => console.log(beats > 9), 60);",
    );
    assert!(text.contains("On Windows it can print something else"), "{text}");
}

#[test]
fn markdown_gives_the_caveats_and_how_a_run_failed() {
    assert!(
        surveyed_markdown("console.log(Math.random());").contains("\n> The program draws a random value on line 1,")
    );
    let text = surveyed_markdown("throw new Error('`<b>`');");
    assert!(text.contains("crashes with code 1") && text.contains("`` Error: `<b>` ``"), "{text}");
}

#[test]
fn the_embed_may_use_the_clipboard() {
    assert!(hexloop_web_state::embed_snippet("https://site.test/").contains(r#" allow="clipboard-write" "#));
}

#[test]
fn markdown_says_what_was_typed_and_what_was_clicked() {
    let mut state = open("console.log('hi');");
    let typed_input = Some(vec![hexloop_trace::Typed { line: Some("Ada".into()), pause_ms: 5 }]);
    let typing = hexloop_trace::Settings { typed_input, ..state.program.settings.clone() };
    let clicking = hexloop_trace::Settings { browser: true, clicks: vec!["body".into()], ..Default::default() };
    act(&mut state, Action::Edit(Edit::Configure(typing)));
    assert!(state.markdown("").contains("typed at the terminal:\n\n```text\nAda\n```"));
    act(&mut state, Action::Edit(Edit::Configure(clicking)));
    assert!(state.markdown("").contains("in turn: `body`"));
}
