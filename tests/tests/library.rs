//! What the library refuses, and that the host's time zone never reaches a program.

use std::{env, process::Command};

use hexloop_tests::{run_recorded, run_unrecorded};
use hexloop_trace::{Ending, NodeVersion, Note, PasteCause, Program, SourceFile, Stream, Trace};

fn run(source: &str) -> Trace {
    run_unrecorded(&Program { files: vec![SourceFile::new("main.js", source)], ..Program::default() })
}

#[test]
fn what_could_differ_from_node_is_refused_by_name() {
    for (source, name) in [
        ("(1).toLocaleString('de-DE')", "the locale de-DE"),
        ("(1).toLocaleString('en-US', { notation: 'compact' })", "notation: compact"),
        ("new Date().toLocaleString('en-US', { timeZone: 'Asia/Tokyo' })", "timeZone: Asia/Tokyo"),
        ("new Date().toLocaleString('en-US', { weekday: 'long', day: 'numeric' })", "combination of fields"),
        ("new Date().toLocaleTimeString([], { weekday: 'long', timeZoneName: 'short' })", "combination of fields"),
        ("'я'.localeCompare('a')", "localeCompare"),
        ("new Intl.RelativeTimeFormat()", "Intl.RelativeTimeFormat"),
        ("new URL('http://bücher.example')", "internationalised domain name"),
        ("new TextDecoder('koi8-r')", "koi8-r"),
        ("console.log(process)", "printing process"),
        ("process.debugPort = 1", "process.debugPort"),
        ("require('path').win32", "path.win32"),
        ("require('util').parseEnv('')", "util.parseEnv"),
        ("new (require('tty').ReadStream)(0)", "tty.ReadStream"),
        ("require('tty').WriteStream(1)", "tty.WriteStream"),
        ("new (class extends require('tty').WriteStream {})(1)", "tty.WriteStream"),
        ("require('tty').ReadStream.prototype.setRawMode(true)", "tty.ReadStream.prototype.setRawMode"),
        ("require('tty').WriteStream.prototype.hasColors()", "tty.WriteStream.prototype.hasColors"),
        ("console.log('%o', new WeakSet())", "entries of a WeakSet"),
    ] {
        let trace = run(&format!("try {{ {source} }} catch {{}} console.log('went on')"));
        assert!(format!("{:?}", trace.ending).contains(name), "{source}: {:?}", trace.ending);
        assert_eq!(trace.text(Stream::Stdout), "", "{source}");
    }
}

#[test]
fn dates_are_in_utc_in_any_time_zone() {
    const ZONE: &str = "JST-9";
    if env::var("TZ").as_deref() != Ok(ZONE) {
        let again = Command::new(env::current_exe().unwrap()).arg("any_time_zone").env("TZ", ZONE).output().unwrap();
        return assert!(again.status.success(), "{}", String::from_utf8_lossy(&again.stdout));
    }
    let trace = run("console.log(new Date(2020, 0, 1), new Date('1/1/2020').getTime(), `${new Date(0)}`)");
    assert_eq!(
        trace.text(Stream::Stdout),
        "2020-01-01T00:00:00.000Z 1577836800000 Thu Jan 01 1970 00:00:00 GMT+0000 (Coordinated Universal Time)\n"
    );
}

#[test]
fn a_failed_test_is_named_with_its_line() {
    let trace = run("const { describe, it } = require('node:test');
describe('cart', () => {
  it('adds', () => {});
  it('totals', () => { throw new RangeError('off by one'); });
  it.todo('later', () => { throw 1; });
});");
    let [Note::FailedTest { name, message, site: Some(site) }] = &trace.notes[..] else { panic!("{:?}", trace.notes) };
    assert_eq!((&**name, &**message, trace.site(*site).span.line), ("cart > totals", "RangeError: off by one", 4));
}

#[test]
fn a_test_that_never_settles_keeps_node_24_waiting() {
    let trace = run("require('node:test')('hangs', () => new Promise(() => {}));");
    assert!(matches!(trace.ending, Ending::Waiting { .. }), "{:?}", trace.ending);
}

#[test]
fn pasted_typescript_runs_where_it_may_and_is_explained_elsewhere() {
    let mut program = Program::from_source("const n: number = 1;\r\nconsole.log(n as number);");
    let is_explained = |program: &Program| match run_unrecorded(program).ending {
        Ending::SyntaxError(fault) => fault.paste.is_some_and(|paste| paste.cause == PasteCause::TypeScript),
        _ => false,
    };
    assert!(is_explained(&program));
    program.settings.detects_typescript = true;
    assert_eq!(run_unrecorded(&program).text(Stream::Stdout), "1\n");
    program.settings.node = NodeVersion::V20;
    assert!(is_explained(&program));
}

#[test]
fn a_finding_is_made_in_typescript() {
    let typed = "const load = async (): Promise<{ id: number }> => ({ id: 1 });
async function main(): Promise<void> { const user: any = load(); console.log(user.id); }
main();";
    let program = Program { files: vec![SourceFile::new("main.ts", typed)], ..Program::default() };
    let findings = run_recorded(&program).findings(None);
    assert_eq!(findings.iter().map(|finding| finding.line).collect::<Vec<_>>(), [Some(2)]);
}
