# Builds the CLI, the site and the npm package.

build_cli() {
  need_rust
  cargo build --release -p hexloop
}

# --offline makes Trunk use the wasm-bindgen and wasm-opt on PATH instead of downloading its own.
build_site() { with_tools trunk build --release --offline; }

# The same site from an incremental debug build: ten times the download and a slower engine, but rebuilt in seconds.
build_quick() { with_tools trunk build --offline "$@"; }

serve_site() {
  need_wasm_tools
  say "Building. The playground will be at http://127.0.0.1:${PORT:-8080}/"
  with_tools exec trunk serve --offline --port "${PORT:-8080}"
}

build_npm() {
  local wasm=target/wasm/$WASM/web/hexloop_wasm.wasm bound=target/wasm/npm
  with_tools cargo rustc -p hexloop-wasm --lib --crate-type cdylib --features hosted-library --target $WASM --profile web
  if [[ ! $bound/engine_bg.wasm -nt $wasm ]]; then
    with_tools wasm-bindgen --target web --no-typescript --experimental-reset-state-function --omit-default-module-path \
      --out-dir $bound/raw --out-name engine $wasm
    with_tools wasm-opt -Oz --reorder-functions-by-name $bound/raw/engine_bg.wasm -o $bound/engine_bg.wasm
  fi
  rm -rf pkg
  mkdir pkg
  cp crates/wasm/npm/{package.json,README.md,index.js,command.js,stack-gauge.js,types.d.ts,trace.d.ts} LICENSE-* $bound/{raw/engine.js,engine_bg.wasm} pkg
  with_tools node scripts/notices.js npm >pkg/THIRD-PARTY-NOTICES.txt
  echo "export default '$(base64 <$bound/engine_bg.wasm | tr -d '\n')';" >pkg/engine-base64.js
  with_tools node scripts/pack-library.js >pkg/library.js
}

# `cargo install` runs no script of ours, so the CLI's notices are kept in the repository. `./dev test install` checks them.
build_notices() { with_tools node scripts/notices.js cli >crates/cli/THIRD-PARTY-NOTICES.txt; }

# build [site|quick|npm|notices]…
build() {
  local part
  need_wasm_tools
  for part in ${*:-site npm}; do
    case $part in
      site | quick | npm | notices) "build_$part" ;;
      *) give_up "there is nothing called $part to build: choose site, quick, npm or notices" ;;
    esac
  done
}
