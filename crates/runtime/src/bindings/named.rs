//! Enums that the library passes by name.

use rquickjs::{Ctx, Exception, FromJs, Value};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

/// A variant of `T`, by the name that serde gives it. Any other string is an error, never a default.
pub struct Named<T>(pub T);

impl<'js, T: DeserializeOwned> FromJs<'js> for Named<T> {
    fn from_js(ctx: &Ctx<'js>, name: Value<'js>) -> rquickjs::Result<Self> {
        let variant: Result<T, value::Error> = T::deserialize(String::from_js(ctx, name)?.into_deserializer());
        variant.map(Self).map_err(|error| Exception::throw_internal(ctx, &error.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use hexloop_trace::HoldKind;
    use rquickjs::{CatchResultExt, Context, Runtime};

    use super::*;

    #[test]
    fn an_unknown_name_is_an_error_that_quotes_it() {
        let runtime = Runtime::new().unwrap();
        Context::full(&runtime).unwrap().with(|ctx| {
            let read = |code: &str| ctx.eval::<Named<HoldKind>, _>(code).map(|named| named.0).catch(&ctx);
            assert_eq!(read("'socket'").unwrap(), HoldKind::Socket);
            assert!(read("'sockets'").unwrap_err().to_string().contains("unknown variant `sockets`"));
        });
    }
}
