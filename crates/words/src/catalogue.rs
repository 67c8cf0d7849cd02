//! Looks messages up and fills them in. A language's files are parsed when its first message is needed.

use std::cell::OnceCell;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use hexloop_trace::{Micros, Trace};

use crate::{Language, Sentence, sentence::escape};

type Bundle = FluentBundle<FluentResource>;

thread_local! {
    static BUNDLES: [OnceCell<Bundle>; Language::ALL.len()] = Default::default();
}

/// The words of one language. It costs nothing to make or copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Words {
    language: Language,
    in_browser: bool,
}

/// A value for a message's variable: a number, a string (which can also pick a variant), a sentence, or a `bool`
/// (which picks `[yes]` or `[no]`).
#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    Number(f64),
    Text(String),
    Sentence(Sentence),
}

macro_rules! arg_from {
    ($($($type:ty),+ => |$value:ident| $arg:expr;)*) => {
        $($(impl From<$type> for Arg {
            fn from($value: $type) -> Self {
                $arg
            }
        })+)*
    };
}

arg_from! {
    f64 => |number| Self::Number(number);
    u16, u32, i32 => |number| Self::Number(number.into());
    u64, usize => |number| Self::Number(number as f64);
    String => |text| Self::Text(text);
    &str, &String => |text| Self::Text(text.into());
    bool => |flag| Self::from(if flag { "yes" } else { "no" });
    Sentence => |sentence| Self::Sentence(sentence);
}

impl Arg {
    fn value(&self) -> FluentValue<'static> {
        match self {
            Self::Number(number) => (*number).into(),
            Self::Text(text) => escape(text).into(),
            Self::Sentence(sentence) => sentence.to_markup().into(),
        }
    }
}

/// Formats one of this crate's own messages: `say!(words, "id", name = value, …)`.
macro_rules! say {
    ($words:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.own_sentence($id, &[$((stringify!($name), $crate::Arg::from($value))),*])
    };
}
pub(crate) use say;

impl Words {
    pub fn new(language: Language) -> Self {
        Self { language, in_browser: false }
    }

    /// The same language, for a run in a browser or not. A message `browser-ID` then stands in for the message `ID`.
    pub fn in_browser(self, in_browser: bool) -> Self {
        Self { in_browser, ..self }
    }

    /// The same language, for the platform of a run.
    pub fn about(self, trace: &Trace) -> Self {
        self.in_browser(trace.ran_in_browser())
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// A message as plain text: `words.text("steps-left", &[("count", 3.into())])`. An unknown id gives the id.
    pub fn text(&self, id: &str, args: &[(&str, Arg)]) -> String {
        self.sentence(id, args).to_string()
    }

    /// A message with its code marked.
    pub fn sentence(&self, id: &str, args: &[(&str, Arg)]) -> Sentence {
        self.format(id, args).unwrap_or_else(|partial| partial)
    }

    pub fn has(&self, id: &str) -> bool {
        self.with_bundle(|bundle| bundle.has_message(id))
    }

    /// Such as "4.2 ms" or "1.5 s".
    pub fn duration(&self, micros: Micros) -> String {
        let (id, unit) = match micros {
            0..10_000_000 => ("unit-milliseconds", 1e3),
            10_000_000..600_000_000 => ("unit-seconds", 1e6),
            600_000_000..36_000_000_000 => ("unit-minutes", 60e6),
            _ => ("unit-hours", 3600e6),
        };
        let value = micros as f64 / unit;
        let scale = match value {
            ..0.1 => 1000.0,
            ..100.0 => 10.0,
            _ => 1.0,
        };
        say!(self, id, value = (value * scale).round() / scale).to_string()
    }

    pub(crate) fn own_sentence(&self, id: &str, args: &[(&str, Arg)]) -> Sentence {
        let sentence = self.format(id, args);
        debug_assert!(sentence.is_ok(), "{id} is missing or lacks a variable: {sentence:?}");
        sentence.unwrap_or_else(|partial| partial)
    }

    /// The error holds the best text that could be made.
    fn format(&self, id: &str, args: &[(&str, Arg)]) -> Result<Sentence, Sentence> {
        let values: FluentArgs = args.iter().map(|(name, arg)| (*name, arg.value())).collect();
        self.with_bundle(|bundle| {
            let for_browser = self.in_browser.then(|| bundle.get_message(&["browser", id].join("-"))).flatten();
            let pattern = for_browser.or_else(|| bundle.get_message(id)).and_then(|message| message.value());
            let pattern = pattern.ok_or_else(|| Sentence::from_markup(&escape(id)))?;
            let mut errors = Vec::new();
            // A message may be wrapped over several lines of its file.
            let markup = bundle.format_pattern(pattern, Some(&values), &mut errors).replace('\n', " ");
            let sentence = Sentence::from_markup(&markup);
            if errors.is_empty() { Ok(sentence) } else { Err(sentence) }
        })
    }

    fn with_bundle<T>(&self, read: impl FnOnce(&Bundle) -> T) -> T {
        BUNDLES.with(|bundles| read(bundles[self.language as usize].get_or_init(|| load(self.language))))
    }
}

fn load(language: Language) -> Bundle {
    let mut bundle = Bundle::new(vec![language.code().parse().expect("a language's code is a valid tag")]);
    bundle.set_use_isolating(false);
    bundle.set_formatter(Some(language.locale().format_number));
    for file in language.locale().files {
        let resource = FluentResource::try_new((*file).to_owned()).unwrap_or_else(|(partial, _)| partial);
        bundle.add_resource_overriding(resource);
    }
    bundle
}
