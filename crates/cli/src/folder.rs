//! The real folder that is mounted for a program: at first the entry file's own, and its whole project if it needs that.

use std::{
    fs::File,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::Arc,
};

use hexloop_trace::{Launch, Program, Project, ProjectFiles, SourceFile};

use crate::{
    Failure,
    args::Input,
    project::{Need, RealProject, does_not_fit, name_under, package_type, read_up_to},
};

/// These decide how a file is loaded, whatever a `package.json` says.
const DECISIVE_EXTENSIONS: [&str; 4] = ["cjs", "mjs", "cts", "mts"];

pub struct Folder {
    entry: PathBuf,
    /// Standard input, once a run has asked for it.
    input: Option<Arc<[u8]>>,
    project: Arc<RealProject>,
}

impl Folder {
    /// Reads the entry file. Standard input becomes `main.js` in the working directory.
    pub fn open(input: &Input) -> Result<(Self, Program), Failure> {
        let mut settings = input.settings();
        let most = settings.limits.source_bytes;
        let unreadable = |error| Failure::unreadable(&input.file, &error);
        let is_piped = input.file == Path::new("-");
        let (entry, bytes) = if is_piped {
            (Path::new(".").canonicalize().map_err(unreadable)?.join("main.js"), read_up_to(io::stdin(), most))
        } else {
            let bytes = File::open(&input.file).and_then(|file| read_up_to(file, most));
            // A pipe, such as the shell's `<(…)`, has no real path.
            (input.file.canonicalize().unwrap_or_else(|_| input.file.clone()), bytes)
        };
        let text = String::from_utf8_lossy(&bytes.map_err(unreadable)?).into_owned();
        let files = vec![SourceFile::new(entry.file_name().unwrap_or_default().to_string_lossy(), text)];
        let root = entry.parent().unwrap_or(&entry).to_owned();
        let is_decided = entry.extension().is_some_and(|end| DECISIVE_EXTENSIONS.iter().any(|known| end == *known));
        if input.module.is_none() && !is_decided && !settings.browser {
            settings.module = package_type(&root)?;
        }
        let piped_input = (is_piped || io::stdin().is_terminal()).then(Arc::default);
        let project = Arc::new(RealProject::new(root, input.launch(), &settings, piped_input.clone()));
        settings.project = Some(Project(project.clone()));
        let program = Program { files, settings, schedule: input.schedule.clone(), ..Program::default() };
        Ok((Self { entry, input: piped_input, project }, program))
    }

    /// Provides what the last runs were refused. True if there was anything, so that the program must run again.
    pub fn provide(&mut self, program: &mut Program) -> Result<bool, Failure> {
        let most = program.settings.limits.source_bytes;
        let mut root = self.project.root().to_owned();
        let mut launch = self.project.launch().clone();
        match self.project.take_need() {
            None => return Ok(false),
            Some(Need::Impossible(failure)) => return Err(failure),
            Some(Need::Input) => {
                let bytes =
                    read_up_to(io::stdin(), most).map_err(|error| Failure::unreadable(Path::new("-"), &error))?;
                if bytes.len() as u64 > most {
                    return Err(does_not_fit("standard input"));
                }
                self.input = Some(bytes.into());
            }
            Some(Need::Root(wider)) => {
                let real_cwd = Path::new(".").canonicalize().ok().and_then(|cwd| name_under(&wider, &cwd));
                launch = Launch { folder: real_cwd.unwrap_or_default(), ..launch };
                program.files[0].name = name_under(&wider, &self.entry).expect("a wider root holds the entry");
                root = wider;
            }
        }
        self.project = Arc::new(RealProject::new(root, launch, &program.settings, self.input.clone()));
        program.settings.project = Some(Project(self.project.clone()));
        Ok(true)
    }

    /// Whether a run has been given something that was piped in.
    pub fn has_read_input(&self) -> bool {
        self.input.as_ref().is_some_and(|bytes| !bytes.is_empty())
    }

    /// `program` with the files that its runs have used in place of its project.
    pub fn embed(&self, program: &Program) -> Result<Program, Failure> {
        self.project.embed(program)
    }
}
