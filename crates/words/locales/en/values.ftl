### Variables and their values. Backticks mark code.

late-value-title = Why is `{ $name }` { $value } here?
late-value = `{ $name }` is read when { $task } runs, not when it was set up. It was `{ $earlier }` then, but { $writer } has since set it to `{ $value }` { $place }.
late-value-loop = `var` gives all passes of the loop one `{ $name }`, and the loop has moved it on to `{ $value }` before { $task } runs. When the loop made that callback, `{ $name }` was still `{ $earlier }`. With `let`, each pass would keep its own.
late-value-writer = other code

state-no-step = there is no step { $step }: the steps go from 0 to { $last }
state-past-recording = there is no step { $step }: recording ended at step { $last }, the limit on steps
state-no-steps = there is no step { $step }, because the program has no steps. { $ending }
state-unknown = the values at step { $step } are not known: the code has a `with`, or it ran differently when Hexloop ran it again to look
store-lost =
    The store `{ $store }` was lost. The function { $made } was made where that store was current, but a function gets the store of what calls it{ $direct ->
        [yes] : here, the code { $called }.
       *[no] , such as an emitter or a queue.
    }
