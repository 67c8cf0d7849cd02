### "Copy as Markdown".

markdown-setting =
    Node { $node }, as { $module ->
        [yes] an ES module
       *[no] CommonJS
    }
markdown-output = Predicted output on { $setting }:
markdown-partial = Hexloop did not finish this run on { $setting }. The output so far:
markdown-orders = The output depends on timing on { $setting }.
markdown-more-orders = The other outcomes are behind the link.
markdown-not-searched = This is the order with Hexloop's default timing. There may be others: the search for them had not finished.
markdown-link = Watch it run in Hexloop
