//! The page asks for exactly the messages that its file has.

use std::{collections::BTreeSet, fs, path::Path};

fn source_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_under(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn no_message_is_missing_or_unused() {
    let file = fs::read_to_string("../../crates/words/locales/en/page.ftl").unwrap();
    let defined: BTreeSet<_> = file.lines().filter_map(|line| Some(line.split_once(" =")?.0)).collect();
    let family = |id: &str| id.split_once('-').map(|(family, _)| family.to_owned());
    let families: BTreeSet<_> = defined.iter().filter_map(|id| family(id)).collect();

    let source = source_under(Path::new("../src"));
    let is_id = |text: &&str| !text.contains(' ') && family(text).is_some_and(|family| families.contains(&family));
    let pieces: Vec<_> = source.split('"').collect();
    let outside_classes = pieces.windows(2).filter(|pair| !pair[0].ends_with("class=")).map(|pair| pair[1]);
    assert_eq!(outside_classes.filter(is_id).collect::<BTreeSet<_>>(), defined);
}
