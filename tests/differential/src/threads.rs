//! Programs with workers and ports. Each real run must print the default order, or one that the explorer lists.

use anyhow::Result;
use fastrand::Rng;
use hexloop_runtime::Host;
use hexloop_trace::{Program, Settings, SourceFile, Stream};

use crate::{Printed, RealNode};

/// Each is the code of the main thread, which ends once its workers have, and that of its workers.
///
/// `‹a|b›` is a choice. `$drain` is ticks and microtasks, `$loop` may also have immediates, and `$value` is something to
/// clone. A worker's `log` keeps its lines until `report()` takes them.
const SCENES: [(&str, &str); 11] = [
    (
        "const worker = start($value); worker.on('online', () => { $drain worker.postMessage($value); }); $drain
        let left = ‹1|2|3›;
        worker.on('message', (reply) => { log(reply); $drain worker.postMessage(--left ? $value : 'stop'); });
        log('exit', await ended(worker));",
        "log(data); $loop
        parentPort.on('message', (value) => {
          if (value === 'stop') return ‹parentPort.close()|parentPort.unref()|process.exit(3)|parentPort.removeAllListeners('message').unref()›;
          $drain setImmediate(() => setImmediate(() => parentPort.postMessage([value, report().sort()])));
        });",
    ),
    (
        "const worker = start(); worker.on('message', (value) => { log(value); $drain });
        worker.on('error', (error) => log('error', error.name, error.message, error.code)); log('exit', await ended(worker)); $loop",
        "$loop ‹setTimeout(() => log('timer'))|›;
        setTimeout(() => setImmediate(() => setImmediate(() => setImmediate(() => {
          parentPort.postMessage(report().filter((line) => line !== 'timer')); ‹parentPort.postMessage($value);|›
          ‹|process.exitCode = 2|process.exit(4)|throw new TypeError('bad')|Promise.reject(Object.assign(new RangeError('far'), { code: 'E' }))›;
        }))), 2);",
    ),
    (
        "const { port1, port2 } = new MessageChannel(); ‹port1.postMessage($value);|› ‹port1.postMessage($value);|›
        const worker = start({ port: port2 }, [port2]); port1.postMessage('last');
        port1.on('message', (value) => { log(value); $drain });
        await Promise.all([once(port1, 'close'), ended(worker)]); log('closed');",
        "data.port.on('message', (value) => { $drain data.port.postMessage([value, report()]); if (value === 'last') ‹data.port.close()|data.port.unref()›; });",
    ),
    (
        "const worker = start(); const exit = ended(worker); const [{ port }] = await once(worker, 'message');
        port.on('message', (value) => { log(value); $drain port.close(); }); port.postMessage($value); log(await exit);",
        "const { port1, port2 } = new MessageChannel(); parentPort.postMessage({ port: port2 }, [port2]);
        port1.‹on|once›('message', (value) => { $loop setImmediate(() => port1.postMessage([value, report()])); });",
    ),
    (
        "const { port1, port2 } = new MessageChannel();
        const [first, second] = [start({ port: port1, begins: true }, [port1]), start({ port: port2 }, [port2])];
        first.on('message', (value) => log(value)); log(await Promise.all([first, second].map(ended)));",
        "const { port, begins } = data; if (begins) port.postMessage([$value]);
        port.on('message', (list) => { $drain
          if (begins && list.length > ‹1|3|5›) { parentPort.postMessage([list, report()]); port.close(); }
          else port.postMessage([...list, report().length]);
        });",
    ),
    (
        "const workers = [‹1, 2|1, 2|1, 2, 3›].map((number) => start(number));
        const answers = workers.map(async (worker) => { const [answer] = await once(worker, 'message'); ‹log('from', answer);|› return answer; });
        log(await Promise.all(answers)); log(await Promise.all(workers.map((worker) => worker.terminate())));",
        "setInterval(() => {}, 1000); ‹parentPort.postMessage(data)|setTimeout(() => parentPort.postMessage(data), 2)|setImmediate(() => parentPort.postMessage(data))›;",
    ),
    (
        "const worker = start(); worker.on('exit', (code) => { log('exit', code); $drain }); log(await once(worker, 'message')); $drain
        const stopping = worker.terminate(); $drain log(await stopping, worker.threadId); $loop",
        "process.on('exit', () => parentPort.postMessage('never')); parentPort.postMessage($value);
        ‹while (true) {}|setInterval(() => {}, 5);|parentPort.on('message', () => {});|Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);›",
    ),
    (
        "const cells = new Int32Array(new SharedArrayBuffer(8)); const exits = [‹1|1, 2|1, 2, 3›].map(() => ended(start(cells)));
        ‹setImmediate(() => log('immediate'));|› $drain
        for (let done; (done = Atomics.load(cells, 1)) < exits.length; ) Atomics.wait(cells, 1, done);
        log(Atomics.load(cells, 0)); await new Promise(setImmediate); log(await Promise.all(exits));",
        "for (let pass = 0; pass < ‹3|20›; pass++) Atomics.‹add|sub|xor›(data, 0, pass); Atomics.add(data, 1, 1); Atomics.notify(data, 1);",
    ),
    (
        "const turn = new Int32Array(new SharedArrayBuffer(4)); const { port1, port2 } = new MessageChannel();
        const exit = ended(start({ turn, port: port2 }, [port2]));
        for (let round = 0; round < 3; round++) { port1.postMessage($value); Atomics.store(turn, 0, 1); Atomics.notify(turn, 0);
          while (Atomics.load(turn, 0) === 1) Atomics.wait(turn, 0, 1); log(receiveMessageOnPort(port1)); $drain }
        log(await exit);",
        "const { turn, port } = data;
        for (let round = 0; round < 3; round++) { while (Atomics.load(turn, 0) === 0) Atomics.wait(turn, 0, 0);
          port.postMessage([round, receiveMessageOnPort(port)]); Atomics.store(turn, 0, 0); Atomics.notify(turn, 0); }",
    ),
    (
        "const channel = new BroadcastChannel('news'); const worker = start(); const exit = ended(worker); await once(worker, 'message');
        channel.onmessage = ({ data }) => { log(data); $drain if (data[0] === 'last') channel.close(); };
        channel.postMessage($value); channel.postMessage('last'); log(await exit);",
        "const channel = new BroadcastChannel('news'); parentPort.postMessage('ready');
        channel.onmessage = ({ data }) => { $drain channel.postMessage([data, report()]); if (data === 'last') channel.close(); };",
    ),
    (
        "const worker = start(); ‹worker.on('message', (value) => log('message', value));|› log('exit', await ended(worker));",
        "const log = console.log; log('first'); $loop ‹parentPort.postMessage('hello');|›",
    ),
];

const PRELUDE: &str = "const { Worker, BroadcastChannel, MessageChannel, isMainThread, parentPort, receiveMessageOnPort, workerData } = threads;
const lines = [];
const log = isMainThread ? console.log : (...parts) => lines.push(...parts);
const report = () => lines.splice(0);
const { once } = events;
const ended = (worker) => new Promise((resolve) => worker.on('exit', resolve));
";

const VALUES: [&str; 12] = [
    "7",
    "'text'",
    "[1, undefined, -0, NaN]",
    "{ nested: { list: [1n, null] } }",
    "new Map([[1, { a: 2 }]])",
    "new Set(['a'])",
    "new Date(0)",
    "/a+/gi",
    "Uint8Array.of(1, 2, 3)",
    "new Float64Array(2)",
    "((ring) => (ring.self = ring))({})",
    "new (class Point { x = 1; })()",
];
const DRAINS: [&str; 4] = [
    "process.nextTick(() => {$body});",
    "queueMicrotask(() => {$body});",
    "Promise.resolve().then(() => {$body});",
    "(async () => { await null; await null; $body})();",
];
const IMMEDIATE: &str = "setImmediate(() => {$body});";

struct Generator {
    rng: Rng,
    last_id: u32,
}

impl Generator {
    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.rng.u32(0..options.len() as u32) as usize]
    }

    fn body(&mut self, depth: u32, may_loop: bool) -> String {
        let length = self.rng.u32(0..=2_u32.saturating_sub(depth));
        let statement = |_| {
            self.last_id += 1;
            let id = self.last_id;
            let form = if may_loop && depth == 0 && self.rng.bool() { IMMEDIATE } else { self.pick(&DRAINS) };
            form.replace("$body", &format!(" log({id}); {}", self.body(depth + 1, may_loop)))
        };
        (0..length).map(statement).collect()
    }

    fn fill(&mut self, template: &str) -> String {
        let mut text = template.replace("\n        ", "\n  ");
        while let Some((before, rest)) = text.split_once('‹') {
            let (options, after) = rest.split_once('›').expect("every choice in a template is closed");
            text = [before, self.pick(&options.split('|').collect::<Vec<_>>()), after].concat();
        }
        for word in ["$value", "$drain", "$loop"] {
            while text.contains(word) {
                let filling =
                    if word == "$value" { self.pick(&VALUES).to_owned() } else { self.body(0, word == "$loop") };
                text = text.replacen(word, &filling, 1);
            }
        }
        text
    }
}

/// One or two scenes, one after the other, in CommonJS or in an ES module.
pub fn generate(seed: u64) -> SourceFile {
    let mut generator = Generator { rng: Rng::with_seed(seed), last_id: 0 };
    let (name, imports, own_file) = match generator.rng.u32(0..4) {
        0 => (
            "main.mjs",
            "import threads from 'node:worker_threads';\nimport events from 'node:events';\n",
            "new URL(import.meta.url)",
        ),
        _ => (
            "main.js",
            "const [threads, events] = [require('node:worker_threads'), require('node:events')];\n",
            "__filename",
        ),
    };
    let (mut mains, mut workers) = (String::new(), String::new());
    for _ in 0..if generator.rng.u32(0..8) == 0 { 2 } else { 1 } {
        let (main, worker) = SCENES[generator.rng.u32(0..SCENES.len() as u32) as usize];
        mains += &format!("async (start) => {{\n  {}\n}},\n", generator.fill(main));
        workers += &format!("(data) => {{\n  {}\n}},\n", generator.fill(worker));
    }
    let text = format!(
        "{imports}{PRELUDE}const mains = [\n{mains}];\nconst workers = [\n{workers}];
if (isMainThread) (async () => {{
  for (const [scene, run] of mains.entries()) {{
    await run((data, transferList) => new Worker({own_file}, {{ workerData: {{ scene, data }}, transferList }}));
    await new Promise(setImmediate);
  }}
}})();
else workers[workerData.scene](workerData.data);
"
    );
    SourceFile::new(name, text)
}

pub enum Verdict {
    Agrees,
    /// Node printed another order than the default one, and the explorer lists it.
    Listed,
    Unlisted {
        real: Printed,
        predicted: Printed,
    },
}

/// Node runs the program once.
pub fn check(node: &RealNode, file: &SourceFile) -> Result<Verdict> {
    let settings = Settings { node: node.version, ..Settings::default() };
    let mut program = Program { files: vec![file.clone()], settings, ..Program::default() };
    let trace = hexloop_runtime::run(&program, Host::default());
    let predicted = Printed { stdout: trace.text(Stream::Stdout), exit_code: trace.ending.exit_code() };
    let real = node.run_file(file)?;
    if real == predicted {
        return Ok(Verdict::Agrees);
    }
    // A longer search begins with the runs of a shorter one, and most orders are among the first that are tried.
    let most = program.settings.limits.search_work;
    let is_listed = [most / 24, most / 6, most].into_iter().any(|work| {
        program.settings.limits.search_work = work;
        let outcomes = hexloop_explore::explore(&program, Host::default()).outcomes;
        outcomes.iter().any(|outcome| outcome.stdout == real.stdout && outcome.exit_code == real.exit_code)
    });
    Ok(if is_listed { Verdict::Listed } else { Verdict::Unlisted { real, predicted } })
}
