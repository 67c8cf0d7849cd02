//! Looks inside values without running any of their code.

use std::{
    ffi::c_void,
    mem::{self, offset_of},
    ptr, slice,
};

use rquickjs::{Ctx, Error, Object, Value, qjs};

use super::adopt;

/// The name of an object's class in the engine, such as `Map`. Empty for a primitive.
pub fn class_name<'js>(value: &Value<'js>) -> rquickjs::Result<Value<'js>> {
    let ctx = value.ctx();
    if !value.is_object() || value.is_proxy() {
        let name = if value.is_proxy() { "Proxy" } else { "" };
        return rquickjs::String::from_str(ctx.clone(), name).map(rquickjs::String::into_value);
    }
    let context = ctx.as_raw().as_ptr();
    // SAFETY: the context and the value are alive, and the atom is freed after its one use.
    unsafe {
        let atom = qjs::JS_GetClassName(qjs::JS_GetRuntime(context), qjs::JS_GetClassID(value.as_raw()));
        let name = qjs::JS_AtomToString(context, atom);
        qjs::JS_FreeAtom(context, atom);
        adopt(ctx, name)
    }
}

/// A proxy's target and handler. Nothing if it is revoked, or not a proxy.
pub fn proxy_parts<'js>(proxy: &Value<'js>) -> Vec<Value<'js>> {
    let ctx = proxy.ctx();
    [qjs::JS_GetProxyTarget, qjs::JS_GetProxyHandler]
        .into_iter()
        // SAFETY: each function checks its argument, and gives an owned value or an exception.
        .map(|part| unsafe { adopt(ctx, part(ctx.as_raw().as_ptr(), proxy.as_raw())) })
        .filter_map(|part| part.map_err(|_| ctx.catch()).ok())
        .collect()
}

/// What a promise was fulfilled or rejected with. Unlike the safe API, this does not throw the reason.
pub fn promise_result<'js>(promise: &rquickjs::Promise<'js>) -> rquickjs::Result<Value<'js>> {
    let ctx = promise.ctx();
    // SAFETY: the value is a live promise, and the result is owned.
    unsafe { adopt(ctx, qjs::JS_PromiseResult(ctx.as_raw().as_ptr(), promise.as_raw())) }
}

/// The [`identity`](super::identity) of the promise that a `resolve` or a `reject` settles. None for any other value.
pub fn promise_of_resolver(value: &Value<'_>) -> Option<usize> {
    let class = class_name(value).ok()?.get::<String>().ok()?;
    if !matches!(class.as_str(), "PromiseResolveFunction" | "PromiseRejectFunction") {
        return None;
    }
    // SAFETY: the class was checked, and its data begins with the promise, which it keeps alive.
    unsafe {
        let data = qjs::JS_GetOpaque(value.as_raw(), qjs::JS_GetClassID(value.as_raw())).cast::<qjs::JSValue>();
        data.as_ref().map(|&promise| qjs::JS_VALUE_GET_PTR(promise) as usize)
    }
}

/// An object's own keys that are not array indices. No string is made for an index, so a long array is cheap.
pub fn named_keys<'js>(object: &Object<'js>, with_hidden: bool) -> rquickjs::Result<Vec<Value<'js>>> {
    /// An atom with this bit is an index.
    const INDEX_BIT: u32 = 1 << 31;
    let ctx = object.ctx();
    let context = ctx.as_raw().as_ptr();
    let flags = qjs::JS_GPN_STRING_MASK | qjs::JS_GPN_SYMBOL_MASK | if with_hidden { 0 } else { qjs::JS_GPN_ENUM_ONLY };
    let (mut table, mut count) = (ptr::null_mut(), 0);
    // SAFETY: on success the engine has allocated a table of `count` entries, which is freed after the last read.
    unsafe {
        if qjs::JS_GetOwnPropertyNames(context, &mut table, &mut count, object.as_raw(), flags as _) < 0 {
            return Err(Error::Exception);
        }
        let keys = slice::from_raw_parts(table, count as usize)
            .iter()
            .filter(|entry| entry.atom & INDEX_BIT == 0)
            .map(|entry| adopt(ctx, qjs::JS_AtomToValue(context, entry.atom)))
            .collect();
        qjs::JS_FreePropertyEnum(context, table, count);
        keys
    }
}

/// The length of a string, an array or a typed array, and 0 for anything else.
pub fn length(value: &Value<'_>) -> usize {
    let context = value.ctx().as_raw().as_ptr();
    let raw = value.as_raw();
    // SAFETY: the value is alive. The length of a string or an array is its own, so reading it runs no code.
    unsafe {
        if qjs::JS_IsString(raw) || qjs::JS_IsArray(raw) {
            let mut length = 0;
            qjs::JS_GetLength(context, raw, &mut length);
            return length as usize;
        }
        if qjs::JS_GetTypedArrayType(raw) < 0 {
            return 0;
        }
        let (mut bytes, mut item_bytes) = (0, 1);
        let buffer = qjs::JS_GetTypedArrayBuffer(context, raw, ptr::null_mut(), &mut bytes, &mut item_bytes);
        if adopt(value.ctx(), buffer).is_err() {
            // The buffer is detached.
            value.ctx().catch();
        }
        (bytes / item_bytes) as usize
    }
}

/// Empty for a symbol that has none.
pub fn symbol_description(symbol: &Value<'_>) -> String {
    symbol.as_symbol().and_then(|symbol| symbol.as_atom().to_string().ok()).unwrap_or_default()
}

pub struct Heap {
    pub objects: u64,
    /// What V8 would need for the same objects, properties, items and strings.
    pub bytes: u64,
    pub buffer_bytes: u64,
}

pub fn measure_heap(ctx: &Ctx<'_>) -> Heap {
    const OBJECT_BYTES: i64 = 24;
    const SLOT_BYTES: i64 = 8;
    // SAFETY: the context is alive, and the struct holds only numbers, which the engine fills in.
    let usage = unsafe {
        let mut usage: qjs::JSMemoryUsage = mem::zeroed();
        qjs::JS_ComputeMemoryUsage(qjs::JS_GetRuntime(ctx.as_raw().as_ptr()), &mut usage);
        usage
    };
    let slots = usage.prop_count + usage.fast_array_elements;
    let bytes = usage.obj_count * OBJECT_BYTES + slots * SLOT_BYTES + usage.str_size;
    Heap { objects: usage.obj_count as u64, bytes: bytes as u64, buffer_bytes: usage.binary_object_size as u64 }
}

// The engine has no API for looking ahead in an iterator, so these mirror the leading fields of its own structs.
// The conformance cases that print iterators fail if a new release of QuickJS moves one.

#[repr(C)]
struct Link {
    previous: *const Link,
    next: *const Link,
}

/// `JSMapState`.
#[repr(C)]
struct Collection {
    is_weak: bool,
    entries: Link,
    size: u32,
}

/// `JSMapRecord`.
#[repr(C)]
struct Entry {
    /// A count of references, with the top bit set once the entry is deleted.
    status: u32,
    hash: u32,
    collection: *const Collection,
    link: Link,
    next_in_bucket: *const Entry,
    key: qjs::JSValue,
    value: qjs::JSValue,
}

/// `JSMapIteratorData`.
#[repr(C)]
struct Cursor {
    /// Undefined once the iterator is exhausted.
    collection: qjs::JSValue,
    yields: qjs::c_int,
    last: *const Entry,
}

const DELETED_BIT: u32 = 1 << 31;
const YIELDS_KEYS: qjs::c_int = 0;
const YIELDS_PAIRS: qjs::c_int = 2;

/// What a Map's or a Set's iterator has yet to give, with pairs flattened, and whether it gives pairs.
pub fn peek_iterator<'js>(iterator: &Value<'js>) -> rquickjs::Result<(Vec<Value<'js>>, bool)> {
    let of_map = match class_name(iterator)?.get::<String>()?.as_str() {
        "Map Iterator" => true,
        "Set Iterator" => false,
        _ => return Err(Error::new_from_js("value", "iterator of a Map or a Set")),
    };
    let ctx = iterator.ctx();
    let mut items = Vec::new();
    // SAFETY: the class was checked. The iterator keeps its collection and its last entry alive, and no JavaScript
    // runs during the walk.
    unsafe {
        let state = |value| -> *mut c_void { qjs::JS_GetOpaque(value, qjs::JS_GetClassID(value)) };
        let shared = |value| Value::from_raw(ctx.clone(), qjs::JS_DupValue(ctx.as_raw().as_ptr(), value));
        let cursor = &*state(iterator.as_raw()).cast::<Cursor>();
        if qjs::JS_IsObject(cursor.collection) {
            let head = &raw const (*state(cursor.collection).cast::<Collection>()).entries;
            let mut link = cursor.last.as_ref().map_or((*head).next, |last| last.link.next);
            while link != head {
                let entry = &*link.byte_sub(offset_of!(Entry, link)).cast::<Entry>();
                link = entry.link.next;
                if entry.status & DELETED_BIT == 0 {
                    items.extend((cursor.yields == YIELDS_PAIRS).then(|| shared(entry.key)));
                    items.push(shared(if of_map && cursor.yields != YIELDS_KEYS { entry.value } else { entry.key }));
                }
            }
        }
        Ok((items, cursor.yields == YIELDS_PAIRS))
    }
}

/// The key and the value of the first `most` entries of a Map or a Set, and its size.
pub fn first_entries<'js>(collection: &Value<'js>, most: usize) -> (Vec<[Value<'js>; 2]>, usize) {
    let (ctx, raw) = (collection.ctx(), collection.as_raw());
    let mut entries = Vec::new();
    // SAFETY: the class is checked, and no JavaScript runs during the walk.
    unsafe {
        if !qjs::JS_IsMap(raw) && !qjs::JS_IsSet(raw) {
            return (entries, 0);
        }
        let state = qjs::JS_GetOpaque(raw, qjs::JS_GetClassID(raw)).cast::<Collection>();
        let shared = |value| Value::from_raw(ctx.clone(), qjs::JS_DupValue(ctx.as_raw().as_ptr(), value));
        let head = &raw const (*state).entries;
        let mut link = (*head).next;
        while link != head && entries.len() < most {
            let entry = &*link.byte_sub(offset_of!(Entry, link)).cast::<Entry>();
            link = entry.link.next;
            if entry.status & DELETED_BIT == 0 {
                entries.push([entry.key, entry.value].map(shared));
            }
        }
        (entries, (*state).size as usize)
    }
}
