//! The rules of Node's library and of V8, by topic. The JavaScript under `crates/runtime/js` reads most of them.

use serde::Serialize;

use super::{N, Row, RuleId, RuleTopic, Y};
use crate::NodeVersion;

const OLDEST_GLOBALS: &str = "global queueMicrotask clearImmediate setImmediate structuredClone clearInterval \
    clearTimeout setInterval setTimeout atob btoa performance fetch";

macro_rules! first_globals {
    () => {
        "global clearImmediate setImmediate clearInterval clearTimeout setInterval setTimeout queueMicrotask \
            structuredClone"
    };
}
const UNNAMED: &str = "<anonymous_script>";
const INVALID_STATE: &str = "InvalidStateError";
const ONLY_HTTP: &str = "Expected HTTP/";
const HTTP_OR_KIN: &str = "Expected HTTP/, RTSP/ or ICE/";

// Columns: Node 10, 18, 20, 22, 24, 26.
with_loop_rules! {
    [Process]

    /// The version is modelled only for its order of callbacks, and has the language and the library of the next.
    borrows_newer_library: bool = [Y, N, N, N, N, N];
    /// The release that the rules were checked against.
    release: &'static str = ["10.22.0", "18.16.1", "20.20.2", "22.22.3", "24.16.0", "26.10.0"];

    [Language]

    /// `yield*` in an async generator awaits each item again, as `yield` does.
    delegation_awaits_items: bool = [Y, Y, N, N, N, N];
    /// `await` wraps its operand in a new promise, so a native promise takes three hops.
    await_wraps_promise: bool = [Y, N, N, N, N, N];

    [Process]

    /// A negative or NaN delay gives a warning.
    warns_of_odd_delays: bool = [N, N, N, N, Y, Y];
    /// An interval whose callback threw is set again.
    interval_survives_throw: bool = [N, Y, Y, Y, Y, Y];
    /// A rejection with no handler and no listener is an uncaught exception, not a warning.
    unhandled_rejection_throws: bool = [N, Y, Y, Y, Y, Y];
    /// The error that stands for a rejection with something else has a stack, so it is printed without brackets.
    wrapped_rejection_has_frames: bool = [N, N, Y, Y, Y, Y];
    /// A crash report sets out a `DOMException` as an error, not as any other object.
    dom_exception_is_native_error: bool = [N, N, N, Y, Y, Y];
    /// What a crash report calls the text that `JSON.parse` was given.
    json_script_name: &'static str = ["undefined", "undefined", UNNAMED, UNNAMED, UNNAMED, UNNAMED];
    /// What `process.versions` gives for V8.
    v8_release: &'static str = ["6.8.275.32", "10.2.154.26", "11.3.244.8", "12.4.254.21", "13.6.233.17", "14.6.202.34"];
    /// What `process.versions` gives for libuv.
    libuv_release: &'static str = ["1.39.0", "1.44.2", "1.46.0", "1.52.1", "1.52.1", "1.52.1"];
    /// `process.exitCode` takes only an integer, or a string that holds one.
    exit_code_is_checked: bool = [N, N, Y, Y, Y, Y];
    /// `process.ref` and `process.unref` exist.
    process_has_ref: bool = [N, N, N, Y, Y, Y];
    /// `process.getBuiltinModule` exists.
    has_get_builtin_module: bool = [N, N, Y, Y, Y, Y];
    /// `diagnostics_channel` has `tracingChannel`.
    has_tracing_channel: bool = [N, N, Y, Y, Y, Y];
    /// `perf_hooks` itself exports `eventLoopUtilization`.
    perf_hooks_exports_utilization: bool = [N, N, N, N, Y, Y];
    /// `timers` still has `enroll`, `unenroll` and `active`.
    timers_have_enroll: bool = [Y, Y, Y, Y, N, N];
    /// A timer has a `Symbol(kAsyncContextFrame)` property, which shows when it is printed.
    timers_have_context_frame: bool = [N, N, N, Y, Y, Y];
    /// `timers/promises` rejects a delay that is not a number.
    promise_timers_check_delay: bool = [N, N, Y, Y, Y, Y];
    /// `AsyncLocalStorage` keeps a store on the timer, socket or promise that is running, not in the continuation.
    stores_live_on_resources: bool = [Y, Y, Y, Y, N, N];
    /// `AsyncLocalStorage` has `withScope`.
    storage_has_scopes: bool = [N, N, N, N, N, Y];

    [Globals]

    /// `CustomEvent` is a global.
    has_custom_event: bool = [N, N, Y, Y, Y, Y];
    /// `crypto` and its classes are globals.
    has_global_crypto: bool = [N, N, Y, Y, Y, Y];
    /// The classes of `performance` are globals.
    has_performance_classes: bool = [N, N, Y, Y, Y, Y];
    /// `navigator` and `WebSocket` are globals.
    has_navigator: bool = [N, N, N, Y, Y, Y];
    /// `navigator.locks` exists.
    navigator_has_locks: bool = [N, N, N, N, Y, Y];
    /// `URLPattern` and `CloseEvent` are globals.
    has_url_pattern: bool = [N, N, N, N, Y, Y];
    /// `localStorage`, `sessionStorage` and `ErrorEvent` are globals.
    has_web_storage: bool = [N, N, N, N, N, Y];

    [Events]

    /// `AbortSignal.any` exists.
    abort_signal_has_any: bool = [N, N, Y, Y, Y, Y];
    /// More than ten listeners on an `AbortSignal` give a warning.
    abort_signal_warns_of_leak: bool = [Y, Y, Y, N, N, N];
    /// `MessageEvent` is part of the `fetch` library, so the first one is slow.
    message_event_loads_fetch: bool = [N, N, N, Y, Y, Y];
    /// A faulty transfer list is a `DataCloneError`, and not a `TypeError` with a code.
    transfer_errors_are_dom_exceptions: bool = [N, N, N, Y, Y, Y];
    /// A worker that exits or crashes still hands over the output that it has held back.
    worker_flushes_output_at_exit: bool = [N, N, Y, Y, Y, Y];
    /// The name of what a closed `BroadcastChannel` throws.
    closed_broadcast_error: &'static str = ["Error", "Error", INVALID_STATE, INVALID_STATE, INVALID_STATE, INVALID_STATE];
    /// An emitter has a `Symbol(shapeMode)` property, which shows when it is printed.
    emitter_shows_shape: bool = [N, N, Y, Y, Y, Y];
    /// The warning of a listener leak says what the limit is.
    leak_warning_gives_limit: bool = [N, N, Y, Y, Y, Y];
    /// A listener limit that is not a number is a `TypeError`, not a `RangeError`.
    listener_limit_is_type_checked: bool = [N, N, Y, Y, Y, Y];

    /// The `exit` listener is told of code 13 when a top-level `await` never settles.
    exit_event_sees_unsettled_await: bool = [N, N, N, Y, Y, Y];

    [Modules]

    /// An ES module is read through the pool, so an entry module's body runs in poll.
    modules_load_through_pool: bool = [Y, Y, Y, N, N, N];
    /// `require` can load an ES module, and a file's syntax can make it one.
    requires_es_modules: bool = [N, N, Y, Y, Y, Y];
    /// The hops of `import()`: until a new module runs, until a known one does, from then until a reaction, until a
    /// reaction to a missing file, and from a throw in the entry module until it is reported.
    import_hops: [u8; 5] = [
        [18, 5, 8, 10, 6], [18, 5, 8, 10, 6], [11, 3, 5, 4, 3], [8, 3, 6, 5, 4], [5, 2, 6, 5, 4], [5, 2, 6, 5, 4],
    ];
    /// The hops that a new module's own imports add: for the first level, and for each further one.
    import_hops_per_level: [u8; 2] = [[0, 0], [0, 0], [0, 0], [8, 4], [2, 2], [2, 2]];
    /// `import … with { type: 'json' }` works.
    import_attributes: bool = [N, N, Y, Y, Y, Y];
    import_meta_keys: &'static str = [
        "url", "url", "dirname filename resolve url", "dirname filename main resolve url",
        "dirname filename main resolve url", "dirname filename main resolve url",
    ];
    /// An imported CommonJS file has an export named `module.exports`.
    exports_module_exports: bool = [N, N, N, N, Y, Y];
    /// TypeScript runs, with its types replaced by spaces.
    strips_types: bool = [N, N, N, Y, Y, Y];
    /// Stack traces name a TypeScript file by its URL, even if it is CommonJS.
    names_typescript_by_url: bool = [N, N, N, N, N, Y];

    [Language]

    /// V8's major and minor number, run together. It decides which built-ins exist.
    v8_number: u16 = [102, 102, 113, 124, 136, 146];
    /// Sorting an array this long or longer begins by looking for items that are in order already.
    shortest_sort_with_run: u8 = [2, 2, 2, 2, 2, 8];
    /// A few of V8's messages say less: `Unexpected identifier` does not say which.
    terse_errors: bool = [Y, Y, N, N, N, N];
    /// A callback that is not a function is described by its type.
    describes_uncallable_by_type: bool = [N, N, N, Y, Y, Y];
    /// An error from `JSON.parse` says what was expected, or quotes the text.
    json_errors_give_reason: bool = [N, N, Y, Y, Y, Y];
    /// It also gives a line and a column.
    json_errors_give_line: bool = [N, N, N, Y, Y, Y];

    [Formatting]

    /// A symbol key is printed as `[Symbol(s)]`.
    brackets_symbol_keys: bool = [Y, Y, Y, Y, N, N];
    /// `console.table` centres its cells.
    centres_table_cells: bool = [Y, Y, N, N, N, N];
    /// `console.assert` inspects a first message that is not a string.
    console_assert_keeps_values: bool = [N, N, N, Y, Y, Y];
    /// `maxArrayLength` also limits the items of a Map or a Set.
    limits_collection_items: bool = [N, N, Y, Y, Y, Y];
    /// `%s` leaves an object with its own `Symbol.toPrimitive` to convert itself.
    format_honours_to_primitive: bool = [N, N, Y, Y, Y, Y];
    /// The size of an ArrayBuffer or a DataView is printed as `[byteLength]`.
    brackets_buffer_fields: bool = [N, N, N, Y, Y, Y];
    /// An error's `cause` and `errors` are printed only if they are its own.
    prints_own_cause_only: bool = [N, N, N, Y, Y, Y];
    /// A tag that is a word of the class's name is left out: `LruMap(0) {}`, not `LruMap(0) [Map] {}`.
    hides_tag_within_name: bool = [N, N, N, Y, Y, N];
    /// What an inspected getter throws is printed whole, not as its message.
    prints_getter_errors: bool = [N, N, N, N, Y, Y];
    /// A proxy is printed as `Proxy(target)`.
    marks_proxies: bool = [N, N, N, N, N, Y];
    /// Node's own enumerable globals in order. `?` marks one that has a getter, and `!` one that has a setter too.
    enumerable_globals: &'static str = [
        OLDEST_GLOBALS,
        OLDEST_GLOBALS,
        concat!(first_globals!(), " atob! btoa! performance! fetch crypto?"),
        concat!(first_globals!(), " atob btoa performance! fetch navigator? crypto?"),
        concat!(first_globals!(), " atob btoa performance! fetch crypto? navigator?"),
        concat!(first_globals!(), " atob btoa performance! fetch crypto? navigator? sessionStorage!"),
    ];
    /// A sloppy-mode function has its own `arguments` and `caller`.
    functions_own_their_caller: bool = [Y, Y, Y, Y, Y, N];
    /// An error's `stack` is an accessor, which `showHidden` prints as one.
    stack_is_accessor: bool = [N, N, N, Y, Y, Y];
    /// In colour, each part of a RegExp has its own.
    highlights_reg_exps: bool = [N, N, N, N, N, Y];
    /// `numericSeparator` keeps the sign of zero.
    separator_keeps_negative_zero: bool = [N, N, N, N, N, Y];

    [Utilities]

    /// `buffer.kMaxLength`.
    max_buffer_length: u64 = [1 << 32, 1 << 32, 1 << 32, (1 << 53) - 1, (1 << 53) - 1, (1 << 53) - 1];
    /// `Buffer.poolSize`.
    buffer_pool_size: u32 = [8192, 8192, 8192, 8192, 8192, 65536];
    /// Reading a Blob takes two microtasks for each of its parts.
    blobs_are_read_by_part: bool = [N, N, Y, Y, Y, Y];
    /// A bad size for a new Buffer is `ERR_OUT_OF_RANGE`, not `ERR_INVALID_ARG_VALUE`.
    buffer_size_is_range_checked: bool = [N, N, Y, Y, Y, Y];
    /// `path.format` puts a dot before an extension that has none.
    path_format_adds_dot: bool = [N, N, Y, Y, Y, Y];
    /// Errors from `path` name an argument `paths[0]` or `suffix`, not `path` or `ext`.
    path_names_arguments: bool = [N, N, Y, Y, Y, Y];
    /// `crypto.hash` exists.
    hashes_in_one_call: bool = [N, N, Y, Y, Y, Y];
    /// `zlib.crc32` exists.
    zlib_has_crc32: bool = [N, N, Y, Y, Y, Y];
    /// `urlToHttpOptions` copies the properties that the program added to the URL.
    url_options_keep_added_fields: bool = [N, N, Y, Y, Y, Y];
    /// The result of `urlToHttpOptions` has no prototype.
    url_options_are_bare: bool = [N, N, Y, Y, Y, Y];
    /// `new URL()` with no argument is `ERR_MISSING_ARGS`, not an invalid URL.
    url_needs_argument: bool = [N, N, Y, Y, Y, Y];
    /// `URL.canParse` and `URL.parse` exist.
    has_url_parse: bool = [N, N, Y, Y, Y, Y];
    /// Without its custom hook, as in an assertion's message, a URL is printed as its address.
    prints_url_as_address: bool = [N, N, Y, Y, Y, Y];
    /// A bad URL's error is made natively: its stack does not show its code, and it names the base.
    url_error_is_native: bool = [N, N, Y, Y, Y, Y];
    /// `URLSearchParams`' `has` and `delete` take a value.
    search_params_match_values: bool = [N, N, Y, Y, Y, Y];
    /// `pathToFileURL` also escapes brackets, `^`, `|` and `~`.
    file_urls_escape_more: bool = [N, N, Y, Y, Y, Y];
    /// `url.parse` gives a deprecation warning.
    warns_of_url_parse: bool = [N, N, N, N, Y, Y];
    /// With `hour12: false`, the first hour of the day is 24.
    midnight_is_hour_24: bool = [Y, Y, Y, N, N, N];

    /// `util.isString`, `util.log` and their like exist.
    has_old_type_checks: bool = [Y, Y, Y, Y, N, N];
    /// `util.styleText` exists.
    has_style_text: bool = [N, N, Y, Y, Y, Y];
    /// `util.parseArgs` has the option `allowNegative`.
    parses_negated_options: bool = [N, N, Y, Y, Y, Y];
    /// `zlib` has Zstandard.
    zlib_has_zstd: bool = [N, N, N, Y, Y, Y];
    /// Node has the flag `--use-env-proxy`.
    has_environment_proxy: bool = [N, N, N, Y, Y, Y];
    /// `util.styleText` leaves text plain unless the stream is a terminal.
    style_text_checks_stream: bool = [N, N, Y, Y, Y, Y];
    /// `util.styleText` resumes its style after one that ends inside the text.
    style_text_nests: bool = [N, N, N, Y, Y, Y];
    /// A promisified function that returns a promise gives a deprecation warning.
    warns_of_promisified_promise: bool = [N, N, N, Y, Y, Y];
    /// Two invalid dates are deeply equal.
    invalid_dates_are_equal: bool = [N, N, N, N, Y, Y];
    /// Deep equality compares the `cause` and `errors` of errors.
    compares_error_causes: bool = [N, N, Y, Y, Y, Y];
    /// Loose deep equality compares the addresses of URLs, as the strict one does.
    compares_urls_loosely: bool = [N, N, Y, Y, Y, Y];
    /// Two WeakMaps or WeakSets are never deeply equal.
    weak_collections_differ: bool = [N, N, N, Y, Y, Y];
    /// Two promises are never deeply equal.
    promises_differ: bool = [N, N, N, N, Y, Y];
    /// A failed assertion shows a shortest edit, instead of comparing lines by position.
    assert_shows_shortest_edit: bool = [N, N, N, Y, Y, Y];
    /// Two one-line values get a layout of their own unless both are objects, and quotes do not count as length.
    assert_sets_primitives_apart: bool = [N, N, N, Y, Y, Y];
    /// The most characters of two values together under which a failed assertion puts a caret.
    assert_caret_width: u8 = [79, 79, 79, 80, 80, 80];
    /// That caret may point past the end of the actual value.
    assert_points_past_end: bool = [Y, Y, Y, N, N, N];
    /// A custom message also heads the report on two values that look alike.
    assert_keeps_message_for_alike: bool = [N, N, N, Y, Y, Y];
    /// That report says that it has skipped lines of a long value.
    assert_skips_alike_lines: bool = [N, N, N, Y, Y, Y];
    /// A failed assertion shows the `cause` of an error that it compares.
    assert_shows_cause: bool = [N, N, N, Y, Y, Y];
    /// An `AssertionError` has a `diff` property.
    assert_error_has_diff_mode: bool = [N, N, N, Y, Y, Y];
    /// A failed strict comparison shows its difference after a custom message too.
    assert_adds_diff_to_message: bool = [N, N, Y, Y, Y, Y];
    /// `assert.ok` quotes only the first line of its call.
    assert_quotes_one_line: bool = [N, N, N, Y, Y, Y];
    /// The microtasks from the first declaration of a test until it starts.
    hops_to_first_test: u8 = [4, 4, 5, 6, 7, 7];
    /// No test starts until each suite's function has ended.
    tests_await_declarations: bool = [N, N, N, Y, Y, Y];
    /// `beforeEach` and `afterEach` wrap each test at any depth, not each test and suite of their own level.
    test_hooks_are_inherited: bool = [N, N, Y, Y, Y, Y];
    /// A test, and the process, waits for tests that are left instead of cancelling them.
    tests_await_subtests: bool = [N, N, N, N, Y, Y];
    /// The tests of a `todo` suite are `todo` too.
    tests_inherit_todo: bool = [N, N, N, N, Y, Y];
    /// A test has the `expectFailure` option.
    tests_can_expect_failure: bool = [N, N, N, N, Y, Y];
    /// `t.waitFor` exists, and a plan can wait.
    tests_can_wait_for_conditions: bool = [N, N, N, Y, Y, Y];
    /// `afterEach` also runs for a test that has called `t.skip`.
    skipped_test_runs_after_each: bool = [N, N, N, N, Y, Y];
    /// `only` leaves the other tests out, with no `--test-only`.
    only_needs_no_flag: bool = [N, N, N, N, Y, Y];
    /// Off a terminal, the test report is TAP and not a tree.
    test_report_is_tap: bool = [Y, Y, Y, Y, N, N];
    /// TAP gives the `type` of a test, as well as of a suite.
    tap_names_every_kind: bool = [N, N, N, Y, Y, Y];
    /// `mock.property` exists.
    mocks_properties: bool = [N, N, N, Y, Y, Y];
    /// `mock.timers` exists.
    has_mock_timers: bool = [N, N, Y, Y, Y, Y];
    /// Their first use gives a warning.
    mock_timers_are_experimental: bool = [Y, Y, Y, Y, N, N];
    /// A mock interval can be cleared from its own callback.
    mock_interval_can_clear_itself: bool = [N, N, N, Y, Y, Y];

    [Files]

    /// `readFile` and `writeFile` of a small file take one pool trip.
    whole_file_in_one_trip: bool = [N, N, N, N, N, Y];
    /// The promise form of `readFile` takes a short read for the end: of a file that was empty at first, and of another.
    short_read_ends_file: [bool; 2] = [[Y, Y], [Y, Y], [N, Y], [N, Y], [N, Y], [N, N]];
    /// File calls check arguments and make errors in native code, which words and orders them differently.
    fs_checks_natively: bool = [N, N, Y, Y, Y, Y];
    /// A promise call gives its error a stack, in a handler that costs one microtask, or three when it fails.
    fs_promises_restack_errors: bool = [N, N, Y, Y, Y, Y];
    /// Writing a file honours the `flush` option.
    fs_can_flush: bool = [N, N, Y, Y, Y, Y];
    /// `fs.promises.watch` keeps the events that come while its consumer is busy, as bare objects.
    promised_watch_queues_events: bool = [N, N, N, Y, Y, Y];
    /// `fs.F_OK` and its kin exist beside `fs.constants`.
    fs_has_access_constants: bool = [Y, Y, Y, Y, Y, N];
    /// `fs.truncate` takes a file descriptor too.
    truncate_takes_descriptor: bool = [Y, Y, Y, Y, N, N];
    /// `fs.rmdir` takes the `recursive` option.
    rmdir_can_recurse: bool = [Y, Y, Y, Y, Y, N];
    /// A recursive `readdir`: `blocking` is a trip per directory except with a callback, and `native` is one trip.
    recursive_readdir: &'static str = ["ignored", "ignored", "blocking", "trips", "trips", "native"];
    /// The properties of a `Dirent` that name its directory.
    dirent_parent_keys: &'static [&'static str] =
        [&[], &[], &["parentPath", "path"], &["parentPath", "path"], &["parentPath"], &["parentPath"]];
    /// The dates of `fs.Stats` are made when they are first read.
    stats_dates_are_lazy: bool = [N, N, N, Y, Y, Y];
    /// An asynchronous `stat` honours `throwIfNoEntry`.
    async_stat_may_be_missing: bool = [N, N, N, N, Y, Y];
    /// A promised `stat` takes one more microtask than other calls.
    promised_stat_takes_extra_hop: bool = [N, N, N, N, N, Y];
    /// A file stream's write fails if the stream was destroyed meanwhile.
    destroyed_file_write_fails: bool = [N, N, Y, Y, Y, Y];

    [Streams]

    /// `readline` also ends a line at U+2028 and U+2029.
    readline_splits_at_separators: bool = [N, N, N, N, Y, Y];
    /// A closed `readline` interface throws when it is paused, resumed or written to.
    closed_readline_throws: bool = [N, N, N, N, Y, Y];
    /// `for await` reads the lines of `readline` from a stream, not from events.
    readline_iterates_stream: bool = [Y, Y, N, N, N, N];
    /// `readable.map` starts on the next chunk while a result waits to be read.
    stream_map_works_ahead: bool = [N, N, Y, Y, Y, Y];
    /// `readable.take` stops at its last chunk, without waiting for another.
    stream_take_stops_at_once: bool = [N, N, Y, Y, Y, Y];
    /// The results of a FileHandle's reads and writes have no prototype.
    handle_results_are_bare: bool = [N, N, Y, Y, Y, Y];
    /// Destroying a duplex stream fails its waiting writes, as it does for a plain writable one.
    duplex_destroy_fails_writes: bool = [N, N, Y, Y, Y, Y];
    /// Joining a stream's chunks into bytes takes two microtasks for each chunk, not two in all.
    consumers_join_by_chunk: bool = [N, N, Y, Y, Y, Y];
    /// The default `highWaterMark` of a byte stream.
    default_high_water_mark: u32 = [16384, 16384, 16384, 65536, 65536, 65536];
    /// A stream waits one more tick after `_construct` has answered.
    construct_takes_extra_tick: bool = [Y, Y, N, N, N, N];
    /// A stream's constructor rejects an unknown `defaultEncoding`.
    streams_check_default_encoding: bool = [N, N, Y, Y, Y, Y];
    /// A new stream's table of listeners has a place for each of its own events, which sets the order of `eventNames`.
    streams_reserve_event_names: bool = [N, N, Y, Y, Y, Y];
    /// Destroying one side of a `duplexPair` ends the other.
    duplex_pair_shares_its_end: bool = [N, N, N, N, Y, Y];
    /// Any typed array or `DataView` is a chunk, not only a `Uint8Array`.
    streams_take_any_view: bool = [N, N, Y, Y, Y, Y];
    /// A write that the sink answers at once frees its room at once, takes a tick only if somebody waits for it, and
    /// leaves `finish` to a tick of its own.
    writes_settle_at_once: bool = [N, N, Y, Y, Y, Y];
    /// Callbacks of `write` and `end` are always given an outcome: null, or the error that the stream already has.
    write_callbacks_get_null: bool = [N, N, Y, Y, Y, Y];
    /// In object mode the encoding is passed on as given, with no default.
    object_writes_skip_encoding: bool = [N, N, Y, Y, Y, Y];
    /// A transform whose output has ended answers a write from a tick.
    ended_transform_answers_later: bool = [N, N, Y, Y, Y, Y];
    /// A readable stream remembers that data was wanted, instead of working it out afresh.
    readable_demand_sticks: bool = [N, N, Y, Y, Y, Y];
    /// A readable stream notes its `data` and `readable` listeners as they come and go, instead of counting them.
    readable_notes_listeners: bool = [N, N, Y, Y, Y, Y];
    /// `setEncoding` on a stream that has ended also decodes an unfinished last character.
    late_decoder_flushes: bool = [N, N, N, N, N, Y];
    /// `_readableState` and `_writableState` keep their flags out of sight of `Object.keys` and JSON.
    stream_state_hides_flags: bool = [N, N, Y, Y, Y, Y];
    /// The wrapper of a `once` listener is a bound function.
    once_wrapper_is_bound: bool = [Y, Y, Y, Y, Y, N];
    /// No tick is queued to read ahead while a `_read` is unanswered.
    read_ahead_skips_pending_read: bool = [N, N, N, Y, Y, Y];
    /// `pause` and `resume` do nothing to a destroyed stream.
    destroyed_stream_ignores_flow: bool = [N, N, N, N, Y, Y];
    /// `read()` gives the first buffered chunk of bytes, not all of them joined.
    read_returns_one_chunk: bool = [N, N, N, N, N, Y];
    /// The end of a readable stream queues no tick that nobody waits for.
    readable_ends_lazily: bool = [N, N, N, N, N, Y];
    /// A stream's async iterator is not a generator, and saves a generator's microtasks.
    stream_iterator_is_direct: bool = [N, N, N, N, N, Y];
    /// `Readable.from` honours a `destroy` option, and keeps both errors if closing the iterator throws.
    from_keeps_destroy_option: bool = [N, N, N, N, Y, Y];
    /// Piping a paused source into a full target waits for its `drain`.
    pipe_waits_for_full_target: bool = [N, N, Y, Y, Y, Y];
    /// An exception from the target's `write` destroys the target.
    pipe_catches_write_errors: bool = [N, N, N, N, Y, Y];
    /// Unpiping a target that once stalled the source resumes it, even if the target has drained.
    unpipe_always_releases: bool = [N, N, N, N, N, Y];
    /// `finished` waits for write callbacks that are still due.
    finished_awaits_write_callbacks: bool = [N, N, Y, Y, Y, Y];
    /// `finished` on a stream that is already over takes its verdict at the call, and adds no listeners.
    finished_decides_at_once: bool = [N, N, N, N, N, Y];
    /// `pipeline` ends a target only after the source's `end` event, and doesn't wait for one that it leaves open.
    pipeline_leaves_open_target: bool = [N, N, Y, Y, Y, Y];
    /// The error of an aborted `pipeline` has the signal's reason as its cause.
    pipeline_abort_has_cause: bool = [N, N, Y, Y, Y, Y];
    /// After an error, `pipeline` calls back only when every stage has stopped.
    pipeline_awaits_every_stage: bool = [N, N, N, Y, Y, Y];
    /// `pipeline` throws for a target that is already destroyed.
    pipeline_checks_targets: bool = [N, N, N, N, Y, Y];
    /// `pipeline` reports a stage's own error in preference to an earlier abort.
    pipeline_prefers_own_error: bool = [N, N, N, N, Y, Y];
    /// A web stream takes more microtasks to follow a promise that a method of its source or sink returns.
    web_streams_adopt_promises: bool = [N, N, Y, Y, Y, Y];
    /// It saves them again for `pull` and `write`.
    web_streams_hurry_chunks: bool = [N, N, N, N, N, Y];
    /// The result of a read from a web stream has `done` before `value`.
    read_results_begin_with_done: bool = [N, N, N, N, N, Y];
    /// `pipeTo` writes waiting chunks with no microtask between them, and any other a microtask after it comes.
    pipe_moves_backlog_at_once: bool = [N, N, N, N, Y, Y];
    /// `ReadableStream.from` exists.
    readable_stream_has_from: bool = [N, N, Y, Y, Y, Y];
    /// It reads a synchronous iterator through an async generator.
    stream_from_wraps_iterator: bool = [Y, Y, Y, Y, N, N];
    /// A transformer's `cancel` is called.
    transformers_can_cancel: bool = [N, N, Y, Y, Y, Y];
    /// `Readable.toWeb` holds its high-water mark against bytes, not against chunks.
    to_web_counts_bytes: bool = [N, N, N, Y, Y, Y];

    [Network]

    /// The default HTTP agent keeps connections alive.
    default_keep_alive: bool = [N, N, Y, Y, Y, Y];
    /// A server accepts every waiting connection in one poll, not one in each.
    accepts_whole_backlog: bool = [Y, Y, N, N, N, N];
    /// When both directions of a socket are shut, its last data and its end come in one poll.
    end_follows_short_read: bool = [Y, Y, N, N, N, N];
    /// By default a socket tries each address family of a name, and gives each this long.
    tries_each_family: bool = [N, N, Y, Y, Y, Y];
    family_attempt_ms: u32 = [250, 250, 250, 250, 250, 500];
    /// A socket emits `connectionAttempt` and `connectionAttemptFailed`.
    reports_connection_attempts: bool = [N, N, Y, Y, Y, Y];
    /// An HTTP server's `close` also closes its idle connections.
    close_ends_idle_connections: bool = [N, N, Y, Y, Y, Y];
    /// An HTTP server answers 400 to a request with no `Host`.
    requires_host_header: bool = [N, N, Y, Y, Y, Y];
    /// A server keeps an idle connection this much longer than it says, and an agent this much shorter.
    keep_alive_margin_ms: u32 = [0, 0, 1000, 1000, 1000, 1000];
    /// An unread HTTP message ends, and a finished one closes, a tick sooner.
    incoming_ends_early: bool = [N, N, N, N, N, Y];
    /// An outgoing HTTP message counts as finished only once `finish` is due, and calls `end`'s callback first.
    outgoing_finishes_with_event: bool = [N, N, N, N, N, Y];
    /// The writes to a corked HTTP message go out as one chunk.
    cork_merges_chunks: bool = [N, N, N, Y, Y, Y];
    /// So do the writes of one callback.
    callback_merges_chunks: bool = [N, N, N, N, N, Y];
    /// The verb in the error of a second `writeHead`.
    write_head_verb: &'static str = ["render", "render", "write", "write", "write", "write"];
    /// The HTTP parser's complaint about a response that is not HTTP.
    http_start_fault: &'static str = [ONLY_HTTP, ONLY_HTTP, HTTP_OR_KIN, HTTP_OR_KIN, HTTP_OR_KIN, HTTP_OR_KIN];
    fetch_user_agent: &'static str = ["undici", "undici", "node", "node", "node", "node"];
    /// The first connections of `fetch` wait while its parser compiles on another thread.
    fetch_parser_loads_late: bool = [Y, Y, Y, N, N, N];
    /// `fetch` closes an idle connection this long before the server would.
    fetch_keep_alive_margin_ms: u32 = [0, 0, 2000, 1000, 2000, 2000];
    /// Microtasks from the outcome of a `fetch` to its promise settling.
    fetch_settle_hops: u32 = [4, 4, 1, 1, 1, 1];
    /// Microtasks from a body being whole to `text()` settling, and the same where there is no body.
    body_read_hops: u32 = [5, 5, 7, 7, 2, 2];
    empty_body_read_hops: u32 = [2, 2, 2, 2, 0, 0];
    /// An abort fails the reading of a body with the signal's own reason.
    aborted_body_has_reason: bool = [N, N, Y, Y, Y, Y];
    /// `text()` and its kin fail with a plain `AbortError` if they are called after the abort.
    late_body_read_is_plain_abort: bool = [Y, Y, Y, Y, N, N];
    /// An abort cancels a body that has no reader, instead of failing it.
    abort_cancels_unlocked_body: bool = [Y, Y, N, N, N, N];
    /// How many chunks of a body `fetch` takes ahead of those that the program has asked for.
    fetch_chunks_read_ahead: u32 = [1, 1, 0, 0, 0, 0];
    /// `fetch` keeps the connection that it opens in place of one whose body was cancelled.
    fetch_keeps_spare_connection: bool = [Y, Y, Y, Y, N, Y];
    /// The complaint about reading a body twice gives the reason.
    explains_unusable_body: bool = [N, N, Y, Y, Y, Y];
    /// `Headers`, `Request` and `Response` print their public properties, not their internals.
    fetch_classes_print_tidily: bool = [N, N, Y, Y, Y, Y];
    /// The HTTP parser takes fewer liberties with malformed lines and lengths.
    http_parser_is_strict: bool = [N, N, Y, Y, Y, Y];
    /// The cause of a `fetch` that fails on a malformed response says that it does not match the protocol.
    fetch_explains_parse_errors: bool = [N, N, Y, Y, Y, Y];
}
