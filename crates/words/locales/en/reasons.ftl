### Why one line comes before another. $first ran before $second, and $queue is the queue of $first.

why-title = Why { $first } before { $second }?
name-printing = { $name } (printing { $text })
name-earlier = { $name } (the earlier one)
name-later = { $name } (the later one)
name-timer =
    the { $ms } ms { $repeats ->
        [yes] interval
       *[no] timer
    } { $place }
name-itself = its own previous run
during-main = before the event loop started
during-phase = in the { $phase } phase
during-before-exit = once the loop had run out of work
during-exit = as the process was exiting
queue-name =
    { $queue ->
        [tick] the nextTick queue
        [microtask] the microtask queue
        [process] the list of process events
        [script] the main script
       *[other] the { $queue } queue
    }

## Where the lines come from

why-same-callback = Nothing can interrupt running code, and { $task } prints both, { $during }.
why-same-parent = Both were queued by { $parent }, { $during }: { $first } and { $second }.
why-origin = { $text } comes from { $task }. It was put in { queue-name } by { $parent }, { $during }.
why-origin-indirect = { $text } comes from { $task }, in { queue-name }. The work that led to it was started by { $parent }, { $during }.
why-origin-alone = { $text } is printed by { $task }, { $during }.
why-written-by-node = { $text } is printed by Node itself, after the callbacks before it have run.
why-unrecorded = { $text } is printed { $place }, from { queue-name }, after the last recorded step.
why-descends =
    { $task } is not queued until { $from } has run{ $between ->
        [0] .
        [1] , and one more callback after it.
       *[other] , and { $between } more callbacks after it.
    }
why-more-trips =
    After { $from }, it takes { $links ->
        [1] one more trip
       *[other] { $links } more trips
    } through the thread pool to reach { $task }, and each trip needs a new iteration.
why-not-queued-yet = When { $first } started, { $second } had not been queued yet.
why-runs-to-completion =
    { $direct ->
        [yes] Nothing that { $first } queues can start until it has run to its end.
       *[no] The second line comes from work that { $first } set going, and none of that can start until it has run to its end.
    }

## One queue

why-queued-first = { queue-name } is first in, first out, and { $first } joined it before { $second }.
why-same-delay = Timers with the same delay ({ $ms } ms) run in the order they were set, and { $first } was set before { $second }.
why-and-so-on = The same goes for { $rounds } earlier pairs of callbacks, back to where the two chains part.

## Ticks and microtasks

why-ticks-first = Node empties the nextTick queue before it runs microtasks, so { $first } goes ahead of { $second }.
why-microtasks-finish-first = Once microtasks are running, Node finishes them all before it returns to ticks. So { $first } goes ahead of { $second }.
why-module-in-microtask = An ES module runs inside a microtask, and Node finishes all microtasks before it turns to ticks. So { $first } goes ahead of { $second }.
why-hops =
    { $task } is { $hops ->
        [1] the first microtask of its chain
       *[other] microtask number { $hops } of its chain
    }{ $hidden ->
        [0] .
        [1] , counting a hidden one that runs none of your code.
       *[other] , counting { $hidden } hidden ones that run none of your code.
    }
why-fewer-hops = The shorter chain gets there first, because each link of a chain goes to the back of the microtask queue.
why-equal-hops = Chains of equal length take turns, so they keep the order in which they began.
why-promise-adopted = A promise is resolved with another promise { $place }, which costs two extra hops.
why-promise-returned = The code { $place } returns a promise ({ $from }). Even a fulfilled one costs two extra hops, or turns in the microtask queue: one for the chain's own promise ({ $to }) to subscribe to it, and one to take its result.
why-finally-hops = `.finally(…)` { $place } takes two extra hops through the microtask queue to pass its result on.
why-await-wraps = In Node { $node }, `await` { $place } wraps its promise in a new one, so it takes three hops, not one.
why-drain-before-loop = As soon as { $after } ends, Node runs every tick and microtask. So { $first } comes before the loop can go on to { $second }.
why-batch-before-drain = This version of Node runs a whole batch of timers or immediates before any tick or microtask, so { $first } goes ahead of { $second }.
why-drain-postponed = An exception cut the round of ticks and microtasks short, so { $second } had to wait until after { $first }.
why-rejections-after-drain = Node looks for unhandled rejections only when a callback has ended and no tick or microtask is left. That puts { $first } ahead of { $second }.
why-rejections-before-loop = Node deals with unhandled rejections before the loop goes on, so { $first } comes before { $second }.

## The loop

why-phase-order = From { $from }, the loop reaches { $first } before it reaches { $second }.
why-phase-order-at-start = The loop starts at the top, and reaches { $first } before { $second }.
why-phase-under-way = The { $first } phase was already under way, and it finishes before the loop moves on to { $second }.
why-pending-after-poll = Pending callbacks get an extra turn straight after poll, before the loop reaches { $second }.
why-timer-was-due = By then { $ms } ms had passed on Node's clock, so { $task } was due.
why-timer-not-due = When the loop last looked at the timers, { $second } still had { $time } to go. So it went on and ran { $first }, { $during }.
why-io-not-ready = When poll last looked, { $second } was not ready yet. So the loop went on and ran { $first }, { $during }.
why-port-turn-ended = Poll ended the port's turn before it came to { $second }, which had to wait for the next iteration. So the loop went on and ran { $first }.
why-missed-batch = { $task } was queued during the { $phase } phase, too late for that round, so it waits for the next iteration.
why-due-sooner = Timers run in the order they fall due: { $first } was due { $time } before { $second }.
why-due-together = { $first } and { $second } fell due in the same millisecond, and a tie goes to the list of timers that was scheduled first.
why-list-runs-whole = Node keeps one list of timers for each delay, and finishes a list before it takes the next. The { $ms } ms list came first, so { $first } ran although { $second } was due sooner.
why-finished-first = Poll runs callbacks in the order they become ready, and { $first } was ready before { $second }.
why-jobs-served-together = Poll calls back all finished pool jobs in one go, and it came to them first. So { $first } goes ahead of { $second }.
why-ports-served-in-turn = Poll gives each message port one turn, in which it takes all of that port's messages. So { $first } goes ahead of { $second }.
why-same-event = Poll finishes with one socket before it turns to anything else, so { $first } goes ahead of { $second }.
why-kernel-listed-first = The kernel does not always list what is ready in the order it became so, and it listed { $first } ahead of { $second }.
why-served-first = Both were waiting for the same phase, and it served { $first } before { $second }.
why-waited-for-thread = `{ $api }` { $place } had to wait { $time } for a pool thread.
why-last-closed-first = The close phase starts with the handle that was closed last, so { $first } goes ahead of { $second }.
why-before-exit-comes-last = Node calls { $task } only when the loop has nothing left to wait for.
why-exit-comes-last = Node calls { $task } only at the very end, when no other callback will run.
why-did-not-hold-loop = { $second } did not keep the loop alive, so it had no turn until { $first } started the loop again.
why-phase-comes-round = The loop reaches { $first } before it comes round to { $second } again.
why-drain-first = Node runs every tick and microtask before the loop goes on, so { $first } comes before { $second }.

## Whether timing can swap them

swap-fixed = No timing can change this order.
swap-when = Timing can swap them. That happens in a run where { $causes }.
swap-likely = Timing can swap them, and the other order is the one with Hexloop's default timing.
swap-fixed-on-this-path = Node's rules fix this order, as long as the program takes the same path to these lines.
swap-no-shift = No shift of up to { $slack } ms swaps them.
swap-not-within-slack = A long delay might change this order, but no shift of up to { $slack } ms swaps them.
swap-random = It is not known whether this order always holds: the program draws random values, and only some of them were tried.
swap-stopped = It is not known whether this order always holds: the run was cut short.
swap-stack-limit = It is not known whether this order always holds: the run reached Hexloop's limit on the stack.
swap-not-searched = It is not known whether this order always holds: the run depends on timing that the search does not vary.
swap-unknown = It is not known whether timing can swap them: the search for other orders has not covered every run.

guess-mistake =
    { $right ->
        [0] The first line is
        [1] Your first line is right. Next comes
       *[other] Your first { $right } lines are right. Next comes
    } { $expected }, not { $guessed }.
