//! Links to the playground. `docs/link-format.md` describes the formats.
//!
//! A link is somebody else's data: it cannot raise a limit past its ceiling, name the site or reach a real port.

mod packed;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::{ModuleKind, Program, StepId};

/// The longest fragment that is read or written.
pub const MAX_LINK_BYTES: usize = 1 << 20;
/// The most that a compressed fragment may inflate to.
pub const MAX_INFLATED_BYTES: usize = 2 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub content: Content,
    /// The step to open at. It may be past the end of the trace.
    pub step: StepId,
    /// Whether to show the compact page for an iframe.
    pub embed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// The id of a lesson or a puzzle. It may name none.
    Lesson(String),
    /// It has at least one file.
    Program(Box<Program>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("the link is damaged or cut off")]
    Damaged,
    #[error("the link is too large: the limit is 1 MiB, and 2 MiB once decompressed")]
    TooLarge,
    #[error("the link is from a newer release of Hexloop")]
    Newer,
}

impl Link {
    pub fn program(program: Program) -> Self {
        Self { content: Content::Program(Box::new(program)), step: 0, embed: false }
    }

    pub fn lesson(id: impl Into<String>) -> Self {
        Self { content: Content::Lesson(id.into()), step: 0, embed: false }
    }

    /// The text to put after `#`. Exchanges that are large or unanswered are left out.
    pub fn to_fragment(&self) -> Result<String, LinkError> {
        let mut fragment = match &self.content {
            Content::Lesson(id) if self.step > 0 => format!("lesson={id}&step={}", self.step),
            Content::Lesson(id) => format!("lesson={id}"),
            Content::Program(program) => format!("{}={}", packed::version(program), packed::pack(program, self.step)?),
        };
        if self.embed {
            fragment.push_str("&embed=1");
        }
        if fragment.len() > MAX_LINK_BYTES { Err(LinkError::TooLarge) } else { Ok(fragment) }
    }

    /// Reads a fragment, with or without its `#`. One that names no program, such as `#top`, gives None.
    pub fn from_fragment(fragment: &str) -> Result<Option<Self>, LinkError> {
        let fragment = fragment.strip_prefix('#').unwrap_or(fragment);
        if fragment.len() > MAX_LINK_BYTES {
            return Err(LinkError::TooLarge);
        }
        let (parameters, code) = split_off_code(fragment);
        let link = match code {
            Some(code) => Some(Self::program(Program::from_source(decode(code)?))),
            None => parameters.iter().find_map(|&(key, value)| Self::named_by(key, value)).transpose()?,
        };
        let Some(mut link) = link else { return Ok(None) };
        for (key, value) in parameters {
            link.apply(key, value).ok_or(LinkError::Damaged)?;
        }
        Ok(Some(link))
    }

    fn named_by(key: &str, value: &str) -> Option<Result<Self, LinkError>> {
        let versioned = key.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
        Some(match key {
            "lesson" | "puzzle" if value.is_empty() => Err(LinkError::Damaged),
            "lesson" | "puzzle" => decode(value).map(Self::lesson),
            "v1" | "v2" => packed::unpack(value.trim()).map(|(program, step)| Self { step, ..Self::program(program) }),
            _ if versioned => Err(LinkError::Newer),
            _ => return None,
        })
    }

    /// None if the value is bad. An unknown key is for a later release, and is ignored.
    fn apply(&mut self, key: &str, value: &str) -> Option<()> {
        match (key, &mut self.content) {
            ("embed", _) => self.embed = value != "0",
            ("step", _) => self.step = value.parse().ok()?,
            ("node", Content::Program(program)) if value == "browser" => program.settings.browser = true,
            ("node", Content::Program(program)) => program.settings.node = value.parse().ok()?,
            ("seed", Content::Program(program)) => program.settings.seed = value.parse().ok()?,
            ("module", Content::Program(program)) => program.settings.module = module_named(value)?,
            ("schedule", Content::Program(program)) => value.clone_into(&mut program.schedule),
            _ => {}
        }
        Some(())
    }
}

const OPTION_KEYS: [&str; 6] = ["embed", "step", "node", "seed", "module", "schedule"];

/// The options that only the page reads. They say what to look at, and do not change the run.
const PAGE_KEYS: [&str; 9] = ["why", "compare", "story", "watch", "watch-at", "note", "guess", "play", "panes"];

/// The keys and values of a fragment, apart from code that is written by hand. The values are still encoded.
pub fn options(fragment: &str) -> Vec<(&str, &str)> {
    split_off_code(fragment.strip_prefix('#').unwrap_or(fragment)).0
}

/// Text as the value of an option.
pub fn encode_value(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

/// None unless it is UTF-8.
pub fn decode_value(value: &str) -> Option<String> {
    decode(value).ok()
}

/// Code written by hand may hold a raw `&`, so it runs to the end of the fragment, less any options there.
/// `&node=18` cannot end a JavaScript statement, since `a & node` cannot be assigned to.
fn split_off_code(fragment: &str) -> (Vec<(&str, &str)>, Option<&str>) {
    let (before, mut code) = match fragment.strip_prefix("code=") {
        Some(code) => ("", Some(code)),
        None => fragment.split_once("&code=").map_or((fragment, None), |(before, code)| (before, Some(code))),
    };
    let mut parameters: Vec<_> = before.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, ""))).collect();
    while let Some((rest, last)) = code.and_then(|code| code.rsplit_once('&'))
        && let Some((key, value)) = last.split_once('=')
        && is_option(key, value)
    {
        parameters.push((key, value));
        code = Some(rest);
    }
    (parameters, code)
}

fn is_option(key: &str, value: &str) -> bool {
    let is_made_of = |marks: &[u8]| value.bytes().all(|byte| byte.is_ascii_alphanumeric() || marks.contains(&byte));
    (OPTION_KEYS.contains(&key) && is_made_of(b"-_")) || (PAGE_KEYS.contains(&key) && is_made_of(b"-_,.$"))
}

/// A `%` without two hex digits after it, and `+`, stand for themselves.
fn decode(text: &str) -> Result<String, LinkError> {
    percent_decode_str(text).decode_utf8().map(String::from).map_err(|_| LinkError::Damaged)
}

const MODULE_NAMES: [(ModuleKind, &str); 3] =
    [(ModuleKind::Detect, "detect"), (ModuleKind::CommonJs, "commonjs"), (ModuleKind::Module, "module")];

/// The module kind that links and the CLI call `name`.
pub fn module_named(name: &str) -> Option<ModuleKind> {
    MODULE_NAMES.into_iter().find_map(|(kind, known)| (known == name).then_some(kind))
}
