### What the explorer found.

verdict-only = This order is the only one, even if timing is off by up to { $slack } ms.
verdict-until-waiting = Until the process is left waiting for something from outside, no other order is possible, even if timing is off by up to { $slack } ms.
verdict-race = This program has a race.
verdict-all = These are the { $count } orders it can print if timing is off by up to { $slack } ms.
verdict-found =
    { $count ->
        [one] One order was found
       *[other] { $count } orders were found
    }{ $limit ->
        [outcomes] {" "}before the search reached its limit on orders. There may be more.
        [stopped] {" "}before a run was cut short. There may be more.
        [time] {" "}before the search ran out of real time. There may be more: raise the limit `real-millis` to search for longer.
        [readings] , but the program reads the clock too often to try every reading. If it decides anything by one, there may be more.
        [random] , but the program draws random values, and only those of one seed were tried. There may be more.
        [stack] , but the program reached Hexloop's limit on the stack, where Node might have gone on. There may be more.
        [unsearched] , but the program depends on timing that the search does not vary. There may be more.
       *[work] {" "}before the search reached its limit on work, after { $runs ->
            [one] one run.
           *[other] { $runs } runs.
        } There may be more.
    }
scope-linux = Timing is modelled on Linux. On Windows a timer can be 16 ms late: raise the slack to cover that.
scope-clock = The clock was varied in whole milliseconds, and the date was not.
scope-printed-readings = The times that the program prints vary from run to run.
outcome-likely = This is the order with Hexloop's default timing.
outcome-caused = In this run { $causes }.
outcome-named = Order { $name } comes from a run where { $causes }.

## Labels: how an outcome differs from the likely one

label-likely = default
label-before = “{ $moved }” before “{ $other }”
label-after = “{ $moved }” after “{ $other }”
label-adds = prints “{ $text }”
label-omits = does not print “{ $text }”
label-exit-code = ends with code { $code }
label-with-line = { $label }, line { $number } is “{ $text }”
label-without-line = { $label }, no line { $number }
label-with-exit-code = { $label }, ends with code { $code }

## Clauses: how a run's timing differs from the likely one

cause-timer-not-due = the timer { $place } was not due yet
cause-timer-already-due = the timer { $place } was already due
cause-timer-set-later = the clock had moved on { $ms } ms by the time the timer { $place } was set
cause-clock-read-later = the clock was read { $ms } ms later { $place }
cause-io-sooner = `{ $api }` { $place } finished sooner
cause-io-later = `{ $api }` { $place } finished later
cause-io-not-finished = the loop came round before `{ $api }` { $place } had finished
cause-io-already-finished = the loop was held up until `{ $api }` { $place } had finished
cause-quick-start = the first call of `{ $api }`, usually slow, took no time
cause-slow-start = the first call of `{ $api }` took 9 to 15 ms, as it does on some builds of Node
cause-loop-sooner = the loop came round a little sooner than usual
cause-loop-later = the loop was held up for { $ms } ms
cause-engine-task-ran = a task of V8's own happened to run the ticks and microtasks that the exception had left behind
cause-engine-task-missing = no task of V8's own came to run the ticks and microtasks that the exception had left behind, as on some builds of Node
cause-through-helper = from `{ $helper }` { $place }
cause-which-call = { $place } (call { $number } of { $count })
cause-and = { $first }, and { $second }
cause-more =
    timing differed in { $count ->
        [one] one more place
       *[other] { $count } more places
    }
