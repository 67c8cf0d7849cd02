//! Writes the TypeScript types of the rules and of the trace from the Rust ones, and fails if those kept are stale.
//!
//! To bring them up to date: `HEXLOOP_UPDATE=1 cargo test --test typescript`.

use std::{collections::BTreeSet, env, fs, path::Path};

use hexloop_trace::*;
use serde_json::Value;
use serde_reflection::{ContainerFormat, Format, Named, Registry, Tracer, TracerConfig, VariantFormat};

const HEADER: &str = "// Generated from the Rust types by `HEXLOOP_UPDATE=1 cargo test --test typescript`.\n";
const ONE_OF: &str = "/** An object with exactly one of these properties. */
type OneOf<T> = { [K in keyof T]: Pick<T, K> & { [Other in Exclude<keyof T, K>]?: undefined } }[keyof T];\n";

fn check(path: &str, wanted: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    if env::var_os("HEXLOOP_UPDATE").is_some() {
        fs::write(&file, wanted).unwrap();
    }
    let is_fresh = fs::read_to_string(file).is_ok_and(|kept| kept == wanted);
    assert!(is_fresh, "{path} is stale: run HEXLOOP_UPDATE=1 cargo test --test typescript");
}

fn type_of_value(value: &Value) -> String {
    match value {
        Value::Bool(_) => "boolean".to_owned(),
        Value::Number(_) => "number".to_owned(),
        Value::String(_) => "string".to_owned(),
        Value::Array(items) => format!("readonly {}[]", type_of_value(&items[0])),
        other => panic!("a rule cannot be {other}"),
    }
}

#[test]
fn the_library_has_the_types_of_the_rules() {
    let rules = serde_json::to_value(NodeVersion::default().rules()).unwrap();
    let mut text = format!("{HEADER}\n/** One version's column of the table in `crates/trace/src/model/rules/`. */\n");
    text += "declare const rules: {\n";
    let rules = rules.as_object().unwrap();
    for name in rules.keys().collect::<BTreeSet<_>>() {
        text += &format!("  readonly {name}: {};\n", type_of_value(&rules[name]));
    }
    check("crates/runtime/js/types/rules.d.ts", &(text + "};\n"));
}

/// An enum inside another type shows only its first variant, so each is named here. The error lists any that is not.
fn registry() -> Registry {
    let mut tracer = Tracer::new(TracerConfig::default().default_u32_value(NodeVersion::default().major()));
    macro_rules! trace {
        ($($type:ty),*) => { $(tracer.trace_simple_type::<$type>().unwrap();)* };
    }
    trace!(Blocker, Clue, Detail, Ending, Event, ExitCause, HoldKind, Limit, Limits, MicrotaskKind, Misuse, ModuleKind);
    trace!(Note, PasteCause, Phase, Queue, Role, ScheduleError, SearchLimit, SiteKind, Stage, Stream, Trace, Wake);
    trace!(HopKind, Maker, Waiter);
    trace!(Priority, SkippedDrain, TurnReason);
    trace!(hexloop_trace::ThreadName);
    tracer.registry().unwrap()
}

fn type_of(format: &Format) -> String {
    match format {
        Format::TypeName(name) => name.clone(),
        Format::Bool => "boolean".to_owned(),
        Format::Str => "string".to_owned(),
        Format::U8 | Format::U16 | Format::U32 | Format::U64 | Format::I32 | Format::F64 => "number".to_owned(),
        Format::Option(inner) => format!("{} | null", type_of(inner)),
        Format::Seq(item) | Format::TupleArray { content: item, .. } => format!("Array<{}>", type_of(item)),
        Format::Map { value, .. } => format!("Record<string, {}>", type_of(value)),
        Format::Tuple(items) => format!("[{}]", items.iter().map(type_of).collect::<Vec<_>>().join(", ")),
        other => panic!("{other:?} has no TypeScript type yet"),
    }
}

fn fields_of(fields: &[Named<Format>]) -> Vec<String> {
    fields.iter().map(|field| format!("{}: {}", field.name, type_of(&field.value))).collect()
}

fn block(lines: &[String]) -> String {
    format!("{{\n{}}}", lines.iter().map(|line| format!("  {line};\n")).collect::<String>())
}

/// A variant with no data is its name, and any other is an object with that name as its one property.
fn union_of<'a>(variants: impl Iterator<Item = &'a Named<VariantFormat>>) -> String {
    let mut members = Vec::new();
    let mut properties = Vec::new();
    for Named { name, value } in variants {
        match value {
            VariantFormat::Unit => members.push(format!("'{name}'")),
            VariantFormat::NewType(inner) => properties.push(format!("{name}: {}", type_of(inner))),
            VariantFormat::Struct(fields) => properties.push(format!("{name}: {{ {} }}", fields_of(fields).join("; "))),
            other => panic!("{other:?} has no TypeScript type yet"),
        }
    }
    if !properties.is_empty() {
        members.push(format!("OneOf<{}>", block(&properties)));
    }
    members.join(" | ")
}

#[test]
fn the_npm_package_has_the_types_of_the_trace() {
    let mut text = format!("{HEADER}\n{ONE_OF}");
    for (name, format) in registry() {
        let definition = match &format {
            ContainerFormat::Struct(fields) => block(&fields_of(fields)),
            ContainerFormat::NewTypeStruct(inner) => type_of(inner),
            ContainerFormat::Enum(variants) => union_of(variants.values()),
            other => panic!("{other:?} has no TypeScript type yet"),
        };
        text += &format!("\nexport type {name} = {definition};\n");
    }
    check("crates/wasm/npm/trace.d.ts", &(text + "\nexport {};\n"));
}
