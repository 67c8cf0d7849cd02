//! Where a refusal is placed. An `import` declaration is resolved before any statement runs, and has no site until then.

use hexloop_trace::{Ending, Site, SiteId, SiteKind, Span};

use super::Session;

impl Session {
    pub fn begin_import(&self, file: u32, specifier: String, span: Span) {
        let label = format!("import {specifier:?}");
        self.sources.borrow_mut().import = Some(Site { file, kind: SiteKind::Statement, span, label });
    }

    pub fn end_import(&self) {
        self.sources.borrow_mut().import = None;
    }

    /// Ends the run because `what` is not modelled.
    pub fn refuse(&self, what: String) -> rquickjs::Error {
        let site = self.add_site_of_import().or_else(|| self.site());
        self.stop(Ending::Refused { what, site })
    }

    fn add_site_of_import(&self) -> Option<SiteId> {
        let sources = &mut *self.sources.borrow_mut();
        sources.sites.push(sources.import.take()?);
        sources.usage.push(Default::default());
        Some(sources.sites.len() as SiteId - 1)
    }
}
