//! Real files for a run to read. Each is read at most once, and nothing is ever written.

mod embedding;
mod packages;

use std::{
    collections::BTreeMap,
    env,
    fs::{self, File},
    io::{self, Read},
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use hexloop_trace::{
    Launch, ModuleKind, PackageAnswer, ProjectEntry, ProjectFiles, Settings, WORKING_DIRECTORY, link::module_named,
};
use serde_json::Value;

use crate::Failure;

const MANIFEST: &str = "package.json";

/// Why a run was refused something.
pub enum Need {
    /// It can go on if this folder above is mounted instead.
    Root(PathBuf),
    /// It can go on once standard input has been read.
    Input,
    Impossible(Failure),
}

pub struct RealProject {
    /// With symbolic links resolved, like every path here.
    root: PathBuf,
    real_cwd: PathBuf,
    launch: Launch,
    largest_file: u64,
    /// None until a run has asked for it.
    input: Option<Arc<[u8]>>,
    seen: Mutex<Seen>,
}

/// The answers so far, by name.
#[derive(Default)]
struct Seen {
    entries: BTreeMap<String, ProjectEntry>,
    listings: BTreeMap<String, Vec<(String, ProjectEntry)>>,
    contents: BTreeMap<String, Arc<[u8]>>,
    packages: packages::Finder,
    outer_kind: Option<ModuleKind>,
    need: Option<Need>,
}

impl RealProject {
    pub fn new(root: PathBuf, launch: Launch, settings: &Settings, input: Option<Arc<[u8]>>) -> Self {
        let seen = Seen { packages: packages::Finder::new(settings.node), ..Seen::default() };
        let real_cwd = Path::new(".").canonicalize().unwrap_or_else(|_| root.clone());
        Self { root, real_cwd, launch, largest_file: settings.limits.source_bytes, input, seen: seen.into() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The first thing that a run was refused since the last call.
    pub fn take_need(&self) -> Option<Need> {
        self.seen().need.take()
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn refuse<T>(&self, need: Need) -> Option<T> {
        self.seen().need.get_or_insert(need);
        None
    }

    fn look_at(&self, name: &str) -> ProjectEntry {
        let path = self.root.join(name);
        match fs::symlink_metadata(&path).map(|facts| facts.file_type()) {
            _ if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) => {
                ProjectEntry::Missing
            }
            Ok(kind) if kind.is_file() => ProjectEntry::File,
            Ok(kind) if kind.is_dir() => ProjectEntry::Directory,
            Ok(kind) if kind.is_symlink() => {
                self.target_of(name, &path).map_or(ProjectEntry::Withheld, ProjectEntry::Link)
            }
            Err(error) if error.kind() != io::ErrorKind::PermissionDenied => ProjectEntry::Missing,
            Ok(_) | Err(_) => ProjectEntry::Withheld,
        }
    }

    /// Where a link leads on the virtual disk: as it is written, if that stays under the root. None if it leaves.
    fn target_of(&self, name: &str, path: &Path) -> Option<String> {
        let written = fs::read_link(path).ok()?;
        let as_written = || written.to_string_lossy().replace('\\', "/");
        let Ok(real) = path.canonicalize() else { return Some(as_written()) };
        let inside = name_under(&self.root, &real)?;
        let steps_up = written.components().filter(|part| *part == Component::ParentDir).count();
        let stays = written.is_relative() && steps_up <= name.matches('/').count();
        Some(if stays { as_written() } else { format!("{WORKING_DIRECTORY}/{inside}") })
    }

    /// What it takes to reach `paths`: the nearest project above the root that holds them all.
    fn need_to_reach(&self, paths: &[&Path]) -> Need {
        let home = env::home_dir().and_then(|home| home.canonicalize().ok());
        let is_too_wide =
            |folder: &Path| folder.parent().is_none() || home.as_ref().is_some_and(|it| it.starts_with(folder));
        let mut outer = self.root.ancestors().skip(1).take_while(|folder| !is_too_wide(folder));
        match outer.find(|folder| is_project(folder) && paths.iter().all(|path| path.starts_with(folder))) {
            Some(root) => Need::Root(root.to_owned()),
            None => Need::Impossible(Failure(format!(
                "the program looks for {}, and Hexloop reads only the project that holds the entry file. Put a \
                 package.json in a folder that holds both.",
                paths[0].display()
            ))),
        }
    }
}

impl ProjectFiles for RealProject {
    fn launch(&self) -> &Launch {
        &self.launch
    }

    fn entry(&self, name: &str) -> ProjectEntry {
        self.seen().entries.entry(name.to_owned()).or_insert_with(|| self.look_at(name)).clone()
    }

    fn list(&self, name: &str) -> Option<Vec<(String, ProjectEntry)>> {
        if let Some(listing) = self.seen().listings.get(name) {
            return Some(listing.clone());
        }
        let path = self.root.join(name);
        let children = match fs::read_dir(&path).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Ok(children) => children,
            Err(error) => return self.refuse(Need::Impossible(Failure::unreadable(&path, &error))),
        };
        let names = children.iter().map(|child| child.file_name().to_string_lossy().into_owned());
        let mut listing: Vec<_> = names.map(|child| (child.clone(), self.look_at(&join(name, &child)))).collect();
        listing.sort_by(|left, right| left.0.cmp(&right.0));
        Some(self.seen().listings.entry(name.to_owned()).or_insert(listing).clone())
    }

    fn read(&self, name: &str) -> Option<Arc<[u8]>> {
        if let Some(bytes) = self.seen().contents.get(name) {
            return Some(bytes.clone());
        }
        let path = self.root.join(name);
        match File::open(&path).and_then(|file| read_up_to(file, self.largest_file)) {
            Ok(bytes) if bytes.len() as u64 > self.largest_file => self.refuse(Need::Impossible(does_not_fit(name))),
            Ok(bytes) => Some(self.seen().contents.entry(name.to_owned()).or_insert(bytes.into()).clone()),
            Err(error) => self.refuse(Need::Impossible(Failure::unreadable(&path, &error))),
        }
    }

    fn input(&self) -> Option<Arc<[u8]>> {
        self.input.clone().or_else(|| self.refuse(Need::Input))
    }

    fn withholds(&self, path: &str) -> bool {
        let in_root = path.strip_prefix(WORKING_DIRECTORY).and_then(|rest| rest.strip_prefix('/'));
        let meant = in_root.map_or_else(|| self.real_cwd.join(path), |name| self.root.join(name));
        let Ok(real) = meant.canonicalize() else { return false };
        let is_inside = real.starts_with(&self.root);
        let impossible = |reason| Need::Impossible(Failure(format!("the program looks for {path}, {reason}")));
        let need = if in_root.is_none() && path.starts_with('/') {
            // The program has a temporary folder of its own.
            if path.starts_with("/tmp/") && !is_inside {
                return false;
            }
            impossible(
                "and Hexloop reads real files only by a relative path or from __dirname. Name it in one of those ways.",
            )
        } else if in_root.is_none() && self.real_cwd != self.root.join(&self.launch.folder) {
            self.need_to_reach(&[&real, &self.real_cwd])
        } else if !is_inside {
            self.need_to_reach(&[&real])
        } else if real.is_file() || real.is_dir() {
            // The program has moved or removed it.
            return false;
        } else {
            impossible("which is neither a file nor a folder. Put what it would give in a file, and read that.")
        };
        self.refuse::<()>(need);
        true
    }

    fn find_package(&self, specifier: &str, folder: &str, is_import: bool) -> Option<PackageAnswer> {
        let found = self.seen().packages.find(&self.root, specifier, folder, is_import);
        match found {
            Ok(answer) => Some(answer),
            Err(packages::Obstacle::Outside(path)) => self.refuse(self.need_to_reach(&[&path])),
            Err(packages::Obstacle::Other(cause)) => self.refuse(Need::Impossible(Failure(format!(
                "cannot resolve {specifier}: {cause}. Check that Node can load it, and install it again if not."
            )))),
        }
    }

    fn outer_module_kind(&self) -> ModuleKind {
        let known = self.seen().outer_kind;
        let kind = known.or_else(|| match package_type(&self.root) {
            Ok(kind) => Some(kind),
            Err(failure) => self.refuse(Need::Impossible(failure)),
        });
        *self.seen().outer_kind.insert(kind.unwrap_or_default())
    }
}

/// The `type` of the nearest `package.json`.
pub fn package_type(folder: &Path) -> Result<ModuleKind, Failure> {
    let found = folder.ancestors().map(|folder| folder.join(MANIFEST)).find(|path| path.is_file());
    let Some(path) = found else { return Ok(ModuleKind::Detect) };
    let text = fs::read_to_string(&path).map_err(|error| Failure::unreadable(&path, &error))?;
    let package: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| Failure::unreadable(&path, &error))?;
    Ok(package["type"].as_str().and_then(module_named).unwrap_or_default())
}

fn is_project(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file() || folder.join("node_modules").is_dir()
}

/// The name of `path` in a project at `root`, if it is there.
pub fn name_under(root: &Path, path: &Path) -> Option<String> {
    let parts: Vec<_> = path.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}

fn join(folder: &str, child: &str) -> String {
    if folder.is_empty() { child.to_owned() } else { format!("{folder}/{child}") }
}

pub fn does_not_fit(name: &str) -> Failure {
    Failure(format!(
        "{name} does not fit within the source size limit. To raise the limit, pass --limit source-bytes=N."
    ))
}

/// One byte more than `most` at the longest, so that an endless stream ends and is seen to be too long.
pub fn read_up_to(source: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most.saturating_add(1)).read_to_end(&mut bytes)?;
    Ok(bytes)
}
