### Findings: a title, what happened, and a fix. $topic picks the title and the fix.

finding-title =
    { $topic ->
        [race] A race
        [tick-starvation] Ticks starve the loop
        [microtask-starvation] Microtasks starve the loop
        [blocked] The loop is blocked
        [blocked-by-call] The loop is blocked
        [never-returns] Code that does not finish
        [pool] The thread pool is full
        [rejection] An unhandled rejection
        [never-resumed] An await that never continues
        [never-settled] A promise that never settles
       *[alive] The process does not exit
    }
finding-fix =
    { $topic ->
        [race] If the order matters, make it explicit: start the second task from the first one's callback, or `await` them in turn.
        [tick-starvation] Queue the next round with `setImmediate`, not `process.nextTick`, so that the loop turns in between.
        [microtask-starvation] Let the loop turn now and then: `await new Promise(setImmediate)`. Awaiting a promise that is already settled does not.
        [blocked] To wait, use a timer. To compute, split the work into pieces with `setImmediate`, or move it to a worker thread.
        [blocked-by-call] Use the asynchronous form of the call, which does the work on a pool thread.
        [never-returns] A loop that waits for a callback to change something waits for ever: use `await` instead. If the work is only long, raise the limit in the settings.
        [pool] Start fewer jobs at once, or raise `UV_THREADPOOL_SIZE` before the pool is first used.
        [rejection] Add `.catch()` to the promise, or `await` it inside `try`. The handler must be attached before the loop moves on.
        [never-resumed] Make sure that every path calls `resolve` or `reject`. A pending promise does not keep the process alive.
        [never-settled] Make sure that every path calls `resolve` or `reject`. A pending promise does not keep the process alive.
        [interval] Call `clearInterval` when the work is done, or `unref()` the interval so that it does not hold the process.
        [repeating] Stop queueing the next one when the work is done, or `unref()` it so that it does not hold the process.
        [server] That is a server's job. To let the process exit, call `server.close()` or `server.unref()`.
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
never-returns-text = { $task } was still running { $place } when the limit was reached.

pool-text =
    { $jobs ->
        [one] One job waits
       *[other] { $jobs } jobs wait
    } for a pool thread, of which there { $threads ->
        [one] is only one.
       *[other] are only { $threads }.
    } `{ $api }` { $place } waits { $time }.

rejection-text =
    A promise is rejected with `{ $message }`, and no handler is attached in time. { $fatal ->
        [yes] Node crashes.
       *[no] This version of Node only warns; newer ones crash.
    }

alive-interval = The interval { $place } keeps repeating, and it keeps the process alive until a limit ends the run.
alive-repeating = The { $handle } { $place } is queued again and again, and it keeps the process alive until a limit ends the run.
alive-server = The { $handle }, started { $place }, is still listening.
alive-port = The message port { $place } still has a listener, so Node waits for more messages.
alive-socket = The { $handle } { $place } is still open.
