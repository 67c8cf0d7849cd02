//! Every difference between Node versions, as one table. Code asks for a rule, never for a version.

use serde::Serialize;

use crate::NodeVersion;

macro_rules! rule_table {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $values:expr;)*) => {
        /// How one version of Node behaves. The JavaScript layer sees the same fields in camel case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        #[serde(rename_all = "camelCase")]
        pub struct Rules {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl NodeVersion {
            pub fn rules(self) -> Rules {
                let column = Self::ALL.iter().position(|&version| version == self).expect("ALL lists every version");
                Rules { $($name: { let row: [$type; Self::ALL.len()] = $values; row[column] },)* }
            }
        }
    };
}

const Y: bool = true;
const N: bool = false;

// Columns: Node 10, 18, 20, 22, 24, 26. Node 10 has its own ordering, and Node 18's libraries and formatting.
rule_table! {
    // The loop

    /// The release that the rules were checked against.
    release: &'static str = ["10.22.0", "18.16.1", "20.20.2", "22.22.3", "24.16.0", "26.10.0"];
    /// Liveness is tested after the timers phase (libuv 1.45), not before it.
    timers_end_iteration: bool = [N, N, Y, Y, Y, Y];
    /// The pending queue also runs straight after poll.
    pending_after_poll: bool = [N, Y, Y, Y, Y, Y];
    /// The timers phase starts over if its last drain made libuv's timer due.
    timers_phase_repeats: bool = [Y, Y, Y, N, N, N];
    /// Ticks and microtasks run between the timers of one list, and between immediates.
    drains_after_each_callback: bool = [N, Y, Y, Y, Y, Y];
    /// `await` wraps its operand in a new promise, so a native promise takes three hops.
    await_wraps_promise: bool = [Y, N, N, N, N, N];

    // Timers and the process

    /// A negative or NaN delay gives a warning.
    warns_of_odd_delays: bool = [N, N, N, N, Y, Y];
    /// An interval whose callback threw is set again.
    interval_survives_throw: bool = [N, Y, Y, Y, Y, Y];
    /// A rejection with no handler and no listener is an uncaught exception, not a warning.
    unhandled_rejection_throws: bool = [N, Y, Y, Y, Y, Y];
    /// What `process.versions` gives for V8.
    v8_release: &'static str = ["6.8.275.32", "10.2.154.26", "11.3.244.8", "12.4.254.21", "13.6.233.17", "14.6.202.34"];
    /// What `process.versions` gives for libuv.
    libuv_release: &'static str = ["1.39.0", "1.44.2", "1.46.0", "1.52.1", "1.52.1", "1.52.1"];
    /// `process.exitCode` takes only an integer, or a string that holds one.
    exit_code_is_checked: bool = [N, N, Y, Y, Y, Y];
    /// `process.ref` and `process.unref` exist.
    process_has_ref: bool = [N, N, N, Y, Y, Y];
    /// The callback of a successful `process.stdout.write` gets `null`, not nothing.
    write_callback_gets_null: bool = [N, N, Y, Y, Y, Y];

    // Events

    /// An emitter has a `Symbol(shapeMode)` property, which shows when it is printed.
    emitter_shows_shape: bool = [N, N, Y, Y, Y, Y];
    /// The warning of a listener leak says what the limit is.
    leak_warning_gives_limit: bool = [N, N, Y, Y, Y, Y];
    /// A listener limit that is not a number is a `TypeError`, not a `RangeError`.
    listener_limit_is_type_checked: bool = [N, N, Y, Y, Y, Y];

    // Modules and errors

    /// An ES module is read through the pool, so an entry module's body runs in poll.
    modules_load_through_pool: bool = [Y, Y, Y, N, N, N];

    // Formatting

    /// A symbol key is printed as `[Symbol(s)]`.
    brackets_symbol_keys: bool = [Y, Y, Y, Y, N, N];

    // Files, streams and the pool

    /// `readFile` and `writeFile` of a small file take one pool trip.
    whole_file_in_one_trip: bool = [N, N, N, N, N, Y];

    // The network

    /// The default HTTP agent keeps connections alive.
    default_keep_alive: bool = [N, N, Y, Y, Y, Y];
}
