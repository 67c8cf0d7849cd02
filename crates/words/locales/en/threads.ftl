### Workers and child processes. $thread is a name such as "worker 2".

thread-worker = worker { $number }
thread-child = child { $number }
thread-the-main = the main thread
lane-other-loop = another thread

step-in-thread = { $thread }. { $sentence }
step-thread-starts = The thread starts, with an engine and an event loop of its own.
step-thread-online = It has told its parent that it is online. Its script runs in its first poll phase.
step-thread-heard = `{ $event }` has come from { $thread }, and joins the poll queue.
step-thread-relayed = It writes { $text } for { $thread }. A worker's console goes through its parent's loop.
step-thread-blocked = { $blocker } holds this thread for { $time }. The other threads go on.
step-thread-crashed = Nothing caught `{ $message }`. That ends this worker alone, and its parent gets an `error` event.
step-thread-idle =
    { $exit ->
        [yes] The worker is about to end, and emits its own `exit`.
       *[no] The worker's loop has nothing left to do, so it emits its own `beforeExit`.
    }
step-thread-ended = It ends with code { $code }.
step-thread-stopped = It is stopped from outside. No `finally` block and no `exit` listener runs.
step-thread-truncated = It goes on from here, but its further steps are not recorded.

note-threads = Several threads run side by side here. This is their order with typical start-up and message times, and Node may interleave them differently.
note-unordered-memory =
    { $conflict ->
        [yes] This is a data race: two threads write the same shared memory without `Atomics`, and nothing orders them. Hexloop lets one go after the other, but in Node updates may be lost.
       *[no] A thread writes shared memory without `Atomics` while another that holds it is running. Hexloop cannot see plain reads, so if the other reads those bytes meanwhile, it may get other values in Node.
    }
limit-threads = The program reached the limit of { $value } workers and child processes in one run. Check that a worker or a child does not run the code that starts it.
ending-blocked = The process does not exit. Its main thread is blocked in `{ $api }` { $place }, and no other thread will ever end that.
alive-worker = The worker started { $place } never ends, and it keeps the process alive.
alive-child = The child process started { $place } is still running or connected, so its parent waits for it.
alive-blocked = The main thread is blocked { $place }, and no other thread is left that could wake it.

cause-thread-late =
    { $at ->
        [start] { $thread }, made { $place }, took { $time } longer to start
        [place] { $thread } was held up for { $time } { $place }
       *[nowhere] { $thread } was held up for { $time }
    }
twist-thread-late =
    { $at ->
        [start] { $thread }, made { $place }, takes { $time } longer to start
        [place] { $thread } is held up for { $time } { $place }
       *[nowhere] { $thread } is held up for { $time }
    }
cause-thread-sooner =
    { $start ->
        [yes] { $thread } started much faster than usual
       *[no] Node's own work in { $thread } took no time
    }

why-printed-by-thread = { $text } is printed by { $thread }, { $place }.
why-written-by-parent = A worker only hands { $text } to its parent, whose loop writes it when it next gets to it.
why-after-message = The second line follows from something that { $thread } sent after it had printed the first.
why-side-by-side = These lines come from work that runs side by side, so the times of the threads decide which is first.
swap-threads = It is not known whether this order always holds: the search tries only some of the ways in which threads interleave.

## On the page

threads-label = Threads
thread-state =
    { $state ->
        [absent] not made yet
        [starting] starting
        [running] running
        [waiting] waiting
        [unrecorded] not recorded
       *[ended] ended
    }
thread-message = { $event }: { $from } → { $to }
finding-see-worker = See the same work in a worker
