//! Real files on the snippet's virtual disk: whole or not at all, and never without end.

use std::{fs, path::Path, process::Command};

use tempfile::TempDir;

/// Gives stdout, or the message with which Hexloop stopped.
fn run(folder: &Path, source: &str, flags: &[&str]) -> Result<String, String> {
    fs::write(folder.join("main.js"), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexloop"));
    command.args(["run", "main.js", "--limit", "real-millis=60000"]).args(flags).current_dir(folder);
    let output = command.output().unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(125) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

#[test]
fn a_file_over_the_limit_stops_the_command_and_is_whole_once_the_limit_is_raised() {
    let folder = TempDir::new().unwrap();
    let rows: String = (1..=300_000).map(|row| format!("{row}\n")).collect();
    fs::write(folder.path().join("rows.txt"), &rows).unwrap();
    let source = "console.log(require('fs').statSync('rows.txt').size)";
    let message = run(folder.path(), source, &[]).unwrap_err();
    assert!(message.contains("rows.txt") && message.contains("--limit source-bytes"), "{message}");
    assert_eq!(run(folder.path(), source, &["--limit", "source-bytes=3000000"]), Ok(format!("{}\n", rows.len())));
}

#[test]
fn no_file_is_cut_at_any_size_around_the_limit() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/a.txt"), "a".repeat(100)).unwrap();
    let source = "const fs = require('fs'); fs.readdirSync('data'); console.log(fs.readFileSync('data/b.txt').length)";
    let room = 1000 - source.len() - 100;
    for size in [room - 20, room - 1, room, room + 1, room + 20] {
        fs::write(folder.path().join("data/b.txt"), "b".repeat(size)).unwrap();
        let printed = run(folder.path(), source, &["--limit", "source-bytes=1000"]).ok();
        assert_eq!(printed, (size <= room).then(|| format!("{size}\n")));
    }
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    const LIST: &str = "console.log(require('fs').readdirSync('data', { recursive: true }).join())";

    fn folder_with_links(links: &[(&str, &str)]) -> TempDir {
        let folder = TempDir::new().unwrap();
        for (name, target) in links {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            symlink(target, path).unwrap();
        }
        folder
    }

    #[test]
    fn a_link_that_leads_back_into_its_own_folder_is_named() {
        for links in [
            [("data/a", "."), ("data/b", ".")],
            [("data/a", ".."), ("data/b", "..")],
            [("data/a", "../other"), ("other/back", "../data")],
        ] {
            let message = run(folder_with_links(&links).path(), LIST, &[]).unwrap_err();
            assert!(message.contains("data/a") && message.contains("link to a folder that holds it"), "{message}");
        }
    }

    #[test]
    fn links_that_double_a_tree_at_each_level_end_at_the_limit() {
        let folder = folder_with_links(&[("data/start", "../0")]);
        for level in 0..30 {
            fs::create_dir(folder.path().join(level.to_string())).unwrap();
            for name in ["a", "b"] {
                symlink(format!("../{}", level + 1), folder.path().join(format!("{level}/{name}"))).unwrap();
            }
        }
        let message = run(folder.path(), LIST, &["--limit", "source-bytes=20000"]).unwrap_err();
        assert!(message.contains("source size limit"), "{message}");
    }

    #[test]
    fn two_links_to_one_other_folder_are_both_followed() {
        let folder = folder_with_links(&[("data/a", "../shared"), ("data/b", "../shared")]);
        fs::create_dir(folder.path().join("shared")).unwrap();
        fs::write(folder.path().join("shared/x.txt"), "x").unwrap();
        let source =
            "const fs = require('fs'); console.log(fs.readdirSync('data'), fs.readFileSync('data/b/x.txt', 'utf8'))";
        assert_eq!(run(folder.path(), source, &[]).unwrap(), "[ 'a', 'b' ] x\n");
    }
}
