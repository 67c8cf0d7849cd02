//! Calls that touch something, wait, and touch it again, while another call gets at it in between.

use std::collections::BTreeMap;

use hexloop_diagnose::{Bearing, bearings};
use hexloop_trace::{CallId, Fault, SiteId};

use super::scene::{Scene, Stand, Touch};

/// How many earlier touches of the same subject are looked at for each one.
const LOOK_BACK: usize = 64;
const MOST_INTERRUPTIONS: usize = 200;

#[derive(Clone, Copy)]
pub struct Interruption<'a> {
    pub actor: CallId,
    pub before: &'a Touch,
    /// The last touch by another call in the gap that makes a difference.
    pub intruder: &'a Touch,
    pub after: &'a Touch,
    /// Where the actor stands for `before` and for `after`.
    pub sites: (SiteId, SiteId),
    /// A call that is in a gap of its own at the same time, with its read. The intruder is that call's write.
    pub rival: Option<(CallId, &'a Touch)>,
    /// Whether the actor had just written the subject itself, as one that claims a place and then counts them has.
    has_claimed: bool,
}

impl Interruption<'_> {
    /// The same in every run in which the same statements meet in this way.
    pub fn signature(&self) -> [(SiteId, bool); 3] {
        [self.before, self.intruder, self.after].map(|touch| (touch.by.site, touch.writes))
    }

    fn fault(&self, bearing: Bearing, is_update: bool) -> Option<Fault> {
        let Self { before, intruder, after, .. } = self;
        if before.writes || self.has_claimed || !after.writes || !intruder.writes {
            return None;
        }
        let passed_same_test = self.rival.is_some_and(|(_, read)| read.by.site == before.by.site);
        let is_guarded = bearing.guards && passed_same_test;
        if is_guarded && before.finds_nothing() && self.rival.is_some_and(|(_, read)| read.finds_nothing()) {
            return Some(Fault::RepeatedWork(before.name.clone()));
        }
        // `count++` works on the present value, whatever was read before.
        let is_stale = is_guarded || (bearing.feeds && !is_update);
        (is_stale && intruder.value != before.value).then(|| Fault::StaleWrite(before.name.clone()))
    }
}

impl Scene {
    /// Each with the mistake that it is, where the source shows that the actor relied on what it had read.
    pub fn interruptions(&self) -> Vec<(Interruption<'_>, Option<Fault>)> {
        let mut histories: BTreeMap<u32, Vec<&Touch>> = BTreeMap::new();
        let mut found: Vec<(Interruption<'_>, bool)> = Vec::new();
        for touch in &self.touches {
            let history = histories.entry(touch.subject).or_default();
            let earlier = &history[history.len().saturating_sub(LOOK_BACK)..];
            if let Some(new) = self.interruption_before(touch, earlier) {
                let is_like = |old: &Interruption<'_>| {
                    old.signature() == new.signature()
                        && old.sites == new.sites
                        && old.rival.is_some() == new.rival.is_some()
                };
                if found.len() < MOST_INTERRUPTIONS && !found.iter().any(|(old, _)| is_like(old)) {
                    let is_update = earlier.last().is_some_and(|read| !read.writes && read.is_one_action_with(touch));
                    found.push((new, is_update));
                }
            }
            history.push(touch);
        }
        let sites: Vec<_> = found.iter().map(|(interruption, _)| interruption.sites).collect();
        let judged = found.into_iter().zip(bearings(&self.program, &self.trace, &sites));
        judged.map(|((it, is_update), bearing)| (it, it.fault(bearing, is_update))).collect()
    }

    fn interruption_before<'a>(&self, after: &'a Touch, earlier: &[&'a Touch]) -> Option<Interruption<'a>> {
        if !earlier.iter().any(|touch| touch.writes) {
            return None;
        }
        let (stand, index) = self.own_touch_before(after, earlier)?;
        let (actor, before) = (stand.call, earlier[index]);
        // A read in between matters only if it sees a state that the actor is half way through changing.
        let conflicts = |touch: &Touch| touch.writes || (before.writes && after.writes);
        let is_intruder = |touch: &&Touch| conflicts(touch) && self.stand_of(actor, touch).is_none();
        let intruder_index = index + earlier[index..].iter().rposition(is_intruder)?;
        let intruder = earlier[intruder_index];
        let rival = self.own_touch_before(intruder, &earlier[..intruder_index]).and_then(|(stand, index)| {
            let read = earlier[index];
            let has_gap = !read.writes && read.task != intruder.task;
            (has_gap && self.stand_of(stand.call, after).is_none()).then_some((stand.call, read))
        });
        let sites = (self.stand_of(actor, before)?.site, stand.site);
        let is_claim =
            |touch: &&Touch| touch.writes && touch.task == before.task && self.stand_of(actor, touch).is_some();
        let has_claimed = earlier[..index].iter().any(is_claim);
        (before.task != after.task).then_some(Interruption {
            actor,
            before,
            intruder,
            after,
            sites,
            rival,
            has_claimed,
        })
    }

    /// The innermost call behind `touch` that has touched its subject in an earlier action, and the last such touch.
    fn own_touch_before(&self, touch: &Touch, earlier: &[&Touch]) -> Option<(Stand, usize)> {
        self.ancestry(touch.by).find_map(|stand| {
            let is_own = |old: &&Touch| !old.is_one_action_with(touch) && self.stand_of(stand.call, old).is_some();
            Some((stand, earlier.iter().rposition(is_own)?))
        })
    }
}
