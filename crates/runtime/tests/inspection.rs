//! Variables at a step, and their histories. The values themselves are judged against V8 in `tests/tests/shown`.

use hexloop_runtime::{Host, accesses, inspect, run, state};
use hexloop_trace::{AccessKind, AccessLog, Event, Inspection, Program, StepId, Trace, Variable, Watch};

struct Run {
    program: Program,
    trace: Trace,
}

impl Run {
    fn of(source: &str) -> Self {
        let program = Program::from_source(source);
        Self { trace: run(&program, Host { record: true, ..Host::default() }), program }
    }

    fn at(&self, step: StepId) -> Inspection {
        inspect(&self.program, &self.trace, step, Host::default())
    }

    fn at_print(&self, write: usize) -> Inspection {
        self.at(self.trace.output[write].step.unwrap())
    }

    fn log(&self, watch: Option<&Watch>) -> AccessLog {
        accesses(&self.program, &self.trace, watch, Host::default())
    }
}

fn variable<'a>(inspection: &'a Inspection, name: &str) -> &'a Variable {
    inspection.variables.iter().find(|variable| variable.name == name).unwrap_or_else(|| panic!("no {name}"))
}

fn listed(inspection: &Inspection, indices: &[u32]) -> String {
    let variables = indices.iter().map(|&index| &inspection.variables[index as usize]).filter(|it| !it.is_definition);
    variables.map(|it| format!("{}={}", it.name, it.text)).collect::<Vec<_>>().join(" ")
}

fn story(log: &AccessLog) -> Vec<String> {
    log.accesses.iter().map(|it| format!("{} {:?} {} {}", it.span.line, it.kind, it.name, it.value)).collect()
}

#[test]
fn each_frame_sees_its_own_variables_and_those_around_it() {
    let run = Run::of(
        "let x = 'outer', seen = 0;
         function make(n) { return (m) => { const x = n + m; { let y = [x]; console.log(y); } let later; }; }
         for (let i = 0; i < 2; i++) { const add = make(i); add(10); }",
    );
    let second = run.at_print(1);
    assert_eq!(listed(&second, &second.stack[0].variables), "y=[ 11 ] m=10 x=11 later= n=1 seen=0");
    assert_eq!(listed(&second, &second.stack[1].variables), "add=[Function (anonymous)] i=1 x='outer' seen=0");
    assert!(variable(&second, "later").value.is_none() && variable(&second, "m").is_argument);
}

#[test]
fn every_step_has_values_and_a_call_shows_its_arguments_as_it_begins() {
    let run = Run::of(
        "async function f(a) { await null; throw new Error(a); }
         process.on('exit', (code) => { process.exitCode = code; });
         setTimeout((b) => f(b).catch(() => process.exit(3)), 1, 'given');",
    );
    for (id, step) in run.trace.steps_with_ids() {
        let inspection = run.at(id);
        assert!(inspection.is_known, "{id}");
        assert_eq!(inspection.stack.len(), run.trace.frames_at(id).count());
        let is_in_f = step.frame.is_some_and(|frame| run.trace.site(run.trace.frame(frame).function).label == "f");
        if is_in_f || step.event == Event::Suspended {
            assert_eq!(variable(&inspection, "a").text, "'given'", "{id}");
        }
    }
    assert!(!run.at(run.trace.last_step() + 1).is_known);
}

#[test]
fn what_has_just_changed_is_marked_and_objects_unfold() {
    let run = Run::of(
        "class Account { #pin = 7; balance = 1; owner = this; pay() { this.balance++; console.log(); } }
         let same = 1, count = 1; const account = new Account(), map = new Map([['k', account]]);
         count += 1;
         console.log();
         account.pay();",
    );
    let first = run.at_print(0);
    let changed: Vec<_> =
        first.variables.iter().filter(|it| it.changed).map(|it| (&*it.name, it.was.as_deref())).collect();
    assert_eq!(changed, [("count", Some("1"))]);

    let second = run.at_print(1);
    let place = variable(&second, "this").value.as_ref().unwrap().object;
    let members = &second.objects[place.unwrap() as usize].members;
    let members: Vec<_> = members.iter().map(|it| (&*it.key, it.changed, it.value.object)).collect();
    assert_eq!(members, [("balance", true, None), ("owner", false, place), ("#pin", false, None)]);
    let map = &second.objects[variable(&second, "map").value.as_ref().unwrap().object.unwrap() as usize];
    assert_eq!((&*map.members[0].key, map.members[0].value.object), ("'k'", place));
}

#[test]
fn looking_runs_none_of_the_programs_code() {
    let run = Run::of(
        "const ran = [], spy = (name) => () => { ran.push(name); return 'spied'; };
         const getter = Object.defineProperty({}, 'x', { get: spy('get'), enumerable: true });
         const proxy = new Proxy({}, { ownKeys: spy('keys'), get: spy('trap'), getPrototypeOf: spy('prototype') });
         const custom = { a: 1, [Symbol.for('nodejs.util.inspect.custom')]: spy('custom') };
         const tagged = Object.defineProperty({}, Symbol.toStringTag, { get: spy('tag') }), heir = Object.create(proxy);
         const timer = setTimeout(() => {}), fs = require('fs'), last = { ran };
         console.log();",
    );
    let inspection = run.at_print(0);
    let texts = ["getter", "proxy", "custom", "tagged", "heir", "timer", "fs", "last"]
        .map(|name| &variable(&inspection, name).text);
    assert_eq!(texts, ["{ x: [Getter] }", "Proxy {…}", "{ a: 1 }", "{}", "{}", "Timeout {…}", "{…}", "{ ran: [] }"]);
}

#[test]
fn a_with_statement_makes_the_values_unknown() {
    assert!(!Run::of("let a = 1; with ({}) console.log(a);").at_print(0).is_known);
}

#[test]
fn the_log_shows_a_read_that_comes_before_an_await_and_its_write_after() {
    let run = Run::of(
        "const account = { balance: 0 };
         async function deposit(amount) {
           account.balance += await amount; }
         deposit(10); deposit(20);",
    );
    let log = run.log(None);
    assert_eq!(
        story(&log),
        [
            "3 Read account.balance 0",
            "3 Read account.balance 0",
            "3 Write account.balance 10",
            "3 Write account.balance 20"
        ]
    );
    let callers: Vec<_> =
        log.accesses.iter().map(|it| (it.subject, &*run.trace.call(it.call.unwrap()).arguments)).collect();
    assert_eq!((callers, log.complete), (vec![(0, "10"), (0, "20"), (0, "10"), (0, "20")], true));
}

#[test]
fn a_history_has_every_kind_of_assignment_and_each_write_shows_from_the_next_step() {
    let run = Run::of(
        "let a = 1, b;\na++;\n[a, b] = [5, 6];\na ??= 9;\nfor (a of [7]);\n({ a } = { a: { a } });\nconsole.log();",
    );
    let step = run.trace.output[0].step.unwrap();
    let log = run.log(Some(&Watch { variable: variable(&run.at(step), "a").id, path: Vec::new(), step }));
    let expected = [
        "1 Declare a 1",
        "2 Read a 1",
        "2 Write a 2",
        "3 Write a 5",
        "4 Read a 5",
        "5 Write a 7",
        "6 Read a 7",
        "6 Write a { a: 7 }",
    ];
    assert_eq!(story(&log), expected);
    for write in log.accesses.iter().filter(|access| access.kind != AccessKind::Read) {
        assert_eq!(variable(&run.at(write.step + 1), "a").text, write.value);
    }
}

#[test]
fn an_entry_of_a_map_has_a_history_of_its_own() {
    let run = Run::of(
        "const cache = new Map();\ncache.has('a');\ncache.set('b', 1);\ncache.set('a', 2);\nconsole.log(cache.get('a'));",
    );
    let step = run.trace.output[0].step.unwrap();
    let log =
        run.log(Some(&Watch { variable: variable(&run.at(step), "cache").id, path: vec!["'a'".to_owned()], step }));
    assert_eq!(
        story(&log),
        [
            "2 Read cache.has('a') false",
            "4 Write cache.set('a', 2) Map(2) { 'b' => 1, 'a' => 2 }",
            "5 Read cache.get('a') 2"
        ]
    );
}

#[test]
fn a_var_loop_is_a_late_read_and_a_let_loop_is_not() {
    let late_reads = |keyword| {
        let run = Run::of(&format!("for ({keyword} i = 0; i < 3; i++) setTimeout(() => console.log(i));"));
        let log = run.log(None);
        let late = (0..3).flat_map(|write| log.late_reads(&run.trace, write));
        late.map(|it| format!("{} {} {}", it.earlier.value, it.read.value, it.read.is_loop_var)).collect::<Vec<_>>()
    };
    assert_eq!(late_reads("var"), ["0 3 true", "1 3 true", "2 3 true"]);
    assert!(late_reads("let").is_empty());
}

#[test]
fn the_state_gives_a_promises_result_in_full() {
    let run = Run::of("const p = Promise.resolve({ text: 'x'.repeat(50) });\nnew Promise(() => {});\nconsole.log();");
    let step = run.trace.output[0].step.unwrap();
    let promises = state(&run.program, &run.trace, step, Host::default()).unwrap().promises;
    let values: Vec<_> = promises.into_iter().map(|promise| promise.value).collect();
    assert_eq!(values, [Some(format!("{{ text: '{}' }}", "x".repeat(50))), None]);
    assert_eq!(variable(&run.at(step), "p").value.as_ref().unwrap().promise, Some(0));
}

#[test]
fn nodes_own_objects_go_by_their_class_and_its_inner_functions_by_no_name() {
    let run = Run::of(
        "const server = require('http').createServer(), { readFile } = require('fs');
         new (require('async_hooks').AsyncLocalStorage)().enterWith(1);
         const promise = Promise.resolve(1);
         new (require('stream').Writable)({ write(chunk, encoding, done) { console.log(); } }).write('a');",
    );
    let inspection = run.at_print(0);
    let previews = ["server", "readFile", "promise", "done"]
        .map(|name| &variable(&inspection, name).value.as_ref().unwrap().preview);
    assert_eq!(previews, ["Server {…}", "[Function: readFile …]", "Promise { 1 }", "[Function …]"]);
}

#[test]
fn a_resolve_or_a_reject_names_its_promise() {
    let run = Run::of(
        "let pass, fail; const other = () => {};
         const first = new Promise((resolve) => (pass = resolve));
         const second = new Promise((_, reject) => (fail = reject));
         console.log();",
    );
    let inspection = run.at_print(0);
    let value = |name| variable(&inspection, name).value.clone().unwrap();
    assert!(value("first").promise.is_some() && value("first").promise != value("second").promise);
    assert_eq!(
        ["pass", "fail", "other"].map(|it| value(it).settles),
        [value("first").promise, value("second").promise, None]
    );
    assert_eq!(value("pass").preview, "[Function (anonymous)]");
}
