### What the explorer found.

verdict-always = Always prints this: nothing here depends on timing.
verdict-only = This order is the only one, even if timing is off by up to { $slack } ms.
verdict-until-waiting = Until the process is left waiting for something from outside, this is the only order, even if timing is off by up to { $slack } ms.
verdict-race = This program has a race.
verdict-all = These are the { $count } orders it can print if timing is off by up to { $slack } ms.
verdict-any-thread-timing =
    { $count ->
        [1] This order is the only one,
       *[other] These are the { $count } orders it can print,
    } however fast or slow each thread is.
verdict-found =
    { $count ->
        [one] The search found one order
       *[other] The search found { $count } orders
    }{ $limit ->
        [outcomes] , which is as many as it lists. There may be more.
        [stopped] , but a run was cut short. There may be more.
        [time] {" "}before it ran out of real time. There may be more: raise the limit `real-millis` to search for longer.
        [readings] , but the program reads the clock too often to try every reading. If it decides anything by the time, there may be more.
        [random] , but the program draws random values, and it could try only some of them. There may be more.
        [stack] , but the program reached Hexloop's limit on the stack, where Node might have gone on. There may be more.
        [threads] , but the program has several threads, and it tried only some of the ways in which they interleave. There may be more.
        [unsearched] , but the program depends on timing that the search does not vary. There may be more.
       *[work] {" "}in { $runs ->
            [one] one run,
           *[other] { $runs } runs,
        } and then reached its limit on work. There may be more: raise the limit `search-work` to search further.
    }
frequency =
    { $common ->
        [yes] common
       *[no] rare
    }
frequencies-all-common =
    { $count ->
        [2] Both of these are common.
       *[other] All { $count } of these are common.
    }
frequencies-some-rare =
    { $common ->
        [1] The first is common,
        [2] The first two are common,
       *[other] The first { $common } are common,
    } and { $rare ->
        [1] the other is rare.
       *[other] the other { $rare } are rare.
    }
scope-linux = Timing is modelled on Linux.
scope-windows = Timers wait for Windows' 15.6 ms tick. That is taken from libuv's source and was not measured, and all else is as on Linux.
scope-frequencies = “Common” and “rare” are estimates for a quiet machine.
scope-random-delays = The random values only set the delays of timers, and the search covers every delay that they can give.
scope-clock = The clock was varied in whole milliseconds, and the date was not.
scope-printed-readings =
    { $random ->
        [yes] Some of the numbers that the program prints vary from run to run.
       *[no] The times that the program prints vary from run to run.
    }
windows-differs = On Windows it can print something else, because timers there wait for a 15.6 ms tick.
outcome-default = This is the order with Hexloop's default timing.
outcome-caused = In this run { $causes }.
outcome-named = Order { $name } comes from a run where { $causes }.

## Labels: how an outcome differs from the default one

label-likely = default
label-before = “{ $moved }” before “{ $other }”
label-after = “{ $moved }” after “{ $other }”
label-adds = prints “{ $text }”
label-omits = does not print “{ $text }”
label-exit-code = ends with code { $code }
label-with-line = { $label }, line { $number } is “{ $text }”
label-without-line = { $label }, no line { $number }
label-with-exit-code = { $label }, ends with code { $code }

## Clauses: how a run's timing differs from the default one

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
cause-data-later = one connection's data for `{ $api }` { $place } came a moment later
cause-tick-sooner = Windows' first timer tick came { $ms } ms sooner
cause-random-fraction = `Math.random` { $place } gave about 0.{ $digits }
cause-random-value = another random value was drawn { $place }
cause-through-helper = from `{ $helper }` { $place }
cause-which-call = { $place } (call { $number } of { $count })
cause-comma = { $first }, { $second }
cause-and = { $first }, and { $second }
cause-more =
    timing differed in { $count ->
        [one] one more place
       *[other] { $count } more places
    }

## On the page

orders-rare = { $label } (rare)
orders-windows-hint = To see what, choose Windows under Timers in Settings.
settings-timers = Timers
settings-timers-about = On Windows a timer waits for a 15.6 ms tick. That is taken from libuv's source, and was not measured
