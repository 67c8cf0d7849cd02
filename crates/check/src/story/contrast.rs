//! Holds a failing run against one that passes, to find what to tell.

use std::collections::BTreeMap;

use hexloop_trace::{CallId, Deed, Ending, FileEffect, SiteId, Stage, Waiter};

use super::{
    MOST_BEATS,
    interruptions::Interruption,
    scene::{Scene, Stand, Touch},
    telling::Telling,
};
use crate::plan::{Key, mix};

impl Scene {
    /// The interruption that the passing run does not have: one that is a known mistake, or else the last one that
    /// reaches into the subject on which the run goes wrong.
    pub fn new_interruption(&self, passing: &Self) -> Option<Interruption<'_>> {
        let harmless = passing.interruptions();
        let mut new = self.interruptions();
        new.retain(|(own, fault)| {
            !harmless.iter().any(|(old, old_fault)| old.signature() == own.signature() && old_fault == fault)
        });
        let symptom = self.symptom(passing).map(|(read, _)| read.subject);
        let mistakes = || new.iter().filter(|(_, fault)| fault.is_some());
        let is_at_symptom = |(it, _): &&(Interruption<'_>, _)| Some(it.after.subject) == symptom;
        let is_overwrite = |(it, _): &&(Interruption<'_>, _)| {
            !it.before.writes
                && it.after.writes
                && !self.is_part_of_update(it.before)
                && !self.is_part_of_update(it.after)
        };
        let at_symptom = || new.iter().filter(is_at_symptom);
        let best = mistakes().find(is_at_symptom).or_else(|| mistakes().next());
        let best = best.or_else(|| at_symptom().rfind(is_overwrite));
        let best = best.or_else(|| at_symptom().rfind(|(it, _)| it.after.file.is_some()));
        best.or_else(|| new.iter().rfind(is_overwrite)).map(|&(interruption, _)| interruption)
    }

    /// Whether one action both reads and writes the subject.
    fn is_part_of_update(&self, touch: &Touch) -> bool {
        let is_other_half = |other: &Touch| other.subject == touch.subject && other.writes != touch.writes;
        self.touches.iter().any(|other| is_other_half(other) && other.is_one_action_with(touch))
    }

    /// The last touch of something shared that has another value than in the passing run, with its counterpart there.
    /// A system call that fails only in this run is one too. A file counts as shared, since a stream writes it unseen.
    fn symptom<'a>(&self, passing: &'a Self) -> Option<(&Touch, Option<&'a Touch>)> {
        let counterparts: BTreeMap<Key, &Touch> = passing.touch_names().into_iter().zip(&passing.touches).collect();
        let pairs = self.touches.iter().zip(self.touch_names());
        let mut pairs = pairs.map(|(touch, name)| (touch, counterparts.get(&name).copied()));
        pairs.rfind(|&(touch, counterpart)| {
            let has_failed = matches!(touch.file, Some((FileEffect::Failed, _)));
            let differs = counterpart.map_or(has_failed, |other| other.value != touch.value);
            differs
                && (touch.file.is_some()
                    || self.is_shared(touch)
                    || counterpart.is_some_and(|other| passing.is_shared(other)))
        })
    }

    /// Whether some other call writes the same subject.
    fn is_shared(&self, own: &Touch) -> bool {
        self.touches.iter().any(|touch| touch.writes && touch.subject == own.subject && touch.by.call != own.by.call)
    }

    /// A name for each touch that its counterpart in another run has too.
    fn touch_names(&self) -> Vec<Key> {
        let mut counts: BTreeMap<Key, u64> = BTreeMap::new();
        let name = |touch: &Touch| {
            let code = digest(self.name_of(touch.by), &touch.name);
            let code = mix(code, u64::from(touch.writes));
            let count = counts.entry(code).or_default();
            *count += 1;
            mix(code, *count)
        };
        self.touches.iter().map(name).collect()
    }

    /// The statement, and the calls that lead to it with their arguments.
    fn name_of(&self, stand: Stand) -> Key {
        let callers = std::iter::successors(Some(stand.call), |&call| self.trace.call(call).caller);
        callers.take(8).fold(stand.site.into(), |name, call| {
            let is_named = self.trace.site(self.function_of(call)).function_name().is_some();
            // A callback's arguments are results, which may differ from run to run.
            let arguments = if is_named { self.trace.call(call).arguments.as_str() } else { "" };
            digest(mix(name, self.function_of(call).into()), arguments)
        })
    }

    /// Tells the first turn that goes to another call than in the passing run.
    pub fn tell_parting(&self, passing: &Self, telling: &mut Telling<'_>) {
        let differ = |&(own, other): &(Stand, Stand)| self.name_of(own) != passing.name_of(other);
        let Some((own, other)) = self.turns().zip(passing.turns()).find(differ) else {
            return self.tell_swapped_callbacks(passing, telling);
        };
        // Where both are in one helper, such as `sleep`, the calls that they work for tell them apart.
        let mut pairs = self.ancestry(own).zip(passing.ancestry(other));
        if let Some((own, other)) = pairs.find(|(own, other)| self.actor(own.call) != passing.actor(other.call)) {
            telling.add(own, Deed::RunsInsteadOf(passing.actor(other.call)), "", "");
        }
    }

    /// Where the same callbacks run in both, tells the first that is called with something else.
    fn tell_swapped_callbacks(&self, passing: &Self, telling: &mut Telling<'_>) {
        let has_same_arguments =
            |own: Stand, other: Stand| self.trace.call(own.call).arguments == passing.trace.call(other.call).arguments;
        let mut pairs = self.turns().zip(passing.turns());
        let Some((own, other)) = pairs.find(|&(own, other)| !has_same_arguments(own, other)) else { return };
        // Other arguments may only be another result. It is a swap if the passing run has this call too.
        if passing.turns().any(|later| later.site == own.site && has_same_arguments(own, later)) {
            telling.add(own, Deed::RunsInsteadOf(passing.callback_actor(other.call)), "", "").actor =
                self.callback_actor(own.call);
        }
    }

    /// Tells the touch that goes wrong, after as many of the writes before it as there is room for.
    pub fn tell_symptom(&self, passing: &Self, telling: &mut Telling<'_>) {
        let Some((wrong, counterpart)) = self.symptom(passing) else { return };
        let before = self.touches.iter().take_while(|&touch| !std::ptr::eq(touch, wrong));
        let writes: Vec<_> = before.filter(|touch| touch.writes && touch.subject == wrong.subject).collect();
        let counterpart = counterpart.filter(|other| other.file.is_none_or(|(effect, _)| effect == FileEffect::Read));
        let room = (MOST_BEATS - telling.len() - 1 - usize::from(counterpart.is_some())).min(2);
        for touch in writes[writes.len().saturating_sub(room)..].iter().chain([&wrong]) {
            telling.add_touch(touch.by.call, touch);
        }
        if let Some(other) = counterpart {
            telling.add(wrong.by, Deed::InPassingRun, &wrong.name, &other.value);
        }
    }

    /// The calls that are at an `await` when the process runs out of work, without those that wait for one of them.
    pub fn stuck_calls(&self) -> Vec<Stand> {
        let trace = &self.trace;
        let is_idle = trace.steps.iter().any(|step| matches!(step.stage, Stage::BeforeExit | Stage::Exit));
        if trace.truncated || !(is_idle || matches!(trace.ending, Ending::Waiting { .. })) {
            return Vec::new();
        }
        let open = trace.waits.iter().filter(|wait| wait.until.is_none());
        let stuck: Vec<_> = open.filter_map(|wait| stand_at_await(wait.waiter, wait.site)).take(100).collect();
        let leads_to = |outer: CallId, inner: Stand| self.ancestry(inner).skip(1).any(|stand| stand.call == outer);
        stuck.iter().copied().filter(|outer| !stuck.iter().any(|&inner| leads_to(outer.call, inner))).collect()
    }
}

fn stand_at_await(waiter: Waiter, site: Option<SiteId>) -> Option<Stand> {
    let Waiter::Await(call) = waiter else { return None };
    Some(Stand { call, site: site? })
}

fn digest(name: Key, text: &str) -> Key {
    text.bytes().fold(name, |name, byte| mix(name, byte.into()))
}
