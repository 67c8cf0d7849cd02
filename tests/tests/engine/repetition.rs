//! A thread keeps the hooks and the bytecode of a file that it runs again. No run may show that.

use hexloop_runtime::{Host, run};
use hexloop_trace::{Program, SourceFile, Stream};

const MAIN: &str = r"const { twice } = require('./lib.js');
    const tag = (parts) => parts.raw[0];
    console.log(twice(2n), tag`a\n`, /(?<x>b+)/d.exec('abb').groups.x, String(twice), process.memoryUsage().heapUsed);
    setTimeout(() => { try { null.x; } catch (error) { console.log(error.stack); } twice(); });";

fn program(factor: u32) -> Program {
    let mut program = Program::from_source(MAIN);
    program.files.push(SourceFile::new("lib.js", format!("exports.twice = (n) => n * {factor}n;")));
    program
}

#[test]
fn a_run_is_the_same_whatever_ran_before_it() {
    let traced = |factor| run(&program(factor), Host { record: true, ..Host::default() });
    let fresh = |factor| std::thread::spawn(move || format!("{:?}", traced(factor))).join().unwrap();
    let expected = [fresh(2), fresh(3)];
    for factor in [2, 2, 2, 3, 2, 3, 3, 3] {
        let trace = traced(factor);
        assert!(trace.text(Stream::Stdout).starts_with(&format!("{}n ", 2 * factor)));
        assert_eq!(format!("{trace:?}"), expected[factor as usize - 2]);
    }
}
