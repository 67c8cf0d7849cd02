//! Everything that a run depends on.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    fmt,
    str::FromStr,
};

use serde::{Deserialize, Serialize};

use crate::{Exchange, Limits, Project, ProjectEntry, Typed, Visit};

/// The virtual working directory, in which a program's files are mounted.
pub const WORKING_DIRECTORY: &str = "/app";

/// A run is a pure function of this value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Program {
    /// The entry file comes first.
    pub files: Vec<SourceFile>,
    pub settings: Settings,
    /// A schedule token, or empty for the likely run.
    pub schedule: String,
    /// What real requests have been answered with so far.
    pub exchanges: Vec<Exchange>,
    /// Requests that the visitor sends to the program's own servers, in order.
    pub visits: Vec<Visit>,
}

impl Program {
    /// A program of one file, `main.js`, with the default settings.
    pub fn from_source(text: impl Into<String>) -> Self {
        Self { files: vec![SourceFile::new("main.js", text)], ..Self::default() }
    }

    /// The text of one of its files, or of a file of its project that a run has loaded.
    pub fn text_of(&self, name: &str) -> Option<Cow<'_, str>> {
        if let Some(file) = self.files.iter().find(|file| file.name == name) {
            return Some(Cow::Borrowed(&file.text));
        }
        let project = self.settings.project.as_ref().filter(|project| project.entry(name) == ProjectEntry::File)?;
        Some(Cow::Owned(String::from_utf8_lossy(&project.read(name)?).into_owned()))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// A path relative to [`WORKING_DIRECTORY`], with `/` between its parts.
    pub name: String,
    pub text: String,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub node: NodeVersion,
    /// How to load an entry file whose extension does not decide it.
    pub module: ModuleKind,
    /// Feeds `Math.random`, random bytes and port numbers.
    pub seed: u32,
    /// How many milliseconds of lateness the explorer may spread over one run.
    pub slack_ms: u32,
    pub limits: Limits,
    /// The address of the page's folder, ending in `/`. Relative URLs and `samples/` resolve against it.
    pub site_url: Option<String>,
    /// Whether a loopback port that the program is not listening on is a real one.
    pub real_loopback: bool,
    /// The loopback ports on which HTTP requests are real ones even without `real_loopback`.
    pub real_ports: BTreeSet<u16>,
    /// The `Content-Type` of each of [`Program::visits`] that has one, by its index.
    pub visit_content_types: BTreeMap<u32, String>,
    /// Whether the first visit comes soon after its server starts, for a program that never comes to rest.
    pub visits_start_early: bool,
    /// Names of functions, or lines of the entry file, whose timeouts stand for I/O and so may take any time. The
    /// comment `// hexloop: io` says the same in the source.
    pub io_waits: Vec<String>,
    /// Whether an entry file that is valid only as TypeScript runs as that whatever its name, as standard input does.
    pub detects_typescript: bool,
    /// Whether a sleep until a timer lasts until Windows' next 15.6 ms tick. That is taken from libuv's source, and not
    /// measured. All else stays as on Linux.
    pub windows: bool,
    /// Whether it runs in a page, on a browser's loop. `node` then has no effect. An HTML entry file implies it.
    pub browser: bool,
    /// In a browser, the selectors of the elements that get a real click, each once the page is quiet.
    pub clicks: Vec<String>,
    /// With this, standard input is a terminal that stays open until it is ended. Without it, it is an empty file.
    pub typed_input: Option<Vec<Typed>>,
    /// The name and version of each of the site's packages that the program loaded when it was saved or shared.
    pub packages: Vec<(String, String)>,
    /// Real files beneath [`Program::files`]. Links and JSON leave it out.
    #[serde(skip)]
    pub project: Option<Project>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            node: NodeVersion::default(),
            module: ModuleKind::default(),
            seed: 1,
            slack_ms: 5,
            limits: Limits::default(),
            site_url: None,
            real_loopback: false,
            real_ports: BTreeSet::new(),
            visit_content_types: BTreeMap::new(),
            visits_start_early: false,
            io_waits: Vec::new(),
            detects_typescript: false,
            windows: false,
            browser: false,
            clicks: Vec::new(),
            typed_input: None,
            packages: Vec::new(),
            project: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ModuleKind {
    #[default]
    Detect,
    CommonJs,
    Module,
}

/// A modelled major version of Node. It is serialised as its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
#[repr(u32)]
pub enum NodeVersion {
    V10 = 10,
    V18 = 18,
    V20 = 20,
    V22 = 22,
    #[default]
    V24 = 24,
    V26 = 26,
}

impl NodeVersion {
    /// Oldest first, like the columns of the rule table.
    pub const ALL: [Self; 6] = [Self::V10, Self::V18, Self::V20, Self::V22, Self::V24, Self::V26];

    pub fn major(self) -> u32 {
        self as u32
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Node {0} is not modelled: choose 10, 18, 20, 22, 24 or 26")]
pub struct UnknownVersion(pub String);

impl From<NodeVersion> for u32 {
    fn from(version: NodeVersion) -> Self {
        version.major()
    }
}

impl TryFrom<u32> for NodeVersion {
    type Error = UnknownVersion;

    fn try_from(major: u32) -> Result<Self, UnknownVersion> {
        Self::ALL.into_iter().find(|version| version.major() == major).ok_or_else(|| UnknownVersion(major.to_string()))
    }
}

impl FromStr for NodeVersion {
    type Err = UnknownVersion;

    fn from_str(text: &str) -> Result<Self, UnknownVersion> {
        text.parse::<u32>().map_err(|_| UnknownVersion(text.to_owned()))?.try_into()
    }
}

impl fmt::Display for NodeVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.major().fmt(f)
    }
}
