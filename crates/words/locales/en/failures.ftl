### What the search for a failing run found.

check-title = This program can fail
check-show = Show that run
check-back = Back to the default run
check-proved = No failure in any timing.
check-none-found =
    Looked for a failure: none found in { $runs ->
        [one] one run.
       *[other] { $runs } runs.
    }
check-outputs =
    { $count } { $vary ->
        [yes] outputs
       *[no] orders
    }, { $count ->
        [2] both pass.
       *[other] all pass.
    }
check-undecided =
    Hexloop could not finish { $count ->
        [one] one of the runs, so it
       *[other] { $count } of the runs, so they
    } neither passed nor failed.
check-listening = The server keeps listening, which is not counted as a hang.
check-io-hint = Each timer kept its own delay. If one stands for I/O that may take any time, put `// hexloop: io` on its line.

## A failure. $what is a label, perhaps with its place.

failure-crash = fails: { $gist }
failure-test = fails the test “{ $name }”: { $gist }
failure-exit-code = exits with code { $code }
failure-hang = never exits
failure-runaway = goes on until Hexloop's limit stops it
failure-at = { $what } ({ $place })
failure-with-timing = A run { $what }. It happens when { $timing }.
failure-by-default = With the default timing the program { $what }. With another timing it passes.
failure-always = In every timing the program { $what }.
failure-so-far = With the default timing the program { $what }. No run passed, of { $runs } tried.

## Clauses: how a run departs from the default one

twist-random = the random value { $place } is { $percent }% of the way through its range
twist-random-low = the random value { $place } is near the bottom of its range
twist-random-high = the random value { $place } is near the top of its range
twist-slow-job = `{ $api }` { $place } takes { $time } longer
twist-late-event = the network is { $time } late for the code { $place }
twist-late-connection = one connection is { $time } late
twist-wait = the wait { $place } takes { $time }
twist-stall = the process is held up for { $time }
twist-stall-at = the process is held up for { $time } { $place }
twist-node = Node's own work takes a different time than usual
twist-repeated =
    { $clause } ({ $count ->
        [2] twice
       *[other] { $count } times
    })
twist-and = { $first }, and { $second }
twist-more =
    { $count ->
        [one] one more thing differs
       *[other] { $count } more things differ
    }

## A mistake in a run that passes

hazard-title =
    { $topic ->
        [stale] A value goes stale while a call waits
        [repeated] The same work is in flight twice
       *[stuck] An await that never continues
    }
hazard-stale = A call reads `{ $name }` { $place } and later acts on what it read, though another call has changed it.
hazard-repeated = Two calls find nothing in `{ $name }` { $place }, so both do the work of filling it.
hazard-stuck = The process runs out of work and exits while a call still waits { $place }.
hazard-timing = It happens when { $timing }.
hazard-fix =
    { $topic ->
        [stale] Read and write with no wait in between, or make the calls take turns.
        [repeated] Store the promise of the work before you await it, so that the second call waits for the same one.
       *[stuck] Make sure that every path settles the promise or releases the lock.
    }
hazard-headline = { $title }. { $text } { $fix }

## The lines of a story

actor-named = `{ $call }`
actor-unnamed = the function { $place }
actor-top-level = the top-level code
actor-numbered = { $name } (call { $number })
beat-via = { $place } (called { $via })
beat-reads = { $actor } reads `{ $subject }` { $place } and gets `{ $value }`
beat-writes = { $actor } writes `{ $subject }` { $place }, leaving `{ $value }`
beat-asks = { $actor } calls `{ $subject }` { $place } and gets `{ $value }`
beat-changes = { $actor } calls `{ $subject }` { $place }, leaving `{ $value }`
beat-file-read = { $actor } reads `{ $value }` from `{ $subject }` { $place }
beat-file-seen = { $actor } finds `{ $subject }` with `{ $value }` { $place }
beat-file-failed = { $actor } gets `{ $value }` for `{ $subject }` { $place }
beat-file-emptied = { $actor } leaves `{ $subject }` empty { $place }
beat-file-written = { $actor } writes `{ $subject }` { $place }, leaving `{ $value }`
beat-file-made = { $actor } makes `{ $subject }` with `{ $value }` { $place }
beat-file-removed = { $actor } takes `{ $subject }` away with `{ $value }` { $place }
beat-waits-for-ever = { $actor } waits for ever at `{ $code }` { $place }.
beat-alone = { $deed }.
beat-then-waits = { $deed }, then waits at `{ $code }` { $place }.
beat-parting = This run parts from one that passes when { $actor } gets its turn instead of { $other }.
beat-in-passing-run = In the run that passes, that value is `{ $value }`.
