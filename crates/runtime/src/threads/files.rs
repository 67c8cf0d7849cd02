//! Gives a file and its sites the same numbers in every thread that loads it.

use std::{cell::RefCell, rc::Rc};

use hexloop_instrument::{Form, Instrumented, Rejected};
use hexloop_trace::ModuleKind;

use crate::world::World;

#[derive(PartialEq)]
struct Load {
    name: String,
    text: String,
    kind: ModuleKind,
    form: Form,
    is_package: bool,
}

/// The files that a run has loaded, in order. Every thread instruments them in that order, whether it runs them or not.
#[derive(Default)]
pub struct Loads {
    all: Rc<RefCell<Vec<Load>>>,
    /// How many this thread has instrumented.
    known: usize,
    /// Those that only other threads have loaded so far, by their places in `all`.
    unused: Vec<(usize, Result<Rc<Instrumented>, Rejected>)>,
}

impl Loads {
    pub fn for_another_thread(&self) -> Self {
        Self { all: self.all.clone(), ..Self::default() }
    }
}

impl World {
    /// Instruments a file that this thread is about to run.
    pub fn add_source(
        &self,
        name: &str,
        text: &str,
        kind: ModuleKind,
        form: Form,
        is_package: bool,
    ) -> Result<Rc<Instrumented>, Rejected> {
        self.catch_up_on_files();
        let load = Load { name: name.to_owned(), text: text.to_owned(), kind, form, is_package };
        let loads = &mut *self.loads.borrow_mut();
        let mut all = loads.all.borrow_mut();
        if let Some(found) = loads.unused.iter().position(|(index, _)| all[*index] == load) {
            return loads.unused.remove(found).1;
        }
        all.push(load);
        loads.known += 1;
        self.sources.borrow_mut().add(name, text, kind, form, is_package, &self.rules)
    }

    pub fn catch_up_on_files(&self) {
        let loads = &mut *self.loads.borrow_mut();
        for Load { name, text, kind, form, is_package } in &loads.all.borrow()[loads.known..] {
            loads
                .unused
                .push((loads.known, self.sources.borrow_mut().add(name, text, *kind, *form, *is_package, &self.rules)));
            loads.known += 1;
        }
    }
}
