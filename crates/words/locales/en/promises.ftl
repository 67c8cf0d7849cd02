### Promises, calls and hidden hops. Backticks mark code.

promise-of-unnamed = async { $place }
promise-of-node = made by Node
promise-pending = pending
promise-fulfilled = fulfilled
promise-rejected = rejected
promise-paused = paused at { $place }
promise-running = running now
promise-progress = { $heard } of { $items }
promise-chain = { $promise } chain
name-rest-of-call = the rest of `{ $call }` after `{ $keyword }` { $place }

## A hidden hop. $to waits for $from, which has a name only if $known.

hop-title-follows =
    { $known ->
        [yes] { $to } starts to follow { $from }
       *[no] { $to } starts to follow a thenable
    }
hop-title-takes =
    { $known ->
        [yes] { $to } takes { $from }'s result
       *[no] { $to } takes its result
    }
hop-title-counts =
    { $known ->
        [yes] { $to } hears from { $from }
       *[no] { $to } hears from an item
    }
hop-title-finishes = { $to } winds up its finally
hop-name =
    { $known ->
        [yes] the hop between { $from } and { $to }
       *[no] the hop for { $to }
    }
hop-source =
    { $known ->
        [yes] { $from }
       *[no] what it waits for
    }
hop-queued-returned = The code { $place } returns a promise, { $from }. { $to } has to follow it, which costs two extra hops through the queue.
hop-queued-resolved = { $to } is resolved { $place } with another promise, { $from }. Following it costs two extra hops through the queue.
hop-queued-thenable = { $to } is resolved { $place } with an object that has a `then`. Calling that takes a hop through the queue.
hop-queued-adopts = { $to } can now take the result of { hop-source }, but that needs one more hop, at the back of the queue.
hop-queued-passes = `{ $code }` { $place } has no callback for the result of { hop-source }. Passing it on to { $to } still takes a hop.
hop-queued-counts = `{ $code }` ({ $to }) needs a hop through the queue to hear from { hop-source }.
hop-queued-finishes = `.finally(…)` { $place } needs extra hops through the queue before { $to } gets the result. This is one of them.
hop-started-follows = { $to } starts to follow { $from }, the promise that it was given { $place }. This hop runs none of your code.
hop-started-thenable = { $to } calls the `then` of the object that it was given { $place }.
hop-started-adopts = { $to } takes the result of { hop-source }. Only now can the code that waits for { $to } join the queue.
hop-started-passes = { $to } takes the result of { hop-source } as it is. This hop runs none of your code.
hop-started-counts = `{ $code }` ({ $to }) hears from { hop-source }. This hop runs none of your code.
hop-started-finishes = `.finally(…)` { $place } moves one hop closer to handing the result to { $to }. This hop runs none of your code.
