//! The state of one run, shared by the driver, the hooks and the natives. It holds no JavaScript value.

mod awaiters;
mod blocking;
mod budget;
mod call_stack;
mod callbacks;
mod calls;
mod core_link;
mod frames;
mod holds;
mod limits;
mod recursion;
mod refusal;
mod report;
mod short_cuts;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use hexloop_instrument::{Fact, Instrumented, Rejected, Source};
use hexloop_trace::{Ending, ModuleKind, Program, Rules, Site, SiteId};

use crate::{
    Host,
    engine::{Handle, Kept, MemoryMeter},
    recorder::Recorder,
};
pub use awaiters::Awaiter;
pub use call_stack::Call;
pub use callbacks::Callback;
pub use calls::Caller;
pub use core_link::CoreLink;
pub use recursion::Question;
pub use short_cuts::CountedLoop;

pub struct Session {
    pub program: Program,
    pub rules: Rules,
    pub engine: Handle,
    /// The source of every random value that the program sees.
    pub random: RefCell<fastrand::Rng>,
    /// Whether a promise was rejected, or handled late, since rejections were last reported.
    pub rejections_wait: Cell<bool>,
    /// The identities of the promises that were reported as unhandled rejections, in order.
    pub reported_rejections: RefCell<Vec<usize>>,
    /// The first function entered since a promise was last made.
    pub first_entered: Cell<Option<SiteId>>,
    /// Set once, and never cleared. From then on every hook throws and every native does nothing.
    ending: RefCell<Option<Ending>>,
    budget: RefCell<budget::Budget>,
    memory: Rc<MemoryMeter>,
    core: CoreLink,
    callbacks: RefCell<callbacks::Callbacks>,
    stack: RefCell<call_stack::CallStack>,
    has_overflowed: Cell<bool>,
    offered_receiver: Cell<Option<Kept>>,
    awaiters: RefCell<awaiters::Awaiters>,
    blocking: RefCell<blocking::Blocking>,
    recursions: RefCell<recursion::Recursions>,
    sources: RefCell<Sources>,
    report: RefCell<report::Report>,
    recorder: RefCell<Recorder>,
}

#[derive(Default)]
struct Sources {
    files: Vec<String>,
    sites: Vec<Site>,
    usage: Vec<calls::Usage>,
    entry_kind: Option<ModuleKind>,
    /// The `import` declaration that is being resolved.
    import: Option<Site>,
}

impl Session {
    pub fn new(
        program: &Program,
        rules: Rules,
        core: CoreLink,
        host: Host,
        engine: Handle,
        memory: Rc<MemoryMeter>,
    ) -> Self {
        let layout = core.event_loop.borrow().layout();
        Self {
            program: program.clone(),
            rules,
            random: fastrand::Rng::with_seed(program.settings.seed.into()).into(),
            rejections_wait: Cell::new(false),
            reported_rejections: RefCell::default(),
            first_entered: Cell::new(None),
            ending: RefCell::new(None),
            budget: budget::Budget::new(&program.settings.limits, host.real_clock).into(),
            memory,
            core,
            callbacks: RefCell::default(),
            stack: RefCell::default(),
            has_overflowed: Cell::new(false),
            offered_receiver: Cell::new(None),
            awaiters: RefCell::default(),
            blocking: RefCell::default(),
            recursions: RefCell::default(),
            sources: RefCell::default(),
            report: RefCell::default(),
            recorder: Recorder::new(layout, host.record, program.settings.limits.trace_steps, engine.clone()).into(),
            engine,
        }
    }

    /// Instruments one of the program's files, and gives its sites their ids. The entry file must be the first.
    pub fn instrument(&self, name: &str, text: &str, kind: ModuleKind) -> Result<Instrumented, Rejected> {
        let sources = &mut *self.sources.borrow_mut();
        let (file, first_site) = (sources.files.len() as u32, sources.sites.len() as SiteId);
        sources.files.push(name.to_owned());
        let Rules { delegation_awaits_items, .. } = self.rules;
        let source = Source { name, text, kind, file, first_site, delegation_awaits_items };
        let instrumented = hexloop_instrument::instrument(&source)?;
        sources.entry_kind.get_or_insert(instrumented.kind);
        sources.sites.extend_from_slice(&instrumented.sites);
        sources.usage.resize(sources.sites.len(), calls::Usage::default());
        for &site in &instrumented.costly {
            sources.usage[site as usize].costly_parts += 1;
        }
        for (site, fact) in &instrumented.facts {
            sources.usage[*site as usize].fact = Some(fact.clone());
        }
        Ok(instrumented)
    }

    pub fn fact(&self, site: SiteId) -> Option<Fact> {
        self.sources.borrow().usage.get(site as usize)?.fact.clone()
    }

    pub fn look_up(&self, site: SiteId) -> Option<Site> {
        self.sources.borrow().sites.get(site as usize).cloned()
    }

    pub fn has_site(&self, site: SiteId) -> bool {
        (site as usize) < self.sources.borrow().sites.len()
    }

    /// Ends the run, unless it has ended already. Return the error to the engine: no `try` catches it.
    pub fn stop(&self, ending: Ending) -> rquickjs::Error {
        self.end_with(ending);
        self.engine.throw_uncatchable()
    }

    fn end_with(&self, ending: Ending) {
        if !self.is_stopped() {
            self.end_spin();
            self.ending.replace(Some(ending));
            self.record(|recorder, moment| recorder.finish(moment));
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.ending.borrow().is_some()
    }

    /// Throws again if the run has ended, since promise machinery may have swallowed the first throw.
    pub fn check_running(&self) -> rquickjs::Result<()> {
        if self.is_stopped() { Err(self.engine.throw_uncatchable()) } else { Ok(()) }
    }
}
