### A browser's loop. For a run in a browser, `browser-ID` stands in for the message `ID` of another file.

## The ring

hint-task = timers, messages and events, one at a time
hint-frame = requestAnimationFrame
hint-render = the screen changes only here
browser-hint-idle = requestIdleCallback
hint-wait = timers and requests that are not ready; the loop sleeps here
browser-hint-microtask = promises, await and MutationObserver
browser-ring-internal = +{ $count } of the browser's own
browser-ring-holds = Still to come:
browser-hold-running-code = no timer or request
browser-hold-nothing = no timer or request
browser-bar-sleep = the loop sleeps

## Names

name-rendering = the rendering
browser-place-unknown = inside the browser
browser-name-module = a script of `{ $name }`
browser-name-loader = the main script
browser-task-title-loader = main script
browser-name-rejection-report = the browser's check for unhandled rejections
browser-name-event = the browser's own work for `{ $name }`
browser-name-own-timer = the browser's own timer for `{ $api }`
browser-task-title-timer = the browser's own timer
browser-promise-of-node = made by the browser

## Steps

browser-stage-main = The browser reads the page. The event loop has not started yet.
stage-task =
    Iteration { $iteration } begins. { $work ->
        [busy] The loop takes one task.
       *[empty] It runs no task this time.
    }
stage-frame = A frame begins. It runs the `requestAnimationFrame` callbacks that were requested before it.
stage-render =
    { $work ->
        [busy] The frame ends by drawing what has changed.
       *[empty] The document has not changed, so the frame has nothing new to draw.
    }
browser-stage-idle = No task is ready, so an idle period begins.
stage-wait = Nothing is ready to run, so the loop waits.
queued-task = `{ $api }` queues a task. It runs after this one and its microtasks, when its turn comes.
queued-zero-timer = `{ $api }` has no delay to wait for, so its callback joins the task queue at once.
queued-delayed-task = `{ $api }` sets a timer for { $ms } ms. Its callback joins the task queue once that has passed.
queued-clamped-timer = `{ $api }` asks for { $ms } ms, but timers are nested more than six deep here, so it gets 4 ms.
queued-next-beat = Before its callback runs, the interval is set for its next beat.
queued-fetch = `{ $api }` sends a real request, `{ $request }`. The page goes on, and the answer will come as a task.
queued-frame = `{ $api }` queues a callback for the next frame. It runs just before the screen is drawn.
queued-render = The document has changed, but the screen has not. That waits for a frame to render.
queued-idle = `{ $api }` queues a callback for a moment when no task is ready.
queued-same-task = The task is not over: { $task } is still to come. But the stack is empty, so any microtasks run first.
queued-click = A real click is on its way. It comes once the page is quiet.
queued-loading = The markup has been read. A task will finish the loading: modules, `DOMContentLoaded` and `load`.
started-task = It is the turn of { $task } in the task queue, so it runs.
started-late-task = The loop runs { $task }, { $time } late. A delay is only a minimum.
started-urgent = The loop runs { $task }, which ranks above timers and messages.
started-same-task = No microtask is left, so the same task goes on with { $task }.
started-click = The user clicks. The browser itself calls each listener, so the stack empties between them.
started-loading = The browser finishes loading the page.
started-frame = The frame runs { $task }.
started-frame-after-input = After a real click, the frame goes ahead of the tasks. It runs { $task }.
started-frame-overdue = There has been no frame for over 100 ms, so this one goes ahead of the tasks. It runs { $task }.
started-render = The browser draws the document as it is now. Whatever it held in between is never seen.
started-idle = The idle period runs { $task }.
browser-started-script = The browser runs the script from top to bottom. Callbacks, clicks and frames have to wait until it ends.
browser-started-loader = The browser reads the page. A module runs only once that is done.
browser-started-rejections = No microtask is left, so the browser looks for rejected promises that have no handler.
browser-queued-module = A script joins the microtask queue.
browser-step-ended =
    { $task } is done. { $next ->
        [microtasks] The stack is empty, so the microtasks are next.
        [more-microtasks] The microtask queue is not empty yet.
       *[other] The call stack is empty.
    }
browser-step-ended-by-throw = { browser-step-ended }
browser-step-slept =
    The loop slept for { $time }, until { $cause ->
        [frame] it was time for a frame or an idle period.
        [input] the user clicked.
        [network] something arrived from the network.
       *[timer] the next timer was due.
    }
browser-step-file-entered = A script of `{ $name }` goes on the call stack.
browser-step-file-left = The script has run to its end.
browser-step-printed-by-node = The browser prints { $text }.
browser-step-blocked = { $blocker } holds the main thread for { $time }. Meanwhile the page is frozen: no callback, click or frame gets through.
browser-step-exception = Nothing caught `{ $message }`. The browser fires `error` on the window, and the page goes on.
browser-step-rejection = A promise was rejected with `{ $message }` and has no handler. The browser fires `unhandledrejection`, and the page goes on.

## Why. $first ran before $second.

why-same-task = A task is finished before anything else begins, and { $first } belongs to the one that was running. So it goes ahead of { $second }.
why-higher-priority = The loop takes the most urgent task first, and { $first } has a higher priority than { $second }.
why-yield-resumes-first = `scheduler.yield` resumes ahead of the waiting tasks of its priority, so { $first } goes ahead of { $second }.
why-still-waiting = When { $first } was ready to run, { $second } was still waiting for its delay to pass.
why-timer-joined-later = A timer with a delay joins the task queue only between tasks, however late it is. By then { $first } was in the queue, ahead of { $second }.
why-timer-joined-sooner = Its delay had passed, so { $first } joined the task queue before { $second } did.
why-not-arrived = When { $first } joined the task queue, { $second } was still waiting for the network or for the page to load.
why-arrived-sooner = What { $first } waited for had arrived before the turn of { $second } came.
why-click-when-quiet = The click comes only once the page is quiet, so { $first } goes ahead of { $second }.
why-click-first = The page had been quiet for a while, so the click came, and { $first } ran while { $second } was still waiting.
why-frame-due = The time for a frame came before { $second } had its turn, and the frame ran { $first }. Nothing can come in the middle of a frame.
why-frame-after-input = After a real click, Chromium holds the tasks back until the next frame has run. So { $first } goes ahead of { $second }.
why-frame-overdue = After more than 100 ms with no frame, Chromium lets the next one pass the waiting tasks. So { $first } goes ahead of { $second }.
why-frame-waited = A frame does not follow every task. Its turn had not come when the loop ran { $first }, so { $second } had to wait.
why-idle-waited = An idle period begins only when no task is ready, so { $first } goes ahead of { $second }.
why-idle-came = No task was ready, so an idle period ran { $first } while { $second } was still waiting.
browser-why-drain-before-loop = As soon as { $after } ends, the stack is empty, and the browser runs every microtask. So { $first } comes before { $second }.
browser-why-drain-first = The browser runs every microtask before the loop goes on, so { $first } comes before { $second }.
browser-why-rejections-after-drain = The browser looks for unhandled rejections only when no microtask is left, and reports them in a task. That puts { $first } ahead of { $second }.
browser-why-rejections-before-loop = The browser looks for unhandled rejections before the loop goes on, so { $first } comes before { $second }.
browser-why-due-together = { $first } and { $second } fell due together, and a tie goes to the one that was set first.
browser-why-written-by-node = { $text } is printed by the browser itself.
browser-swap-fixed-on-this-path = Chromium's rules fix this order, as long as the program takes the same path to these lines.

## Other orders

cause-frame-sooner = the frame came sooner
cause-frame-later = the frame came later
cause-idle-sooner = the idle period began sooner
cause-idle-later = the idle period began later
cause-loading-sooner = the page finished loading sooner
cause-loading-later = the page finished loading later
browser-scope-linux = This is Chromium's order, in a visible tab at 60 frames a second. Other browsers may differ.
browser-twist-stall = the page is held up for { $time }
browser-twist-stall-at = the page is held up for { $time } { $place }
browser-twist-node = a frame, an idle period or the end of loading comes at another moment
browser-hazard-stuck = The page runs out of work while a call still waits { $place }.

## Endings, notes and findings

browser-ending-idle = Nothing is left to do. The page stays open, and waits for the user.
browser-ending-left-waiting = { $call } is still at the `await` { $place } when the page goes quiet. It needs { $promise }, which was made { $made }.
browser-ending-never-exits =
    This page never goes quiet: { $alone ->
        [yes] { $last } keeps
       *[no] { $others } and { $last } keep
    } it busy.
browser-ending-awaiting-host = The page is waiting for the answer to a real request.
browser-ending-awaiting-request = The page is waiting for the answer to a real request: `{ $request }`.
browser-limit-timers-after-an-hour = The page may never stop repeating: it reached the limit of { $value } timers after its first hour and frames after its first ten seconds.
note-node-global = `{ $name }` exists only in Node. This is a browser's event loop, and a page has no such global.
note-nothing-to-click = There is nothing to click: no element matches `{ $selector }`.
browser-note-wording = Chromium throws an error here too, but may not word it as “{ $message }”.
browser-note-busy-wait = The busy wait { $place } was fast-forwarded. It takes as long as in a browser, but makes fewer passes.
browser-note-random-values = The program draws a random value { $place }, so a browser may print other values, or print in another order.
browser-note-shallow-stack = Hexloop's own stack ran out. A browser's is deeper: an endless recursion throws a `RangeError` there too, but a finite one may work.
browser-note-stack-overflow = The call stack overflowed { $depth } calls deep. In a browser, the exact depth depends on the code and the machine.
browser-note-never-resumed = The `await` { $place } does not continue in this run: its promise was still pending when the page went quiet.
browser-note-never-settled = The promise { $place } does not settle in this run, so the callbacks attached to it do not run.
browser-failure-blocked = The browser blocked the request or could not connect. Most often the server does not allow other sites to read it (CORS).
browser-rejection-text = The promise { $place } is rejected with `{ $message }`, and no handler is attached in time. The browser reports it, and the page goes on.
browser-alive-interval = The interval { $place } keeps repeating until a limit ends the run.
browser-alive-repeating = The { $handle } { $place } is queued again and again, until a limit ends the run.
browser-finding-title =
    { $topic ->
        [interval] The page never goes quiet
        [repeating] The page never goes quiet
       *[other] { finding-title }
    }
browser-finding-fix =
    { $topic ->
        [microtask-starvation] Let the loop turn now and then: `await scheduler.yield()`, or a timer. Awaiting a promise that is already settled does not.
        [blocked] To wait, use a timer. To compute, split the work into pieces with `setTimeout` or `scheduler.yield`, or move it to a worker.
        [blocked-by-input] This call always runs on the main thread. Give it less at a time, with a timer in between, or move it to a worker.
        [never-resumed] Make sure that every path calls `resolve` or `reject`. If it waits for a click, add one to the run.
        [never-settled] Make sure that every path calls `resolve` or `reject`. If it waits for a click, add one to the run.
        [interval] Call `clearInterval` when the work is done.
        [repeating] Stop queueing the next one when the work is done.
       *[other] { finding-fix }
    }

## Node against a browser

side-browser = the browser
verdict-differs-in-browser = A browser prints this differently.
rule-platform-global = The program uses a global that only one of them has. `process`, `require` and `setImmediate` are Node's; `window`, `document` and `requestAnimationFrame` are a browser's.
rule-error-ends-process = An uncaught error ends Node's process. In a browser it ends only its own script or callback, and the loop goes on.
rule-rejection-ends-process = An unhandled rejection ends Node's process as soon as the microtasks have run. A browser reports it in a later task, and goes on.
rule-zero-delay = Node raises a delay of 0 to 1 ms. A browser does not: a zero timer joins the task queue at once, ahead of any timer that has a delay.
rule-nesting-clamp = From the seventh nested timer on, a browser raises a delay under 4 ms to 4 ms. Node never does.
rule-timer-handles = `setTimeout` gives an object in Node, and a number in a browser.
rule-global-scope = In a page, top-level `var` and functions become properties of `window`, and top-level `this` is the window. In Node each file has a scope of its own.
rule-messages-are-tasks = In a browser each message is a task, in line with the zero timers. Node delivers a port's messages together, in the poll phase.

## On the page

top-browser = Browser
browser-module-commonjs = classic script
switch-to-browser = Run it in the browser
switch-to-node = Run it on Node
switch-markup = This looks like HTML, which only a browser runs.
switch-compare = Compare with the browser
document-title = Document
document-at-end = as the run leaves it
document-drawn = drawn at { $time }
document-stale = changed, but not drawn yet
document-blank = No frame has rendered yet, so the screen is blank.
document-truncated = The rest is not shown.
document-hint = Click an element to add a real click to the run.
document-click = Click { $element }
document-clicks = Clicks:
document-clear = Remove the clicks
browser-output-exit = quiet
browser-markdown-setting = Chromium
browser-quiz-right-text = Chromium prints the lines in this order.
browser-quiz-right-race = This program has a race, and yours is one of the orders that Chromium can print.
