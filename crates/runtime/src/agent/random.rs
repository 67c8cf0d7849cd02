//! The random values that a program draws. The seed gives each one, unless the schedule places it.

use hexloop_core::{MOST_CHOSEN_DRAWS, Op, RANDOM_PARTS, Reply};
use hexloop_trace::Note;

use super::Agent;

impl Agent {
    /// A number from 0 up to, but not including, 1.
    pub fn random_fraction(&self) -> f64 {
        let seeded = self.world.random.borrow_mut().f64();
        let Some(part) = self.chosen_part("Math.random") else { return seeded };
        // Stirred, so that two draws are not the same distance apart in every part.
        let within = fastrand::Rng::with_seed(seeded.to_bits() ^ u64::from(part)).f64();
        ((f64::from(part) + within) / f64::from(RANDOM_PARTS)).min(1.0_f64.next_down())
    }

    /// A chosen part sets the first byte and stirs the others, which stay as unlike another draw's as they were.
    pub fn random_bytes(&self, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.world.random.borrow_mut().fill(&mut bytes);
        if let (Some(part), [first, rest @ ..]) = (self.chosen_part("crypto.randomBytes"), &mut bytes[..]) {
            *first = (part * 256 / RANDOM_PARTS) as u8;
            let mut stirring = fastrand::Rng::with_seed(part.into());
            for byte in rest {
                *byte ^= stirring.u8(..);
            }
        }
        bytes
    }

    /// The part of its range, from 0, in which the schedule places this draw.
    fn chosen_part(&self, api: &str) -> Option<u32> {
        if !self.world.report.borrow().has_noted_random_values() {
            self.world.note(Note::RandomValues { site: self.site().or(self.last_statement()) });
        }
        if self.draws.get() == MOST_CHOSEN_DRAWS {
            return None;
        }
        self.draws.set(self.draws.get() + 1);
        match self.apply(Op::Draw, api) {
            Reply::Drawn(answer) => answer.checked_sub(1),
            _ => None,
        }
    }
}
