//! What qualifies a prediction.

use hexloop_trace::{Caveat, CaveatKind, SourceLine};

use crate::{Sentence, Words, catalogue::say, steps::shorten};

impl Words {
    pub fn caveat(&self, caveat: &Caveat) -> Sentence {
        let place = self.source_line(caveat.place.as_ref());
        let reason = match &caveat.kind {
            CaveatKind::Stopped { limit, value } => self.limit(*limit, *value),
            CaveatKind::Refused { what } => say!(self, "ending-refused", what = what),
            CaveatKind::UnansweredRequest => say!(self, "ending-awaiting-host"),
            CaveatKind::Failed { message } => return say!(self, "ending-failed", message = message),
            CaveatKind::StackLimit { depth } => return self.stack_overflow((*depth).into()),
            CaveatKind::SkippedArithmetic => return say!(self, "note-skipped-arithmetic", place = place),
            CaveatKind::EstimatedMemory => return say!(self, "note-estimated-memory", place = place),
            CaveatKind::SkippedWork => return say!(self, "note-busy-wait", place = place),
            CaveatKind::RandomValues => return say!(self, "note-random-values", place = place),
            CaveatKind::Threads => return say!(self, "note-threads"),
            CaveatKind::UnorderedMemory { conflict } => {
                return say!(self, "note-unordered-memory", conflict = *conflict);
            }
            CaveatKind::LargeTransfer => return say!(self, "note-large-transfer"),
            CaveatKind::NewerThanNode { what } => return say!(self, "note-newer-than-node", what = shorten(what, 40)),
            CaveatKind::ErrorWording { message } => return say!(self, "note-wording", message = shorten(message, 200)),
        };
        let cut = match caveat.place {
            Some(_) => say!(self, "ending-cut-short-at", place = place),
            None => say!(self, "ending-cut-short"),
        };
        let next_step = match &caveat.kind {
            CaveatKind::Refused { what } => Some(self.next_step(what)),
            _ => None,
        };
        Sentence::join([reason, cut].into_iter().chain(next_step), " ")
    }

    pub(crate) fn source_line(&self, place: Option<&SourceLine>) -> Sentence {
        match place {
            Some(SourceLine { file: Some(file), line }) => say!(self, "place-in-file", line = *line, file = file),
            _ => self.place_on_line(place.map(|place| place.line)),
        }
    }
}
