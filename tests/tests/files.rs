//! The virtual disk where real Node cannot be the judge: mounted files, `samples/`, notes and refusals.

use hexloop_tests::run_recorded;
use hexloop_trace::{
    Answer, Blocker, Detail, Ending, Event, Exchange, FailureCause, Note, Program, SourceFile, Stream, Trace,
};

const SITE: &str = "https://example.com/play/";

fn with_fs(source: &str) -> Program {
    Program::from_source(format!("const fs = require('fs');\n{source}"))
}

fn stdout(program: &Program) -> String {
    run_recorded(program).text(Stream::Stdout)
}

fn missing_files(trace: &Trace) -> Vec<&str> {
    let names = trace.notes.iter().filter_map(|note| match note {
        Note::MissingFile { name, .. } => Some(name.as_str()),
        _ => None,
    });
    names.collect()
}

fn refusal(program: &Program) -> String {
    match run_recorded(program).ending {
        Ending::Refused { what, .. } => what,
        ending => panic!("the run was not refused: {ending:?}"),
    }
}

fn on_site(source: &str) -> Program {
    let mut program = with_fs(source);
    program.settings.site_url = Some(SITE.into());
    program
}

/// Gives the program's only request this answer after 40 ms.
fn answered(mut program: Program, answer: Answer) -> Program {
    let [request] = <[_; 1]>::try_from(run_recorded(&program).requests).expect("the program sends one request");
    program.exchanges.push(Exchange { request, latency: 40_000, answer });
    program
}

fn response(status: u16, body: &str) -> Answer {
    Answer::Response { status, status_text: String::new(), headers: Vec::new(), body: body.into() }
}

#[test]
fn a_mounted_file_keeps_its_bytes() {
    let mut program = with_fs("console.log(fs.readdirSync('.'), fs.readFileSync(__dirname + '/data/a.txt', 'hex'));");
    program.files.push(SourceFile::new("data/a.txt", "\u{feff}é\r\n"));
    assert_eq!(stdout(&program), "[ 'data', 'main.js' ] efbbbfc3a90d0a\n");
}

#[test]
fn only_a_file_that_the_user_could_supply_is_noted_as_missing() {
    let trace = run_recorded(&with_fs(
        "fs.writeFileSync('own.txt', ''); fs.unlinkSync('own.txt');
         for (const path of ['./data/../in/a.txt', 'own.txt', '/tmp/b.txt', '../c.txt']) fs.readFile(path, () => {});
         fs.writeFile('nowhere/out.txt', '', () => {});",
    ));
    assert_eq!(missing_files(&trace), ["in/a.txt"]);
}

#[test]
fn the_program_is_an_ordinary_user() {
    let program = with_fs(
        "fs.writeFileSync('secret', '', { mode: 0 });
         for (const call of [() => fs.readFileSync('secret'), () => fs.mkdirSync('/top')]) {
           try { call(); } catch (error) { console.log(error.message); }
         }",
    );
    assert_eq!(stdout(&program), "EACCES: permission denied, open 'secret'\nEACCES: permission denied, mkdir '/top'\n");
}

#[test]
fn the_trace_names_each_trip_and_shows_a_sync_call_as_blocking() {
    let trace = run_recorded(&with_fs("fs.statSync('.'); fs.readFile(__filename, () => {});"));
    let trips = trace.tasks.iter().filter_map(|task| match &task.detail {
        Detail::Job(job) if task.callback.is_some() => Some((job.operation.as_str(), job.trip?)),
        _ => None,
    });
    assert_eq!(trips.collect::<Vec<_>>(), [("open", (1, 4)), ("fstat", (2, 4)), ("read", (3, 4)), ("close", (4, 4))]);
    let blocks =
        |event: &Event| matches!(event, Event::Blocked { by: Blocker::SyncCall(api), .. } if api == "fs.statSync");
    assert!(trace.steps.iter().any(|step| blocks(&step.event)));
}

#[test]
fn a_sample_is_fetched_once_and_arrives_after_its_latency() {
    let program = on_site(
        "setTimeout(() => console.log('timer'), 20);
         fs.promises.readFile('samples/a b.txt', 'utf8').then((text) => {
           console.log(text);
           fs.createReadStream('./samples/a b.txt').pipe(process.stdout);
         });",
    );
    let trace = run_recorded(&answered(program, response(200, "served")));
    assert_eq!(trace.text(Stream::Stdout), "timer\nserved\nserved");
    assert_eq!(trace.requests.iter().map(|sent| &sent.url).collect::<Vec<_>>(), [&format!("{SITE}samples/a%20b.txt")]);
}

#[test]
fn a_sample_that_the_site_cannot_give_is_an_error() {
    let program = on_site("fs.readFile('samples/a.txt', (error) => console.log(error.code));");
    let blocked = Answer::Failed { cause: FailureCause::Blocked, detail: String::new() };
    for (answer, code) in [(response(404, "not found"), "ENOENT\n"), (response(500, ""), "EIO\n"), (blocked, "EIO\n")] {
        assert_eq!(stdout(&answered(program.clone(), answer)), code);
    }
}

#[test]
fn nothing_is_fetched_without_a_site_or_from_outside_samples() {
    let read = |path: &str| format!("fs.readFile('{path}', (error) => console.log(error.code));");
    for program in [with_fs(&read("samples/a.txt")), on_site(&read("samples/../index.html"))] {
        let trace = run_recorded(&program);
        assert_eq!((trace.text(Stream::Stdout).as_str(), trace.requests.len()), ("ENOENT\n", 0));
    }
}

#[test]
fn what_is_not_modelled_is_refused_by_name() {
    for (source, name) in [
        ("fs.watchFile('.')", "fs.watchFile"),
        ("fs.existsSync('/proc/cpuinfo')", "/proc/cpuinfo"),
        ("fs.readFileSync('samples/a.txt')", "fs.readFileSync of a file under samples/"),
        ("fs.statSync('.', { bigint: true })", "bigint"),
        ("console.log(fs.createReadStream(__filename))", "printing a stream"),
        ("require('stream').Duplex.from()", "stream.Duplex.from"),
    ] {
        let what = refusal(&on_site(&format!("try {{ {source} }} catch {{}}")));
        assert!(what.contains(name), "{source} was refused as {what}");
    }
}
