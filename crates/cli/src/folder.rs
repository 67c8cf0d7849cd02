//! The real folder of the entry file. What a program looks for there is copied to its virtual disk, and nothing is
//! ever written back.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use hexloop_trace::{ModuleKind, Note, Program, SourceFile, link::module_named};
use serde_json::{Value, json};

use crate::{Failure, args::Input};

/// Node reads these as UTF-8 whatever they hold.
const SOURCE_EXTENSIONS: [&str; 4] = ["js", "cjs", "mjs", "json"];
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
        for note in notes {
            if let Note::MissingFile { name, .. } = note {
                self.mount(program, name)?;
            }
        }
        Ok(program.files.len() > before)
    }

    /// Mounts a file, or all that a folder holds. It stops just past the limit, which the next run then reports.
    fn mount(&self, program: &mut Program, name: &str) -> Result<(), Failure> {
        let used: usize = program.files.iter().map(|file| file.name.len() + file.text.len()).sum();
        let below = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let path = self.root.join(name);
        let inside = below && path.canonicalize().is_ok_and(|real| real.starts_with(&self.root) && real != self.root);
        if !inside || program.files.iter().any(|file| file.name == name) {
            return Ok(());
        }
        let room = (program.settings.limits.source_bytes.checked_sub(used as u64))
            .ok_or_else(|| Failure(format!("{name} does not fit within the limit source-bytes")))?;
        let unreadable = |error| Failure::unreadable(&path, &error);
        if path.is_dir() {
            let mut children = (fs::read_dir(&path).map_err(unreadable)?)
                .map(|entry| Ok(format!("{name}/{}", entry?.file_name().to_string_lossy())))
                .collect::<io::Result<Vec<_>>>()
                .map_err(unreadable)?;
            children.sort();
            return children.iter().try_for_each(|child| self.mount(program, child));
        }
        if path.is_file() {
            let bytes = File::open(&path).and_then(|file| read_up_to(file, room)).map_err(unreadable)?;
            let source = path.extension().is_some_and(|extension| SOURCE_EXTENSIONS.iter().any(|&e| e == extension));
            if !source && bytes.len() as u64 <= room && str::from_utf8(&bytes).is_err() {
                return Err(Failure(format!("{name} is not UTF-8 text, and only text files can be mounted")));
            }
            program.files.push(SourceFile::new(name, String::from_utf8_lossy(&bytes)));
        }
        if name.ends_with(".js") { self.mount_package_of(program, name) } else { Ok(()) }
    }

    /// Mounts the `package.json` that says how to load a `.js` file. Of one above the folder, only the type goes.
    fn mount_package_of(&self, program: &mut Program, name: &str) -> Result<(), Failure> {
        let folders = name.rmatch_indices('/').map(|(slash, _)| &name[..=slash]);
        let mut manifests = folders.map(|folder| format!("{folder}{MANIFEST}"));
        if let Some(nearest) = manifests.find(|manifest| self.root.join(manifest).is_file()) {
            return self.mount(program, &nearest);
        }
        if let Some(kind) = self.package_type()? {
            self.mount(program, MANIFEST)?;
            if program.files.iter().all(|file| file.name != MANIFEST) {
                program.files.push(SourceFile::new(MANIFEST, json!({ "type": kind }).to_string()));
            }
        }
        Ok(())
    }
}

/// One byte more than `most` at the longest, so that an endless stream ends and a run can tell that it is too long.
fn read_up_to(source: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most.saturating_add(1)).read_to_end(&mut bytes)?;
    Ok(bytes)
}
