//! The run as a whole: its input, its output and its end.

use std::rc::Rc;

use hexloop_trace::{Ending, ExitCause, Note, Stream, WORKING_DIRECTORY};
use rquickjs::{Ctx, Function, Object, Value, function::Opt};
use serde::Deserialize;

use super::{named::Named, natives};
use crate::{
    engine::{Text, identity},
    library,
    session::Session,
};

type Never = rquickjs::Result<()>;

/// Why the library ends the process, other than by a crash.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Exit {
    Idle,
    Requested,
    UnsettledAwait,
}

pub fn install<'js>(exports: &Object<'js>, session: &Rc<Session>) -> rquickjs::Result<()> {
    exports.set("cwd", WORKING_DIRECTORY)?;
    exports.set("libraryPrefix", library::FILE_PREFIX)?;
    exports.set("hasLibraryFile", Function::new(exports.ctx().clone(), |path: Text| library::has(&path.0))?)?;
    natives!(exports, session, {
        "compileLibraryFile" => move |ctx: Ctx<'js>, path: String| library::compile(&ctx, &path, &session),
        "fileNames" => move || session.program.files.iter().map(|file| file.name.clone()).collect::<Vec<_>>(),
        "fileText" => move |name: Text| {
            session.program.files.iter().find(|file| file.name == name.0).map(|file| file.text.clone())
        },
        "write" => move |fd: u8, text: Text| session.write(if fd == 2 { Stream::Stderr } else { Stream::Stdout }, text.0),
        "random" => move || {
            session.note_random_value();
            session.random.borrow_mut().f64()
        },
        "libraryRandom" => move || session.random.borrow_mut().f64(),
        "refuse" => move |what: Text| -> Never {
            Err(session.refuse(what.0))
        },
        "noteMissingFile" => move |name: Text| session.note(Note::MissingFile { name: name.0, site: session.site() }),
        "noteBrowserGlobal" => move |name: Text| {
            session.note(Note::BrowserGlobal { name: name.0, site: session.site() });
        },
        "noteUnhandled" => move |promise: Value<'js>| session.reported_rejections.borrow_mut().push(identity(&promise)),
        "uncaught" => move |message: Text, rejection, handled| session.note_uncaught(message.0, rejection, handled),
        "exit" => move |code: i32, Named(exit)| -> Never {
            let cause = match exit {
                Exit::Requested => ExitCause::Requested { site: session.site() },
                Exit::UnsettledAwait => ExitCause::UnsettledAwait,
                Exit::Idle => ExitCause::Idle,
            };
            Err(session.stop(exited(code, cause)))
        },
        "crash" => move |code: i32, message: Text, rejection, file: Opt<Option<Text>>, line: Opt<Option<u32>>| -> Never {
            let place = file.0.flatten().map(|file| file.0).zip(line.0.flatten());
            Err(session.stop(exited(code, ExitCause::Crashed { message: message.0, rejection, place })))
        },
    });
    Ok(())
}

/// The system keeps only the low byte of an exit code.
fn exited(code: i32, cause: ExitCause) -> Ending {
    Ending::Exited { code: code & 0xff, cause }
}
