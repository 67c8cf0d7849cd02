//! The statements that programs are made of.
//!
//! In a template, `‹a|b›` is one of its alternatives, `$id` is the statement's number, `$body` is a callback's
//! statements, and any other `$name` is one of the entries of [`WORDS`].

/// What a statement does, which decides the scenes that may hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Its work is done by the end of the current drain, or is set off by another statement.
    Drain,
    /// It is only valid directly inside an async function or an ES module.
    Await,
    /// It waits for check, for a port or for the close phase.
    Loop,
    Timer,
    /// A timer of the one delay that its scene uses.
    SameDelay,
    File,
    /// It ends the body that it is in.
    Throw,
}

#[derive(Debug)]
pub struct Form {
    pub kind: Kind,
    pub weight: u32,
    pub template: &'static str,
}

impl Form {
    pub fn has_body(&self) -> bool {
        self.template.contains("$body")
    }

    /// Whether its body may `await`.
    pub fn is_async(&self) -> bool {
        self.template.contains("async () => {$body}") || self.template.contains("for await")
    }
}

pub const WORDS: &[(&str, &[&str])] = &[
    ("$slot", &["0", "1", "2"]),
    ("$path", &["'a.txt'", "'a.txt'", "'b.txt'", "'missing/c.txt'"]),
    (
        "$value",
        &[
            "1",
            "Promise.resolve()",
            "Promise.resolve().then()",
            "Promise.resolve().finally(() => {})",
            "{ then(resolve) { log('thenable $id'); resolve(); } }",
            "{ then(resolve) { process.nextTick(resolve); } }",
            "new Promise((resolve) => resolve(Promise.resolve()))",
            "new Promise((resolve) => process.nextTick(resolve))",
            "(async () => {})()",
            "(async () => Promise.resolve())()",
            "(async () => { await null; })()",
            "(class extends Promise {}).resolve()",
        ],
    ),
];

macro_rules! forms {
    ($($kind:ident $weight:literal $template:literal)*) => {
        pub const FORMS: &[Form] = &[$(Form { kind: Kind::$kind, weight: $weight, template: $template }),*];
    };
}

// `due(ms, set)` sets a timer; where order must not depend on timing it also waits until the timer is due.
// `pace()` then lets a millisecond pass. Listeners run once and `refresh` is rationed, so every program ends.
forms! {
    Drain 30 "process.nextTick(() => {$body});"
    Drain 14 "queueMicrotask(() => {$body});"
    Drain 20 "Promise.resolve($value).then(() => {$body});"
    Drain 8 "Promise.resolve().then(() => ($value)).‹then|finally›(() => {$body});"
    Drain 4 "Promise.resolve().finally(() => ($value)).then(() => {$body});"
    Drain 4 "new Promise((resolve) => resolve($value)).then(() => {$body});"
    Drain 4 "Promise.reject(new Error('$id'))‹|.then()|.finally(() => {})›.catch(() => {$body});"
    Drain 3 "Promise.resolve({ then(resolve) { resolve($value); $body} }).then(() => log('after $id'));"
    Drain 8 "Promise.‹all|race|any|allSettled›([$value, $value]).then(() => {$body});"
    Drain 3 "Promise.‹all|race|any|allSettled›([$value, Promise.reject(0)]).catch(() => {}).then(() => {$body});"
    Drain 16 "(async () => {$body})()‹|.then(() => log('after $id'))›;"
    Drain 3 "(async () => { ‹return|return await› $value; })().then(() => {$body});"
    Drain 3 "(async () => { for await (const item of [$value, $value]) {$body} })();"
    Drain 3 "(async () => { for await (const item of (async function* () { ‹yield|yield await|return› $value; yield* ‹[$value]|(async function* () { yield 1; })()›; })()) {$body} })();"
    Drain 2 "{ const steps = (async function* () { try { yield $value; } finally { log('finally $id'); } })(); steps.next(); steps.‹next|return›($value).then(() => {$body}); }"
    Drain 2 "{ const steps = (function* () { yield $value; $body})(); Promise.resolve(steps.next().value).then(() => steps.next()); }"
    Drain 3 "gate.then(() => {$body});"
    Drain 3 "open($value);"
    Drain 3 "rejected[$slot] = Promise.reject(new Error('$id'));"
    Drain 4 "rejected[$slot]?.catch(() => {$body});"
    Drain 4 "emitter.‹once|prependOnceListener›('event', () => {$body});"
    Drain 2 "events.once(emitter, 'event').then(() => {$body});"
    Drain 2 "(async () => { for await (const item of events.on(emitter, 'event')) {$body break; } log('after $id'); })();"
    Drain 7 "emitter.emit('event');"
    Drain 2 "{ const target = new EventTarget(); target.addEventListener('event', ‹|async ›() => {$body}); target.dispatchEvent(new Event('event')); }"
    Drain 1 "new events({ captureRejections: true }).on('error', () => {$body}).on('event', async () => { throw 1; }).emit('event');"
    Drain 2 "aborter.signal.addEventListener('abort', () => {$body});"
    Drain 1 "events.once(emitter, 'never', { signal: aborter.signal }).catch(() => {$body});"
    Drain 3 "aborter.abort();"
    Drain 2 "util.callbackify(async () => ($value))(() => {$body});"
    Drain 1 "util.promisify((done) => ‹done()|process.nextTick(done)›)().then(() => {$body});"
    Drain 2 "process.stdout.write('write $id\\n', () => {$body});"
    Drain 1 "process.once('warning', () => {$body}); process.emitWarning('$id');"
    Drain 1 "process.exitCode = ‹0|2|3›;"

    Await 40 "await $value; log('resumed $id');"
    Await 5 "try { await Promise.reject(0); } catch { log('caught $id'); }"
    Await 2 "await gate; log('resumed $id');"

    Loop 36 "‹|immediates[$slot] = ›setImmediate(() => { pace(); $body});"
    Loop 5 "immediates[$slot] = setImmediate(() => { pace(); $body}).unref();"
    Loop 6 "‹clearImmediate(immediates[$slot])|immediates[$slot]?.unref()|immediates[$slot]?.ref()›;"
    Loop 5 "timers.‹setImmediate()|scheduler.yield()›.then(() => { pace(); $body});"
    Loop 2 "timers.setImmediate(0, { signal: aborter.signal }).then(pace, () => log('aborted $id')).then(() => {$body});"
    Loop 3 "channel.port1.once('message', () => { pace(); $body}); channel.port2.postMessage(0);"
    Loop 3 "channel.port2.once('message', () => { pace(); $body}); channel.port1.postMessage(0);"
    Loop 3 "{ const { port1, port2 } = new MessageChannel(); port1.on('message', (n) => { if (n === ‹1|2›) port1.close(); pace(); $body}); port2.postMessage(1); port2.postMessage(2); }"
    Loop 3 "new MessageChannel().port1.close(() => { pace(); $body});"
    Loop 2 "{ const { port1, port2 } = new MessageChannel(); port2.on('message', () => {}).on('close', () => { pace(); $body}); port1.close(pace); }"

    Timer 50 "‹|timeouts[$slot] = ›due($delay, (ms) => setTimeout(() => {$body}, ms));"
    Timer 6 "timeouts[$slot] = due($delay, (ms) => setTimeout(() => {$body}, ms).unref());"
    Timer 8 "{ let beats = 0; const timer = timeouts[$slot] = due($delay, (ms) => setInterval(() => { pace(ms); if (++beats === 2) clearInterval(timer); $body}, ms)); }"
    Timer 10 "‹clearTimeout(timeouts[$slot])|clearInterval(+timeouts[$slot])|timeouts[$slot]?.unref()|timeouts[$slot]?.ref()›;"
    Timer 6 "if (refreshes-- > 0) due(3, () => timeouts[$slot]?.refresh());"
    Timer 6 "due($delay, (ms) => timers.‹setTimeout|scheduler.wait›(ms)).then(() => {$body});"
    Timer 3 "due($delay, (ms) => timers.setTimeout(ms, 0, { signal: aborter.signal })).catch(() => log('aborted $id')).then(() => {$body});"
    Timer 1 "due($delay, (ms) => AbortSignal.timeout(ms)).onabort = () => log('timed out $id');"

    SameDelay 60 "‹|timeouts[$slot] = ›setTimeout(() => {$body}, 4);"
    SameDelay 10 "timers.setTimeout(4).then(() => {$body});"
    SameDelay 8 "clearTimeout(timeouts[$slot]);"

    File 20 "fs.‹readFile($path, 'utf8',|readdir('.',› (error, result) => { log(error?.code ?? `${result}`); $body});"
    File 30 "fs.‹stat($path,|access($path,|unlink($path,|mkdir('folder',|rename($path, $path,|writeFile($path, 'w$id',|appendFile($path, 'a$id',› (error) => { log(error?.code ?? 'done'); $body});"
    File 15 "fs.promises.‹readFile($path, 'utf8')|readdir('.')›.then((result) => log(`${result}`), failed).then(() => {$body});"
    File 20 "fs.promises.‹stat($path)|access($path)|unlink($path)|writeFile($path, 'w$id')|appendFile($path, 'a$id')›.catch(failed).then(() => {$body});"
    File 5 "fs.promises.open($path).then(async (file) => { await file.‹stat|readFile›(); log('used $id'); await file.close(); }).catch(failed).then(() => {$body});"
    File 5 "fs.createReadStream($path).on('data', (chunk) => log(`${chunk}`)).on('error', failed).on('close', () => {$body});"
    File 5 "fs.createWriteStream($path).on('error', failed).end('s$id').on('close', () => {$body});"

    Throw 20 "throw new Error('$id');"
    Throw 1 "process.exit(‹|4›);"
}
