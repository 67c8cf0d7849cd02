//! The lines of a story: which call does what to a variable or a file.

use hexloop_trace::{Actor, Beat, Deed, FileEffect};

use crate::{Sentence, Words, catalogue::say, steps::shorten};

const LONGEST_CODE: usize = 64;
const LONGEST_AWAIT: usize = 40;

impl Words {
    pub fn beat(&self, beat: &Beat) -> Sentence {
        let (subject, value) = (shorten(&beat.subject, LONGEST_CODE), shorten(&beat.value, LONGEST_CODE));
        let mut place = self.source_line(beat.place.as_ref());
        if beat.via.is_some() {
            place = say!(self, "beat-via", place = place, via = self.source_line(beat.via.as_ref()));
        }
        let actor = self.actor(&beat.actor);
        let is_call = beat.subject.ends_with(')');
        let id = match &beat.deed {
            Deed::Reads if is_call => "beat-asks",
            Deed::Writes if is_call => "beat-changes",
            Deed::Reads => "beat-reads",
            Deed::Writes => "beat-writes",
            Deed::UsesFile(FileEffect::Read) => "beat-file-read",
            Deed::UsesFile(FileEffect::Seen) => "beat-file-seen",
            Deed::UsesFile(FileEffect::Failed) => "beat-file-failed",
            Deed::UsesFile(FileEffect::Written) if value == "''" => "beat-file-emptied",
            Deed::UsesFile(FileEffect::Written) => "beat-file-written",
            Deed::UsesFile(FileEffect::Made) => "beat-file-made",
            Deed::UsesFile(FileEffect::Removed) => "beat-file-removed",
            Deed::WaitsForEver => {
                let (code, place) = (brief(&beat.subject), self.source_line(beat.place.as_ref()));
                return say!(self, "beat-waits-for-ever", actor = actor, code = code, place = place).capitalised();
            }
            Deed::InPassingRun => return say!(self, "beat-in-passing-run", value = value),
            Deed::RunsInsteadOf(other) => {
                return say!(self, "beat-parting", actor = actor, other = self.actor(other));
            }
        };
        let deed = say!(self, id, actor = actor, subject = subject, value = value, place = place);
        let sentence = match &beat.pause {
            Some(pause) => {
                let place = self.source_line(Some(&pause.place));
                say!(self, "beat-then-waits", deed = deed, code = brief(&pause.code), place = place)
            }
            None => say!(self, "beat-alone", deed = deed),
        };
        sentence.capitalised()
    }

    fn actor(&self, actor: &Actor) -> Sentence {
        let name = match &actor.function {
            None => say!(self, "actor-top-level"),
            place if actor.call.is_empty() => say!(self, "actor-unnamed", place = self.source_line(place.as_ref())),
            _ => say!(self, "actor-named", call = shorten(&actor.call, LONGEST_CODE)),
        };
        match actor.number {
            Some(number) => say!(self, "actor-numbered", name = name, number = number),
            None => name,
        }
    }
}

/// A long `await` without the arguments of its call.
fn brief(code: &str) -> String {
    match code.split_once('(').filter(|(callee, _)| code.len() > LONGEST_AWAIT && !callee.ends_with(' ')) {
        Some((callee, _)) => format!("{callee}(…)"),
        None => code.to_owned(),
    }
}
