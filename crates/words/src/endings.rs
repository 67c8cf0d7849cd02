//! How a run ended, and the notes beside it.

use hexloop_trace::{
    Ending, ExitCause, FailureCause, Finding, FindingKind, Limit, NODE_CALL_DEPTH, Note, PasteCause, ScheduleError,
    SiteId, SyntaxFault, Trace,
};

use crate::{Sentence, Words, catalogue::say, steps::shorten, tasks::hold_key};

/// How many open handles an ending names.
const HANDLES_NAMED: usize = 4;

impl Words {
    pub fn ending(&self, trace: &Trace) -> Sentence {
        self.about(trace).own_ending(trace)
    }

    fn own_ending(&self, trace: &Trace) -> Sentence {
        match &trace.ending {
            Ending::Exited { code, cause } => match cause {
                ExitCause::Idle => match trace.left_waiting().and_then(|left| self.left_waiting(trace, &left)) {
                    Some(story) => say!(self, "ending-left-waiting", story = story, code = *code),
                    None => say!(self, "ending-idle", code = *code),
                },
                ExitCause::Requested { site } => {
                    say!(self, "ending-requested", code = *code, place = self.place(trace, *site))
                }
                ExitCause::Crashed { message, rejection, .. } => {
                    say!(self, "ending-crashed", code = *code, rejection = *rejection, message = shorten(message, 200))
                }
                ExitCause::UnsettledAwait => say!(self, "ending-unsettled-await", code = *code),
            },
            Ending::SyntaxError(fault) => self.syntax_fault(fault),
            Ending::Refused { what, site } => {
                let stop = self.at(trace, *site, say!(self, "ending-refused", what = what));
                Sentence::join([stop, self.next_step(what)], " ")
            }
            Ending::Waiting { open } if trace.is_blocked_on_input() => {
                say!(self, "ending-blocked-on-input", place = self.place(trace, open.first().and_then(|it| it.site)))
            }
            Ending::LimitReached { limit, value, site } => {
                let stop = self.at(trace, *site, self.limit(*limit, *value));
                match self.never_exits(trace, *limit) {
                    Some(reason) if *limit == Limit::TimersAfterAnHour => Sentence::join(
                        [reason, say!(self, "ending-followed", time = self.duration(trace.duration))],
                        " ",
                    ),
                    Some(reason) => Sentence::join([reason, stop], " "),
                    None => stop,
                }
            }
            Ending::Waiting { open } if open.first().is_some_and(|it| it.kind == hexloop_trace::HoldKind::Blocked) => {
                say!(self, "ending-blocked", api = &open[0].label, place = self.place(trace, open[0].site))
            }
            Ending::Waiting { open } => {
                let named = open.iter().take(HANDLES_NAMED).map(|it| self.handle(trace, it.kind, &it.label, it.site));
                let named: Vec<_> = named.chain((open.len() > HANDLES_NAMED).then(|| "…".to_owned())).collect();
                say!(self, "ending-waiting", open = named.join(", "))
            }
            Ending::AwaitingHost { requests, .. } => match requests.first() {
                Some(first) => {
                    let request = format!("{} {}", first.method, first.url);
                    say!(self, "ending-awaiting-request", request = request, more = requests.len() - 1)
                }
                None => say!(self, "ending-awaiting-host"),
            },
            Ending::Failed { message } => say!(self, "ending-failed", message = message),
        }
    }

    /// None unless the source shows that the program would go on for ever, and the limit is one of those that time
    /// alone brings about.
    fn never_exits(&self, trace: &Trace, limit: Limit) -> Option<Sentence> {
        use Limit::{Callbacks, OutputBytes, RealMillis, TimersAfterAnHour, VirtualYears};
        if !matches!(limit, TimersAfterAnHour | Callbacks | RealMillis | OutputBytes | VirtualYears) {
            return None;
        }
        let findings = trace.findings(None);
        let mut by_line: Vec<(u32, u32)> = findings.iter().map(|it| it.line.unwrap_or(0)).zip(0..).collect();
        by_line.sort_unstable();
        let name = |(_, index): (u32, u32)| {
            let Finding { kind: FindingKind::KeptAlive { kind, .. }, file, line, .. } = findings[index as usize] else {
                return None;
            };
            Some(say!(self, "ending-holder", kind = hold_key(kind), place = self.place_in_file(trace, file, line)))
        };
        let mut holders: Vec<_> = by_line.into_iter().filter_map(name).take(HANDLES_NAMED).collect();
        let last = holders.pop()?;
        Some(say!(
            self,
            "ending-never-exits",
            alone = holders.is_empty(),
            others = Sentence::join(holders, ", "),
            last = last
        ))
    }

    fn at(&self, trace: &Trace, site: Option<SiteId>, sentence: Sentence) -> Sentence {
        match site {
            Some(_) => Sentence::join([sentence, say!(self, "ending-place", place = self.place(trace, site))], " "),
            None => sentence,
        }
    }

    /// Says that a limit was reached, with its name and value.
    pub fn limit(&self, limit: Limit, value: u64) -> Sentence {
        let id = match limit {
            Limit::SourceBytes => "limit-source-bytes",
            Limit::Nesting => "limit-nesting",
            Limit::Statements => "limit-statements",
            Limit::Callbacks => "limit-callbacks",
            Limit::TimersAfterAnHour => "limit-timers-after-an-hour",
            Limit::OutputBytes => "limit-output-bytes",
            Limit::MemoryMegabytes => "limit-memory",
            Limit::Threads => "limit-threads",
            Limit::Handles => "limit-handles",
            Limit::RealMillis => "limit-real-time",
            Limit::ResponseBytes => "limit-response-bytes",
            Limit::VirtualYears => "limit-virtual-time",
            Limit::CallDepth => return self.stack_overflow(value),
        };
        say!(self, id, value = value)
    }

    pub(crate) fn stack_overflow(&self, depth: u64) -> Sentence {
        let id = if depth < NODE_CALL_DEPTH { "note-shallow-stack" } else { "note-stack-overflow" };
        say!(self, id, depth = depth, node = NODE_CALL_DEPTH)
    }

    /// Names the line, and the cause where it is how the code was pasted.
    pub fn syntax_fault(&self, fault: &SyntaxFault) -> Sentence {
        let message = fault.message.trim_end_matches('.');
        let error = say!(self, "syntax-error", file = &fault.file, line = fault.span.line, message = message);
        Sentence::join([error].into_iter().chain(fault.paste.as_ref().map(|paste| self.paste_fault(paste.cause))), " ")
    }

    pub fn paste_fault(&self, cause: PasteCause) -> Sentence {
        say!(self, "paste-fault", cause = paste_key(cause))
    }

    /// The label of the button that removes the cause.
    pub fn paste_fix(&self, cause: PasteCause) -> String {
        say!(self, "paste-fix", cause = paste_key(cause)).to_string()
    }

    pub fn note(&self, trace: &Trace, note: &Note) -> Sentence {
        let place = |site| self.place(trace, site);
        match note {
            Note::ScheduleIgnored(error) => {
                Sentence::join([self.schedule_error(*error), say!(self, "note-likely-run")], " ")
            }
            Note::MissingFile { name, .. } => say!(self, "note-missing-file", name = name),
            Note::BrowserGlobal { name, .. } => say!(self, "note-browser-global", name = name),
            Note::NodeGlobal { name, .. } => say!(self, "note-node-global", name = name),
            Note::NothingToClick { selector } => say!(self, "note-nothing-to-click", selector = selector),
            Note::ShallowStack { depth, .. } => self.stack_overflow((*depth).into()),
            Note::LoopSkipped { site } | Note::RecursionSkipped { site } => {
                say!(self, "note-skipped-arithmetic", place = place(Some(*site)))
            }
            Note::MemoryEstimated { site } => say!(self, "note-estimated-memory", place = place(*site)),
            Note::UncertainWording { message } => say!(self, "note-wording", message = shorten(message, 200)),
            Note::BusyWaitSkipped { site } => say!(self, "note-busy-wait", place = place(Some(*site))),
            Note::RandomValues { site } => say!(self, "note-random-values", place = place(*site)),
            Note::FailedTest { name, message, site } => {
                let message = shorten(message, 200);
                say!(self, "note-failed-test", name = name, place = place(*site), message = message)
            }
            Note::Threads { .. } => say!(self, "note-threads"),
            Note::UnorderedMemory { conflict } => say!(self, "note-unordered-memory", conflict = *conflict),
            Note::EmptyInput => say!(self, "note-empty-input"),
            Note::AwaitedInput { blocks, .. } => say!(self, "note-awaited-input", blocks = *blocks),
            Note::Package { name, version, wanted: None } => say!(self, "note-package", name = name, version = version),
            Note::Package { name, version, wanted: Some(wanted) } => {
                say!(self, "note-other-package", name = name, version = version, wanted = shorten(wanted, 40))
            }
            Note::LargeTransfer => say!(self, "note-large-transfer"),
            Note::NewerThanNode { what, .. } => say!(self, "note-newer-than-node", what = shorten(what, 40)),
            Note::NeverResumed { site } => say!(self, "note-never-resumed", place = place(Some(*site))),
            Note::NeverSettled { site } => say!(self, "note-never-settled", place = place(Some(*site))),
        }
    }

    pub fn schedule_error(&self, error: ScheduleError) -> Sentence {
        match error {
            ScheduleError::Damaged => say!(self, "schedule-damaged"),
            ScheduleError::UnknownFormat => say!(self, "schedule-unknown-format"),
            ScheduleError::Stale => say!(self, "schedule-stale"),
        }
    }

    /// Why a real request failed.
    pub fn failure(&self, cause: FailureCause) -> Sentence {
        let id = match cause {
            FailureCause::Blocked => "failure-blocked",
            FailureCause::Refused => "failure-refused",
            FailureCause::HostNotFound => "failure-host-not-found",
            FailureCause::Reset => "failure-reset",
            FailureCause::Stalled => "failure-stalled",
            FailureCause::TooLarge => "failure-too-large",
            FailureCause::Tls => "failure-tls",
            FailureCause::HiddenRedirect => "failure-hidden-redirect",
            FailureCause::MixedContent => "failure-mixed-content",
            FailureCause::ForbiddenBody => "failure-forbidden-body",
            FailureCause::ForbiddenMethod => "failure-forbidden-method",
            FailureCause::OwnOrigin => "failure-own-origin",
        };
        say!(self, id)
    }
}

fn paste_key(cause: PasteCause) -> &'static str {
    match cause {
        PasteCause::CurlyQuotes => "quotes",
        PasteCause::MarkdownFence => "fence",
        PasteCause::InvisibleCharacters => "invisible",
        PasteCause::TypeScript => "typescript",
    }
}
