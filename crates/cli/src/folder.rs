//! The real folder of the entry file. What a program looks for there is copied to its virtual disk, and nothing is
//! ever written back.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use hexloop_trace::{ModuleKind, Note, Program, SourceFile, link::module_named};
use serde_json::{Value, json};

use crate::{Failure, args::Input};

/// Node reads these as UTF-8 whatever they hold.
const SOURCE_EXTENSIONS: [&str; 7] = ["js", "cjs", "mjs", "ts", "cts", "mts", "json"];
const MANIFEST: &str = "package.json";

pub struct Folder {
    /// With symbolic links resolved.
    root: PathBuf,
}

impl Folder {
    /// Reads the entry file. Standard input becomes `main.js` in the working directory.
    pub fn open(input: &Input) -> Result<(Self, Program), Failure> {
        let settings = input.settings();
        let most = settings.limits.source_bytes;
        let unreadable = |error| Failure::unreadable(&input.file, &error);
        let (path, bytes) = if input.file == Path::new("-") {
            (Path::new(".").canonicalize().map_err(unreadable)?.join("main.js"), read_up_to(io::stdin(), most))
        } else {
            let bytes = File::open(&input.file).and_then(|file| read_up_to(file, most));
            // A pipe, such as the shell's `<(…)`, has no real path.
            (input.file.canonicalize().unwrap_or_else(|_| input.file.clone()), bytes)
        };
        let text = String::from_utf8_lossy(&bytes.map_err(unreadable)?).into_owned();
        let files = vec![SourceFile::new(path.file_name().unwrap_or_default().to_string_lossy(), text)];
        let mut program = Program { files, settings, schedule: input.schedule.clone(), ..Program::default() };
        let folder = Self { root: path.parent().unwrap_or(&path).to_owned() };
        if input.module.is_none() {
            program.settings.module = folder.package_type()?.unwrap_or_default();
        }
        Ok((folder, program))
    }

    /// The `type` of the nearest `package.json`.
    fn package_type(&self) -> Result<Option<ModuleKind>, Failure> {
        let found = self.root.ancestors().map(|folder| folder.join(MANIFEST)).find(|path| path.is_file());
        let Some(path) = found else { return Ok(None) };
        let text = fs::read_to_string(&path).map_err(|error| Failure::unreadable(&path, &error))?;
        let package: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| Failure::unreadable(&path, &error))?;
        Ok(package["type"].as_str().and_then(module_named))
    }

    /// Mounts the files that a run missed. True if any was there, so that the program must run again.
    pub fn mount_missing(&self, program: &mut Program, notes: &[Note]) -> Result<bool, Failure> {
        let before = program.files.len();
        let mut mounting = Mounting::new(self, program);
        for note in notes {
            if let Note::MissingFile { name, .. } = note {
                mounting.mount(name)?;
            }
        }
        Ok(program.files.len() > before)
    }
}

/// Copies files into a program. A file goes in whole or the command fails, so that no run sees part of one.
struct Mounting<'a> {
    folder: &'a Folder,
    files: &'a mut Vec<SourceFile>,
    mounted: HashSet<String>,
    /// What the limit `source-bytes` leaves for more text.
    text_room: u64,
    /// Names are held to the same limit, because links can make a small tree of empty folders unfold without end.
    name_room: u64,
    /// The real paths of the folders that are being listed, outermost first.
    listing: Vec<PathBuf>,
}

impl<'a> Mounting<'a> {
    fn new(folder: &'a Folder, program: &'a mut Program) -> Self {
        let limit = program.settings.limits.source_bytes;
        let used: u64 = program.files.iter().map(|file| file.text.len() as u64).sum();
        Self {
            folder,
            mounted: program.files.iter().map(|file| file.name.clone()).collect(),
            files: &mut program.files,
            text_room: limit.saturating_sub(used),
            name_room: limit,
            listing: vec![folder.root.clone()],
        }
    }

    /// Mounts a file, or all that a folder holds. What is not there, or lies outside the root, is left out.
    fn mount(&mut self, name: &str) -> Result<(), Failure> {
        let root = &self.folder.root;
        let goes_down = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let Ok(real) = root.join(name).canonicalize() else { return Ok(()) };
        if name.is_empty() || !goes_down || !real.starts_with(root) || self.mounted.contains(name) {
            return Ok(());
        }
        self.name_room = self.name_room.checked_sub(name.len() as u64).ok_or_else(|| does_not_fit(name))?;
        if real.is_dir() {
            self.mount_folder(name, real)
        } else if real.is_file() {
            self.mount_file(name, &real)
        } else {
            Ok(())
        }
    }

    fn mount_folder(&mut self, name: &str, real: PathBuf) -> Result<(), Failure> {
        if self.listing.iter().any(|outer| outer.starts_with(&real)) {
            return Err(Failure(format!("{name} is a link to a folder that holds it, which cannot be mounted")));
        }
        let children = children_of(&real).map_err(|error| Failure::unreadable(&real, &error))?;
        self.listing.push(real);
        for child in children {
            self.mount(&format!("{name}/{child}"))?;
        }
        self.listing.pop();
        Ok(())
    }

    fn mount_file(&mut self, name: &str, real: &Path) -> Result<(), Failure> {
        let bytes = File::open(real)
            .and_then(|file| read_up_to(file, self.text_room))
            .map_err(|error| Failure::unreadable(real, &error))?;
        let text = String::from_utf8_lossy(&bytes);
        if bytes.len() as u64 > self.text_room {
            return Err(does_not_fit(name));
        }
        let is_source = name.rsplit_once('.').is_some_and(|(_, extension)| SOURCE_EXTENSIONS.contains(&extension));
        if !is_source && text.as_bytes() != bytes {
            return Err(Failure(format!("{name} is not UTF-8 text, and only text files can be mounted")));
        }
        self.add(SourceFile::new(name, text));
        if name.ends_with(".js") || name.ends_with(".ts") { self.mount_package_of(name) } else { Ok(()) }
    }

    /// Mounts the `package.json` that says how to load a `.js` file. Of one above the folder, only the type goes.
    fn mount_package_of(&mut self, name: &str) -> Result<(), Failure> {
        let folders = name.rmatch_indices('/').map(|(slash, _)| &name[..=slash]);
        let mut manifests = folders.map(|folder| format!("{folder}{MANIFEST}"));
        if let Some(nearest) = manifests.find(|manifest| self.folder.root.join(manifest).is_file()) {
            return self.mount(&nearest);
        }
        if let Some(kind) = self.folder.package_type()? {
            self.mount(MANIFEST)?;
            if !self.mounted.contains(MANIFEST) {
                self.add(SourceFile::new(MANIFEST, json!({ "type": kind }).to_string()));
            }
        }
        Ok(())
    }

    fn add(&mut self, file: SourceFile) {
        self.text_room = self.text_room.saturating_sub(file.text.len() as u64);
        self.mounted.insert(file.name.clone());
        self.files.push(file);
    }
}

fn does_not_fit(name: &str) -> Failure {
    Failure(format!(
        "{name} does not fit within the source size limit. To raise the limit, pass --limit source-bytes=N."
    ))
}

/// Sorted by name.
fn children_of(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    Ok(names)
}

/// One byte more than `most` at the longest, so that an endless stream ends and is seen to be too long.
fn read_up_to(source: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most.saturating_add(1)).read_to_end(&mut bytes)?;
    Ok(bytes)
}
