### "Copy as Markdown", and saved pictures.

markdown-setting =
    Node { $node }, as { $module ->
        [yes] an ES module
       *[no] CommonJS
    }
markdown-output = Predicted output on { $setting }:
markdown-partial = Hexloop did not finish this run on { $setting }. The output so far:
markdown-orders = The output depends on timing on { $setting }.
markdown-quiz = In what order does it print on { $setting }?
markdown-not-searched = This is the order with Hexloop's default timing. There may be others: the search for them had not finished.
markdown-clicks = With a real click on each of these, in turn:
markdown-typed = With this typed at the terminal:
markdown-link = Watch it run in Hexloop

slide-output = Predicted output so far
slide-race = This program has a race, and this is one of its orders.
slide-cut = These are the first { $count } stops of a longer run.
slide-backlog = , and { $count } waiting
