//! A value on one short line, in the style of `util.inspect`. `…` stands for what is left out.

use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
};

use hexloop_instrument::{Fact, Instrumented};
use rquickjs::{Coerced, Type, Value, promise::PromiseState};

use super::{Content, Kind, Shape, shape::text_at};
use crate::engine::{
    self, introspect,
    properties::{self, Slot},
};

/// Listing an object's keys takes time for each key, and spelling a BigInt for each pair of digits. Once a run has
/// spent this much on them, both are left out.
const MOST_WORK: usize = 3_000_000;
const MOST_ITEMS: usize = 12;
/// Objects that lie deeper than this show only their class.
const MOST_DEPTH: usize = 2;
const SHORTEST_ITEM: usize = 4;
const SHORTEST_CUT_STRING: usize = 12;

#[derive(Default)]
pub struct Previewer {
    /// The names of the program's classes, and of its functions that may be used as such.
    own_classes: HashSet<String>,
    own_functions: HashSet<String>,
    /// The variables and the properties that the program names.
    mentioned: HashSet<String>,
    /// The identities of objects that look plain but are Node's.
    closed: RefCell<HashSet<usize>>,
    work: Cell<usize>,
}

impl Previewer {
    /// A value is told from one of Node's by the names that the program's files have.
    pub fn learn_names(&mut self, file: &Instrumented) {
        let function_names = file.facts.iter().filter_map(|(_, fact)| match fact {
            Fact::Function(function) => function.name.as_ref(),
            _ => None,
        });
        self.own_classes.extend(file.class_names.iter().cloned());
        self.own_functions.extend(file.class_names.iter().chain(function_names).cloned());
        self.mentioned.extend(file.variable_names.iter().chain(&file.property_names).cloned());
    }

    pub fn shape<'js>(&self, value: &Value<'js>) -> Option<Shape<'js>> {
        let shape = Shape::of(value, &self.own_classes)?;
        let is_closed = shape.kind == Kind::Plain && self.closed.borrow().contains(&engine::identity(value));
        Some(if is_closed { Shape { kind: Kind::Closed, ..shape } } else { shape })
    }

    /// Whether what Hexloop has inside the object may not be what Node has.
    pub fn is_nodes(&self, shape: &Shape<'_>) -> bool {
        match shape.kind {
            Kind::Function => {
                let name = shape.name.trim_start_matches("bound ");
                !name.is_empty() && !self.own_functions.contains(name)
            }
            kind => matches!(kind, Kind::Closed | Kind::Derived),
        }
    }

    /// Keeps the inside of these objects out of sight.
    pub fn close(&self, identities: impl Iterator<Item = usize>) {
        self.closed.borrow_mut().extend(identities);
    }

    /// What a member is listed under.
    pub fn label(&self, holder: &Shape<'_>, member: &Content<'_>) -> String {
        const KEY_ROOM: usize = 60;
        match member.key.as_ref().filter(|_| holder.kind == Kind::Map) {
            Some(key) => self.preview(key, KEY_ROOM),
            None => member.name.clone(),
        }
    }

    /// It goes little beyond `room` characters.
    pub fn preview(&self, value: &Value<'_>, room: usize) -> String {
        self.value(value, room, 0)
    }

    /// As an argument in a call's name, where a function is known by its name alone, and one of Node's objects is left out.
    pub fn argument(&self, value: &Value<'_>, room: usize) -> String {
        const DECIMALS: usize = 3;
        match self.shape(value) {
            Some(Shape { kind: Kind::Function, name, .. })
                if self.is_public_name(&name) || self.own_functions.contains(&name) =>
            {
                name
            }
            Some(Shape { kind: Kind::Function | Kind::Closed, .. }) => "…".to_owned(),
            _ => {
                let text = self.value(value, room, 1);
                let end =
                    text.find('.').filter(|_| value.is_number() && !text.contains('e')).map(|at| at + 1 + DECIMALS);
                end.filter(|&end| end < text.len()).map_or_else(|| text.clone(), |end| format!("{}…", &text[..end]))
            }
        }
    }

    /// What a property or an item holds.
    pub fn content(&self, content: &Content<'_>, room: usize) -> String {
        self.slot(content, room, 0)
    }

    fn value(&self, value: &Value<'_>, room: usize, depth: usize) -> String {
        let Some(shape) = self.shape(value) else { return self.primitive(value, room) };
        let name = &shape.name;
        match shape.kind {
            Kind::Function if self.is_nodes(&shape) && !self.is_public_name(name) => "[Function …]".to_owned(),
            // Node's own may be async where Hexloop's is not, and have other properties.
            Kind::Function if self.is_nodes(&shape) => format!("[Function: {name} …]"),
            Kind::Function if shape.contents(0).1 > 0 => format!("{} {{…}}", function(&shape)),
            Kind::Function => function(&shape),
            Kind::Error => error(&shape, room),
            Kind::Promise => self.promise(&shape, room, depth),
            Kind::Closed if name == "Object" => "{…}".to_owned(),
            Kind::Slotted | Kind::Closed => format!("{name} {{…}}"),
            _ => self.collection(&shape, room, depth),
        }
    }

    /// Whether one of Node's functions surely has this name there too, and is no class.
    fn is_public_name(&self, name: &str) -> bool {
        self.mentioned.contains(name) && !name.starts_with(char::is_uppercase)
    }

    fn primitive(&self, value: &Value<'_>, room: usize) -> String {
        let spelt = || value.get::<Coerced<String>>().map(|text| text.0).unwrap_or_default();
        match value.type_of() {
            Type::String => {
                let most = room.max(SHORTEST_CUT_STRING);
                quote(&properties::start_of_string(value, most), introspect::length(value) > most)
            }
            Type::Symbol => format!("Symbol({})", cut(&introspect::symbol_description(value), room)),
            Type::BigInt if self.work.get() > MOST_WORK => "…n".to_owned(),
            Type::BigInt => {
                let digits = spelt();
                self.spend(digits.len().saturating_pow(2) / 64);
                format!("{}n", cut(&digits, room))
            }
            Type::Float if value.as_float().is_some_and(|it| it.to_bits() == (-0.0_f64).to_bits()) => "-0".to_owned(),
            _ => spelt(),
        }
    }

    fn promise(&self, shape: &Shape<'_>, room: usize, depth: usize) -> String {
        let promise = shape.object.as_promise().expect("the class was checked");
        let result = || match introspect::promise_result(promise) {
            Ok(result) if depth < MOST_DEPTH => self.value(&result, room / 2, depth + 1),
            _ => "…".to_owned(),
        };
        let inside = match promise.state() {
            PromiseState::Pending => "<pending>".to_owned(),
            PromiseState::Resolved => result(),
            PromiseState::Rejected => format!("<rejected> {}", result()),
        };
        format!("{} {{ {inside} }}", shape.name)
    }

    fn collection(&self, shape: &Shape<'_>, room: usize, depth: usize) -> String {
        let has_keys = matches!(shape.kind, Kind::Plain | Kind::Derived);
        let [open, close] = if shape.kind == Kind::List { ['[', ']'] } else { ['{', '}'] };
        let mut text = match shape.name.as_str() {
            "Object" | "Array" => String::new(),
            name => format!("{name} "),
        };
        if has_keys && self.work.get() > MOST_WORK {
            return format!("{text}{{…}}");
        }
        let (contents, count) = shape.contents(if depth < MOST_DEPTH { MOST_ITEMS } else { 0 });
        if has_keys {
            self.spend(count);
        } else if !text.is_empty() {
            text = format!("{}({count}) ", shape.name);
        }
        // What an object has from one of Node's classes is left out.
        let count = count + usize::from(shape.kind == Kind::Derived);
        text.push(open);
        if contents.is_empty() {
            return format!("{text}{}{close}", if count > 0 { "…" } else { "" });
        }
        let mut shown = 0;
        for content in &contents {
            let left = room.saturating_sub(text.chars().count());
            if left < SHORTEST_ITEM && shown > 0 {
                break;
            }
            text += if shown == 0 { " " } else { ", " };
            match &content.key {
                Some(key) if shape.kind == Kind::Map => {
                    text += &format!("{} => ", self.value(key, left / 2, depth + 1))
                }
                _ if has_keys => text += &format!("{}: ", property_name(&content.name)),
                _ => {}
            }
            text += &self.slot(content, left, depth + 1);
            shown += 1;
        }
        format!("{text}{} {close}", if shown < count { ", …" } else { "" })
    }

    fn slot(&self, content: &Content<'_>, room: usize, depth: usize) -> String {
        let fixed = match &content.slot {
            Some(Slot::Data { value, .. }) => return self.value(value, room, depth),
            Some(Slot::Accessor { gets: true, sets: true }) => "[Getter/Setter]",
            Some(Slot::Accessor { gets: true, .. }) => "[Getter]",
            Some(Slot::Accessor { .. }) => "[Setter]",
            None => "<1 empty item>",
        };
        fixed.to_owned()
    }

    fn spend(&self, work: usize) {
        self.work.set(self.work.get().saturating_add(work));
    }
}

fn function(shape: &Shape<'_>) -> String {
    let prototype = properties::own_slot(&shape.object, "prototype");
    let is_class = matches!(prototype, Some(Slot::Data { is_writable: false, .. }));
    let kind = introspect::class_name(&shape.object).and_then(|class| class.get::<String>()).unwrap_or_default();
    // The engine has more classes of function than the language has.
    let is_named_by_v8 = matches!(kind.as_str(), "AsyncFunction" | "GeneratorFunction" | "AsyncGeneratorFunction");
    let kind = if is_named_by_v8 { kind.as_str() } else { "Function" };
    match (is_class, shape.name.as_str()) {
        (true, "") => "[class (anonymous)]".to_owned(),
        (true, name) => format!("[class {name}]"),
        (false, "") => format!("[{kind} (anonymous)]"),
        (false, name) => format!("[{kind}: {name}]"),
    }
}

fn error(shape: &Shape<'_>, room: usize) -> String {
    let name = text_at(&shape.object, "name").filter(|name| name != "Error").unwrap_or_else(|| shape.name.clone());
    let properties = if shape.contents(0).1 > 0 { " {…}" } else { "" };
    match text_at(&shape.object, "message").filter(|message| !message.is_empty()) {
        Some(message) => format!("{name}: {}{properties}", cut(&message.replace(char::is_control, " "), room)),
        None => name + properties,
    }
}

fn property_name(name: &str) -> String {
    let is_word = !name.starts_with(|first: char| first.is_ascii_digit())
        && !name.is_empty()
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    let name = cut(name, 2 * SHORTEST_CUT_STRING);
    if is_word { name } else { quote(&name, false) }
}

fn cut(text: &str, room: usize) -> String {
    match text.char_indices().nth(room.max(SHORTEST_CUT_STRING)) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn quote(text: &str, is_cut: bool) -> String {
    let mark = ['\'', '"', '`'].into_iter().find(|&mark| !text.contains(mark)).unwrap_or('\'');
    let mut quoted = String::from(mark);
    for character in text.chars() {
        match character {
            '\n' => quoted += "\\n",
            '\t' => quoted += "\\t",
            '\r' => quoted += "\\r",
            '\u{8}' => quoted += "\\b",
            '\u{c}' => quoted += "\\f",
            _ if character == '\\' || character == mark => quoted.extend(['\\', character]),
            _ if character.is_control() => quoted += &format!("\\x{:02X}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted.extend(is_cut.then_some('…').into_iter().chain([mark]));
    quoted
}
