//! The rules of the event loop, which the core reads.

/// Makes the table from these rows and the library's, so that `Rules` has a field for each.
macro_rules! with_loop_rules {
    ($($library:tt)*) => {
        rule_table! {
            event_loop {
                /// Liveness is tested after the timers phase (libuv 1.45), not before it.
                timers_end_iteration: bool = [N, N, Y, Y, Y, Y];
                /// The pending queue also runs straight after poll.
                pending_after_poll: bool = [N, Y, Y, Y, Y, Y];
                /// The timers phase starts over if its last drain made libuv's timer due.
                timers_phase_repeats: bool = [Y, Y, Y, N, N, N];
                /// Ticks and microtasks run between the timers of one list, and between immediates.
                drains_after_each_callback: bool = [N, Y, Y, Y, Y, Y];
                /// The check phase begins with a drain, which makes up for one that a throw abandoned.
                check_begins_with_drain: bool = [Y, Y, Y, Y, Y, N];
                /// How many tasks V8 usually leaves for the first poll. They show only by making up for abandoned drains.
                start_up_engine_tasks: u8 = [0, 1, 1, 3, 3, 3];
            }
            $($library)*
        }
    };
}
