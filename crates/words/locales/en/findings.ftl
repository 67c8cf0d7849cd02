### Findings: a title, what happened, and a fix. $topic picks the title and the fix.

finding-title =
    { $topic ->
        [race] A race
        [tick-starvation] Ticks starve the loop
        [microtask-starvation] Microtasks starve the loop
        [blocked] The loop is blocked
        [blocked-by-wait] The loop is blocked
        [blocked-by-call] The loop is blocked
        [blocked-by-input] The loop is blocked
        [never-returns] Code that does not finish
        [pool] The thread pool is full
        [rejection] An unhandled rejection
        [never-resumed] An await that never continues
        [never-settled] A promise that never settles
        [await-value] A missing await
        [await-dropped] A missing await
        [await-exit] A missing await
        [await-try] A missing await
        [await-map] A missing await
        [await-not-returned] A missing return
        [await-for-each] forEach does not wait
        [await-test] A promise is no answer
        [past-try] The try has already ended
       *[alive] The process does not exit
    }
finding-fix =
    { $topic ->
        [race] If the order matters, make it explicit: start the second task from the first one's callback, or `await` them in turn.
        [tick-starvation] Queue the next round with `setImmediate`, not `process.nextTick`, so that the loop turns in between.
        [microtask-starvation] Let the loop turn now and then: `await new Promise(setImmediate)`. Awaiting a promise that is already settled does not.
        [blocked] To wait, use a timer. To compute, split the work into pieces with `setImmediate`, or move it to a worker thread.
        [blocked-by-call] Use the asynchronous form of the call, which does the work on a pool thread.
        [blocked-by-input] This call always runs on the main thread. Give it less at a time, with `setImmediate` in between, or move it to a worker thread.
        [never-returns] Check what should end the loop. No callback can run until it ends, so to wait for one, use `await` instead.
        [pool] Start fewer jobs at once, or raise `UV_THREADPOOL_SIZE` before the pool is first used.
        [rejection] Add `.catch()` to the promise, or `await` it inside `try`. The handler must be attached before the loop moves on.
        [never-resumed] Make sure that every path settles the promise. If it stands for a lock, release that in a `finally`. A pending promise does not keep the process alive.
        [never-settled] Make sure that every path calls `resolve` or `reject`. A pending promise does not keep the process alive.
        [await-value] Put `await` before the call, inside an async function, or take the value in `.then()`.
        [await-dropped] Put `await` before the call, inside an async function. If it is meant to run in the background, give it a `.catch()`.
        [await-exit] `await` the call before exiting, or set `process.exitCode` and let the process end by itself.
        [await-try] Put `await` before the call, inside an async function, so that its error is thrown within the `try`.
        [await-map] Wait for them together: `await Promise.all(items.map(…))`.
        [await-not-returned] `return` the promise from the callback, so that the next `then` waits for it.
        [await-for-each] Use `for…of` with `await` to take the items in turn, or `await Promise.all(items.map(…))` to start them together.
        [await-test] Get the answers first, with `await Promise.all(items.map(…))`, and then test those.
        [past-try] Put the `try` inside the callback, or use the promise form of the call and `await` it.
        [interval] Call `clearInterval` when the work is done, or `unref()` the interval so that it does not hold the process.
        [repeating] Stop queueing the next one when the work is done, or `unref()` it so that it does not hold the process.
        [server] That is a server's job. To let the process exit, call `server.close()` or `server.unref()`.
        [worker] Call `worker.terminate()` when you are done, or close `parentPort` in the worker, or `unref()` the worker.
        [child] Call `disconnect()` or `kill()` on the child when you are done. A child with a `message` listener does not end by itself.
        [deadlock] Make sure that some thread changes the value and calls `Atomics.notify`, or give the wait a timeout.
        [blocked-by-wait] Use `Atomics.waitAsync`, or wait for a message, so that the loop goes on meanwhile.
        [port] Call `port.close()` when you are done, or `port.unref()`.
       *[socket] Call `end()` or `destroy()` on it when you are done, or `unref()`.
    }
tasks-and-more = { $names } and { $more } more

race-plain = Depending on timing, this program prints one of { $count } different outputs.
race-with-cause = { race-plain } One of them comes from a run where { $cause }.

starvation-chain =
    { $ticks ->
        [yes] Each tick { $place } queues another
       *[no] Each microtask { $place } queues another
    }
starvation-endless = { starvation-chain }, so the queue never empties and the loop never gets its turn.
starvation-long =
    { starvation-chain }, { $cut ->
        [yes] at least { $length }
       *[no] { $length }
    } in a row, and the loop stands still until the last.
starved-for-ever =
    { $count ->
        [one] This never gets to run:
       *[other] These never get to run:
    } { $tasks }.
starved-so-far =
    Unless it ends, { $count ->
        [one] this never gets to run:
       *[other] these never get to run:
    } { $tasks }.
starved-meanwhile =
    { $count ->
        [one] This has to wait:
       *[other] These have to wait:
    } { $tasks }.

blocked-text = { $task } holds the main thread for { $time }, because of { $blocker } { $place }.
blocked-late-timer = The { $ms } ms timer { $place } runs { $time } late.
never-returns-text = { $task } is stuck in the loop { $place }: nothing in the loop changes what would end it.

pool-text =
    { $jobs ->
        [one] One job waits
       *[other] { $jobs } jobs wait
    } for a pool thread, of which there { $threads ->
        [one] is only one.
       *[other] are only { $threads }.
    } `{ $api }` { $place } waits { $time }.

rejection-text =
    The promise { $place } is rejected with `{ $message }`, and no handler is attached in time. { $fatal ->
        [yes] Node crashes.
       *[no] This version of Node only warns; newer ones crash.
    }

unawaited-call =
    { $named ->
        [yes] `{ $name }`
       *[no] the call
    }
unawaited-value =
    { $call } { $place } gives a promise, and { $same ->
        [yes] the code
       *[no] line { $line }
    } uses the promise itself, not its value.
unawaited-dropped = { $call } { $place } gives a promise that nothing waits for, so the code goes on before it has settled.
unawaited-not-returned = { $call } { $place } gives a promise that the `then` callback does not return, so the chain goes on without waiting for it.
unawaited-exit = { $call } { $place } gives a promise that nothing waits for, and `process.exit` ends the process before it has settled.
unawaited-try = { $call } { $place } is not awaited, so the `catch` around it never sees the error.
unawaited-for-each = { $call } { $place } ignores the promises that its callback gives, so the code goes on before they have settled.
unawaited-test = { $call } { $place } gets a promise from its callback, and takes the promise itself for the answer.
unawaited-map = { $call } { $place } gives an array of promises, and nothing waits for them.
past-try-text = The callback of { $call } { $place } throws after the `try` around that call has ended, so its `catch` never sees the error.

alive-interval = The interval { $place } keeps repeating, and it keeps the process alive until a limit ends the run.
alive-repeating = The { $handle } { $place } is queued again and again, and it keeps the process alive until a limit ends the run.
alive-server = The { $handle }, started { $place }, is still listening.
alive-port = The message port { $place } still has a listener, so Node waits for more messages.
alive-socket = The { $handle } { $place } is still open.
