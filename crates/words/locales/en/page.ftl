### The page's own labels and messages.

page-title = Hexloop: the Node.js event loop playground

## The bar

top-lessons = Lessons
top-puzzles = Puzzles
top-version = Node version
top-module = Module kind
top-compare = Compare
top-guess = Guess first
top-purpose = See what async code does, and why
top-menu = Menu
top-view = View
top-present = Present
top-stop-presenting = Stop presenting
top-settings = Settings
top-help = Help and shortcuts
top-share = Share
top-sharing = Copy, embed or export
top-open-full = Open in Hexloop
module-detect = Detect
module-detected = { $kind } (auto)
module-commonjs = CommonJS
module-es = ES module
dialog-close = Close

## Notices

notice-link-damaged = This link is damaged or cut off, so its code cannot be shown. Ask for the whole link. The editor works as usual.
notice-link-too-large = This link is too large to open: the limit is 1 MiB, and 2 MiB once decompressed.
notice-link-newer = This link is from a newer release of Hexloop. Reload the page to get that release.
notice-unknown-lesson = There is no lesson or puzzle called “{ $name }”.
notice-no-course = The lessons and puzzles could not be loaded. Check the connection, or reload the page.
notice-long-link = This link has { $count } characters, and some chats take no more than 2000. If it gets cut off, share a shorter program or send the link in a file.
notice-picture-failed = The picture could not be made. Check the connection, or reload the page.
notice-too-large-to-share = This program is too large for a link or a draft: the limit is 1 MiB once compressed.
notice-file-too-large = { $name } was not opened: it is larger than 1 MiB.
notice-file-not-text = { $name } was not opened: it is not UTF-8 text.
notice-file-added = { $name } was added for the program to read. Only a .js, .mjs or .cjs file opens as a program.
notice-file-removed = { $name } was removed.
notice-cannot-save = Hexloop cannot save your draft: the browser's storage is full or blocked, or the draft is too large. Everything else works. Use Share to keep your code.
notice-dismiss = Dismiss
crash-saving = The page has stopped because of a bug in Hexloop. Your code is safe, and what you type is still being saved. Reload to go on.
crash-not-saving = The page has stopped because of a bug in Hexloop. Your code is not being saved here, so copy it before you reload.
crash-reload = Reload

## The code

code-region = Code
code-editor = Code editor: { $name }
code-go-to-line = Go to line { $line }
file-add = Add a file
file-open = Open a file
file-rename = Rename or remove { $name }
file-title = Rename the file
file-name = File name
file-about = Your program can read this file with fs, or load it with require or import.
file-bad-name = That name is taken, or is not a path inside the program's folder.
file-save = Save
file-remove = Remove this file
file-restore = Undo
file-create = Create { $name }
drafts-title = Drafts
drafts-about = Whatever you edit is kept in this browser. Editing a link or a lesson starts a new draft and leaves the others as they are.
drafts-fragile = A browser may drop what it stores. Safari does so after seven days without a visit. Export the drafts that you want to keep.
drafts-export = Export all
drafts-import = Import
drafts-search = Search names and code
drafts-none-found = No draft has all of these words.
drafts-imported =
    { $count ->
        [0] These drafts are all here already.
        [one] One draft was added.
       *[other] { $count } drafts were added.
    }
drafts-import-unsaved = The browser's storage is full or blocked, so some of these drafts will last only until this tab closes.
drafts-not-an-export = { $name } is not an export of Hexloop's drafts.
drafts-rename = Name this draft
drafts-name = Name of the draft
drafts-final = This cannot be undone.
drafts-new = New draft
drafts-delete = Delete this draft
drafts-confirm = Delete for good

## Lessons

course-position = Lesson { $number } of { $count }
course-begin = Begin
course-onward = Continue
course-previous-note = Previous note
course-previous = Previous lesson
course-done = finished
course-next = Next lesson
course-all = All lessons
course-finished = Lesson finished.
course-changed = You have changed this lesson, and its notes are about the original.
course-restore = Restore the lesson
course-contrast = See the difference
course-leave = Close the lesson
course-skip = Skip to the following lesson
course-loading = Loading…
course-progress = You have finished { $done } of { $count }.
course-start = Start with number { $number }
course-resume = Go on with number { $number }
course-notes = Notes: { $read } / { $count }

## Puzzles

puzzle-position = Puzzle { $number } of { $count }
puzzle-previous = Previous puzzle
puzzle-skip = Skip this puzzle
puzzle-next = Next puzzle
puzzle-all = All puzzles
puzzle-leave = Close the puzzle
puzzle-changed = You have changed this puzzle, so a guess does not count, and the explanation is about the original.
puzzle-restore = Restore the puzzle
puzzle-solved = solved
puzzle-tried = tried, not solved yet
puzzle-progress = Put the output in order, then read why. You have solved { $done } of { $count }.

## The loop

ring-title = Event loop
ring-iteration = iteration { $number }
ring-clock = Simulated time since the program started
ring-stack = call stack
ring-empty = empty
ring-before = before the event loop
ring-internal = +{ $count } of Node's own
ring-sockets = Sockets
ring-no-sockets = none open
ring-holds = Kept alive by:
ring-sleeps = waits { $time }
ring-asleep = waiting
ring-more = +{ $count } more
pool-title = Thread pool
pool-idle = idle
pool-busy = { $busy } of { $size } busy
pool-backlog = { $count } waiting:

## Variables

values-title = Variables
values-scope = Whose values to show
values-paused = { $call }, paused
values-not-begun = Values appear here as you step. Select one for its history.
values-none = None here.
values-unknown = Hexloop could not work out the values at this step.
values-store = current store
values-show-loss = Show where
values-unset = not set yet
values-settles = settles { $promise }
values-was = was { $value }
values-changed = just changed
values-unfold = Unfold
values-show-change = Show where it changed
history-title = History of `{ $name }`
history-close = Close the history
history-set = set by
history-read = read by
history-empty = The program's own code never reads or sets it.
history-incomplete = Some reads and writes may be missing from this list.

## Promises

cards-region = Promises
cards-title = Promises, and who waits for them
cards-none-yet = None yet.
cards-none = None is pending now.
cards-stuck = never settles
cards-waits-for-ever = stuck
cards-paused = paused
cards-waits = waits for { $names }
cards-heard = has { $heard } of { $items }
cards-origin = from { $call }

## The output

output-region = Result
output-title = Predicted output
output-exit = exit { $code }
output-waiting = waiting in poll
output-stopped = stopped
output-busy = predicting…
output-copy = Copy the output
output-report = Show Node's whole report
output-none = This program prints nothing.
output-pick = Ask why line { $number } of the output comes here
output-folded =
    { $count ->
        [one] one more line
       *[other] { $count } more lines
    }
output-truncated = The animation stops after { $steps } steps. The output goes on to the end of the run.
caveat-in-another-order = In another order:
output-node-10 = Node 10 is modelled for its order of ticks and promises. Its libraries and formatting here are those of Node 18.
engine-stuck = The program was still running after { $seconds } s, so Hexloop stopped it. Edit the code to try again.
engine-crashed = The engine failed and has been restarted. This is a bug in Hexloop, not in your program: { $message }
engine-unavailable = The engine could not be loaded. Check the connection, or reload the page.
engine-retry = Try again
engine-raise = Raise the limit to { $value }
findings-show-stuck = Show who waits for whom
findings-show = Show it in the loop

## Orders and reasons

orders-searching = Looking for other orders…
orders-failed = The search for other orders did not finish, so there may be some.
orders-fix = How to fix it
orders-more =
    { $count ->
        [one] One more order
       *[other] { $count } more orders
    }
orders-underlined = The lines that differ are underlined.
orders-variants = The output differs on:
reasons-invitation = Select a line to see why it comes there, and the values behind it.
reasons-pick-another = To ask about another pair, select the box beside a second line.
reasons-show-run = Show that run
reasons-close = Close the explanation
compare-nothing = There is nothing to compare until the code runs.
compare-running = Running both…
compare-searching = Looking for the cause…
compare-switch = Use this
compare-version =
    { $left ->
        [yes] Version on the left
       *[no] Version on the right
    }
compare-module =
    { $left ->
        [yes] Module on the left
       *[no] Module on the right
    }

## Guess first

quiz-title = In what order does it print?
quiz-how = Drag the lines, or move them with the arrows.
quiz-up = Move “{ $text }” up
quiz-down = Move “{ $text }” down
quiz-check = Check my order
quiz-leave = Reveal the output
quiz-retry = Try again
quiz-done = Done
quiz-right = Right!
quiz-right-text = Node prints the lines in this order.
quiz-right-race = This program has a race, and yours is one of the orders that Node can print.
quiz-wrong = Not quite
quiz-no-run = There is nothing to guess until the code runs.
quiz-unfit = Guessing needs a program that prints from 2 to { $most } lines.

## Requests

requests-title =
    { $count ->
        [one] A real request
       *[other] { $count } real requests
    }
requests-held = Nothing is sent until you agree. Your browser sends it, without cookies or a referrer.
requests-send = Send
requests-again = Send again
requests-unsent = not sent
requests-in-flight = in flight
requests-answered = { $status } · { $bytes } B · { $time }
requests-withheld = A browser does not let a page set these headers, so the request goes without them: { $headers }.
requests-local-blocked = Either nothing is listening on port { $port }, or the browser may not read its answer. Your server must send `Access-Control-Allow-Origin: *`, and the browser may ask you to allow access to the local network.
requests-simulated =
    This link calls { $count ->
        [one] port
       *[other] ports
    } { $ports } on a simulated machine, where nothing is listening, so the connection is refused.
requests-use-local = Use my own server
stdin-line = Standard input
stdin-send = Send line
stdin-end = End input
stdin-ended = end of input
stdin-clear = Forget this input
stdin-start = Type the input
visit-method = Method
visit-port = Port
visit-path = Path
visit-body = Body
visit-send = Send a request
visit-no-reply = The server wrote no reply.
visit-clear = Forget these requests

## The transport and the timeline

transport-region = Controls
transport-first = First
transport-back = Back
transport-play = Play
transport-pause = Pause
transport-step = Step
transport-last = Last
transport-continue = Run to the next breakpoint
transport-loading = Loading the engine…
transport-stride = How far one move goes
transport-stride-name = by { $stride }
transport-speed = Speed
transport-speed-name = { $speed }×
timeline-title = Timeline
timeline-pool = thread pool
timeline-start = start-up
timeline-iteration = iteration { $number } · { $time }
timeline-later = { $number } · { $time }
timeline-by-call = by call
timeline-by-thread = by thread
timeline-reads = reads { $name }: { $value }
timeline-zoom-in = Zoom in
timeline-zoom-out = Zoom out
timeline-to-scale = Draw time to scale
timeline-export = Export for Perfetto or DevTools

## Sharing

copy-about = A link holds the files, the settings, the chosen order, the step and the explanation that is open. Nothing is uploaded.
copy-about-quiz = Guess first is on, so the link opens as a quiz, with the output hidden. Nothing is uploaded.
copy-link = Copy the link
copy-markdown = Copy as Markdown
copy-trace = Download the timeline
copy-embed-title = Embed in a page
copy-embed = Copy the embed code
copy-embed-plays = Play by itself
copy-embed-quiz = Make it a quiz
copy-by-hand = Copy this by hand
copied-link = Link copied
copied-markdown = Markdown copied
copied-output = Output copied
copied-embed = Embed code copied
picture-title = A picture for a slide
picture-png = Save this step as PNG
picture-svg = Save as SVG
picture-gif = Save the run as GIF
picture-drawing = Drawing…
picture-saved = Picture saved

## Settings

settings-language = Language
settings-theme = Theme
settings-theme-name =
    { $theme ->
        [light] Light
        [dark] Dark
       *[system] Same as the system
    }
settings-run = This program
settings-slack = Slack, ms
settings-slack-about = How far timing may be off in the search for other orders
settings-seed = Seed
settings-seed-about = Decides what Math.random, random bytes and port numbers give
settings-limits = Limits
settings-most = up to { $most }
settings-reset = Restore the defaults
settings-limit =
    { $name ->
        [source-bytes] Source size, bytes
        [statements] Statements
        [callbacks] Callbacks
        [timers-after-an-hour] Timers after the first hour
        [output-bytes] Output, bytes
        [memory-megabytes] Memory, MB
        [handles] Waiting callbacks and open handles
        [threads] Workers and child processes
        [real-millis] Real time, ms
        [response-bytes] One response, bytes
        [call-depth] Call depth
        [trace-steps] Steps in the animation
        [search-work] Work of the search for other orders
       *[other] { $name }
    }

## Help

help-about = Type or paste Node.js code, and its whole output appears at once. Play or step to watch each callback travel from its line to a queue and on to the call stack, with the variables and promises beside it. Select a line of output to ask why it comes where it does. Your code runs in this browser only.
help-terms = A promise settles when it gets its value or its error. What waits for it then joins the microtask queue, which Node empties before the event loop moves on. A hop is one turn in that queue. A promise that is given another promise follows it: one hop to subscribe with `then`, and one to be told the result, even if that was ready all along.
help-notes = To write a lesson of your own, add comments that start with `//?`. Each shows when its line runs, and one on the first line is the title. Turn on Guess first before you share it, and it is a quiz.
help-keys = Keyboard
key-play = Play or pause. Ctrl+Enter also works in the editor.
key-step = Back, step
key-ends = First step, last step
key-stride = Move by event, line, callback, phase or iteration
key-breakpoint = Set or clear a breakpoint, as a click on a line number does
key-continue = Run to the next breakpoint
key-zoom = On the timeline: zoom in, zoom out, show it all. The wheel zooms too, and pans with Shift.
key-output = In the output: move, go to a line's step, select a line to ask why
key-editor = Enter the editor, leave it
key-lessons = Lessons
key-guess = Guess first
key-present = Present in large type, stop presenting
key-share = Copy a link
key-help = This help

## The first visit

welcome-surprise = `add()` has already been called, yet `count` is still 0. The timer is set first, yet it prints last.
welcome-how = Press Play to watch it happen, select a line of the output to ask why, or paste your own code.
welcome-race = Try a program with a race

## Panes

panes-name =
    { $pane ->
        [code] Code
        [variables] Variables
        [loop] Event loop
        [promises] Promises
        [result] Output
       *[timeline] Timeline
    }
panes-edge =
    { $pane ->
        [code] Width of the code
        [variables] Height of the values
        [loop] Width of the loop
        [promises] Height of the cards
        [result] Width of the results
       *[timeline] Height of the lanes
    }
panes-about = Drag the edge of a pane to resize it, or reach the edge with Tab and press the arrows.
panes-reset = Reset the panes
panes-internal = Show Node's internal callbacks
panes-internal-about = These run none of your code: Node's own ticks and timers, socket events and the middle trips of a file read.
