//! The link format and schedule tokens. `crates/wasm` runs this file in the browser too.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use hexloop_trace::{
    link::{Content, Link, LinkError, MAX_INFLATED_BYTES, MAX_LINK_BYTES},
    *,
};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn open(fragment: &str) -> Link {
    Link::from_fragment(fragment).expect("a good link").expect("it names something")
}

fn program_of(fragment: &str) -> Program {
    match open(fragment).content {
        Content::Program(program) => *program,
        Content::Lesson(id) => panic!("{fragment} is the lesson {id}"),
    }
}

/// A version 1 fragment, made as `docs/link-format.md` describes.
fn fragment_of(json: &str) -> String {
    let deflated = miniz_oxide::deflate::compress_to_vec(json.as_bytes(), 1);
    format!("v1={}", URL_SAFE_NO_PAD.encode([&crc32fast::hash(&deflated).to_le_bytes()[..], &deflated].concat()))
}

fn stored(node: u32, more: &str) -> String {
    fragment_of(&format!(r#"{{"files":[["a.js","1"]],"node":{node},"module":"detect","seed":1,"slack":5{more}}}"#))
}

fn exchange(path: &str, answer: Answer) -> Exchange {
    let request = Request { method: "GET".into(), url: format!("https://example.test/{path}"), ..Request::default() };
    Exchange { request, latency: 12_500, answer }
}

fn response(body: Vec<u8>) -> Answer {
    Answer::Response { status: 200, status_text: "OK".into(), headers: vec![("etag".into(), "1".into())], body }
}

fn everything() -> Link {
    let limits = Limits { statements: 1000, ..Limits::default() };
    let program = Program {
        files: vec![SourceFile::new("main.js", "console.log('<b>é🙂')\r\n"), SourceFile::new("lib/a.txt", "")],
        settings: Settings {
            node: NodeVersion::V18,
            module: ModuleKind::Module,
            seed: 7,
            slack_ms: 9,
            limits,
            ..Settings::default()
        },
        schedule: "s1token".into(),
        exchanges: vec![exchange("a", response(vec![0, 255]))],
        visits: vec![Visit { port: 3000, method: "POST".into(), path: "/x".into(), body: "hi".into() }],
    };
    Link { step: 42, embed: true, ..Link::program(program) }
}

#[test]
fn a_link_restores_everything() {
    for link in [everything(), Link::lesson("four-queues"), Link { step: 3, embed: true, ..Link::lesson("a") }] {
        assert_eq!(open(&link.to_fragment().unwrap()), link);
    }
}

#[test]
fn version_1_links_keep_opening() {
    assert_eq!(open(include_str!("fixtures/v1-everything.link").trim()), everything());
    assert_eq!(program_of(include_str!("fixtures/v1-plain.link")), Program::from_source("console.log(1)"));
}

#[test]
fn only_a_link_with_windows_timers_is_of_version_2() {
    let mut program = Program::from_source("console.log(1)");
    assert!(Link::program(program.clone()).to_fragment().unwrap().starts_with("v1="));
    program.settings.windows = true;
    assert!(Link::program(program.clone()).to_fragment().unwrap().starts_with("v2="));
    assert_eq!(program_of(include_str!("fixtures/v2-windows.link")), program);
}

#[test]
fn a_link_never_ends_in_what_an_autolink_takes_for_punctuation() {
    for number in 0..400 {
        let source = format!("setTimeout(() => console.log('done'), {})", number * number * 37);
        let link = Link::program(Program::from_source(source));
        let fragment = link.to_fragment().unwrap();
        assert!(!fragment.ends_with(['_', '-']), "{fragment}");
        assert_eq!(open(&fragment), link);
    }
}

#[test]
fn a_link_that_ends_in_an_underscore_opens_with_it_or_without() {
    let whole = include_str!("fixtures/v1-underscore.link").trim();
    let program = Program::from_source("setTimeout(() => console.log('done'), 14800)");
    assert_eq!(program_of(whole), program);
    assert_eq!(program_of(whole.strip_suffix('_').unwrap()), program);
    assert_eq!(Link::from_fragment(&whole[..whole.len() - 2]), Err(LinkError::Damaged));
}

#[test]
fn version_1_tokens_keep_their_meaning() {
    let departures = vec![Departure { point: 2, answer: 1 }, Departure { point: 300, answer: 4 }];
    let token = include_str!("fixtures/v1.token");
    assert_eq!(Schedule::from_token(token), Ok(Schedule { departures, fingerprint: 0xbeef }));
    assert_eq!(Schedule::from_token(&token[..8]), Err(ScheduleError::Damaged));
    assert_eq!(Schedule::from_token("s4AAAA"), Err(ScheduleError::UnknownFormat));
}

#[test]
fn code_written_by_hand_is_read_as_it_was_meant() {
    for (written, meant) in [
        ("console.log(%22%F0%9F%99%82%22)%0A", "console.log(\"🙂\")\n"),
        ("1+2", "1+2"),
        ("7 % 2 + 100%", "7 % 2 + 100%"),
        ("a&&b&c=d#e", "a&&b&c=d#e"),
        ("f('?a&node=18')", "f('?a&node=18')"),
        ("flags&embed", "flags&embed"),
        ("", ""),
    ] {
        assert_eq!(open(&format!("#code={written}")), Link::program(Program::from_source(meant)));
    }
}

#[test]
fn options_go_before_or_after_the_code() {
    for fragment in ["node=18&step=2&embed&code=a&&b", "code=a&&b&node=18&step=2&embed=1"] {
        let (link, program) = (open(fragment), program_of(fragment));
        assert_eq!((link.step, link.embed), (2, true));
        assert_eq!((program.files[0].text.as_str(), program.settings.node), ("a&&b", NodeVersion::V18));
    }
}

#[test]
fn an_anchor_is_not_a_link() {
    for fragment in ["", "#", "#top", "#embed=1", "#view"] {
        assert_eq!(Link::from_fragment(fragment), Ok(None));
    }
}

#[test]
fn a_link_cut_or_changed_anywhere_is_damaged() {
    let fragment = Link { embed: false, ..everything() }.to_fragment().unwrap();
    for end in "v1".len()..fragment.len() {
        assert_eq!(Link::from_fragment(&fragment[..end]), Err(LinkError::Damaged), "cut at {end}");
    }
    for at in "v1=".len()..fragment.len() {
        let mut changed = fragment.clone();
        changed.replace_range(at..=at, if &fragment[at..=at] == "A" { "B" } else { "A" });
        assert_eq!(Link::from_fragment(&changed), Err(LinkError::Damaged), "changed at {at}");
    }
    for fragment in ["code=%F0%9F", "lesson=", "code=1&node=1"] {
        assert_eq!(Link::from_fragment(fragment), Err(LinkError::Damaged));
    }
}

#[test]
fn later_fields_are_ignored_and_later_formats_are_named() {
    assert_eq!(program_of(&stored(24, r#","theme":{"a":[1]},"limits":{"later":1}"#)).files[0].text, "1");
    assert_eq!(Link::from_fragment(&stored(28, "")), Err(LinkError::Newer));
    assert_eq!(Link::from_fragment("v3=anything"), Err(LinkError::Newer));
}

#[test]
fn a_link_cannot_unlock_anything() {
    let greedy = NamedLimit::ALL.map(|limit| format!(r#""{}":{}"#, limit.name, u64::MAX)).join(",");
    let more = format!(r#","limits":{{{greedy}}},"siteUrl":"https://example.test/","realLoopback":true"#);
    let settings = program_of(&stored(24, &more)).settings;
    assert_eq!((settings.site_url, settings.real_loopback), (None, false));
    for limit in NamedLimit::ALL {
        assert_eq!(limit.get(&settings.limits), limit.ceiling);
        assert!(limit.get(&Limits::default()) <= limit.ceiling, "{} is above its ceiling", limit.name);
    }
}

#[test]
fn a_link_that_is_too_large_is_neither_made_nor_read() {
    let huge = " ".repeat(MAX_INFLATED_BYTES + 1);
    assert_eq!(Link::from_fragment(&fragment_of(&huge)), Err(LinkError::TooLarge));
    assert_eq!(Link::from_fragment(&format!("code={}", &huge[..MAX_LINK_BYTES])), Err(LinkError::TooLarge));
    assert_eq!(Link::program(Program::from_source(huge)).to_fragment(), Err(LinkError::TooLarge));
}

#[test]
fn only_small_responses_travel() {
    let small = exchange("small", response(vec![1]));
    let exchanges =
        vec![exchange("large", response(vec![0; 1 << 20])), exchange("open", Answer::InFlight), small.clone()];
    let link = Link::program(Program { exchanges, ..Program::from_source("") });
    assert_eq!(program_of(&link.to_fragment().unwrap()).exchanges, [small]);
}

#[test]
fn a_link_keeps_where_a_redirect_led_a_compressed_body_and_a_visits_content_type() {
    let response = hexloop_trace::Response { status: 200, status_text: "OK".into(), headers: vec![], body: vec![31] };
    let redirected = Answer::Redirected { url: "https://example.test/end".into(), response: response.clone() };
    let mut program = Program::from_source("1");
    program.exchanges = vec![exchange("moved", redirected), exchange("zipped", Answer::Encoded(response))];
    program.visits = vec![Visit::default(); 2];
    program.settings.visit_content_types.insert(1, "application/json".into());
    assert_eq!(program_of(&Link::program(program.clone()).to_fragment().unwrap()), program);
}

#[test]
fn links_with_clicks_typed_input_and_packages_keep_opening() {
    let mut page = Program::from_source("document.body.onclick = () => console.log(1)");
    page.settings = Settings { browser: true, clicks: vec!["body".into()], ..Settings::default() };
    let mut typing = Program::from_source("require('p-limit'); process.stdin.resume()");
    typing.settings.typed_input =
        Some(vec![Typed { line: Some("Ада".into()), pause_ms: 1270 }, Typed { line: None, pause_ms: 5 }]);
    typing.settings.packages = vec![("p-limit".into(), "7.1.0".into())];
    assert_eq!(program_of(include_str!("fixtures/v2-browser.link")), page);
    assert_eq!(program_of(include_str!("fixtures/v2-input.link")), typing);
}
