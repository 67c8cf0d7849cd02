//! The real files of the program's project, which only a native host has.

use std::rc::Rc;

use rquickjs::{Ctx, Exception, Object, TypedArray};

use super::{natives, source::to_js};
use crate::{agent::Agent, engine::Text};

pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    let ctx = exports.ctx();
    let project = agent.world.program.settings.project.clone();
    let project = project.ok_or_else(|| Exception::throw_internal(ctx, "the program has no project"))?;
    exports.set("launch", to_js(ctx, project.launch())?)?;
    natives!(exports, project, {
        "entry" => move |ctx: Ctx<'js>, name: Text| to_js(&ctx, &project.entry(&name.0)),
        "list" => move |ctx: Ctx<'js>, name: Text| to_js(&ctx, &project.list(&name.0)),
        "bytes" => move |ctx: Ctx<'js>, name: Text| {
            project.read(&name.0).map(|bytes| TypedArray::<u8>::new_copy(ctx, bytes)).transpose()
        },
        "input" => move |ctx: Ctx<'js>| project.input().map(|bytes| TypedArray::<u8>::new_copy(ctx, bytes)).transpose(),
        "withholds" => move |path: Text| project.withholds(&path.0),
        "findPackage" => move |ctx: Ctx<'js>, specifier: Text, folder: Text, is_import| {
            to_js(&ctx, &project.find_package(&specifier.0, &folder.0, is_import))
        },
        "outerModuleKind" => move |ctx: Ctx<'js>| to_js(&ctx, &project.outer_module_kind()),
    });
    natives!(exports, agent, {
        "text" => move |name: Text| {
            let text = agent.world.program.text_of(&name.0)?.into_owned();
            agent.world.io_marks.read_comments(&name.0, &text);
            Some(text)
        },
    });
    Ok(())
}
