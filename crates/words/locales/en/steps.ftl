### What each step does, and the names of things. Backticks mark code.

unit-milliseconds = { $value } ms
unit-seconds = { $value } s
unit-minutes = { $value } min
unit-hours = { $value } h
quote = “{ $text }”
quote-empty = an empty line

## Places

place-short = L{ $line }
place-line = on line { $line }
place-in-file = on line { $line } of { $file }
place-unknown = inside Node

## A task as the subject or object of a sentence

name-script = the main script
name-module = the module `{ $name }`
name-function = `{ $name }`
name-callback = the `{ $api }` callback { $place }
name-reaction = the promise callback { $place }
name-continuation = the code after `{ $keyword }` { $place }
name-rejection-report = Node's report of unhandled rejections
name-listener = the `{ $name }` listener
name-hop = a hidden promise hop
name-trip = the `{ $operation }` step of `{ $api }`
name-event = Node's own `{ $name }` handler for `{ $api }`
name-internal = the callback of `{ $api }` { $place }
name-loader = Node's module loader
name-plain = the callback { $place }
name-code-of-function = `{ $name }`
name-code-of-unnamed = the function { $place }
name-rejection-listener = the listener that took the rejection
name-own-immediate = Node's own empty immediate
name-own-timer = Node's own timer for `{ $api }`
name-internal-immediate = Node's own immediate for `{ $api }`
name-own-tick = Node's own tick for `{ $api }`

## Queue items

task-title-script = main script
task-title-thenable = follow a promise
task-title-hop = hidden promise hop
task-title-tick = Node's own tick
task-title-timer = Node's own timer
task-title-immediate = Node's own immediate
task-event = '{ $name }'
task-due-in = due in { $time }
task-due = due
task-late = { $time } late
task-trip = trip { $trip } of { $trips }
task-title-loader = module loader
queue-tag =
    { $queue ->
        [script] script
        [tick] nextTick
        [microtask] microtask
       *[other] { $queue }
    }

## The ring's boxes, by the keys of the layout: titles, and what an empty one says

box-tick = nextTick queue
box-microtask = microtask queue
hint-timers = setTimeout and setInterval
hint-pending = deferred I/O callbacks
hint-idle = internal to Node
hint-poll = I/O callbacks; the loop waits here
hint-check = setImmediate
hint-close = 'close' events of handles
hint-tick = process.nextTick
hint-microtask = promises and await

## What keeps the process alive

hold-nothing = nothing
hold-running-code = the code that is running
hold-with-idle = { $holds }. Open, but waiting for nothing: { $idle }
hold-server-on-port = server on port { $port }
hold-name =
    { $kind ->
        [job] pool job
        [port] message port
        [child] process handle
        [blocked] blocking call
        [watcher] file watcher
        [input] standard input
       *[other] { $kind }
    }
hold-count =
    { $count } { $count ->
        [one] { hold-name }
       *[other] { hold-name }s
    }

## A phase begins. $work is busy, empty or sleeps.

stage-main = Node loads the main script. The event loop has not started yet.
stage-timers =
    Iteration { $iteration } begins with the timers phase. { $work ->
        [busy] It runs the timers that are due.
       *[empty] No timer is due, so the loop moves on.
    }
stage-pending =
    { $work ->
        [busy] The pending phase runs I/O callbacks that libuv put off earlier.
       *[empty] The pending phase has no deferred I/O callback to run.
    }
stage-idle = Idle and prepare are Node's own housekeeping. Your code never runs here.
stage-poll =
    { $work ->
        [busy] The poll phase collects the I/O that has finished and runs its callbacks.
        [sleeps] The poll phase finds nothing ready. No other phase has work either, so it waits.
       *[empty] The poll phase finds no finished I/O, and the loop moves on without waiting.
    }
stage-check =
    { $work ->
        [busy] The check phase runs the immediates that were queued before it began.
       *[empty] The check phase has no immediate to run.
    }
stage-close =
    { $work ->
        [busy] The close phase runs the `close` events of handles that were just closed.
       *[empty] The close phase has no closed handle to report.
    }
stage-plain = The loop enters its { $name } phase.
stage-before-exit = Nothing keeps the loop alive, so Node emits `beforeExit`. New work would start the loop again.
stage-exit = Node emits `exit`. No timer, immediate or I/O callback can run from here on.

## A task is queued

queued-timer =
    { $ms ->
        [1] `{ $api }` sets a timer for 1 ms, the shortest delay there is.
       *[other] `{ $api }` sets a timer for { $ms } ms.
    } It runs in the first timers phase after that.
queued-interval-again = The interval is set again, for { $ms } ms from when its callback began.
queued-own-timer = Node sets a { $ms } ms timer of its own, for `{ $api }`. It does not keep the process alive.
queued-tick = `{ $api }` queues a callback. It runs as soon as { $parent } returns, before the loop moves on.
queued-tick-in-script = `{ $api }` queues a callback. It runs as soon as the main script ends, before the loop moves on.
queued-tick-in-tick = `{ $api }` adds to the nextTick queue, which is emptied before any microtask runs.
queued-tick-in-microtask = `{ $api }` queues a callback from inside a microtask, so it waits until no microtask is left.
queued-tick-in-batch = `{ $api }` queues a callback. In this version of Node it waits for the rest of the current batch.
queued-tick-too-late = `{ $api }` queues a callback, but the process is exiting and it will not run.
queued-own-tick = Node queues a tick of its own, to continue the work of `{ $api }`.
queued-reaction = Its promise has settled, so { $task } joins the microtask queue.
queued-await = The awaited value is ready, so { $task } joins the microtask queue.
queued-by-promise =
    { $promise } is { $rejected ->
        [yes] rejected
       *[no] fulfilled
    }, so { $task } joins the microtask queue.
queued-thenable = A promise was resolved with another promise or a thenable. A microtask is queued to call its `then`.
queued-hop = A hidden microtask is queued to pass a result from one promise to the next.
queued-microtask = `{ $api }` adds a callback to the microtask queue, in line with the promise callbacks.
queued-immediate =
    { $inCheck ->
        [yes] `{ $api }` queues a callback. This check phase has already taken its batch, so it waits for the next.
       *[no] `{ $api }` queues a callback for the check phase, which comes right after poll.
    }
queued-own-immediate = Node queues an empty immediate, so that the loop turns once more after the exception.
queued-internal-immediate = Node queues an immediate of its own, to continue the work of `{ $api }`.
queued-job = `{ $api }` hands its work to a pool thread. The main thread goes on, and poll collects the result.
queued-job-waits = `{ $api }` needs a pool thread for `{ $operation }`, but none can take it now, so the job waits.
queued-trip = `{ $api }` sends `{ $operation }` to a pool thread: trip { $trip } of { $trips }. Poll collects the result.
queued-request = `{ $api }` sends a real request, `{ $request }`. The main thread goes on, and poll collects the answer.
queued-event = The event `{ $name }` is on its way for `{ $api }`. The poll phase will deliver it.
queued-io = `{ $api }` starts some I/O. The poll phase will deliver the result.
queued-pending = An operation on the socket of `{ $api }` is done at once, but libuv puts its callback off until the pending phase.
queued-close = A handle made by `{ $api }` is being closed. The close phase will finish the job.
queued-plain = { $task } joins the queue of the { $name } phase.
queued-process = Node turns to the process event `{ $api }`.
queued-module = Loading is done, so { $task } joins the microtask queue.
queued-tick-for-callback = Node does not call { $task } on the spot, but queues it as a tick.

## A task starts

started-script = Node runs the main script from top to bottom. Callbacks have to wait until it ends.
started-timer = The { $ms } ms timer is due, so the timers phase runs { $task }.
started-late-timer = The timers phase runs { $task }, { $time } late. A delay of { $ms } ms is only a minimum.
started-tick = The call stack is empty and { $task } is first in the nextTick queue, so it runs.
started-own-tick = Node runs its own tick for `{ $api }`. None of your code is in it.
started-microtask = { $task } is first in the microtask queue, so it runs.
started-thenable = A microtask calls `then` on the inner promise or thenable, so that the outer promise follows it.
started-hop = A hidden microtask passes a result on. It runs none of your code, but it takes a turn in the queue.
started-immediate = The check phase runs { $task }, which is first in line.
started-job = The pool has finished a job for `{ $api }`, so the poll phase runs { $task }.
started-trip = The poll phase collects the result of `{ $operation }`, and `{ $api }` carries on with it.
started-response = The answer to `{ $request }` has arrived, and the poll phase hands it over.
started-event = The poll phase delivers an event for `{ $api }`, and Node's code goes on to call { $task }.
started-own-event = The poll phase delivers `{ $name }` to Node's own code for `{ $api }`.
started-io = The poll phase runs { $task }.
started-pending = The pending phase runs { $task }, which libuv had put off.
started-close = The handle is closed, so the close phase runs { $task }.
started-rejections = No tick or microtask is left, so Node looks for rejected promises that have no handler.
started-plain = The { $name } phase runs { $task }.
started-process = Node calls the listeners of `{ $api }`.
started-loader = Node starts to load the ES module. Its code will run later, from a microtask.

## Other steps

function-named = `{ $name }`
function-unnamed = the function { $place }
step-ended = { $task } is done. { step-after-task }
step-ended-by-throw = { $task } has ended in an exception. { step-after-task }
step-after-task =
    { $next ->
        [ticks] Before anything else, Node empties the nextTick queue.
        [more-ticks] The nextTick queue is not empty yet.
        [ticks-again] No microtask is left, so Node goes back to the nextTick queue.
        [microtasks] No tick is waiting, so the microtasks are next.
        [more-microtasks] The microtask queue is not empty yet.
        [same-phase] This phase has another callback to run.
       *[nothing] The call stack is empty.
    }
step-cancelled = { $task } is taken out of its queue.
step-slept =
    Poll slept for { $time }, until { $cause ->
        [timer] the next timer was due.
        [own] one of Node's own timers was due.
        [stale] the time set for a timer that has since been cleared or restarted.
        [pool] a pool thread finished its job.
        [thread] something came from another thread.
       *[network] something arrived from the network.
    }
step-job-finished = A pool thread has finished `{ $operation }` for `{ $api }`. The result joins the poll queue.
step-job-finished-earlier = A pool thread finished `{ $operation }` for `{ $api }` { $time } ago, while the main thread was busy. The result is waiting in the poll queue.
step-statement = Line { $line } runs: `{ $code }`
step-file-entered = The top level of `{ $name }` goes on the call stack.
step-file-left = The top level of `{ $name }` has run to its end.
step-file-unwound = The top level of `{ $name }` is cut short by an exception.
step-called = { $function } is called and goes on the call stack.
step-returned = { $function } is finished and leaves the call stack.
step-returned-last = { $function } is finished.
step-unwound = { $function } is cut short by an exception.
step-awaits = `await` { $place } pauses its function and takes it off the stack. Once the value is ready, the rest waits its turn as a microtask.
step-awaits-pending = { $call } pauses at `await` { $place } and leaves the stack. It waits for { $promise }.
step-awaits-settled = { $call } pauses at `await` { $place }. { $promise } has already settled, but the rest still has to wait its turn as a microtask.
step-yields = `yield` { $place } pauses the generator until it is asked for its next value.
step-resumed = { $function } goes on after `{ $keyword }` { $place }.
step-printed = { $task } prints { $text }.
step-printed-by-node = Node prints { $text }.
step-blocked = { $blocker } holds the main thread for { $time }. No callback can run meanwhile.
step-exception =
    Nothing caught `{ $message }`. { $result ->
        [handled] An `uncaughtException` listener takes it, and the process goes on.
       *[fatal] The process crashes, and all queued work is dropped.
    }
step-rejection =
    A promise was rejected with `{ $message }` and has no handler. { $result ->
        [handled] A listener on `process` takes it, and the process goes on.
        [warning] This version of Node only warns.
       *[fatal] Node treats that as a crash.
    }
step-truncated = The animation stops here, after { $steps } steps. The program ran on, and the output goes on to the end of the run.
blocker-busy-wait = a busy wait
blocker-counted-loop = a long loop
blocker-recursion = a long recursion
blocker-sync-call = `{ $api }`
blocker-code = the code

## The timeline

lane-main = main thread
lane-thread = pool thread { $thread }
lane-timers = timers
lane-requests = requests
bar-sleep = poll waits
