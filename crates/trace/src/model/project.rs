//! A folder of real files that a run reads on demand, with the way in which the program was started there.

use std::{collections::BTreeMap, fmt, ops::Deref, panic::RefUnwindSafe, sync::Arc};

use serde::Serialize;

use crate::ModuleKind;

/// The host's view of the folder that is mounted at [`WORKING_DIRECTORY`](crate::WORKING_DIRECTORY).
///
/// A name is a path from there, with `/` between its parts and no link or dots on the way. The folder itself is `""`.
/// The same question must always get the same answer, so that a run stays a pure function. An answer of `None` makes
/// the run stop with a refusal.
pub trait ProjectFiles: Send + Sync + RefUnwindSafe {
    fn launch(&self) -> &Launch;
    fn entry(&self, name: &str) -> ProjectEntry;
    fn list(&self, name: &str) -> Option<Vec<(String, ProjectEntry)>>;
    fn read(&self, name: &str) -> Option<Arc<[u8]>>;
    /// All of standard input.
    fn input(&self) -> Option<Arc<[u8]>>;
    /// Whether real Node would find something at a path, as the program wrote it, that the virtual disk lacks.
    fn withholds(&self, path: &str) -> bool;
    /// Resolves a bare or `#` specifier for a file in `folder`.
    fn find_package(&self, specifier: &str, folder: &str, is_import: bool) -> Option<PackageAnswer>;
    /// What the nearest `package.json` above the folder says.
    fn outer_module_kind(&self) -> ModuleKind;
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Launch {
    /// The name of the program's working directory.
    pub folder: String,
    pub arguments: Vec<String>,
    /// Added to the usual variables.
    pub environment: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase", tag = "kind", content = "target")]
pub enum ProjectEntry {
    Missing,
    File,
    Directory,
    Link(String),
    /// It is listed, but using it is refused: a device, or a link that leaves the folder.
    Withheld,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", tag = "kind")]
pub enum PackageAnswer {
    File {
        name: String,
    },
    BuiltIn {
        name: String,
    },
    /// `in_project` says whether there is a `package.json` or a `node_modules` in which it could have been.
    Missing {
        in_project: bool,
    },
    NotExported {
        subpath: String,
        manifest: String,
    },
    ImportNotDefined {
        manifest: String,
    },
}

/// Two are equal if they are the same one.
#[derive(Clone)]
pub struct Project(pub Arc<dyn ProjectFiles>);

impl Deref for Project {
    type Target = dyn ProjectFiles;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for Project {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Project {}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Project")
    }
}
