//! A value in full, as `util.inspect` gives it.

use rquickjs::{Function, Value};

use crate::{
    agent::Agent,
    engine::{Text, introspect},
    values::{Kind, Previewer},
};

/// `util.inspect` shows this many levels below the first, and this many items of a list.
const DEPTH: usize = 2;
const MOST_ITEMS: usize = 100;
/// Printing more members than this would take too long.
const MOST_MEMBERS: usize = 5000;
const PREVIEW_ROOM: usize = 200;

/// Gives a long preview instead where the text would show the inside of one of Node's objects, or need the program's
/// code. None of that code can run: while values are looked at, its entry hook throws.
pub(super) fn as_inspect_gives<'js>(value: &Value<'js>, inspect: &Function<'js>, agent: &Agent) -> String {
    let mut members_left = MOST_MEMBERS;
    let is_printable = is_printable(value, 0, &agent.world.sources().previewer, &mut members_left);
    let preview = agent.world.sources().previewer.preview(value, PREVIEW_ROOM);
    if !is_printable {
        return preview;
    }
    inspect.call::<_, Text>((value,)).map(|text| text.0).map_err(|_| value.ctx().catch()).unwrap_or(preview)
}

fn is_printable(value: &Value<'_>, depth: usize, previewer: &Previewer, members_left: &mut usize) -> bool {
    let Some(shape) = previewer.shape(value).filter(|_| depth <= DEPTH) else { return true };
    let (contents, _) = shape.contents(if shape.kind == Kind::List { MOST_ITEMS } else { *members_left + 1 });
    if previewer.is_nodes(&shape) || contents.len() > *members_left {
        return false;
    }
    *members_left -= contents.len();
    let result = value.as_promise().and_then(|promise| introspect::promise_result(promise).ok());
    let mut inside = contents.iter().flat_map(|content| content.key.iter().chain(content.value())).chain(&result);
    inside.all(|value| is_printable(value, depth + 1, previewer, members_left))
}
