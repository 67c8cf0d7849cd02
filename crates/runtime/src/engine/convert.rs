//! Arguments and results of natives.

use rquickjs::{Ctx, FromJs, IntoJs, TypedArray, Value};

/// A copy of a `Uint8Array`'s bytes.
pub struct Bytes(pub Vec<u8>);

impl<'js> FromJs<'js> for Bytes {
    fn from_js(ctx: &Ctx<'js>, value: Value<'js>) -> rquickjs::Result<Self> {
        let array = TypedArray::<u8>::from_js(ctx, value)?;
        // SAFETY: no JavaScript runs while the slice is borrowed.
        Ok(Self(unsafe { array.as_bytes() }.unwrap_or_default().to_vec()))
    }
}

impl<'js> IntoJs<'js> for Bytes {
    /// The engine makes its own copy, so that the memory limit counts it.
    fn into_js(self, ctx: &Ctx<'js>) -> rquickjs::Result<Value<'js>> {
        TypedArray::<u8>::new_copy(ctx.clone(), self.0).map(TypedArray::into_value)
    }
}

/// Lends the bytes of a `Uint8Array`. `work` must run no JavaScript, which is why it is given no engine.
pub fn with_bytes<T>(array: &TypedArray<'_, u8>, work: impl FnOnce(&mut [u8]) -> T) -> T {
    match array.as_raw() {
        // SAFETY: the array keeps its bytes alive, and nothing else uses them until JavaScript runs again.
        Some(mut bytes) => work(unsafe { bytes.as_mut() }),
        None => work(&mut []),
    }
}

/// Any JavaScript string. A lone surrogate becomes U+FFFD, as when Node writes one.
pub struct Text(pub String);

impl<'js> FromJs<'js> for Text {
    fn from_js(ctx: &Ctx<'js>, value: Value<'js>) -> rquickjs::Result<Self> {
        let source = rquickjs::String::from_js(ctx, value)?.to_cstring()?;
        if let Ok(valid) = str::from_utf8(source.as_bytes()) {
            return Ok(Self(valid.to_owned()));
        }
        let mut text = String::with_capacity(source.as_bytes().len());
        for chunk in source.as_bytes().utf8_chunks() {
            text.push_str(chunk.valid());
            // A surrogate arrives as three bytes that are each invalid, and the first is always this one.
            if chunk.invalid() == [0xED] {
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
        Ok(Self(text))
    }
}
