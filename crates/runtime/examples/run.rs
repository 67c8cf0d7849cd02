//! Runs one file with nothing but the runtime: `cargo run -p hexloop-runtime --example run FILE [VERSION]`.

use std::{env, error::Error, fs, path::Path, process::ExitCode};

use hexloop_runtime::{Host, run};
use hexloop_trace::{Ending, Program, SourceFile, Stream};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut args = env::args().skip(1);
    let path = args.next().ok_or("give a file to run")?;
    let name = Path::new(&path).file_name().unwrap_or_default().to_string_lossy();
    let mut program = Program { files: vec![SourceFile::new(name, fs::read_to_string(&path)?)], ..Program::default() };
    if let Some(version) = args.next() {
        program.settings.node = version.parse()?;
    }
    let trace = run(&program, Host { record: true, ..Host::default() });
    print!("{}", trace.text(Stream::Stdout));
    eprint!("{}", trace.text(Stream::Stderr));
    if !matches!(trace.ending, Ending::Exited { .. }) {
        eprintln!("hexloop: {:?}", trace.ending);
    }
    Ok(ExitCode::from(trace.ending.exit_code() as u8))
}
