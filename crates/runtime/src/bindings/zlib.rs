//! Deflate and inflate in steps, as zlib does them.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use rquickjs::{Ctx, Object, function::Func};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Inflate, InflateError, InflateFlush, Status, Strategy};

use super::natives;
use crate::{agent::Agent, engine::Bytes};

const Z_FINISH: i32 = 4;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// What a codec costs in statements: setting it up, and its bytes.
const WORK_PER_CODEC: u64 = 400;
const BYTES_PER_WORK: usize = 16;
const MEMORY_PER_CODEC: u64 = 256 << 10;
/// The most that one step gives, whatever room is offered.
const LARGEST_STEP: usize = 16 << 20;

enum Direction {
    Compress(Deflate),
    Decompress(Inflate),
}

struct Codec {
    /// Made at the first step, and again for each member of a gzip file.
    direction: Option<Direction>,
    window_bits: i32,
    /// The level, the memory level and the strategy, if it compresses.
    tuning: Option<Vec<i32>>,
    input: Vec<u8>,
    taken: usize,
    ended: bool,
}

/// zlib's number and message.
type Fault = (i32, &'static str);

struct Codecs {
    agent: Rc<Agent>,
    open: RefCell<BTreeMap<u32, Codec>>,
}

pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    exports.set("crc32", Func::from(|bytes: Bytes, start| zlib_rs::crc32::crc32(start, &bytes.0)))?;
    let codecs = Rc::new(Codecs { agent: agent.clone(), open: RefCell::default() });
    natives!(exports, codecs, {
        "open" => move |id, window_bits, tuning| {
            let codec = Codec { direction: None, window_bits, tuning, input: Vec::new(), taken: 0, ended: false };
            codecs.open.borrow_mut().insert(id, codec);
            codecs.agent.check_native_memory(codecs.open.borrow().len() as u64 * MEMORY_PER_CODEC)?;
            codecs.agent.charge_work(WORK_PER_CODEC)
        },
        "feed" => move |id: u32, input: Bytes| {
            codecs.open.borrow_mut().entry(id).and_modify(|codec| (codec.input, codec.taken) = (input.0, 0));
        },
        "step" => move |ctx: Ctx<'js>, id, flush, room: f64| codecs.step(ctx, id, flush, room as usize),
        "close" => move |id: u32| _ = codecs.open.borrow_mut().remove(&id),
    });
    Ok(())
}

impl Codecs {
    fn step<'js>(&self, ctx: Ctx<'js>, id: u32, flush: i32, room: usize) -> rquickjs::Result<Object<'js>> {
        let mut output = Vec::new();
        let (taken, outcome) = self.open.borrow_mut().get_mut(&id).map_or((0, Ok(())), |codec| {
            let before = codec.taken;
            let outcome = codec.step(flush, room.min(LARGEST_STEP), &mut output);
            (codec.taken - before, outcome)
        });
        self.agent.charge_work(((taken + output.len()) / BYTES_PER_WORK) as u64)?;
        let (errno, message) = outcome.err().unwrap_or_default();
        let result = Object::new(ctx)?;
        result.set("output", Bytes(output))?;
        result.set("taken", taken)?;
        result.set("errno", errno)?;
        result.set("message", message)?;
        Ok(result)
    }
}

impl Codec {
    fn start(&self) -> Direction {
        let window_bits = self.window_bits;
        let Some(&[level, mem_level, strategy]) = self.tuning.as_deref() else {
            return Direction::Decompress(Inflate::new(window_bits > 0, window_bits.unsigned_abs() as u8));
        };
        // The levels of zlib-rs whose search for matches is most like that of the zlib in Node's own builds.
        let level = match level {
            -1 | 4..=6 => 7,
            1..=3 => 2,
            9 => 8,
            other => other,
        };
        let strategy = Strategy::try_from(strategy).unwrap_or_default();
        let config = DeflateConfig { level, window_bits, mem_level, strategy, ..DeflateConfig::default() };
        Direction::Compress(Deflate::new_with_config(config))
    }

    /// Works until the input is used up or `output` holds `room` bytes.
    fn step(&mut self, flush: i32, room: usize, output: &mut Vec<u8>) -> Result<(), Fault> {
        loop {
            // A gzip file may hold several members, and may be padded with zeros.
            let is_gzip = self.tuning.is_none() && self.window_bits > 15;
            if self.ended && is_gzip && self.input[self.taken..].starts_with(&GZIP_MAGIC[..1]) {
                (self.direction, self.ended) = (None, false);
            }
            if self.ended || output.len() == room {
                return Ok(());
            }
            self.ended = self.convert(flush, room, output)? == Status::StreamEnd;
            if !self.ended && output.len() < room {
                let cut_short = flush == Z_FINISH && self.tuning.is_none();
                return if cut_short { Err((-5, "unexpected end of file")) } else { Ok(()) };
            }
        }
    }

    fn convert(&mut self, flush: i32, room: usize, output: &mut Vec<u8>) -> Result<Status, Fault> {
        let mut direction = self.direction.take().unwrap_or_else(|| self.start());
        let (filled, before) = (output.len(), direction.totals());
        output.resize(room, 0);
        let status = direction.convert(&self.input[self.taken..], &mut output[filled..], flush);
        let after = direction.totals();
        self.taken += (after.0 - before.0) as usize;
        output.truncate(filled + (after.1 - before.1) as usize);
        if before.1 == 0 && self.tuning.is_some() {
            self.state_level(output);
        }
        self.direction = Some(direction);
        status
    }

    /// Makes the header state the level that was asked for, not the one that stands in for it.
    fn state_level(&self, output: &mut [u8]) {
        let Some(&[level, _, ..=1]) = self.tuning.as_deref() else { return };
        match (self.window_bits, output) {
            (16.., [_, _, _, _, _, _, _, _, extra_flags, ..]) if level == 1 => *extra_flags = 4,
            (16.., [_, _, _, _, _, _, _, _, extra_flags, ..]) if level == 9 => *extra_flags = 2,
            (0..16, [method, flags, ..]) => {
                let speed: u8 = match level {
                    0 | 1 => 0,
                    2..=5 => 1,
                    -1 | 6 => 2,
                    _ => 3,
                };
                *flags = (speed << 6) + 31 - (u16::from_be_bytes([*method, speed << 6]) % 31) as u8;
            }
            _ => {}
        }
    }
}

impl Direction {
    fn totals(&self) -> (u64, u64) {
        match self {
            Self::Compress(deflate) => (deflate.total_in(), deflate.total_out()),
            Self::Decompress(inflate) => (inflate.total_in(), inflate.total_out()),
        }
    }

    fn convert(&mut self, input: &[u8], output: &mut [u8], flush: i32) -> Result<Status, Fault> {
        match self {
            Self::Compress(deflate) => {
                let flush = DeflateFlush::try_from(flush).unwrap_or_default();
                deflate.compress(input, output, flush).map_err(|error| (error as i32, error.as_str()))
            }
            Self::Decompress(inflate) => {
                inflate.decompress(input, output, InflateFlush::NoFlush).map_err(|error| match error {
                    InflateError::NeedDict { .. } => (2, "Missing dictionary"),
                    _ => (-3, inflate.error_message().unwrap_or(error.as_str())),
                })
            }
        }
    }
}
