//! Gathers the lessons' files into one JSON document, so that the page needs no TOML parser.

use std::{env, fs, path::Path};

use serde_json::{Value, json};

const FOLDER: &str = "../../web/lessons";

fn read(name: &str) -> String {
    let text = fs::read_to_string(Path::new(FOLDER).join(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
    text.replace("\r\n", "\n")
}

fn read_toml(name: &str) -> Value {
    toml::from_str(&read(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn list<'a>(table: &'a mut Value, key: &str) -> &'a mut Vec<Value> {
    table[key].as_array_mut().unwrap_or_else(|| panic!("index.toml lacks a list of {key}"))
}

fn main() {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut index = read_toml("index.toml");
    for lesson in list(&mut index, "groups").iter_mut().flat_map(|group| list(group, "lessons")) {
        let id = lesson["id"].as_str().expect("each lesson in index.toml has an id").to_owned();
        let extension = if Path::new(FOLDER).join(format!("{id}.mjs")).exists() { "mjs" } else { "js" };
        lesson["code"] = json!(read(&format!("{id}.{extension}")));
        lesson["text"] = read_toml(&format!("{id}.toml"));
    }
    let target = Path::new(&env::var("OUT_DIR").expect("cargo sets OUT_DIR")).join("lessons.json");
    fs::write(target, index["groups"].to_string()).expect("OUT_DIR is writable");
}
