//! Gathers the files of the lessons and the puzzles into one JSON document, so that no reader needs a TOML parser.
//! `scripts/site/course.js` writes the same document for the site.

use std::{env, fs, path::Path};

use serde_json::{Value, json};

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display())).replace("\r\n", "\n")
}

fn read_toml(path: &Path) -> Value {
    toml::from_str(&read(path)).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn list<'a>(table: &'a mut Value, key: &str) -> &'a mut Vec<Value> {
    table[key].as_array_mut().unwrap_or_else(|| panic!("index.toml lacks a list of {key}"))
}

fn groups_in(folder: &str) -> Value {
    println!("cargo::rerun-if-changed={folder}");
    let folder = Path::new(folder);
    let mut index = read_toml(&folder.join("index.toml"));
    for lesson in list(&mut index, "groups").iter_mut().flat_map(|group| list(group, "lessons")) {
        let id = lesson["id"].as_str().expect("each entry of index.toml has an id").to_owned();
        let file = |extension: &str| folder.join(format!("{id}.{extension}"));
        let extension = ["mjs", "html"].into_iter().find(|extension| file(extension).exists()).unwrap_or("js");
        lesson["code"] = json!(read(&file(extension)));
        lesson["html"] = json!(extension == "html");
        lesson["text"] = read_toml(&file("toml"));
    }
    index["groups"].take()
}

fn main() {
    let course = json!({ "lessons": groups_in("../../web/lessons"), "puzzles": groups_in("../../web/puzzles") });
    let target = Path::new(&env::var("OUT_DIR").expect("cargo sets OUT_DIR")).join("course.json");
    fs::write(target, course.to_string()).expect("OUT_DIR is writable");
}
