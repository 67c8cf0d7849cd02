//! The scopes that a run has opened.

use std::collections::HashMap;

use hexloop_instrument::ScopePlan;
use hexloop_trace::{CallId, SiteId};

use crate::{engine::Kept, world::Sources};

/// An index into [`Scopes::all`]. It is the token that the instrumented code holds.
pub(super) type ScopeId = u32;

/// One opening of a scope: by one call, or by one pass of a loop.
pub(super) struct Scope {
    pub file: u32,
    /// An index into the file's [`ValueMap::scopes`](hexloop_instrument::ValueMap::scopes).
    pub plan: u32,
    pub parent: Option<ScopeId>,
    pub call: Option<CallId>,
    /// The function that gives each of its variables.
    pub reader: Kept,
}

#[derive(Default)]
pub(super) struct Scopes {
    pub all: Vec<Scope>,
    /// For each call, its latest opening of each plan. The function's own scope is the first.
    latest: HashMap<CallId, Vec<ScopeId>>,
}

impl Scope {
    pub fn plan<'a>(&self, sources: &'a Sources) -> &'a ScopePlan {
        &sources.values(self.file).expect("a scope is opened only with a plan").scopes[self.plan as usize]
    }
}

impl Scopes {
    pub fn open(&mut self, scope: Scope) -> ScopeId {
        let id = self.all.len() as ScopeId;
        if let Some(call) = scope.call {
            self.forget(call, scope.plan);
            self.latest.entry(call).or_default().push(id);
        }
        self.all.push(scope);
        id
    }

    /// Says that a call opens a scope anew, so that the earlier opening is not taken for it.
    pub fn forget(&mut self, call: CallId, plan: u32) {
        self.latest.entry(call).or_default().retain(|&id| self.all[id as usize].plan != plan);
    }

    pub fn get(&self, id: ScopeId) -> Option<&Scope> {
        self.all.get(id as usize)
    }

    /// The scope of a call's arguments and outermost variables.
    pub fn own(&self, call: CallId) -> Option<ScopeId> {
        self.latest.get(&call)?.first().copied()
    }

    /// The top level of the entry file.
    pub fn top_level(&self) -> Option<ScopeId> {
        self.all.iter().position(|scope| scope.file == 0 && scope.plan == 0).map(|id| id as ScopeId)
    }

    /// The innermost scope of a call that stands at `site`.
    pub fn innermost(&self, call: CallId, site: Option<SiteId>, sources: &Sources) -> Option<ScopeId> {
        let offset = site.and_then(|site| sources.get(site)).map(|site| site.span.start);
        let mut opened = self.latest.get(&call)?.iter().copied();
        let own = opened.next();
        let is_around = |&id: &ScopeId| {
            let span = self.all[id as usize].plan(sources).span;
            offset.is_some_and(|offset| (span.start..span.end).contains(&offset))
        };
        opened.filter(is_around).max_by_key(|&id| self.all[id as usize].plan).or(own)
    }

    /// A scope and those around it.
    pub fn outwards(&self, innermost: Option<ScopeId>) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(innermost, |&id| self.all[id as usize].parent)
    }
}
