//! A scope's variables as rows, with the members of those that are unfolded.

use hexloop_trace::{Inspection, Value, Variable};

use super::{Scope, ValuePath};

#[derive(Clone, Debug, PartialEq)]
pub enum ValueRow<'a> {
    Value {
        path: ValuePath,
        /// The variable that it is, or is reached from.
        variable: &'a Variable,
        /// None until its declaration has run.
        value: Option<&'a Value>,
        changed: bool,
        is_unfolded: bool,
    },
    /// Stands for the members of an object that are not listed.
    LeftOut { depth: usize, count: u32 },
}

impl ValuePath {
    /// As code would name it, such as `queue[0].id`.
    pub fn spelt(&self, variable: &str) -> String {
        let is_name = |key: &str| {
            let is_part = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$' | '#');
            key.chars().all(is_part) && key.starts_with(|first: char| !first.is_ascii_digit())
        };
        let accessor = |key: &String| if is_name(key) { format!(".{key}") } else { format!("[{key}]") };
        std::iter::once(variable.to_owned()).chain(self.keys.iter().map(accessor)).collect()
    }
}

impl Scope {
    /// Data comes first, and functions, classes and imports last.
    pub fn rows<'a>(self, inspection: &'a Inspection, unfolded: &[ValuePath]) -> Vec<ValueRow<'a>> {
        let (definitions, data): (Vec<_>, Vec<_>) = self.variables(inspection).partition(|it| it.is_definition);
        let mut lister = Lister { inspection, unfolded, rows: Vec::new() };
        for variable in data.into_iter().chain(definitions) {
            let path = ValuePath { variable: variable.id, keys: Vec::new() };
            lister.add(variable, path, variable.value.as_ref(), variable.changed);
        }
        lister.rows
    }
}

struct Lister<'a, 'folds> {
    inspection: &'a Inspection,
    unfolded: &'folds [ValuePath],
    rows: Vec<ValueRow<'a>>,
}

impl<'a> Lister<'a, '_> {
    /// A cycle ends where the visitor stopped unfolding it.
    fn add(&mut self, variable: &'a Variable, path: ValuePath, value: Option<&'a Value>, changed: bool) {
        let object = value.and_then(|value| value.object).filter(|_| self.unfolded.contains(&path));
        self.rows.push(ValueRow::Value { path: path.clone(), variable, value, changed, is_unfolded: object.is_some() });
        let Some(object) = object.map(|index| &self.inspection.objects[index as usize]) else { return };
        for member in &object.members {
            let mut path = path.clone();
            path.keys.push(member.key.clone());
            self.add(variable, path, Some(&member.value), member.changed);
        }
        if object.left_out > 0 {
            self.rows.push(ValueRow::LeftOut { depth: path.keys.len() + 1, count: object.left_out });
        }
    }
}
