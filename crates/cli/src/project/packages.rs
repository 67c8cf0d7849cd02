//! Finds the file that a package's name stands for, by Node's rules.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use hexloop_trace::{NodeVersion, PackageAnswer};
use oxc_resolver::{ResolveError, ResolveOptions, Resolver};

use super::{is_project, name_under};

#[derive(Clone)]
pub enum Obstacle {
    /// The package is above the project's root.
    Outside(PathBuf),
    Other(String),
}

#[derive(Default)]
pub struct Finder {
    /// Whether this version of Node can `require` an ES module, and so knows the condition `module-sync`.
    requires_modules: bool,
    /// For `require`, and for `import`.
    resolvers: [Option<Resolver>; 2],
    /// By specifier, folder and whether it is imported.
    answers: BTreeMap<(String, String, bool), Result<PackageAnswer, Obstacle>>,
}

impl Finder {
    pub fn new(node: NodeVersion) -> Self {
        Self { requires_modules: node.rules().requires_es_modules, ..Self::default() }
    }

    pub fn find(
        &mut self,
        root: &Path,
        specifier: &str,
        folder: &str,
        is_import: bool,
    ) -> Result<PackageAnswer, Obstacle> {
        let make = || Resolver::new(options(is_import, self.requires_modules));
        let resolver = self.resolvers[usize::from(is_import)].get_or_insert_with(make);
        let answer = self.answers.entry((specifier.to_owned(), folder.to_owned(), is_import));
        answer.or_insert_with(|| resolve(resolver, root, specifier, folder)).clone()
    }

    /// The specifier of a package that has been found, if any has.
    pub fn any_found(&self) -> Option<&str> {
        let mut found = self.answers.iter().filter(|(_, answer)| matches!(answer, Ok(PackageAnswer::File { .. })));
        found.next().map(|((specifier, ..), _)| specifier.as_str())
    }
}

fn options(is_import: bool, requires_modules: bool) -> ResolveOptions {
    let verb = if is_import { "import" } else { "require" };
    ResolveOptions {
        condition_names: ["node", verb]
            .into_iter()
            .chain(requires_modules.then_some("module-sync"))
            .map(String::from)
            .collect(),
        fully_specified: is_import,
        builtin_modules: true,
        node_path: false,
        ..ResolveOptions::default()
    }
}

fn resolve(resolver: &Resolver, root: &Path, specifier: &str, folder: &str) -> Result<PackageAnswer, Obstacle> {
    let from = root.join(folder);
    let name_of = |path: &Path| {
        let real = path.canonicalize().map_err(|error| Obstacle::Other(error.to_string()))?;
        name_under(root, &real).ok_or(Obstacle::Outside(real))
    };
    Ok(match resolver.resolve(&from, specifier) {
        Ok(found) => PackageAnswer::File { name: name_of(found.path())? },
        Err(ResolveError::Builtin { resolved, .. }) => PackageAnswer::BuiltIn { name: resolved },
        Err(ResolveError::NotFound(_)) => PackageAnswer::Missing { in_project: from.ancestors().any(is_project) },
        Err(ResolveError::PackagePathNotExported { subpath, package_json_path, .. }) => {
            PackageAnswer::NotExported { subpath, manifest: name_of(&package_json_path)? }
        }
        Err(ResolveError::PackageImportNotDefined(_, manifest)) => {
            PackageAnswer::ImportNotDefined { manifest: name_of(&manifest)? }
        }
        Err(other) => return Err(Obstacle::Other(other.to_string())),
    })
}
