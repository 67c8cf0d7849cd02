//! Keeps the engine inside the stack that it runs on.
//!
//! QuickJS throws a `RangeError` when the stack pointer passes an address, the floor. Natively the run gets a stack
//! with room for Node's depth. As wasm, the pointer that QuickJS sees is that of a stack in linear memory, while each
//! call also uses the browser's own, whose overflow cannot be survived. So the floor is derived from a measurement of
//! the browser's stack, and measured again as the program goes deeper.

use std::{cell::Cell, hint::black_box, ptr};

use hexloop_trace::NODE_CALL_DEPTH;

/// Room for one of the program's calls, with the built-ins and the library between it and the next.
const NATIVE_BYTES_PER_CALL: u64 = 4 << 10;
const MOST_NATIVE_BYTES: u64 = 1 << 30;

/// The most bytes of the host's stack that QuickJS uses for each byte that it can see. Under V8's baseline compiler,
/// plain calls use up to 2, `flat` 6 and a chain of proxies 8. In WebKit, `flat` needs more than 8. `JSON` uses up to
/// 16, and so is given half the room. Only the parser of JavaScript uses more, on text for `eval` that is nested
/// thousands deep.
const HOST_BYTES_PER_BYTE: usize = 12;
/// Of the host's stack, for the Rust code that QuickJS calls without checking.
const HOST_RESERVE: usize = 48 << 10;
/// Less than the smallest browser has, for a wasm host that gives no gauge.
const ASSUMED_HOST_BYTES: usize = 400 << 10;
/// A call is refused this far above the floor, which leaves room to report the error.
const ERROR_ROOM: usize = 4 << 10;
/// A measurement holds until the stack is this much shallower, so that a loop of calls does not measure at each pass.
const MEASUREMENT_SLACK: usize = 2 << 10;

type Gauge = fn() -> usize;

thread_local! {
    /// The gauge, and what it read when it was set.
    static GAUGE: Cell<Option<(Gauge, usize)>> = const { Cell::new(None) };
}

/// Says that this thread's stack is limited by a host, such as a browser. `gauge` gives the bytes of it that are free
/// at the moment of the call. It is read now, and again while a program is deep in calls.
pub fn set_stack_gauge(gauge: fn() -> usize) {
    GAUGE.set(Some((gauge, gauge())));
}

/// Calls `run` on a stack with room for `call_depth` calls, where a stack can be made.
#[cfg(not(target_arch = "wasm32"))]
pub fn with_stack<T>(call_depth: u64, run: impl FnOnce() -> T) -> T {
    /// The instrumenter recurses with no check.
    const RESERVE: usize = 8 << 20;
    let bytes = native_bytes(call_depth) + RESERVE;
    stacker::maybe_grow(bytes, bytes, run)
}

#[cfg(target_arch = "wasm32")]
pub fn with_stack<T>(_: u64, run: impl FnOnce() -> T) -> T {
    run()
}

fn native_bytes(call_depth: u64) -> usize {
    call_depth.max(NODE_CALL_DEPTH).saturating_mul(NATIVE_BYTES_PER_CALL).min(MOST_NATIVE_BYTES) as usize
}

/// The stack grows downwards on every target.
pub fn stack_pointer() -> usize {
    let local = 0_u8;
    ptr::from_ref(black_box(&local)).addr()
}

/// The room that one measurement found.
#[derive(Clone, Copy)]
struct Room {
    top: usize,
    floor: usize,
}

impl Room {
    fn in_host(top: usize, free_bytes: usize) -> Self {
        Self { top, floor: top.saturating_sub(free_bytes.saturating_sub(HOST_RESERVE) / HOST_BYTES_PER_BYTE) }
    }
}

#[derive(Clone)]
pub struct StackGuard {
    room: Room,
    /// The measurements before the latest, which hold again when the stack unwinds.
    shallower: Vec<Room>,
    gauge: Option<Gauge>,
    is_hosted: bool,
}

impl StackGuard {
    /// For an engine that starts at the address `top`, inside [`with_stack`].
    pub fn new(top: usize, call_depth: u64) -> Self {
        let gauge = GAUGE.get();
        let free_bytes = gauge.map(|(_, bytes)| bytes).or(cfg!(target_arch = "wasm32").then_some(ASSUMED_HOST_BYTES));
        let room = match free_bytes {
            Some(bytes) => Room::in_host(top, bytes),
            None => Room { top, floor: top - native_bytes(call_depth) },
        };
        Self { room, shallower: Vec::new(), gauge: gauge.map(|(gauge, _)| gauge), is_hosted: free_bytes.is_some() }
    }

    /// Whether the stack is a host's, and so smaller than Node's.
    pub fn is_hosted(&self) -> bool {
        self.is_hosted
    }

    pub fn floor(&self) -> usize {
        self.room.floor
    }

    /// A call begins at the address `here`. False if there is no room for it.
    pub fn descend(&mut self, here: usize) -> bool {
        if let Some(gauge) = self.gauge
            && here < self.room.top.midpoint(self.room.floor)
        {
            self.shallower.push(self.room);
            self.room = Room::in_host(here, gauge());
        }
        here > self.room.floor + ERROR_ROOM
    }

    /// A call has ended, and the stack is back at the address `here`.
    pub fn ascend(&mut self, here: usize) {
        while here > self.room.top + MEASUREMENT_SLACK
            && let Some(room) = self.shallower.pop()
        {
            self.room = room;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOP: usize = 8 << 20;
    const HOST_BYTES: usize = 512 << 10;
    /// A plain call, as QuickJS sees it and as the host does.
    const CALL: usize = 300;
    const HOST_CALL: usize = 900;

    thread_local! {
        static DEPTH: Cell<usize> = const { Cell::new(0) };
    }

    fn free_bytes() -> usize {
        HOST_BYTES - DEPTH.get() * HOST_CALL
    }

    /// The greediest recursion that QuickJS would allow from here must fit in the host's stack.
    fn assert_safe(guard: &StackGuard) {
        let allowed = (TOP - DEPTH.get() * CALL).saturating_sub(guard.floor());
        assert!(allowed * HOST_BYTES_PER_BYTE < free_bytes(), "at depth {}", DEPTH.get());
    }

    #[test]
    fn plain_calls_use_most_of_a_hosts_stack_and_nothing_can_overflow_it() {
        set_stack_gauge(free_bytes);
        let mut guard = StackGuard::new(TOP, NODE_CALL_DEPTH);
        while guard.descend(TOP - DEPTH.get() * CALL) {
            assert_safe(&guard);
            DEPTH.set(DEPTH.get() + 1);
        }
        assert!(DEPTH.get() * HOST_CALL > HOST_BYTES * 3 / 4);
        for depth in (0..DEPTH.get()).rev() {
            DEPTH.set(depth);
            guard.ascend(TOP - depth * CALL);
            assert_safe(&guard);
        }
    }
}
