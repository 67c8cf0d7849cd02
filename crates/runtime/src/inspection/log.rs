//! Logs the reads and writes that the hooks report.

use std::collections::HashMap;

use hexloop_instrument::{Mention, Subject, Writing};
use hexloop_trace::{Access, AccessKind, AccessLog, CallId, StepId, VariableId, Watch};
use rquickjs::{Coerced, Ctx, Value};

use super::{
    scopes::{ScopeId, Scopes},
    snapshot::{MOST_MEMBERS, Reader},
};
use crate::{
    agent::Agent,
    engine::{self, Kept, Text, introspect, properties},
    values::{Kind, Previewer},
    world::Sources,
};

const MOST_LOGGED: usize = 200_000;
const MOST_REPORTED: usize = 20_000;
const VALUE_ROOM: usize = 40;

/// What is read or written.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    Variable(VariableId),
    /// Of the object with this identity.
    Member(usize, Key),
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Property(String),
    /// Of a Map or a Set.
    Entry(String),
}

/// An access whose code has begun to be evaluated.
#[derive(Default)]
struct Begun {
    holder: Option<usize>,
    key: Option<Key>,
    /// What a `??=` or its kin found there.
    found: Option<Kept>,
}

#[derive(Default)]
pub(super) struct Log {
    is_for_watch: bool,
    accesses: Vec<Access>,
    subjects: HashMap<Place, u32>,
    /// Each object that was reached, by its identity. It is kept so that no other gets that identity.
    holders: HashMap<usize, (Kept, Kind)>,
    /// By call, file and mention, since an `await` may lie in the middle of an assignment.
    begun: HashMap<(Option<CallId>, u32, u32), Begun>,
    has_gaps: bool,
    watched: Option<Place>,
    /// The object that the watched place holds.
    watched_object: Option<usize>,
}

impl Log {
    pub fn new(is_for_watch: bool) -> Self {
        Self { is_for_watch, ..Self::default() }
    }

    pub fn admits(&mut self, agent: &Agent) -> bool {
        let admits = !agent.is_spinning() && self.accesses.len() < MOST_LOGGED;
        self.has_gaps |= !admits;
        admits
    }

    /// Finds what a watch stands for at this moment.
    pub fn watch(&mut self, reader: &Reader<'_, '_>, watch: &Watch) {
        let sources = reader.agent.world.sources();
        let mut place = Place::Variable(watch.variable);
        let mut value = reader.variable(watch.variable).ok().flatten();
        for label in &watch.path {
            let Some(shape) = value.and_then(|value| sources.previewer.shape(&value)) else { return };
            let mut members = shape.members(MOST_MEMBERS).0.into_iter();
            let Some(member) = members.find(|member| sources.previewer.label(&shape, member) == *label) else { return };
            let key = match &member.key {
                Some(key) => entry_key(key, &sources.previewer),
                None => Key::Property(member.name.clone()),
            };
            place = Place::Member(self.keep(reader.agent, &shape.object), key);
            value = member.value().cloned();
        }
        self.watched = Some(place);
        self.watched_object = value.filter(Value::is_object).map(|object| self.keep(reader.agent, &object));
    }

    /// What is watched includes each change to the object that it holds, and to the collection that holds it.
    pub fn take(&mut self, is_whole: bool) -> AccessLog {
        let mut accesses = std::mem::take(&mut self.accesses);
        if self.is_for_watch {
            let mut places = vec![None; self.subjects.len()];
            for (place, &subject) in &self.subjects {
                places[subject as usize] = Some(place);
            }
            accesses.retain(|access| match (places[access.subject as usize], &self.watched) {
                (place, watched) if place == watched.as_ref() => true,
                _ if access.kind != AccessKind::Write => false,
                (Some(&Place::Member(holder, _)), _) if Some(holder) == self.watched_object => true,
                (Some(Place::Member(holder, key)), Some(Place::Member(watched, _))) => {
                    holder == watched && Some(key) == whole_key(self.holders[holder].1).as_ref()
                }
                _ => false,
            });
        }
        let is_found = !self.is_for_watch || self.watched.is_some();
        let complete = is_whole && is_found && !self.has_gaps && accesses.len() <= MOST_REPORTED;
        accesses.truncate(MOST_REPORTED);
        AccessLog { accesses, complete }
    }

    /// Gives the object's identity.
    fn keep(&mut self, agent: &Agent, object: &Value<'_>) -> usize {
        let identity = engine::identity(object);
        self.holders.entry(identity).or_insert_with(|| {
            let kind = agent.world.sources().previewer.shape(object).map_or(Kind::Closed, |shape| shape.kind);
            (agent.engine.keep(object), kind)
        });
        identity
    }
}

/// The log, at one call of a hook. Each method gives None where there is nothing to log.
pub(super) struct Logging<'a> {
    pub log: &'a mut Log,
    pub agent: &'a Agent,
    pub scopes: &'a Scopes,
    pub sources: &'a Sources,
    pub file: u32,
    pub step: StepId,
}

impl<'a> Logging<'a> {
    pub fn read(&mut self, id: u32, scope: Option<ScopeId>, value: &Value<'_>) -> Option<()> {
        let mention = self.mention(id)?;
        if mention.writes == Some(Writing::MayAssign) {
            self.begun(id).found = Some(self.agent.engine.keep(value));
        }
        self.add_variable(mention, scope?, AccessKind::Read, value)
    }

    pub fn holder(&mut self, id: u32, object: &Value<'_>) -> Option<()> {
        let mention = self.mention(id)?;
        let holder = object.is_object().then(|| self.log.keep(self.agent, object));
        let holder = holder.filter(|holder| self.log.holders[holder].1 != Kind::Closed);
        *self.begun(id) = Begun { holder, ..Begun::default() };
        match &mention.subject {
            Subject::Property(name) => self.reach(id, Key::Property(name.clone()), object.ctx()),
            Subject::Collection => self.reach(id, whole_key(self.log.holders[&holder?].1)?, object.ctx()),
            _ => None,
        }
    }

    pub fn key(&mut self, id: u32, key: &Value<'_>) -> Option<()> {
        let holder = self.begun(id).holder?;
        let named = match self.mention(id)?.subject {
            Subject::Entry if matches!(self.log.holders[&holder].1, Kind::Map | Kind::Set) => {
                entry_key(key, &self.sources.previewer)
            }
            Subject::ComputedProperty if key.is_string() => Key::Property(key.get::<Text>().ok()?.0),
            Subject::ComputedProperty if key.is_number() => Key::Property(key.get::<Coerced<String>>().ok()?.0),
            _ => return None,
        };
        self.reach(id, named, key.ctx())
    }

    /// `value` is that of a variable, and `result` that of the whole expression.
    pub fn did<'js>(&mut self, id: u32, scope: Option<ScopeId>, value: &Value<'js>, result: &Value<'js>) -> Option<()> {
        let (mention, ctx) = (self.mention(id)?, value.ctx());
        let begun = self.log.begun.remove(&(self.agent.running_call(), self.file, id)).unwrap_or_default();
        let found = begun.found.map(|found| self.agent.engine.kept(ctx, found));
        let is_unchanged = |value: &Value<'js>| found.as_ref().is_some_and(|found| properties::is_same(found, value));
        if let Subject::Variable(_) = mention.subject {
            let kind = if mention.writes == Some(Writing::Declares) { AccessKind::Declare } else { AccessKind::Write };
            return self.add_variable(mention, scope.filter(|_| !is_unchanged(value))?, kind, value);
        }
        let (holder, key) = (begun.holder?, begun.key?);
        let (kind, value) = match mention.subject {
            Subject::Entry if mention.reads => (AccessKind::Read, result.clone()),
            Subject::Entry | Subject::Collection => (AccessKind::Write, self.object(holder, ctx)),
            _ => (AccessKind::Write, self.peek(holder, &key, ctx).filter(|value| !is_unchanged(value))?),
        };
        self.add(mention, Place::Member(holder, key), kind, &value, false)
    }

    /// The holder and the key of an access are both known now.
    fn reach(&mut self, id: u32, key: Key, ctx: &Ctx<'_>) -> Option<()> {
        let (mention, holder) = (self.mention(id)?, self.begun(id).holder?);
        self.begun(id).key = Some(key.clone());
        if !mention.reads || mention.subject == Subject::Entry {
            return None;
        }
        let value = self.peek(holder, &key, ctx)?;
        match mention.writes {
            Some(Writing::MayAssign) => self.begun(id).found = Some(self.agent.engine.keep(&value)),
            Some(_) => {}
            None => _ = self.log.begun.remove(&(self.agent.running_call(), self.file, id)),
        }
        self.add(mention, Place::Member(holder, key), AccessKind::Read, &value, false)
    }

    /// None for an accessor, whose own code logs what it does, and where a proxy may answer.
    fn peek<'js>(&self, holder: usize, key: &Key, ctx: &Ctx<'js>) -> Option<Value<'js>> {
        let Key::Property(name) = key else { return None };
        let object = self.object(holder, ctx);
        if name == "size" && matches!(self.log.holders[&holder].1, Kind::Map | Kind::Set) {
            return Some(Value::new_number(ctx.clone(), introspect::first_entries(&object, 0).1 as f64));
        }
        let private = name.starts_with('#').then(|| properties::private_slots(&object));
        let private = private.into_iter().flatten().find(|(field, _)| field == name).map(|(_, slot)| slot);
        match private.or_else(|| properties::slot(&object, name)) {
            Some(slot) => slot.into_value(),
            None if name.starts_with('#') => None,
            None => {
                let last = properties::lineage(&object).last()?;
                last.as_object()?.get_prototype().is_none().then(|| Value::new_undefined(ctx.clone()))
            }
        }
    }

    fn object<'js>(&self, holder: usize, ctx: &Ctx<'js>) -> Value<'js> {
        self.agent.engine.kept(ctx, self.log.holders[&holder].0)
    }

    fn mention(&self, id: u32) -> Option<&'a Mention> {
        self.sources.values(self.file)?.mentions.get(id as usize)
    }

    fn begun(&mut self, id: u32) -> &mut Begun {
        self.log.begun.entry((self.agent.running_call(), self.file, id)).or_default()
    }

    fn add_variable(&mut self, mention: &Mention, scope: ScopeId, kind: AccessKind, value: &Value<'_>) -> Option<()> {
        let Subject::Variable(index) = mention.subject else { return None };
        let declared = self.scopes.get(scope)?.plan(self.sources).variables.get(index as usize)?;
        if !self.log.is_for_watch && !declared.is_contested {
            return None;
        }
        self.add(mention, Place::Variable(VariableId { scope, index }), kind, value, declared.is_loop_var)?;
        if mention.writes == Some(Writing::Declares) {
            // A `catch` or a `for await` declares before any hook says that its call has resumed.
            self.log.accesses.last_mut()?.call = self.scopes.get(scope)?.call;
        }
        Some(())
    }

    fn add(
        &mut self,
        mention: &Mention,
        place: Place,
        kind: AccessKind,
        value: &Value<'_>,
        is_loop_var: bool,
    ) -> Option<()> {
        let next = self.log.subjects.len() as u32;
        let subject = *self.log.subjects.entry(place).or_insert(next);
        self.log.accesses.push(Access {
            subject,
            name: mention.code.clone(),
            // A `var` that a loop declares again is the same variable.
            kind: if kind == AccessKind::Declare && subject != next { AccessKind::Write } else { kind },
            value: self.sources.previewer.preview(value, VALUE_ROOM),
            step: self.step,
            file: self.file,
            span: mention.span,
            site: self.agent.statement(),
            call: self.agent.running_call(),
            is_loop_var,
        });
        Some(())
    }
}

/// The property that stands for the whole of a collection.
fn whole_key(kind: Kind) -> Option<Key> {
    match kind {
        Kind::List => Some(Key::Property("length".to_owned())),
        Kind::Map | Kind::Set => Some(Key::Property("size".to_owned())),
        _ => None,
    }
}

fn entry_key(key: &Value<'_>, previewer: &Previewer) -> Key {
    const LONGEST_KEY: usize = 1000;
    let has_identity = key.is_object() || key.is_symbol();
    Key::Entry(if has_identity { format!("@{}", engine::identity(key)) } else { previewer.preview(key, LONGEST_KEY) })
}
