//! Counts the engine's memory. QuickJS's own limit does not hold on wasm.

use std::{cell::Cell, hint::black_box, ptr, rc::Rc};

use rquickjs::allocator::{Allocator, RustAllocator};

/// Small allocations may go this far past the limit, so that the engine can still unwind.
const RESERVE_BYTES: usize = 4 << 20;
/// A statement that allocates this much at once may also have taken long.
const LARGE_BYTES: usize = 256 << 10;

pub struct MemoryMeter {
    limit: usize,
    used: Cell<usize>,
    exceeded: Cell<bool>,
    alarm: Cell<bool>,
}

impl MemoryMeter {
    pub fn new(megabytes: u64) -> Self {
        let limit = usize::try_from(megabytes.saturating_mul(1 << 20)).unwrap_or(usize::MAX);
        Self { limit, used: Cell::new(0), exceeded: Cell::new(false), alarm: Cell::new(false) }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// Once true, it stays true.
    pub fn exceeded(&self) -> bool {
        self.exceeded.get()
    }

    /// Whether the limits should be checked at once, because of what was allocated since this was last asked.
    pub fn take_alarm(&self) -> bool {
        self.alarm.replace(false)
    }

    fn admits(&self, bytes: usize) -> bool {
        let wanted = self.used.get().saturating_add(bytes);
        if wanted > self.limit {
            self.exceeded.set(true);
        }
        if wanted > self.limit || bytes >= LARGE_BYTES {
            self.alarm.set(true);
        }
        wanted <= self.limit.saturating_add(RESERVE_BYTES)
    }
}

/// glibc grows the heap of any thread but the first by a system call for each page, and soon gives it back. Freeing a
/// large block raises its threshold for giving back, and then a smaller one grows the heap at once. No page is touched.
pub(super) fn prepare_thread() {
    thread_local! {
        static IS_PREPARED: Cell<bool> = const { Cell::new(false) };
    }
    if cfg!(all(target_os = "linux", target_env = "gnu")) && !IS_PREPARED.replace(true) {
        for megabytes in [16, 12] {
            drop(black_box(Vec::<u8>::with_capacity(megabytes << 20)));
        }
    }
}

pub(super) struct Metered(pub Rc<MemoryMeter>);

impl Metered {
    /// Counts a block that `RustAllocator` has just given out in place of `freed` bytes.
    fn count(&self, block: *mut u8, freed: usize) -> *mut u8 {
        if !block.is_null() {
            // SAFETY: the block is live and comes from `RustAllocator`.
            self.0.used.set(self.0.used.get() - freed + unsafe { RustAllocator::usable_size(block) });
        }
        block
    }
}

// SAFETY: every block comes from `RustAllocator` and goes back to it.
unsafe impl Allocator for Metered {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        if self.0.admits(size) { self.count(RustAllocator.alloc(size), 0) } else { ptr::null_mut() }
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        let admitted = count.checked_mul(size).is_some_and(|bytes| self.0.admits(bytes));
        if admitted { self.count(RustAllocator.calloc(count, size), 0) } else { ptr::null_mut() }
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        // SAFETY: the caller passes a live block of this allocator.
        unsafe {
            self.0.used.set(self.0.used.get() - RustAllocator::usable_size(block));
            RustAllocator.dealloc(block);
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        // SAFETY: the caller passes a live block of this allocator.
        unsafe {
            let old = RustAllocator::usable_size(block);
            let admitted = self.0.admits(size.saturating_sub(old));
            if admitted { self.count(RustAllocator.realloc(block, size), old) } else { ptr::null_mut() }
        }
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        // SAFETY: the caller passes a live block of this allocator.
        unsafe { RustAllocator::usable_size(block) }
    }
}
