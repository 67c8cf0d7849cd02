//! With the feature `precompile`, compiles the JavaScript library to bytecode in release builds. A process that runs
//! one snippet would otherwise spend two thirds of its time compiling the library.

#[cfg(feature = "precompile")]
extern crate rquickjs_core as rquickjs;

#[cfg(feature = "precompile")]
#[path = "src/engine/compile.rs"]
mod compile;
#[cfg(feature = "precompile")]
#[path = "src/library/script.rs"]
mod script;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(precompiled_library)");
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(all(feature = "precompile", not(feature = "hosted-library")))]
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        precompile().expect("the library compiles");
    }
}

#[cfg(feature = "precompile")]
fn precompile() -> Result<(), Box<dyn std::error::Error>> {
    use std::{env, fmt::Write, fs, path::Path};

    use rquickjs::{CatchResultExt, Context, Runtime};

    println!("cargo::rerun-if-changed=js");
    println!("cargo::rustc-cfg=precompiled_library");

    let runtime = Runtime::new()?;
    let context = Context::full(&runtime)?;
    let (mut table, mut all_bytecode) = (String::new(), Vec::new());
    for entry in walkdir::WalkDir::new("js").sort_by_file_name() {
        let file = entry?.into_path();
        if file.extension().is_some_and(|extension| extension == "js") {
            let path = file.strip_prefix("js")?.to_string_lossy().replace('\\', "/");
            let (source, start) = (fs::read_to_string(&file)?, all_bytecode.len());
            let bytecode = context.with(|ctx| {
                let compiled = compile::compile(&ctx, &script::name(&path), script::wrap(&source), false);
                compiled.catch(&ctx).map_err(|error| error.to_string())
            })?;
            all_bytecode.extend_from_slice(&bytecode);
            writeln!(table, "({path:?}, {}, {start}..{}),", source.len(), all_bytecode.len())?;
        }
    }
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("library.rs"), format!("&[\n{table}]"))?;
    Ok(fs::write(Path::new(&out).join("library.bin"), all_bytecode)?)
}
