//! Generated pages, in real Chromium and in Hexloop. `./dev test chromium` runs it, since it needs the browser.

use std::{env, fs, process::Command};

use hexloop_tests::run_unrecorded;
use hexloop_trace::Stream;
use serde::Deserialize;

use crate::page;

#[derive(Deserialize)]
struct Sample {
    seed: u32,
    source: String,
    clicks: Vec<String>,
    stdout: String,
}

fn batch(seeds: impl Iterator<Item = u32>) -> Vec<u8> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/chromium/batch.js");
    let done = Command::new("node").arg(script).args(seeds.map(|seed| seed.to_string())).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    done.stdout
}

/// `HEXLOOP_SEEDS=A..B` gives other pages, and `HEXLOOP_BATCH` names what `tests/chromium/batch.js` printed earlier.
#[test]
#[ignore = "needs Chromium"]
fn generated_pages_print_what_they_do_in_chromium() {
    let seeds = env::var("HEXLOOP_SEEDS").unwrap_or("1..41".to_owned());
    let (from, to) = seeds.split_once("..").expect("HEXLOOP_SEEDS is A..B");
    let json = match env::var("HEXLOOP_BATCH") {
        Ok(path) => fs::read(path).unwrap(),
        Err(_) => batch(from.parse().unwrap()..to.parse().unwrap()),
    };
    let samples: Vec<Sample> = serde_json::from_slice(&json).unwrap();
    let mut faults = Vec::new();
    for sample in &samples {
        let trace = run_unrecorded(&page("page.html", &sample.source, &sample.clicks));
        let stdout = trace.text(Stream::Stdout);
        if stdout != sample.stdout || trace.ending.exit_code() != 0 {
            let same = stdout.lines().zip(sample.stdout.lines()).take_while(|(own, real)| own == real).count();
            let [own, real] = [&stdout, &sample.stdout].map(|text| text.lines().nth(same));
            faults.push(format!("seed {}, line {}: {real:?}, not {own:?} ({:?})", sample.seed, same + 1, trace.ending));
        }
    }
    let lines: usize = samples.iter().map(|sample| sample.stdout.lines().count()).sum();
    println!("{} of {} pages agree, with {lines} lines", samples.len() - faults.len(), samples.len());
    assert!(lines > 10 * samples.len(), "the pages print too little to show anything");
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
