//! Real requests: which may leave, and what came back.

use std::{collections::BTreeSet, rc::Rc};

use hexloop_trace::{Answer, Ending, Exchange, FailureCause, Micros, Request, Settings, Trace, unsent};

use crate::{State, goes_unasked, loopback_port};

/// A run that makes more requests than this needs a press of Send even for the page's own origin.
const UNASKED_REQUESTS: usize = 100;
/// How many records are kept of requests that the program no longer makes.
const SPARE_RECORDS: usize = 20;

/// Each time is real time since any fixed moment.
#[derive(Clone, Debug)]
pub enum Traffic {
    /// The visitor pressed Send for these.
    Approve(Vec<Request>),
    /// The visitor pressed "Send again".
    Refresh,
    /// The visitor wants a link's requests to loopback ports to go to real servers.
    UseLocalServers,
    /// These are leaving now.
    Leave(Vec<Request>, Micros),
    Answered(Request, Answer, Micros),
    /// Poll's timeout has passed with no answer.
    Waited(Micros),
}

impl State {
    /// The requests that poll is waiting for and that have not been sent: those that may leave now, and the rest.
    pub fn unsent_requests(&self, site_url: &str) -> (Vec<Request>, Vec<Request>) {
        let Some(trace) = self.fresh_run().map(|run| &run.trace) else { return Default::default() };
        let Ending::AwaitingHost { requests, .. } = &trace.ending else { return Default::default() };
        let few = trace.requests.len() <= UNASKED_REQUESTS;
        unsent(requests, &self.program.exchanges)
            .into_iter()
            .partition(|request| self.approved.contains(request) || (few && goes_unasked(request, site_url)))
    }

    /// How long to let poll wait for an answer before the program runs on without one.
    pub fn patience(&self, now: Micros) -> Option<Micros> {
        match self.fresh_run()?.trace.ending {
            Ending::AwaitingHost { timeout, .. } => self.flights.patience(timeout, now),
            _ => self.flights.patience(None, now),
        }
    }

    /// Changes the program if its run shows that it must be run again, and says whether it did.
    ///
    /// A program may call a port before it listens on it, so only a whole simulated run tells which ports are not its
    /// own. Those become real, unless the program is a link's, which keeps the meaning that it had for its author.
    pub(crate) fn revise_after(&mut self, trace: &Trace) -> bool {
        let recorded: BTreeSet<_> =
            self.program.exchanges.iter().filter_map(|it| loopback_port(&it.request.url)).collect();
        let may_be_real = |port: &u16| !self.keeps_ports_simulated || recorded.contains(port);
        let mut revised = (*self.program).clone();
        revised.settings.real_ports.extend(trace.network.foreign_ports().filter(may_be_real));
        revised.settings.visits_start_early |= self.visits_never_arrive(trace);
        if self.wants_typed_input(trace) {
            revised.settings.typed_input = Some(Vec::new());
        }
        revised.exchanges.retain(|exchange| !hides_wanted_answer(exchange, trace));
        if revised == *self.program {
            return false;
        }
        self.program = Rc::new(revised);
        self.survey.restart();
        true
    }

    /// Forgets what [`Self::revise_after`] learnt, which holds only for the code that was run.
    pub(crate) fn forget_revisions(&mut self) {
        self.keeps_ports_simulated = false;
        let settings = &mut self.change_program().settings;
        settings.real_ports.clear();
        settings.visits_start_early = false;
    }

    /// Takes the visitor's settings. An answer that was too large for the old limit is asked for again.
    pub(crate) fn take_settings(&mut self, settings: Settings) {
        let program = self.change_program();
        if settings.limits.response_bytes > program.settings.limits.response_bytes {
            program.exchanges.retain(|exchange| !failed_as(exchange, FailureCause::TooLarge));
        }
        let visit_content_types = program.settings.visit_content_types.clone();
        program.settings = Settings { visit_content_types, ..settings };
        program.schedule.clear();
    }

    pub(crate) fn handle_traffic(&mut self, traffic: Traffic) {
        let made = self.run.as_ref().map(|run| run.trace.requests.clone()).unwrap_or_default();
        let mut flights = self.flights.clone();
        match traffic {
            Traffic::Approve(requests) => return self.approved.extend(requests),
            Traffic::UseLocalServers => {
                self.forget_revisions();
                self.change_program().schedule.clear();
                self.rewind();
            }
            Traffic::Refresh => {
                let program = self.change_program();
                program.exchanges.clear();
                program.schedule.clear();
                flights = Default::default();
                self.approved = made;
                self.rewind();
            }
            Traffic::Leave(requests, now) => {
                self.approved.retain(|approved| !requests.contains(approved));
                let exchanges = &mut self.change_program().exchanges;
                let mut excess = exchanges.len().saturating_sub(made.len() + SPARE_RECORDS);
                exchanges.retain(|old| {
                    let dropped = excess > 0 && old.answer != Answer::InFlight && !made.contains(&old.request);
                    excess -= usize::from(dropped);
                    !dropped
                });
                for request in &requests {
                    flights.send(exchanges, request, now);
                }
            }
            Traffic::Answered(request, answer, now) => {
                let exchanges = &mut self.change_program().exchanges;
                flights.answer(exchanges, &request, answer, now);
                flights.catch_up(exchanges, now);
            }
            Traffic::Waited(now) => _ = flights.catch_up(&mut self.change_program().exchanges, now),
        }
        self.flights = flights;
        self.survey.restart();
    }
}

fn failed_as(exchange: &Exchange, wanted: FailureCause) -> bool {
    matches!(exchange.answer, Answer::Failed { cause, .. } if cause == wanted)
}

/// Whether the browser stopped at a redirect that the program, since an edit, wants to have followed.
fn hides_wanted_answer(exchange: &Exchange, trace: &Trace) -> bool {
    failed_as(exchange, FailureCause::HiddenRedirect)
        && trace.sending(&exchange.request).is_some_and(|sending| sending.follows_redirects)
}
