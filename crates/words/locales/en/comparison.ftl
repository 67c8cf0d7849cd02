### Two runs side by side: how they differ, and why.

side-version = Node { $node }
side-module = the ES module
side-commonjs = CommonJS
difference-writes = { $a } prints { $x } where { $b } prints { $y }.
difference-extra = { $a } goes on to print { $x }, and { $b } does not.
difference-exit = The output is the same, but { $a } exits with code { $x } and { $b } with code { $y }.
rule-drains = Since Node 11, ticks and microtasks run after every timer and every immediate. Node 10 runs a whole batch first.
rule-await = Since Node 12, `await` on a promise takes one microtask. In Node 10 it takes three.
rule-timers-end-iteration = Since Node 20, the loop decides whether to exit after the timers phase, not before it. That changes which unref'd callbacks get a last turn.
rule-timers-repeat = Up to Node 20, the timers phase can start over when a timer falls due at its very end. Later versions wait for the next iteration.
rule-pending-after-poll = Newer versions run pending callbacks straight after poll too. Node 10 leaves them for the next iteration.
rule-interval-throw = In Node 10 an interval whose callback throws is not set again. In later versions it goes on.
rule-rejection = Since Node 15, an unhandled rejection crashes the process. Before that it was only a warning.
rule-odd-delays = Node 24 and later warn about a negative or `NaN` delay. Node 22 and earlier use 1 ms without a word.
rule-modules-through-pool = Up to Node 20, an ES module is read through the thread pool, so its code starts in the poll phase and immediates beat timers. Node 22 and later read it at once.
rule-one-trip = Node 26 reads or writes a small file in one trip through the thread pool. Earlier versions take three or four, each in its own iteration.
rule-keep-alive = Since Node 19, the default HTTP agent keeps connections open for reuse. Earlier versions close them after each response.
rule-availability = These versions have different releases of V8, and the program depends on what is built into it.
rule-wording = The same statement prints different text in the two runs. Hexloop cannot trace that to any one rule.
rule-internals = Node's own code does this in different steps on these versions.
rule-module-in-microtask = An ES module runs inside a microtask, so its promise callbacks run before its ticks. In CommonJS the ticks come first.
rule-module-scope = `require`, `module`, `exports`, `__filename` and `__dirname` exist only in CommonJS.
rule-module-syntax = `import`, `export` and top-level `await` work only in an ES module.
rule-module-semantics = An ES module is always strict, and has no top-level `this`.
rule-timing = This is a race: with other timing, one side prints what the other does.
rule-unknown = Hexloop cannot trace this to any one rule.
rule-row =
    The cause is a change in { $topic ->
        [loop] the event loop
        [language] V8
        [process] timers or `process`
        [globals] Node's globals
        [events] events
        [modules] how modules are loaded
        [formatting] how values are printed
        [files] `fs`
        [streams] streams
        [network] networking
       *[utilities] one of Node's smaller modules
    }. With that one rule changed (`{ $name }`), both print this line alike.

## No difference was found

sameness-certain = Both print the same.
sameness-order-only = Both run their callbacks in the same order. Node 10's own library is not modelled, so its text may differ.
sameness-doubtful = Hexloop's two runs agree, but that does not show that Node's would.
sameness-cut-short = These cannot be compared: a run was stopped before any difference showed.
