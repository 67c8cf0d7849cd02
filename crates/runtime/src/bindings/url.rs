//! The URL standard's parser.

use std::rc::Rc;

use rquickjs::{Ctx, IntoJs, Object, Value, function::Func};
use serde::Deserialize;
use url::{ParseError, Url, quirks};

use super::named::Named;
use crate::{agent::Agent, engine::Text};

pub fn install(exports: &Object<'_>, _: &Rc<Agent>) -> rquickjs::Result<()> {
    exports.set("parse", Func::from(parse))?;
    exports.set("update", Func::from(update))
}

enum Parsed {
    Valid(Url),
    Invalid,
    /// The host needs Unicode's tables, which are left out to keep the download small.
    International,
}

impl<'js> IntoJs<'js> for Parsed {
    fn into_js(self, ctx: &Ctx<'js>) -> rquickjs::Result<Value<'js>> {
        let url = match self {
            Self::Valid(url) => url,
            Self::Invalid => return "invalid".into_js(ctx),
            Self::International => return "international".into_js(ctx),
        };
        let parts = Object::new(ctx.clone())?;
        for (name, part) in [
            ("href", quirks::href(&url)),
            ("origin", &quirks::origin(&url)),
            ("protocol", quirks::protocol(&url)),
            ("username", quirks::username(&url)),
            ("password", quirks::password(&url)),
            ("host", quirks::host(&url)),
            ("hostname", quirks::hostname(&url)),
            ("port", quirks::port(&url)),
            ("pathname", quirks::pathname(&url)),
            ("search", quirks::search(&url)),
            ("hash", quirks::hash(&url)),
        ] {
            parts.set(name, part)?;
        }
        Ok(parts.into_value())
    }
}

fn may_be_international(text: &str) -> bool {
    !text.is_ascii() || text.contains('%') || text.to_ascii_lowercase().contains("xn--")
}

fn parse(Text(input): Text, base: Option<Text>) -> Parsed {
    let parsed = match &base {
        Some(Text(base)) => Url::parse(base).and_then(|base| base.join(&input)),
        None => Url::parse(&input),
    };
    let international = may_be_international(&input) || base.is_some_and(|base| may_be_international(&base.0));
    match parsed {
        Ok(url) => Parsed::Valid(url),
        Err(ParseError::IdnaError) if international => Parsed::International,
        Err(_) => Parsed::Invalid,
    }
}

/// A part of a URL that has a setter.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Part {
    Protocol,
    Username,
    Password,
    Host,
    Hostname,
    Port,
    Pathname,
    Search,
    Hash,
}

fn update(href: String, Named(part): Named<Part>, Text(value): Text) -> Parsed {
    let Ok(mut url) = Url::parse(&href) else { return Parsed::Invalid };
    let mut outcome = Ok(());
    match part {
        Part::Protocol => outcome = quirks::set_protocol(&mut url, &value),
        Part::Username => outcome = quirks::set_username(&mut url, &value),
        Part::Password => outcome = quirks::set_password(&mut url, &value),
        Part::Host => outcome = quirks::set_host(&mut url, &value),
        Part::Hostname => outcome = quirks::set_hostname(&mut url, &value),
        Part::Port => outcome = quirks::set_port(&mut url, &value),
        Part::Pathname => quirks::set_pathname(&mut url, &value),
        Part::Search => quirks::set_search(&mut url, &value),
        Part::Hash => quirks::set_hash(&mut url, &value),
    }
    match outcome {
        Ok(()) => Parsed::Valid(url),
        Err(()) if matches!(part, Part::Host | Part::Hostname) && may_be_international(&value) => Parsed::International,
        Err(()) => Parsed::Invalid,
    }
}
