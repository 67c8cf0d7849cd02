//! Seeded fuzzing of what arrives in a URL: links and schedule tokens. Each target makes a fixed number of inputs, or
//! goes on for `HEXLOOP_FUZZ_SECONDS`. Input number N comes from seed N, and a failure names it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::Instant,
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use fastrand::Rng;
use hexloop_runtime::Host;
use hexloop_trace::{
    link::{Content, Link},
    *,
};

const QUICK_INPUTS: u64 = 3000;
/// Running an input costs a hundred times more than reading it.
const RUN_ONE_IN: u32 = 40;
const RACY: &str = "
    const start = Date.now();
    setTimeout(() => console.log(Date.now() - start), 2);
    setImmediate(() => console.log('immediate'));
    require('fs').stat('.', () => console.log('stat'));";
const PIECES: [&str; 24] = [
    "&",
    "=",
    "%",
    "%ff",
    "%0",
    "#",
    "code=",
    "v1=",
    "v2=",
    "lesson=",
    "&step=",
    "&node=",
    "&embed",
    "4294967296",
    "-1",
    "\"",
    "\\ud800",
    "[",
    "null",
    "🙂",
    "\0",
    "../",
    "/",
    "\r\n",
];

/// `check` says whether its input was accepted.
fn fuzz(target: &str, check: fn(&mut Rng) -> bool) {
    let seconds = std::env::var("HEXLOOP_FUZZ_SECONDS").ok().map(|seconds| seconds.parse::<u64>().unwrap());
    let (start, mut seed, mut accepted) = (Instant::now(), 0, 0);
    while seconds.map_or(seed < QUICK_INPUTS, |seconds| start.elapsed().as_secs() < seconds) {
        let checked = catch_unwind(AssertUnwindSafe(|| check(&mut Rng::with_seed(seed))));
        accepted += u64::from(checked.unwrap_or_else(|_| panic!("{target} failed on seed {seed}")));
        seed += 1;
    }
    println!("{target}: {seed} inputs, {accepted} accepted");
    assert!(accepted > seed / 50 && accepted < seed, "the inputs must reach both outcomes");
}

/// Of any magnitude, with small values and the extremes likely.
fn number(rng: &mut Rng) -> u32 {
    [rng.u32(..4), rng.u32(..) >> rng.u32(..32), u32::MAX][rng.usize(..3)]
}

fn text(rng: &mut Rng) -> String {
    (0..rng.usize(..5)).map(|_| if rng.bool() { rng.char(..).to_string() } else { piece(rng).to_owned() }).collect()
}

fn piece(rng: &mut Rng) -> &'static str {
    PIECES[rng.usize(..PIECES.len())]
}

fn mutated(rng: &mut Rng, bytes: impl Into<Vec<u8>>) -> Vec<u8> {
    let mut bytes = bytes.into();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let end = (start + rng.usize(..4)).min(bytes.len());
        match rng.u8(..5) {
            0 => bytes.truncate(start),
            1 => drop(bytes.splice(start..end, piece(rng).bytes())),
            2 => drop(bytes.splice(start..start, number(rng).to_string().bytes())),
            3 => bytes.extend_from_within(start..end),
            _ => bytes[start..end].fill_with(|| rng.u8(..)),
        }
    }
    bytes
}

fn schedule(rng: &mut Rng) -> Schedule {
    let points_in_all_series = Departure::point_in(Departure::SERIES, 0);
    let point = |rng: &mut Rng| if rng.bool() { rng.u32(..12) } else { number(rng) % points_in_all_series };
    let mut points: Vec<_> = (0..rng.usize(1..5)).map(|_| point(rng)).collect();
    points.sort_unstable();
    points.dedup();
    let departures = points.into_iter().map(|point| Departure { point, answer: number(rng) }).collect();
    Schedule { departures, fingerprint: rng.u16(..) }
}

fn link(rng: &mut Rng) -> Link {
    let mut program = Program::from_source(RACY);
    program.files.extend((0..rng.usize(..3)).map(|_| SourceFile::new(text(rng), text(rng))));
    if rng.bool() {
        program.files[0].name = text(rng);
    }
    program.schedule = if rng.bool() { schedule(rng).to_token() } else { text(rng) };
    program.settings.node = NodeVersion::ALL[rng.usize(..NodeVersion::ALL.len())];
    program.settings.seed = number(rng);
    let limit = NamedLimit::ALL[rng.usize(..NamedLimit::ALL.len())];
    limit.set(&mut program.settings.limits, limit.ceiling.min(number(rng).into()));
    if rng.bool() {
        let request = Request { method: text(rng), url: text(rng), body: text(rng).into(), ..Request::default() };
        let (headers, body) = (vec![(text(rng), text(rng))], text(rng).into());
        let answer = Answer::Response { status: rng.u16(..), status_text: text(rng), headers, body };
        program.exchanges.push(Exchange { request, latency: number(rng).into(), answer });
        program.visits.push(Visit { port: rng.u16(..), method: text(rng), path: text(rng), body: text(rng) });
    }
    Link { step: number(rng), embed: rng.bool(), ..Link::program(program) }
}

/// Changes a fragment inside its checksum, where damage in transit never reaches.
fn forged(rng: &mut Rng, fragment: &str) -> String {
    let payload = fragment["v1=".len()..].split('&').next().unwrap();
    let deflated = URL_SAFE_NO_PAD.decode(payload).unwrap().split_off(4);
    let deflated = if rng.u8(..4) == 0 {
        mutated(rng, deflated)
    } else {
        let json = miniz_oxide::inflate::decompress_to_vec(&deflated).unwrap();
        miniz_oxide::deflate::compress_to_vec(&mutated(rng, json), 1)
    };
    format!("v1={}", URL_SAFE_NO_PAD.encode([&crc32fast::hash(&deflated).to_le_bytes()[..], &deflated].concat()))
}

fn sometimes_run(rng: &mut Rng, program: &Program) {
    if rng.u32(..RUN_ONE_IN) == 0 {
        let ending = hexloop_runtime::run(program, Host { record: true, real_clock: None }).ending;
        assert!(!matches!(ending, Ending::Failed { .. }), "{ending:?} from {program:?}");
    }
}

#[test]
fn links() {
    fuzz("links", |rng| {
        let original = link(rng);
        let fragment = original.to_fragment().unwrap();
        assert_eq!(Link::from_fragment(&fragment), Ok(Some(original)));
        let input = match rng.u8(..4) {
            0 => String::from_utf8_lossy(&mutated(rng, fragment)).into_owned(),
            1 => text(rng) + &text(rng),
            _ => forged(rng, &fragment),
        };
        let Ok(Some(Link { content: Content::Program(program), .. })) = Link::from_fragment(&input) else {
            return false;
        };
        let Settings { limits, site_url: None, real_loopback: false, .. } = &program.settings else { panic!() };
        assert!(!program.files.is_empty() && NamedLimit::ALL.iter().all(|limit| limit.get(limits) <= limit.ceiling));
        sometimes_run(rng, &program);
        true
    });
}

#[test]
fn tokens() {
    fuzz("tokens", |rng| {
        let original = schedule(rng);
        let token = original.to_token();
        assert_eq!(Schedule::from_token(&token), Ok(original));
        let input = match rng.u8(..3) {
            0 => token,
            1 => String::from_utf8_lossy(&mutated(rng, token)).into_owned(),
            _ => {
                let (version, payload) = token.split_at("s1".len());
                let bytes = URL_SAFE_NO_PAD.decode(payload).unwrap();
                let mut body = mutated(rng, &bytes[..bytes.len() - 2]);
                body.extend((crc32fast::hash(&body) as u16).to_le_bytes());
                format!("{version}{}", URL_SAFE_NO_PAD.encode(body))
            }
        };
        let Ok(read) = Schedule::from_token(&input) else { return false };
        for series in 0..Departure::SERIES {
            let points = Departure::point_in(series, 0)..Departure::point_in(series + 1, 0);
            let of_series = read.departures.iter().filter(|departure| points.contains(&departure.point));
            assert!(of_series.is_sorted_by(|a, b| a.point < b.point));
        }
        sometimes_run(rng, &Program { schedule: input, ..Program::from_source(RACY) });
        true
    });
}
