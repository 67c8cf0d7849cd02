# Builds the CLI, the site and the npm package.

build_cli() {
  need_rust
  cargo build --release -p hexloop
}

# --offline makes Trunk use the wasm-bindgen and wasm-opt on PATH instead of downloading its own.
build_site() { with_tools trunk build --release --offline; }

serve_site() {
  need_wasm_tools
  say "Building. The playground will be at http://127.0.0.1:${PORT:-8080}/"
  with_tools exec trunk serve --release --offline --port "${PORT:-8080}"
}

build_npm() {
  with_tools cargo rustc -p hexloop-wasm --lib --crate-type cdylib --features hosted-library --target $WASM --profile web
  rm -rf pkg
  cp -R crates/wasm/npm pkg
  with_tools node scripts/pack-library.js npm
  cp LICENSE-MIT LICENSE-APACHE pkg
  with_tools wasm-bindgen --target web --experimental-reset-state-function --out-dir pkg --out-name engine \
    target/wasm/$WASM/web/hexloop_wasm.wasm
  rm pkg/engine*.d.ts pkg/library.d.ts
  with_tools wasm-opt -Oz --reorder-functions-by-name pkg/engine_bg.wasm -o pkg/engine_bg.wasm
}

# build [site|npm]…: each at most once in a run of ./dev.
build() {
  local part
  need_wasm_tools
  for part in ${*:-site npm}; do
    [[ $part == site || $part == npm ]] || give_up "there is nothing called $part to build: choose site or npm"
    [[ ${BUILT:-} == *$part* ]] || "build_$part"
    BUILT+=" $part"
  done
}
