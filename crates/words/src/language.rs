//! The languages, and the files of each.

use fluent_bundle::FluentValue;
use intl_memoizer::IntlLangMemoizer;
use serde::{Deserialize, Serialize};

/// It is serialised as its code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ru")]
    Russian,
}

pub(crate) struct Locale {
    code: &'static str,
    name: &'static str,
    pub format_number: fn(&FluentValue, &IntlLangMemoizer) -> Option<String>,
    pub files: &'static [&'static str],
}

macro_rules! locale {
    ($code:literal, $name:literal, $decimal:literal, $thousands:literal) => {
        locale!($code, $name, $decimal, $thousands, ["steps", "promises", "values", "endings", "exploration", "reasons", "findings", "failures", "comparison", "browser", "threads", "markdown", "page"])
    };
    ($code:literal, $name:literal, $decimal:literal, $thousands:literal, [$($file:literal),*]) => {
        &Locale {
            code: $code,
            name: $name,
            format_number: |value, _| format_number(value, $decimal, $thousands),
            files: &[$(include_str!(concat!("../locales/", $code, "/", $file, ".ftl"))),*],
        }
    };
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Russian];

    pub(crate) fn locale(self) -> &'static Locale {
        match self {
            Self::English => locale!("en", "English", ".", ","),
            Self::Russian => locale!("ru", "Русский", ",", "\u{a0}"),
        }
    }

    /// Such as `en`.
    pub fn code(self) -> &'static str {
        self.locale().code
    }

    /// Its own name for itself.
    pub fn name(self) -> &'static str {
        self.locale().name
    }

    /// Reads a language tag such as `ru` or `en-GB`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_']).next()?;
        Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }
}

/// Four digits stay ungrouped, as years, lines and most ports are written.
fn format_number(value: &FluentValue, decimal_mark: &str, thousands_mark: &str) -> Option<String> {
    let FluentValue::Number(number) = value else { return None };
    let plain = number.as_string();
    let (whole, fraction) = plain.split_at(plain.find('.').unwrap_or(plain.len()));
    let mut spelt = whole.to_owned();
    if number.value >= 10_000.0 {
        (1..whole.len()).rev().skip(2).step_by(3).for_each(|at| spelt.insert_str(at, thousands_mark));
    }
    Some(spelt + &fraction.replace('.', decimal_mark))
}
