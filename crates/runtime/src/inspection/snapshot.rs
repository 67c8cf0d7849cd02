//! Reads the variables of each frame at one moment, and unfolds the objects that they hold.

use std::collections::{HashMap, HashSet};

use hexloop_trace::{
    self as trace, CallId, FrameValues, Inspection, Member, PromiseId, SiteId, StepId, Trace, Unfolded, Variable,
    VariableId, Waiter,
};
use rquickjs::{Ctx, Function, Object, Value};

use super::{
    scopes::{ScopeId, Scopes},
    text,
};
use crate::{
    agent::Agent,
    engine::{self, Kept, introspect, properties},
    values::{Content, Kind, Shape},
};

/// Frames that lie deeper in the stack are given no variables.
const MOST_FRAMES: usize = 1000;
const MOST_PAUSED: usize = 12;
const MOST_OBJECTS: usize = 300;
pub(super) const MOST_MEMBERS: usize = 100;
/// A call that has yet to begin may turn out to see any of the scopes that were opened last.
const RECENT_SCOPES: usize = 100;
const PREVIEW_ROOM: usize = 48;

/// The calls whose variables are asked for, and where each stands.
#[derive(Default)]
pub(super) struct Views {
    step: StepId,
    stack: Vec<(Option<CallId>, Option<SiteId>)>,
    paused: Vec<(Option<CallId>, Option<SiteId>)>,
}

impl Views {
    pub fn at(trace: &Trace, step: StepId) -> Self {
        let calls = trace.frames_at(step).map(|frame| trace.frame(frame).call);
        let paused = trace.waits.iter().filter(|wait| wait.covers(step)).filter_map(|wait| match wait.waiter {
            Waiter::Await(call) => Some((Some(call), wait.site)),
            _ => None,
        });
        let stack = calls.zip(trace.state_at(step).stack.into_iter().map(|call| call.at)).collect();
        Self { step, stack, paused: paused.take(MOST_PAUSED).collect() }
    }
}

/// The values at an earlier step. They are kept, so that none of them gives its identity to another.
#[derive(Default)]
pub(super) struct Earlier {
    scopes_opened: usize,
    /// With its preview. None if it had no value yet.
    variables: HashMap<VariableId, Option<(Kept, String)>>,
    objects: HashMap<usize, EarlierObject>,
}

struct EarlierObject {
    members: HashMap<String, Option<Kept>>,
    count: usize,
}

pub(super) struct Snapshot {
    pub inspection: Inspection,
    /// The text of each settled promise's result, if that was asked for.
    pub results: HashMap<PromiseId, String>,
}

/// A variable could not be read, as on a full stack.
pub(super) struct Unreadable;

pub(super) struct Reader<'a, 'js> {
    pub ctx: &'a Ctx<'js>,
    pub agent: &'a Agent,
    pub scopes: &'a Scopes,
}

/// The objects to unfold, the nearest to a variable first.
#[derive(Default)]
struct Objects<'js> {
    shapes: Vec<Shape<'js>>,
    places: HashMap<usize, u32>,
}

impl<'js> Reader<'_, 'js> {
    /// None until its declaration has run.
    pub fn variable(&self, id: VariableId) -> Result<Option<Value<'js>>, Unreadable> {
        let reader = self.kept(self.scopes.get(id.scope).ok_or(Unreadable)?.reader);
        match reader.as_function().ok_or(Unreadable)?.call((id.index,)) {
            Ok(value) => Ok(Some(value)),
            Err(_) => match self.shape(&self.ctx.catch()) {
                Some(error) if error.name == "ReferenceError" => Ok(None),
                _ => Err(Unreadable),
            },
        }
    }

    pub fn earlier(&self, views: &Views) -> Earlier {
        let viewed = views.stack.iter().take(MOST_FRAMES).chain(&views.paused).map(|&view| self.innermost(view));
        let recent = (0..self.scopes.all.len() as ScopeId).rev().take(RECENT_SCOPES).map(Some);
        let mut earlier = Earlier { scopes_opened: self.scopes.all.len(), ..Earlier::default() };
        let (mut seen, mut objects) = (HashSet::new(), Objects::default());
        for innermost in viewed.chain([self.scopes.top_level()]).chain(recent) {
            for scope in self.scopes.outwards(innermost).take_while(|&scope| seen.insert(scope)) {
                for (id, _) in self.names_in(scope) {
                    let Ok(value) = self.variable(id) else { continue };
                    value.iter().for_each(|value| _ = self.place(value, &mut objects));
                    earlier.variables.insert(id, value.map(|it| (self.agent.engine.keep(&it), self.preview(&it))));
                }
            }
        }
        self.unfold(&mut objects, |shape, members, count, objects| {
            self.agent.engine.keep(&shape.object);
            let member = |(label, member): (String, Content<'js>)| {
                (
                    label,
                    member.value().inspect(|value| _ = self.place(value, objects)).map(|it| self.agent.engine.keep(it)),
                )
            };
            let members = members.into_iter().map(member).collect();
            earlier.objects.insert(engine::identity(&shape.object), EarlierObject { members, count });
        });
        earlier
    }

    /// None if some variable cannot be read. It runs the library's `inspect`, so the run cannot go on afterwards.
    pub fn snapshot(
        &self,
        views: &Views,
        earlier: &Earlier,
        promises: &HashMap<PromiseId, Kept>,
        library: &Object<'js>,
        with_results: bool,
    ) -> Option<Snapshot> {
        let (mut inspection, ids) = self.frames(views)?;
        let cards: HashMap<_, _> =
            promises.iter().map(|(&id, &kept)| (engine::identity(&self.kept(kept)), id)).collect();
        let describe = |value: &Value<'js>, objects: &mut Objects<'js>| trace::Value {
            preview: self.preview(value),
            object: self.place(value, objects),
            promise: value.is_promise().then(|| cards.get(&engine::identity(value)).copied()).flatten(),
            settles: introspect::promise_of_resolver(value).and_then(|promise| cards.get(&promise).copied()),
        };
        let values = ids.iter().map(|&id| self.variable(id).ok()).collect::<Option<Vec<_>>>()?;
        let mut objects = Objects::default();
        let described: Vec<_> =
            values.iter().map(|value| value.as_ref().map(|it| describe(it, &mut objects))).collect();

        let mut changed_objects = Vec::new();
        self.unfold(&mut objects, |shape, members, count, objects| {
            let before = earlier.objects.get(&engine::identity(&shape.object));
            let left_out = (count - members.len()) as u32;
            let member = |(key, member): (String, Content<'js>)| Member {
                changed: before
                    .is_some_and(|it| it.members.get(&key).is_none_or(|&was| !self.is_same(was, member.value()))),
                value: member.value().map_or_else(|| self.describe_accessor(&member), |value| describe(value, objects)),
                key,
            };
            let members: Vec<_> = members.into_iter().map(member).collect();
            changed_objects.push(members.iter().any(|it| it.changed) || before.is_some_and(|it| it.count != count));
            inspection.objects.push(Unfolded { members, left_out });
        });

        for ((&id, value), described) in ids.iter().zip(&values).zip(described) {
            let has_changed_inside =
                described.as_ref().and_then(|it| it.object).is_some_and(|it| changed_objects[it as usize]);
            inspection.variables.push(self.compare(id, value.as_ref(), described, earlier, has_changed_inside));
        }
        if let Some(&(Some(call), _)) = views.stack.first() {
            let named = inspection.variables.iter().map(|variable| variable.name.as_str()).zip(&values);
            inspection.stores = self.stores(call, &named.collect::<Vec<_>>()).unwrap_or_default();
        }
        // The texts come last, since only they run JavaScript that could change anything.
        let inspect = library.get::<_, Function<'js>>("inspect").ok()?;
        let text_of = |value: &Value<'js>| text::as_inspect_gives(value, &inspect, self.agent);
        for (variable, value) in inspection.variables.iter_mut().zip(&values) {
            variable.text = value.as_ref().map(text_of).unwrap_or_default();
        }
        let result_of = |(&id, &kept): (&PromiseId, &Kept)| {
            let promise =
                self.kept(kept).into_promise().filter(|it| it.state() != rquickjs::promise::PromiseState::Pending)?;
            Some((id, text_of(&introspect::promise_result(&promise).ok()?)))
        };
        let results = promises.iter().filter(|_| with_results).filter_map(result_of).collect();
        Some(Snapshot { inspection, results })
    }

    /// An inspection with no values yet, and the variables that its indices stand for.
    fn frames(&self, views: &Views) -> Option<(Inspection, Vec<VariableId>)> {
        let (mut ids, mut places) = (Vec::new(), HashMap::new());
        let mut visible_from = |innermost| -> Vec<u32> {
            let mut names = HashSet::new();
            let variables = self.scopes.outwards(innermost).flat_map(|scope| self.names_in(scope));
            let place = |(id, _)| {
                *places.entry(id).or_insert_with(|| {
                    ids.push(id);
                    ids.len() as u32 - 1
                })
            };
            variables.filter(|(_, name)| names.insert(name.clone())).map(place).collect()
        };
        let mut frame = |(depth, &view): (usize, &(Option<CallId>, _))| {
            let variables = if depth < MOST_FRAMES { visible_from(Some(self.innermost(view)?)) } else { Vec::new() };
            Some(FrameValues { call: view.0, variables })
        };
        let stack = views.stack.iter().enumerate().map(&mut frame).collect::<Option<_>>()?;
        let paused = views.paused.iter().enumerate().filter_map(&mut frame).collect();
        let top_level = visible_from(self.scopes.top_level());
        let has_plans = self.agent.world.sources().values(0).is_none_or(|values| !values.scopes.is_empty());
        let inspection =
            Inspection { step: views.step, is_known: true, stack, paused, top_level, ..Inspection::default() };
        has_plans.then_some((inspection, ids))
    }

    fn compare(
        &self,
        id: VariableId,
        value: Option<&Value<'js>>,
        described: Option<trace::Value>,
        earlier: &Earlier,
        has_changed_inside: bool,
    ) -> Variable {
        let sources = self.agent.world.sources();
        let scope = &self.scopes.all[id.scope as usize];
        let declared = &scope.plan(&sources).variables[id.index as usize];
        let before = earlier.variables.get(&id);
        let changed = match before {
            Some(Some((was, preview))) => {
                has_changed_inside
                    || !self.is_same(Some(*was), value)
                    || described.as_ref().is_some_and(|it| it.preview != *preview)
            }
            Some(None) => value.is_some(),
            None if id.scope as usize >= earlier.scopes_opened => {
                !declared.is_definition && value.is_some_and(|value| !value.is_undefined())
            }
            None => false,
        };
        Variable {
            id,
            name: declared.name.clone(),
            is_argument: declared.is_argument,
            is_definition: declared.is_definition,
            owner: scope.call,
            file: scope.file,
            mentions: declared.mentions.clone(),
            value: described,
            text: String::new(),
            changed,
            was: before.and_then(Option::as_ref).filter(|_| changed).map(|(_, preview)| preview.clone()),
        }
    }

    /// Gives `each` every object in turn, with its labelled members and their count. It may add more objects.
    fn unfold(
        &self,
        objects: &mut Objects<'js>,
        mut each: impl FnMut(&Shape<'js>, Vec<(String, Content<'js>)>, usize, &mut Objects<'js>),
    ) {
        let mut next = 0;
        while let Some(shape) = objects.shapes.get(next).cloned() {
            let (members, count) = shape.members(MOST_MEMBERS);
            let label = |member| (self.agent.world.sources().previewer.label(&shape, &member), member);
            each(&shape, members.into_iter().map(label).collect(), count, objects);
            next += 1;
        }
    }

    /// None unless the value is an object that unfolds, and there is room for it.
    fn place(&self, value: &Value<'js>, objects: &mut Objects<'js>) -> Option<u32> {
        let identity = value.is_object().then(|| engine::identity(value))?;
        if !objects.places.contains_key(&identity) && objects.shapes.len() < MOST_OBJECTS {
            let previewer = &self.agent.world.sources().previewer;
            let has_members = |shape: &Shape<'js>| match shape.kind {
                Kind::Function => shape.contents(0).1 > 0 && !previewer.is_nodes(shape),
                kind => !matches!(kind, Kind::Promise | Kind::Slotted | Kind::Closed),
            };
            objects.shapes.push(self.shape(value).filter(has_members)?);
            objects.places.insert(identity, objects.shapes.len() as u32 - 1);
        }
        objects.places.get(&identity).copied()
    }

    fn innermost(&self, (call, site): (Option<CallId>, Option<SiteId>)) -> Option<ScopeId> {
        self.scopes.innermost(call?, site, &self.agent.world.sources())
    }

    fn names_in(&self, scope: ScopeId) -> Vec<(VariableId, String)> {
        let sources = self.agent.world.sources();
        let variables = &self.scopes.all[scope as usize].plan(&sources).variables;
        variables.iter().zip(0..).map(|(it, index)| (VariableId { scope, index }, it.name.clone())).collect()
    }

    fn describe_accessor(&self, member: &Content<'js>) -> trace::Value {
        let preview = self.agent.world.sources().previewer.content(member, PREVIEW_ROOM);
        trace::Value { preview, object: None, promise: None, settles: None }
    }

    fn is_same(&self, was: Option<Kept>, now: Option<&Value<'js>>) -> bool {
        match (was, now) {
            (Some(was), Some(now)) => properties::is_same(&self.kept(was), now),
            (was, now) => was.is_none() && now.is_none(),
        }
    }

    fn kept(&self, kept: Kept) -> Value<'js> {
        self.agent.engine.kept(self.ctx, kept)
    }

    fn shape(&self, value: &Value<'js>) -> Option<Shape<'js>> {
        self.agent.world.sources().previewer.shape(value)
    }

    pub fn preview(&self, value: &Value<'js>) -> String {
        self.agent.world.sources().previewer.preview(value, PREVIEW_ROOM)
    }
}
