//! Keeps JavaScript values for code that may hold only their numbers.

use rquickjs::{Ctx, Value, qjs};

use super::Handle;

/// Stands for a value until it is given to [`Handle::release`], or the engine ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kept(usize);

/// Each slot owns its value. A vacant one holds `undefined`.
#[derive(Default)]
pub(super) struct KeptValues {
    slots: Vec<qjs::JSValue>,
    vacant: Vec<usize>,
}

impl Handle {
    pub fn keep(&self, value: &Value<'_>) -> Kept {
        // SAFETY: the value is alive.
        unsafe { self.keep_raw(value.as_raw()) }
    }

    /// # Safety
    /// `value` must be alive, and belong to this engine.
    pub(super) unsafe fn keep_raw(&self, value: qjs::JSValue) -> Kept {
        // SAFETY: passed on to the caller.
        let value = unsafe { qjs::JS_DupValue(self.context(), value) };
        let mut kept = self.0.kept.borrow_mut();
        let slot = kept.vacant.pop().unwrap_or(kept.slots.len());
        match kept.slots.get_mut(slot) {
            Some(vacant) => *vacant = value,
            None => kept.slots.push(value),
        }
        Kept(slot)
    }

    pub fn kept<'js>(&self, ctx: &Ctx<'js>, Kept(slot): Kept) -> Value<'js> {
        // SAFETY: the slot owns a live value, and the result owns a reference of its own.
        unsafe { Value::from_raw(ctx.clone(), qjs::JS_DupValue(self.context(), self.0.kept.borrow().slots[slot])) }
    }

    pub fn release(&self, Kept(slot): Kept) {
        let mut kept = self.0.kept.borrow_mut();
        let value = std::mem::replace(&mut kept.slots[slot], qjs::JS_UNDEFINED);
        kept.vacant.push(slot);
        drop(kept);
        // SAFETY: the slot owned the value.
        unsafe { qjs::JS_FreeValue(self.context(), value) };
    }

    pub(super) fn release_all(&self) {
        for value in self.0.kept.take().slots {
            // SAFETY: the slot owned the value.
            unsafe { qjs::JS_FreeValue(self.context(), value) };
        }
    }
}
