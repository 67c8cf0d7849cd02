//! What qualifies a prediction: the reasons why real Node may print something else, or more.

use serde::{Deserialize, Serialize};

use crate::{Ending, Exploration, Limit, Note, SearchLimit, SiteId, Trace};

/// The caveats of one run, or of all the runs of a search. They hold no ids, so they can be shown without a trace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caveats(Vec<Caveat>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caveat {
    pub kind: CaveatKind,
    /// Where it first arose.
    pub place: Option<SourceLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    /// None for the entry file.
    pub file: Option<String>,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum CaveatKind {
    /// One of Hexloop's limits cut the run short.
    Stopped { limit: Limit, value: u64 },
    /// The run ended at something that is not modelled.
    Refused { what: String },
    /// The run ended waiting for the answer to a real request.
    UnansweredRequest,
    /// Hexloop itself failed.
    Failed { message: String },
    /// The stack overflowed this many calls deep. Node's does at another depth, or not at all.
    StackLimit { depth: u32 },
    /// A busy wait was fast-forwarded, so it made fewer passes than in Node.
    SkippedWork,
    /// A loop or a recursion with no effects was charged for and not run, so its time is an estimate.
    SkippedArithmetic,
    /// The program asked how much memory it uses, and was given an estimate.
    EstimatedMemory,
    /// The program drew random values, so another seed may give another output.
    RandomValues,
    /// The kernel decides how many polls a large loopback transfer takes, and only the usual number is tried.
    LargeTransfer,
    /// The code uses something that this version of Node lacks, though its model runs it.
    NewerThanNode { what: String },
    /// An error has the engine's wording, which may not be Node's.
    ErrorWording { message: String },
    /// Several threads ran side by side, and Node may interleave them in another way.
    Threads,
    /// Threads used shared memory with nothing to order them. With `conflict`, two wrote the same bytes.
    UnorderedMemory { conflict: bool },
}

impl CaveatKind {
    /// Its name in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Stopped { .. } => "stopped",
            Self::Refused { .. } => "refused",
            Self::UnansweredRequest => "unansweredRequest",
            Self::Failed { .. } => "failed",
            Self::StackLimit { .. } => "stackLimit",
            Self::SkippedWork | Self::SkippedArithmetic => "skippedWork",
            Self::EstimatedMemory => "estimatedMemory",
            Self::RandomValues => "randomValues",
            Self::LargeTransfer => "largeTransfer",
            Self::NewerThanNode { .. } => "newerThanNode",
            Self::ErrorWording { .. } => "errorWording",
            Self::Threads => "threads",
            Self::UnorderedMemory { .. } => "unorderedMemory",
        }
    }

    /// Whether the run ended before the program did, so that its output is only a beginning.
    pub fn cuts_run_short(&self) -> bool {
        matches!(self, Self::Stopped { .. } | Self::Refused { .. } | Self::UnansweredRequest | Self::Failed { .. })
    }

    /// Whether Node may run other callbacks, or run them in another order. The rest change only a count or a wording.
    pub fn withholds_verdict(&self) -> bool {
        !matches!(self, Self::SkippedWork | Self::SkippedArithmetic | Self::EstimatedMemory | Self::ErrorWording { .. })
    }
}

impl Caveats {
    pub fn iter(&self) -> impl Iterator<Item = &Caveat> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, kind: &CaveatKind) -> bool {
        self.iter().any(|caveat| caveat.kind == *kind)
    }

    pub fn cut_run_short(&self) -> bool {
        self.iter().any(|caveat| caveat.kind.cuts_run_short())
    }

    /// Whether nothing may be called certain: "the only order", "no timing can change this", "both print the same".
    pub fn withhold_verdict(&self) -> bool {
        self.iter().any(|caveat| caveat.kind.withholds_verdict())
    }

    /// Adds those of another run. Each kind is kept once, with its first place.
    pub fn merge(&mut self, other: Self) {
        for caveat in other.0 {
            self.add(caveat);
        }
    }

    pub fn without(&self, kind: &CaveatKind) -> Self {
        Self(self.iter().filter(|caveat| caveat.kind != *kind).cloned().collect())
    }

    fn add(&mut self, caveat: Caveat) {
        if !self.has(&caveat.kind) {
            self.0.push(caveat);
        }
    }
}

impl Trace {
    /// The ending's caveat comes first. They are the same with recording on and off.
    pub fn caveats(&self) -> Caveats {
        let of_notes = self.notes.iter().filter_map(Note::caveat);
        let mut caveats = Caveats::default();
        for (kind, site) in self.ending.caveat().into_iter().chain(of_notes) {
            caveats.add(Caveat { kind, place: site.map(|site| self.source_line(site)) });
        }
        caveats
    }

    /// Its own caveats and those of the other orders, but for any that the search has settled.
    pub fn caveats_beside(&self, exploration: Option<&Exploration>) -> Caveats {
        let mut caveats = self.caveats();
        let Some(exploration) = exploration else { return caveats };
        caveats.merge(exploration.caveats.clone());
        exploration.leaves_open(caveats)
    }

    pub fn source_line(&self, site: SiteId) -> SourceLine {
        let site = self.site(site);
        let file = (!self.is_entry_file(site.file)).then(|| self.files[site.file as usize].clone());
        SourceLine { file, line: site.span.line }
    }
}

impl Exploration {
    /// Whether the program draws random values, and the search has shown that none gives another outcome.
    pub fn covers_random_values(&self) -> bool {
        self.complete && self.caveats.has(&CaveatKind::RandomValues)
    }

    /// The caveats that qualify its verdict.
    pub fn open_caveats(&self) -> Caveats {
        self.leaves_open(self.caveats.clone())
    }

    fn leaves_open(&self, caveats: Caveats) -> Caveats {
        if self.covers_random_values() { caveats.without(&CaveatKind::RandomValues) } else { caveats }
    }
}

impl Ending {
    fn caveat(&self) -> Option<(CaveatKind, Option<SiteId>)> {
        match self {
            Self::Exited { .. } | Self::SyntaxError(_) | Self::Waiting { .. } => None,
            Self::LimitReached { limit, value, site } => {
                Some((CaveatKind::Stopped { limit: *limit, value: *value }, *site))
            }
            Self::Refused { what, site } => Some((CaveatKind::Refused { what: what.clone() }, *site)),
            Self::AwaitingHost { .. } => Some((CaveatKind::UnansweredRequest, None)),
            Self::Failed { message } => Some((CaveatKind::Failed { message: message.clone() }, None)),
        }
    }
}

impl Note {
    /// Whether [`Trace::caveats`] tells of it.
    pub fn is_caveat(&self) -> bool {
        self.caveat().is_some()
    }

    fn caveat(&self) -> Option<(CaveatKind, Option<SiteId>)> {
        match self {
            Self::ShallowStack { site, depth } => Some((CaveatKind::StackLimit { depth: *depth }, *site)),
            Self::LoopSkipped { site } | Self::RecursionSkipped { site } => {
                Some((CaveatKind::SkippedArithmetic, Some(*site)))
            }
            Self::MemoryEstimated { site } => Some((CaveatKind::EstimatedMemory, *site)),
            Self::BusyWaitSkipped { site } => Some((CaveatKind::SkippedWork, Some(*site))),
            Self::RandomValues { site } => Some((CaveatKind::RandomValues, *site)),
            Self::LargeTransfer => Some((CaveatKind::LargeTransfer, None)),
            Self::NewerThanNode { what, site } => Some((CaveatKind::NewerThanNode { what: what.clone() }, *site)),
            Self::UncertainWording { message } => Some((CaveatKind::ErrorWording { message: message.clone() }, None)),
            Self::Threads { site } => Some((CaveatKind::Threads, *site)),
            Self::UnorderedMemory { conflict } => Some((CaveatKind::UnorderedMemory { conflict: *conflict }, None)),
            Self::ScheduleIgnored(_)
            | Self::MissingFile { .. }
            | Self::EmptyInput
            | Self::AwaitedInput { .. }
            | Self::Package { .. }
            | Self::BrowserGlobal { .. }
            | Self::NodeGlobal { .. }
            | Self::NothingToClick { .. }
            | Self::FailedTest { .. }
            | Self::NeverResumed { .. }
            | Self::NeverSettled { .. } => None,
        }
    }
}

impl SearchLimit {
    /// What keeps runs with these caveats from being certain, if anything does.
    pub fn of(caveats: &Caveats) -> Option<Self> {
        if caveats.cut_run_short() {
            Some(Self::RunStopped)
        } else if caveats.iter().any(|caveat| matches!(caveat.kind, CaveatKind::StackLimit { .. })) {
            Some(Self::StackLimit)
        } else if caveats.has(&CaveatKind::Threads) {
            Some(Self::Threads)
        } else if caveats.has(&CaveatKind::RandomValues) {
            Some(Self::RandomValues)
        } else {
            caveats.withhold_verdict().then_some(Self::NotSearched)
        }
    }
}
