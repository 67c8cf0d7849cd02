//! Reads properties without calling a getter or a proxy's trap.

use std::{mem, ptr, slice};

use rquickjs::{Ctx, Value, qjs};

use super::{Text, adopt};

/// `JS_CLASS_MODULE_NS`. Reading an export too early throws, which the library would notice.
const MODULE_NAMESPACE: qjs::JSClassID = 11;

/// What an object holds under one key.
pub enum Slot<'js> {
    Data { value: Value<'js>, is_writable: bool },
    Accessor { gets: bool, sets: bool },
}

impl<'js> Slot<'js> {
    pub fn into_value(self) -> Option<Value<'js>> {
        match self {
            Self::Data { value, .. } => Some(value),
            Self::Accessor { .. } => None,
        }
    }
}

pub fn is_module_namespace(value: &Value<'_>) -> bool {
    // SAFETY: the value is alive.
    unsafe { qjs::JS_GetClassID(value.as_raw()) == MODULE_NAMESPACE }
}

/// Whether it is an object whose properties can be read with no effect.
pub fn is_readable(value: &Value<'_>) -> bool {
    value.is_object() && !value.is_proxy() && !is_module_namespace(value)
}

pub fn is_same<'js>(one: &Value<'js>, other: &Value<'js>) -> bool {
    // SAFETY: both values are alive.
    unsafe { qjs::JS_IsSameValue(one.ctx().as_raw().as_ptr(), one.as_raw(), other.as_raw()) }
}

/// An object and its prototypes, as far as they can be read.
pub fn lineage<'js>(object: &Value<'js>) -> impl Iterator<Item = Value<'js>> + use<'js> {
    std::iter::successors(Some(object.clone()).filter(is_readable), |link| {
        link.as_object()?.get_prototype().map(rquickjs::Object::into_value).filter(is_readable)
    })
}

pub fn own_slot<'js>(object: &Value<'js>, key: &str) -> Option<Slot<'js>> {
    if !is_readable(object) {
        return None;
    }
    let context = object.ctx().as_raw().as_ptr();
    // The engine may look for a NUL after the key.
    let terminated = format!("{key}\0");
    // SAFETY: the object is readable, and the atom is freed after its one use.
    unsafe {
        let atom = qjs::JS_NewAtomLen(context, terminated.as_ptr().cast(), key.len() as _);
        let slot = slot_at(object, atom);
        qjs::JS_FreeAtom(context, atom);
        slot
    }
}

/// The slot that reading `key` would reach.
pub fn slot<'js>(object: &Value<'js>, key: &str) -> Option<Slot<'js>> {
    lineage(object).find_map(|link| own_slot(&link, key))
}

/// The first `most` of an object's own enumerable properties that have string keys, and how many it has.
pub fn named_slots<'js>(object: &Value<'js>, most: usize) -> (Vec<(String, Slot<'js>)>, usize) {
    slots(object, qjs::JS_GPN_STRING_MASK | qjs::JS_GPN_ENUM_ONLY, most)
}

/// An object's private fields, by their names with the `#`.
pub fn private_slots<'js>(object: &Value<'js>) -> Vec<(String, Slot<'js>)> {
    let (mut fields, _) = slots(object, qjs::JS_GPN_PRIVATE_MASK, usize::MAX);
    fields.retain(|(name, _)| name.starts_with('#'));
    fields
}

fn slots<'js>(object: &Value<'js>, flags: u32, most: usize) -> (Vec<(String, Slot<'js>)>, usize) {
    let ctx = object.ctx();
    let context = ctx.as_raw().as_ptr();
    let (mut table, mut count) = (ptr::null_mut(), 0);
    if !is_readable(object) {
        return (Vec::new(), 0);
    }
    // SAFETY: the object is readable. On success there is a table of `count` entries, freed after the last read.
    unsafe {
        if qjs::JS_GetOwnPropertyNames(context, &mut table, &mut count, object.as_raw(), flags as _) < 0 {
            ctx.catch();
            return (Vec::new(), 0);
        }
        let named = |entry: &qjs::JSPropertyEnum| {
            let key = adopt_or_forget(ctx, qjs::JS_AtomToString(context, entry.atom))?;
            Some((key.get::<Text>().ok()?.0, slot_at(object, entry.atom)?))
        };
        let found = slice::from_raw_parts(table, count as usize).iter().take(most).filter_map(named).collect();
        qjs::JS_FreePropertyEnum(context, table, count);
        (found, count as usize)
    }
}

/// # Safety
/// `object` must be [readable](is_readable), and `atom` alive.
unsafe fn slot_at<'js>(object: &Value<'js>, atom: qjs::JSAtom) -> Option<Slot<'js>> {
    let ctx = object.ctx();
    // SAFETY: a descriptor that is found owns its three values.
    unsafe {
        let mut found: qjs::JSPropertyDescriptor = mem::zeroed();
        let status = qjs::JS_GetOwnProperty(ctx.as_raw().as_ptr(), &mut found, object.as_raw(), atom);
        if status < 0 {
            ctx.catch();
        }
        if status <= 0 {
            return None;
        }
        let [value, getter, setter] =
            [found.value, found.getter, found.setter].map(|it| Value::from_raw(ctx.clone(), it));
        let has = |flag: u32| found.flags as u32 & flag != 0;
        Some(match has(qjs::JS_PROP_GETSET) {
            true => Slot::Accessor { gets: !getter.is_undefined(), sets: !setter.is_undefined() },
            false => Slot::Data { value, is_writable: has(qjs::JS_PROP_WRITABLE) },
        })
    }
}

/// The first `most` code units of a string. It does not read the rest, however long that is.
pub fn start_of_string(string: &Value<'_>, most: usize) -> String {
    if super::introspect::length(string) <= most {
        return string.get::<Text>().map(|text| text.0).unwrap_or_default();
    }
    let (ctx, context) = (string.ctx(), string.ctx().as_raw().as_ptr());
    let unit_at = |index| {
        // SAFETY: the value is a string that is longer than `index`, and the result is owned.
        let unit = unsafe { adopt_or_forget(ctx, qjs::JS_GetPropertyUint32(context, string.as_raw(), index)) };
        unit?.get::<Text>().ok()
    };
    // Half of a surrogate pair comes as U+FFFD.
    (0..most as u32).map_while(unit_at).map(|unit| unit.0).take_while(|unit| unit != "\u{FFFD}").collect()
}

/// # Safety
/// As for [`adopt`].
unsafe fn adopt_or_forget<'js>(ctx: &Ctx<'js>, value: qjs::JSValue) -> Option<Value<'js>> {
    // SAFETY: passed on to the caller.
    unsafe { adopt(ctx, value) }.map_err(|_| ctx.catch()).ok()
}
