### What the explorer found.

verdict-only = This order is the only one, even if timing is off by up to { $slack } ms.
verdict-all = This program has a race. These are the { $count } orders it can print if timing is off by up to { $slack } ms.
verdict-found =
    { $count ->
        [one] One order was found
       *[other] This program has a race. { $count } orders were found
    } before { $limit ->
        [outcomes] the search reached its limit on orders.
        [stopped] a run was cut short.
       *[work] the search reached its limit on work, after { $runs ->
            [one] one run.
           *[other] { $runs } runs.
        }
    } There may be more.
outcome-likely = This is the likely order.
outcome-caused = In this run { $causes }.
outcome-named = Order { $name } comes from a run where { $causes }.

## Labels: how an outcome differs from the likely one

label-likely = likely
label-before = “{ $moved }” before “{ $other }”
label-after = “{ $moved }” after “{ $other }”
label-adds = prints { $text }
label-omits = does not print { $text }
label-exit-code = ends with code { $code }

## Clauses: how a run's timing differs from the likely one

cause-timer-not-due = the timer { $place } was not due yet
cause-timer-already-due = the timer { $place } was already due
cause-timer-set-later = the clock had moved on { $ms } ms by the time the timer { $place } was set
cause-clock-read-later = the clock was read { $ms } ms later { $place }
cause-io-sooner = `{ $api }` { $place } finished sooner
cause-io-later = `{ $api }` { $place } finished later
cause-quick-start = the first call of `{ $api }`, usually slow, took no time
cause-slow-start = the first call of `{ $api }` took 9 to 15 ms, as it does on some builds of Node
cause-and = { $first }, and { $second }
cause-more =
    timing differed in { $count ->
        [one] one more place
       *[other] { $count } more places
    }
