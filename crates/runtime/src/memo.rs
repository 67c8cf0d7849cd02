//! Keeps what is derived from the text of a program's files, since a search runs the same files many times.

use std::{any::Any, cell::RefCell, collections::BTreeMap, rc::Rc};

/// Once the texts add up to this, everything is forgotten.
const MOST_BYTES: usize = 32 << 20;

#[derive(Default)]
struct Memo {
    /// By subject: a text, and what was derived from it.
    entries: BTreeMap<String, (Box<str>, Rc<dyn Any>)>,
    bytes: usize,
}

thread_local! {
    static MEMO: RefCell<Memo> = RefCell::default();
}

/// What `derive` gave when this thread last asked about `subject`, if that was for the same `text`. To keep runs
/// independent, it must depend on nothing but those two.
pub fn remembered<T: 'static>(subject: String, text: &str, derive: impl FnOnce() -> T) -> Rc<T> {
    if let Some(known) = recall(&subject, text).and_then(|known| known.downcast().ok()) {
        return known;
    }
    let derived = Rc::new(derive());
    keep(subject, text, derived.clone());
    derived
}

fn recall(subject: &str, text: &str) -> Option<Rc<dyn Any>> {
    MEMO.with_borrow(|memo| memo.entries.get(subject).filter(|entry| *entry.0 == *text).map(|entry| entry.1.clone()))
}

fn keep(subject: String, text: &str, derived: Rc<dyn Any>) {
    MEMO.with_borrow_mut(|memo| {
        if memo.bytes > MOST_BYTES {
            *memo = Memo::default();
        }
        let replaced = memo.entries.insert(subject, (text.into(), derived));
        memo.bytes = memo.bytes + text.len() - replaced.map_or(0, |entry| entry.0.len());
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_reused_only_for_the_same_subject_and_text() {
        let ask = |subject: &str, text, answer| *remembered(subject.to_owned(), text, || answer);
        assert_eq!([ask("a", "x", 1), ask("a", "x", 2), ask("b", "x", 3), ask("a", "y", 4)], [1, 1, 3, 4]);
    }
}
