//! Puts what calls did into beats, and names the calls so that no two look the same.

use hexloop_trace::{Actor, Beat, CallId, Deed, Pause, SiteId, SiteKind, StepId, Wait};

use super::{
    interruptions::Interruption,
    scene::{Scene, Stand, Touch},
};

/// A story in the making.
pub struct Telling<'a> {
    scene: &'a Scene,
    beats: Vec<(CallId, Beat)>,
}

impl<'a> Telling<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, beats: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.beats.len()
    }

    pub fn add(&mut self, stand: Stand, deed: Deed, subject: &str, value: &str) -> &mut Beat {
        let beat = Beat {
            actor: self.scene.actor(stand.call),
            deed,
            subject: subject.to_owned(),
            value: value.to_owned(),
            place: Some(self.scene.trace.source_line(stand.site)),
            via: None,
            pause: None,
        };
        &mut self.beats.push_mut((stand.call, beat)).1
    }

    /// Tells a touch as the deed of `call`, which is the touch's own call or one that led to it.
    pub fn add_touch(&mut self, call: CallId, touch: &Touch) -> &mut Beat {
        let deed = match touch.file {
            Some((effect, _)) => Deed::UsesFile(effect),
            None if touch.writes => Deed::Writes,
            None => Deed::Reads,
        };
        let stand = self.scene.stand_of(call, touch).unwrap_or(touch.by);
        let beat = self.add(stand, deed, &touch.name, &touch.value);
        let own_line = beat.place.replace(touch.place.clone());
        beat.via = own_line.filter(|line| stand.site != touch.by.site && *line != touch.place);
        beat
    }

    /// At most four beats: what the actor and its rival touch first, the intruder, and the actor again.
    pub fn add_interruption(&mut self, interruption: &Interruption<'_>) {
        let &Interruption { actor, before, intruder, after, rival, .. } = interruption;
        let scene = self.scene;
        let mut openings = vec![(actor, before, after)];
        if let Some((call, read)) = rival {
            // Touches lie in one slice, in order.
            let comes_second = std::ptr::from_ref(read) > std::ptr::from_ref(before);
            openings.insert(usize::from(comes_second), (call, read, intruder));
        }
        for (index, &(call, first, last)) in openings.iter().enumerate() {
            let next = openings.get(index + 1).map_or(intruder, |&(_, touch, _)| touch);
            self.add_touch(call, first).pause = scene.pause(call, first, last, next.step);
        }
        self.add_touch(rival.map_or_else(|| scene.intruding_call(interruption), |(call, _)| call), intruder);
        self.add_touch(actor, scene.end_of_action(after));
    }

    pub fn finish(self) -> Vec<Beat> {
        let number = |call: CallId, actor: &Actor| {
            let mut twins: Vec<CallId> = Vec::new();
            for (other, beat) in &self.beats {
                if beat.actor == *actor && !twins.contains(other) {
                    twins.push(*other);
                }
            }
            (twins.len() > 1).then(|| twins.iter().filter(|&&twin| twin <= call).count() as u32)
        };
        let numbered = self.beats.iter().map(|(call, beat)| Beat {
            actor: Actor { number: number(*call, &beat.actor), ..beat.actor.clone() },
            ..beat.clone()
        });
        numbered.collect()
    }
}

impl Scene {
    pub fn actor(&self, call: CallId) -> Actor {
        let site = self.function_of(call);
        let function = self.trace.site(site);
        let arguments = &self.trace.call(call).arguments;
        Actor {
            call: function.function_name().map(|name| format!("{name}({arguments})")).unwrap_or_default(),
            function: (function.kind == SiteKind::Function).then(|| self.trace.source_line(site)),
            number: None,
        }
    }

    /// A call of a function with no name, known by its arguments.
    pub fn callback_actor(&self, call: CallId) -> Actor {
        Actor { call: format!("callback({})", self.trace.call(call).arguments), ..self.actor(call) }
    }

    /// A `writeFile` first empties its file. What it then writes says more, unless another call comes in between.
    fn end_of_action<'a>(&'a self, first: &'a Touch) -> &'a Touch {
        let later = self.touches.iter().skip_while(|&touch| !std::ptr::eq(touch, first));
        let own = later.filter(|touch| touch.subject == first.subject).take_while(|it| it.is_one_action_with(first));
        own.filter(|touch| touch.writes && first.file.is_some()).last().unwrap_or(first)
    }

    /// The `await` between two touches of a call: the one that it is at during the step `meanwhile`, or else the last.
    fn pause(&self, call: CallId, first: &Touch, last: &Touch, meanwhile: StepId) -> Option<Pause> {
        let is_in_gap = |wait: &&Wait| wait.from <= last.step && wait.until.is_none_or(|until| until > first.step);
        let waits: Vec<_> = self.trace.awaits_of(call).filter(is_in_gap).collect();
        let site: SiteId = waits.iter().find(|wait| wait.covers(meanwhile)).or(waits.last())?.site?;
        Some(Pause { code: self.trace.site(site).label.clone(), place: self.trace.source_line(site) })
    }

    /// Another call of the actor's function, or else the outermost named call that has nothing to do with the actor.
    fn intruding_call(&self, &Interruption { actor, intruder, after, .. }: &Interruption<'_>) -> CallId {
        let calls = self.ancestry(intruder.by).map(|stand| stand.call);
        let apart: Vec<_> = calls.take_while(|&call| self.stand_of(call, after).is_none()).collect();
        let twin = apart.iter().find(|&&call| self.function_of(call) == self.function_of(actor));
        let named = apart.iter().rfind(|&&call| self.trace.site(self.function_of(call)).function_name().is_some());
        twin.or(named).copied().unwrap_or(intruder.by.call)
    }
}
