//! What kind of object a value is, and what it holds.

use std::collections::HashSet;

use rquickjs::Value;

use crate::engine::{
    Text, introspect,
    properties::{self, Slot},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An object that has only properties.
    Plain,
    /// An instance of one of the program's classes that extends one of Node's.
    Derived,
    /// An array or a typed array.
    List,
    Map,
    Set,
    Error,
    Promise,
    Function,
    /// An object of the language whose inside is no property, such as a `Date`.
    Slotted,
    /// A proxy, a module, or one of Node's objects, whose inside in Hexloop is not what it is in Node.
    Closed,
}

#[derive(Clone)]
pub struct Shape<'js> {
    pub object: Value<'js>,
    pub kind: Kind,
    /// Of its class.
    pub name: String,
}

/// One property, item or entry.
pub struct Content<'js> {
    pub name: String,
    /// The key of an entry. A Set's items are their own keys.
    pub key: Option<Value<'js>>,
    /// None for a hole in an array.
    pub slot: Option<Slot<'js>>,
}

impl<'js> Shape<'js> {
    /// `own_classes` has the names of the program's classes. None for a primitive.
    pub fn of(value: &Value<'js>, own_classes: &HashSet<String>) -> Option<Self> {
        value.as_object()?;
        let class = introspect::class_name(value).ok()?.get::<String>().ok()?;
        let shape = |kind, name| Some(Self { object: value.clone(), kind, name });
        if properties::is_module_namespace(value) {
            return shape(Kind::Closed, "Module".to_owned());
        }
        if value.is_proxy() {
            return shape(Kind::Closed, class);
        }
        if value.is_function() {
            return shape(Kind::Function, text_at(value, "name").unwrap_or_default());
        }
        let constructor_name = |link: Value<'js>| {
            let constructor = properties::own_slot(&link, "constructor")?.into_value()?;
            // The library puts a proxy before a class that may be called without `new`.
            let target = constructor.is_proxy().then(|| introspect::proxy_parts(&constructor).into_iter().next());
            text_at(&target.flatten().unwrap_or(constructor), "name").filter(|name| !name.is_empty())
        };
        let names: Vec<_> = properties::lineage(value).skip(1).filter_map(constructor_name).collect();
        let is_nodes = |name: &String| name != "Object" && !own_classes.contains(name);
        let kind = match class.as_str() {
            "Object" if names.first().is_some_and(is_nodes) => Kind::Closed,
            "Object" if names.iter().any(is_nodes) => Kind::Derived,
            "Object" | "Arguments" => Kind::Plain,
            "Map" => Kind::Map,
            "Set" => Kind::Set,
            "Error" => Kind::Error,
            "Promise" => Kind::Promise,
            _ if class.ends_with("Array") => Kind::List,
            _ => return shape(Kind::Slotted, class),
        };
        shape(kind, names.into_iter().next().filter(|name| name != "Object").unwrap_or(class))
    }

    /// The first `most` of what `util.inspect` would list, and how many there are.
    pub fn contents(&self, most: usize) -> (Vec<Content<'js>>, usize) {
        let object = &self.object;
        match self.kind {
            Kind::List => {
                let length = introspect::length(object);
                let item = |name: String| Content { slot: properties::own_slot(object, &name), name, key: None };
                ((0..length.min(most)).map(|index| item(index.to_string())).collect(), length)
            }
            Kind::Map | Kind::Set => {
                let (entries, size) = introspect::first_entries(object, most);
                let entry = |(index, [key, value]): (usize, [Value<'js>; 2])| {
                    let value = if self.kind == Kind::Set { key.clone() } else { value };
                    let slot = Some(Slot::Data { value, is_writable: true });
                    Content { name: index.to_string(), key: Some(key), slot }
                };
                (entries.into_iter().enumerate().map(entry).collect(), size)
            }
            Kind::Plain | Kind::Error | Kind::Function => {
                let (slots, count) = properties::named_slots(object, most);
                (slots.into_iter().map(Content::property).collect(), count)
            }
            Kind::Derived => {
                // Node's classes keep their state under such names.
                let (mut slots, _) = properties::named_slots(object, usize::MAX);
                slots.retain(|(name, _)| !name.starts_with('_'));
                let count = slots.len();
                (slots.into_iter().take(most).map(Content::property).collect(), count)
            }
            Kind::Promise | Kind::Slotted | Kind::Closed => (Vec::new(), 0),
        }
    }

    /// Its [contents](Self::contents), and then its private fields.
    pub fn members(&self, most: usize) -> (Vec<Content<'js>>, usize) {
        let (mut members, count) = self.contents(most);
        let fields = if self.kind == Kind::Plain { properties::private_slots(&self.object) } else { Vec::new() };
        let count = count + fields.len();
        members.extend(fields.into_iter().map(Content::property));
        (members, count)
    }
}

impl<'js> Content<'js> {
    fn property((name, slot): (String, Slot<'js>)) -> Self {
        Self { name, key: None, slot: Some(slot) }
    }

    pub fn value(&self) -> Option<&Value<'js>> {
        match &self.slot {
            Some(Slot::Data { value, .. }) => Some(value),
            _ => None,
        }
    }
}

/// The string that an object has or inherits under `key`.
pub(super) fn text_at(object: &Value<'_>, key: &str) -> Option<String> {
    let value = properties::slot(object, key)?.into_value().filter(Value::is_string)?;
    value.get::<Text>().ok().map(|text| text.0)
}
