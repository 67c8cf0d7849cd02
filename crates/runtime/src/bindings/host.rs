//! The run as a whole: its input, its output and its end.

use std::rc::Rc;

use hexloop_trace::{Ending, ExitCause, Note, Stream, WORKING_DIRECTORY};
use rquickjs::{Ctx, Function, Object, Value, function::Opt};
use serde::Deserialize;

use super::{named::Named, natives};
use crate::{
    agent::Agent,
    engine::{Text, identity},
    library,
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

pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    let project = agent.world.program.settings.project.as_ref();
    let folder = project.map(|project| &project.launch().folder).filter(|folder| !folder.is_empty());
    exports.set("root", WORKING_DIRECTORY)?;
    exports.set("cwd", folder.map_or(WORKING_DIRECTORY.into(), |folder| [WORKING_DIRECTORY, folder].join("/")))?;
    exports.set("hasProject", project.is_some())?;
    exports.set("isPage", agent.world.program.runs_in_browser())?;
    exports.set("threadStart", agent.link.get().map(|link| link.start_text()))?;
    exports.set("watchesFiles", agent.world.file_log.is_some())?;
    exports.set("libraryPrefix", library::FILE_PREFIX)?;
    exports.set("hasLibraryFile", Function::new(exports.ctx().clone(), |path: Text| library::has(&path.0))?)?;
    natives!(exports, agent, {
        "compileLibraryFile" => move |ctx: Ctx<'js>, path: String| library::compile(&ctx, &path, &agent),
        "fileNames" => move || agent.world.program.files.iter().map(|file| file.name.clone()).collect::<Vec<_>>(),
        "fileText" => move |name: Text| {
            agent.world.program.files.iter().find(|file| file.name == name.0).map(|file| file.text.clone())
        },
        "write" => move |fd: u8, text: Text| agent.write(if fd == 2 { Stream::Stderr } else { Stream::Stdout }, text.0),
        "random" => move || agent.random_fraction(),
        "libraryRandom" => move || agent.world.random.borrow_mut().f64(),
        "refuse" => move |what: Text| -> Never {
            Err(agent.refuse(what.0))
        },
        "noteMissingFile" => move |name: Text| agent.world.note(Note::MissingFile { name: name.0, site: agent.site() }),
        "notePackage" => move |name: Text, version: Text| {
            let other = agent.world.program.settings.packages.iter().find(|it| it.0 == name.0 && it.1 != version.0);
            agent.world.note(Note::Package { name: name.0, version: version.0, wanted: other.map(|it| it.1.clone()) });
        },
        "noteFailedTest" => move |name: Text, message: Text, site: Opt<Option<u32>>| {
            agent.world.note(Note::FailedTest { name: name.0, message: message.0, site: site.0.flatten() });
        },
        "noteBrowserGlobal" => move |name: Text| {
            agent.world.note(Note::BrowserGlobal { name: name.0, site: agent.site() });
        },
        "noteUnhandled" => move |promise: Value<'js>| agent.reported_rejections.borrow_mut().push(identity(&promise)),
        "uncaught" => move |message: Text, rejection, handled| agent.note_uncaught(message.0, rejection, handled),
        "exit" => move |code: i32, Named(exit)| -> Never {
            let cause = match exit {
                Exit::Requested => ExitCause::Requested { site: agent.site() },
                Exit::UnsettledAwait => ExitCause::UnsettledAwait,
                Exit::Idle => ExitCause::Idle,
            };
            Err(agent.stop(exited(code, cause)))
        },
        "crash" => move |code: i32, message: Text, rejection, file: Opt<Option<Text>>, line: Opt<Option<u32>>| -> Never {
            let place = file.0.flatten().map(|file| file.0).zip(line.0.flatten());
            Err(agent.stop(exited(code, ExitCause::Crashed { message: message.0, rejection, place })))
        },
    });
    Ok(())
}

/// The system keeps only the low byte of an exit code.
fn exited(code: i32, cause: ExitCause) -> Ending {
    Ending::Exited { code: code & 0xff, cause }
}
