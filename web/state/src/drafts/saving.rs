//! Which draft a change goes to, if any.

use super::{Draft, DraftId, Drafts};
use crate::State;

impl State {
    /// Call after each change of the program. `spare_id` is used if the change starts a new draft.
    pub fn save_draft(&mut self, drafts: Drafts, now: u64, spare_id: DraftId) {
        if self.embed {
            return;
        }
        let Some((id, edited_at)) = self.place_to_save(drafts, now, spare_id) else { return };
        self.draft = Some(id);
        let Some(draft) = Draft::new(id, edited_at, self.portable_program()) else {
            self.cannot_save = true;
            return;
        };
        self.cannot_save = !drafts.write(&draft);
        self.saved = self.program.clone();
    }

    /// The draft to write, and the time to give it.
    fn place_to_save(&self, drafts: Drafts, now: u64, spare_id: DraftId) -> Option<(DraftId, u64)> {
        let stored = self.draft.and_then(|id| drafts.read(id));
        let edited_elsewhere =
            stored.as_ref().is_some_and(|draft| draft.program().is_none_or(|stored| stored.files != self.saved.files));

        // A link or a lesson is never written to, and neither is another tab's text: both versions are kept.
        if self.program.files != self.saved.files {
            let id = self.draft.filter(|_| !edited_elsewhere).unwrap_or(spare_id);
            return Some((id, now));
        }

        // A chosen order or a setting is not an edit, so it must not make an idle tab's text the latest draft.
        match stored {
            Some(_) if edited_elsewhere => None,
            Some(draft) => Some((draft.id, draft.edited_at)),
            None if self.program.settings == self.saved.settings => None,
            None => {
                let id = self.draft?;
                Some((id, drafts.latest().map_or(now, |latest| latest.edited_at.saturating_sub(1))))
            }
        }
    }
}
