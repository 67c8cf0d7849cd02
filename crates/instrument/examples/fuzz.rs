//! Fuzzes the instrumenter: `cargo run -p hexloop-instrument --example fuzz -- [SECONDS] [FIRST_SEED]`.

#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use hexloop_trace::ModuleKind;
use support::{Behaviour, check, generator, source};

fn main() -> Result<ExitCode, std::num::ParseIntError> {
    let argument = |index, default| std::env::args().nth(index).map_or(Ok(default), |text| text.parse::<u64>());
    let deadline = Instant::now() + Duration::from_secs(argument(1, 60)?);
    let (mut compared, mut invalid, mut unbounded, mut failed) = (0, 0, 0, 0);
    for seed in (argument(2, 0)?..).take_while(|_| Instant::now() < deadline) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut text = generator::program(&mut rng);
        (1..rng.u8(..4)).for_each(|_| generator::mutate(&mut rng, &mut text));
        let checked = std::panic::catch_unwind(|| {
            let _ = hexloop_instrument::instrument(&source(&text, ModuleKind::Detect));
            check(&text)
        });
        match checked.unwrap_or_else(|_| Err("it panicked".to_owned())) {
            Ok(Behaviour::Logged(_)) => compared += 1,
            Ok(Behaviour::DoesNotCompile) => invalid += 1,
            Ok(Behaviour::Unbounded) => unbounded += 1,
            Err(problem) => {
                failed += 1;
                println!("seed {seed}:\n{text}\n{problem}\n");
            }
        }
    }
    println!("{compared} behaved the same, {invalid} were invalid, {unbounded} did not end, {failed} failed");
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
