//! The log of what is done with files, for `js/node/fs/uses.js`.

use std::rc::Rc;

use rquickjs::Object;

use super::{named::Named, natives};
use crate::{agent::Agent, engine::Text};

pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    natives!(exports, agent, {
        "begin" => move || agent.begin_file_operation(),
        "note" => move |operation, path: Text, Named(effect), value: Text| {
            agent.note_file_use(operation, path.0, effect, value.0);
        },
    });
    Ok(())
}
