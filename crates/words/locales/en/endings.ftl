### How a run ends, and the notes beside it.

ending-idle = Nothing is left to wait for, so the process exits with code { $code }.
left-waiting =
    { $call } never gets past the `await` { $place }. It needs { $promise }, which { $known ->
        [yes] `{ $maker }` made
       *[no] was made
    } { $made }, and nothing ever settles that.
left-waiting-maker-ended = `{ $maker }` has already ended, { $place }.
ending-left-waiting = { $story } A pending promise keeps nothing alive, so the process exits with code { $code }.
ending-never-exits =
    This program never exits: { $alone ->
        [yes] { $last } keeps
       *[no] { $others } and { $last } keep
    } it alive.
ending-holder = the { hold-name } { $place }
ending-followed = Hexloop stopped following it after { $time } on its clock.
ending-requested = `process.exit` { $place } ends the process with code { $code }. Whatever was still queued never runs.
ending-crashed =
    The process crashes with code { $code } on { $rejection ->
        [yes] an unhandled rejection:
       *[no] an uncaught exception:
    } `{ $message }`
ending-unsettled-await = A top-level `await` is still waiting, but nothing is left to settle it. The process exits with code { $code }.
ending-refused = `{ $what }` is not modelled, so Hexloop stops here and does not guess.
ending-place = The run stopped { $place }.
ending-cut-short = The output is only what was printed until then.
ending-cut-short-at = The run stopped { $place }, and the output is only what was printed until then.
ending-waiting = The process does not exit. It is waiting in poll, kept alive by: { $open }.
ending-blocked-on-input = The read { $place } waits for standard input to end.
ending-awaiting-host = Poll is waiting for the answer to a real request.
ending-awaiting-request =
    Poll is waiting for the answer to a real request: `{ $request }`{ $more ->
        [0] .
       *[other] , and { $more } more.
    }
ending-failed = Hexloop itself failed. This is a bug in Hexloop, not in your program: { $message }

## What to do about a refusal

refused-package =
    The playground has these packages: async, async-mutex, bluebird, express, lodash, p-limit, p-queue, p-retry and rxjs.
    For any other, install it in your project and run `npx hexloop run FILE` there.
refused-module = Put a small function of your own in the module's place, with `setTimeout` where it would wait.
refused-printing = Print just the properties that you need.
refused-addon = Use a version of the package that is all JavaScript, or a mock of it.
refused-file = Copy what you need into a file beside the program, and read that.
refused-sample = Read it with `fs.readFile` or `fs.promises`.
refused-in-browser = The command line can do this: `npx hexloop run FILE --allow-net`.
refused-version = Try a newer version of Node.
refused-locale = Use `en-US` with simpler options, or build the text yourself.
refused-tls = Serve and request plain `http:` instead.
refused-socket = Listen on a port of `localhost` in the program itself, and connect to that.
refused-hooks = To carry a value across callbacks, use `AsyncLocalStorage`.
refused-terminal = Read and write whole lines, with no raw mode or cursor movement.
refused-option = Leave the option out, if the order of events does not depend on it.
refused-other = Take it out, or put a stand-in in its place: a fixed value, or `setTimeout` where it would wait.

## Limits

limit-source-bytes = The code is larger than the source size limit of { $value } bytes.
limit-nesting = The code is nested deeper than the nesting limit of { $value } levels.
limit-statements = The program may be in an endless loop: it reached the limit of { $value } statements.
limit-callbacks = The program may never stop queueing work: it reached the limit of { $value } callbacks.
limit-timers-after-an-hour = The program may never stop repeating: after its first hour it went on to set { $value } more timers, which is the limit.
limit-output-bytes = The program prints too much to show: it reached the output limit of { $value } bytes.
limit-memory = The program reached the memory limit of { $value } MB.
limit-handles = Work is piling up: the program reached the limit of { $value } waiting callbacks and open handles.
limit-real-time = The program is too much work for Hexloop: predicting it reached the real time limit of { $value } ms.
limit-response-bytes = A response is larger than the response size limit of { $value } bytes.
limit-virtual-time = The program's clock reached the virtual time limit of { $value } years.

## Code that does not parse

syntax-error = Syntax error on line { $line } of { $file }: { $message }.
paste-fault =
    { $cause ->
        [quotes] The code has curly quotes, as blogs and word processors make them. JavaScript needs straight ones.
        [fence] The code was pasted with the Markdown fence around it.
        [typescript] The code is TypeScript. Node runs that from version 22.18 on, and only from a `.ts`, `.mts` or `.cts` file or from standard input.
       *[invisible] The code has invisible characters in it, probably copied from a web page.
    }
paste-fix =
    { $cause ->
        [quotes] Straighten the quotes
        [fence] Remove the fence
        [typescript] Remove the types
       *[invisible] Remove the invisible characters
    }

## Notes

schedule-damaged = The schedule token is damaged or cut off.
schedule-unknown-format = The schedule token is from a newer release of Hexloop.
schedule-stale = The schedule token is stale: it was made for other code, other settings or an older model.
note-likely-run = This is the run with the default timing instead.
note-missing-file = The program looked for `{ $name }`, which is not among its files.
note-empty-input = The program reads standard input, which is empty here, as with `node main.js < /dev/null`.
note-awaited-input =
    { $blocks ->
        [yes] Hexloop gives `fs` the whole input at once, so type all of it and then end it.
       *[no] Each line that you send reaches the program as if you had typed it in a terminal.
    }
note-package = This run uses `{ $name }` { $version } from npm.
note-other-package = This program was written with `{ $name }` { $wanted }, but the playground now has { $version }. It may print something else than it did.
note-browser-global = `{ $name }` exists only in browsers. This is Node's event loop, and Node has no such global.
note-failed-test = The test “{ $name }” { $place } fails: `{ $message }`
note-wording = Node throws an error here too, but may not word it as “{ $message }”.
note-shallow-stack =
    Hexloop's own stack ran out{ $depth ->
        [0] .
        [one] {" "}one call deep.
       *[other] {" "}{ $depth } calls deep.
    } That is Hexloop's limit, not Node's, whose stack holds up to about { $node } calls. An endless recursion throws a `RangeError` there too, but a finite one may work.
note-stack-overflow = The call stack overflowed { $depth } calls deep. Node's holds up to about { $node } calls, and the exact number depends on the code and the machine.
note-skipped-arithmetic = The code { $place } only does arithmetic, so Hexloop worked out the result without running every pass or call. The values are exact, and the time is an estimate.
note-estimated-memory = The memory figures read { $place } are estimates. They follow what the program keeps, but not Node's garbage collector.
note-busy-wait = The busy wait { $place } was fast-forwarded. It takes as long as in Node, but makes fewer passes.
note-random-values = The program draws a random value { $place }, so Node may print other values, or print in another order.
note-newer-than-node = Real Node 10 does not have `{ $what }`, so it would fail on this code. Hexloop runs it with Node 10's order of callbacks and Node 18's language and library.
note-never-resumed = The `await` { $place } never continues: its promise was still pending when the process ran out of work.
note-never-settled = The promise { $place } never settles, so the callbacks attached to it never run.

## Real requests that fail

failure-blocked = The browser blocked the request or could not connect. Most often the server does not allow other sites to read it (CORS), a rule that Node does not have.
failure-refused = The server refused the connection.
failure-host-not-found = The host name was not found.
failure-reset = The connection was closed before the answer was complete.
failure-stalled = The answer did not end in time, so Hexloop stopped waiting.
failure-too-large = The answer is larger than the response size limit.
failure-tls = The TLS handshake failed.
failure-hidden-redirect = The server answered with a redirect. A browser hides its status and headers from the page, so only `hexloop run --allow-net` can show them.
failure-mixed-content = This page came over HTTPS, so the browser will not send a plain `http:` request to another machine (mixed content). Node would send it.
failure-forbidden-body = A browser cannot send a GET or HEAD request with a body. Node would send it.
failure-forbidden-method = A browser cannot send a request with this method. Node would send it.
failure-own-origin = The browser could not reach this page's own server, or the answer was a redirect to another site.
note-large-transfer = A loopback connection carries more than about 190 kB at once. The kernel decides how many polls that takes, so in Node other callbacks may come in between.
