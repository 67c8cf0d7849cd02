//! The program's files as they are loaded: their sites, what the instrumenter knows of each, and what each costs.

use std::{collections::BTreeMap, rc::Rc};

use hexloop_core::Nanos;
use hexloop_instrument::{Block, Fact, Form, Insight, Instrumented, Rejected, Source, ValueMap};
use hexloop_trace::{Maker, ModuleKind, Rules, Site, SiteId, SiteKind, Span};

use crate::{memo::remembered, values::Previewer};

/// V8 interprets a statement at first, and compiles it once it has run often.
const COLD_STATEMENT: Nanos = 50;
const HOT_STATEMENT: Nanos = 1;
const RUNS_UNTIL_HOT: u32 = 2000;
/// What each allocation or method call adds to a hot statement.
const COSTLY_PART: Nanos = 12;

#[derive(Default)]
pub struct Sources {
    pub(super) files: Vec<String>,
    pub(super) sites: Vec<Site>,
    pub(super) entry_kind: Option<ModuleKind>,
    pub previewer: Previewer,
    /// Set in a run that looks at values.
    pub insight: Option<Insight>,
    /// By file. None for one that was rejected.
    instrumented: Vec<Option<Rc<Instrumented>>>,
    usage: Vec<Usage>,
    /// By the number of each file of a package.
    packages: BTreeMap<u32, PackageFile>,
    /// The `import` declaration that is being resolved. That happens before any statement runs, so it has no id yet.
    import: Option<Site>,
}

/// How one site has been used, and what the instrumenter knows of it.
#[derive(Clone, Default)]
struct Usage {
    runs: u32,
    costly_parts: u32,
    fact: Option<Fact>,
}

struct PackageFile {
    site: SiteId,
    /// Each with how often it has run.
    blocks: Vec<(Block, u32)>,
}

impl Sources {
    /// Instruments one of the program's files, and gives its sites their ids. The entry file must be the first.
    pub fn add(
        &mut self,
        name: &str,
        text: &str,
        kind: ModuleKind,
        form: Form,
        is_package: bool,
        rules: &Rules,
    ) -> Result<Rc<Instrumented>, Rejected> {
        let file = self.files.len() as u32;
        let first_site = self.sites.len() as SiteId;
        let delegation_awaits_items = rules.delegation_awaits_items;
        self.files.push(name.to_owned());
        let source = Source { name, text, kind, file, first_site, delegation_awaits_items };
        let subject = format!(
            "hooks {name} {:?}",
            (kind, form, file, first_site, is_package, self.insight, delegation_awaits_items)
        );
        let instrument = || match is_package {
            true => hexloop_instrument::instrument_package(&source).map(Rc::new),
            false => hexloop_instrument::instrument_in(&source, form, self.insight).map(Rc::new),
        };
        let instrumented = Result::clone(&remembered(subject, text, instrument))?;
        if is_package {
            let blocks = instrumented.blocks.iter().map(|&block| (block, 0)).collect();
            self.packages.insert(file, PackageFile { site: first_site, blocks });
        }
        self.entry_kind.get_or_insert(instrumented.kind);
        self.sites.extend_from_slice(&instrumented.sites);
        self.usage.resize(self.sites.len(), Usage::default());
        for &site in &instrumented.costly {
            self.usage[site as usize].costly_parts += 1;
        }
        for (site, fact) in &instrumented.facts {
            self.usage[*site as usize].fact = Some(fact.clone());
        }
        self.instrumented.resize(file as usize, None);
        self.instrumented.push(Some(instrumented.clone()));
        Ok(instrumented)
    }

    /// None if there is no such site, as when a program calls a hook by name.
    pub fn get(&self, site: SiteId) -> Option<&Site> {
        self.sites.get(site as usize)
    }

    pub fn file_name(&self, site: &Site) -> &str {
        &self.files[site.file as usize]
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    pub fn has(&self, site: SiteId) -> bool {
        self.get(site).is_some()
    }

    pub fn is_kind(&self, site: SiteId, kind: SiteKind) -> bool {
        self.get(site).is_some_and(|site| site.kind == kind)
    }

    pub fn span(&self, site: SiteId) -> Span {
        self.sites[site as usize].span
    }

    pub fn fact(&self, site: SiteId) -> Option<&Fact> {
        self.usage.get(site as usize)?.fact.as_ref()
    }

    pub fn values(&self, file: u32) -> Option<&ValueMap> {
        Some(&self.instrumented.get(file as usize)?.as_ref()?.values)
    }

    /// Whether a function begins with the hook that opens its scope.
    pub fn opens_scope(&self, function: SiteId) -> bool {
        self.get(function).and_then(|site| self.values(site.file)).is_some_and(|values| !values.scopes.is_empty())
    }

    pub fn maker(&self, file: u32, index: u32) -> Option<(Maker, Span)> {
        self.instrumented.get(file as usize)?.as_ref()?.makers.get(index as usize).copied()
    }

    /// Counts more runs of a site, and gives what one of them costs.
    pub fn count_runs(&mut self, site: SiteId, runs: u32) -> Option<Nanos> {
        let usage = self.usage.get_mut(site as usize)?;
        usage.runs = usage.runs.saturating_add(runs);
        if usage.runs < RUNS_UNTIL_HOT {
            return Some(COLD_STATEMENT);
        }
        Some(HOT_STATEMENT + COSTLY_PART * Nanos::from(usage.costly_parts))
    }

    pub fn has_packages(&self) -> bool {
        !self.packages.is_empty()
    }

    /// Counts more runs of a block of a package. Gives the site of its file, and what they cost together.
    pub fn count_block(&mut self, file: u32, block: u32, runs: u32) -> Option<(SiteId, Nanos)> {
        let package = self.packages.get_mut(&file)?;
        let (block, so_far) = package.blocks.get_mut(block as usize)?;
        *so_far = so_far.saturating_add(runs);
        let statements = Nanos::from(block.statements) + 1;
        let cost = match *so_far < RUNS_UNTIL_HOT {
            true => statements * COLD_STATEMENT,
            false => statements * HOT_STATEMENT + COSTLY_PART * Nanos::from(block.costly_parts),
        };
        Some((package.site, cost.saturating_mul(runs.into())))
    }

    pub fn begin_import(&mut self, file: u32, specifier: &str, span: Span) {
        self.import = Some(Site { file, kind: SiteKind::Statement, span, label: format!("import {specifier:?}") });
    }

    pub fn end_import(&mut self) {
        self.import = None;
    }

    /// Gives an id to the `import` that is being resolved, so that a refusal can point at it.
    pub fn add_site_of_import(&mut self) -> Option<SiteId> {
        self.sites.push(self.import.take()?);
        self.usage.push(Usage::default());
        Some(self.sites.len() as SiteId - 1)
    }
}
