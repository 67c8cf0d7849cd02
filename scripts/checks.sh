# The checks of `./dev test`, quickest first. Each passes its arguments to its runner.

CHECKS=(format lint types clippy native chromium wasm e2e browsers install)

check_format() {
  need_rust
  need_node
  cargo fmt --all --check
  with_tools npm run --silent prettier -- --check
}

check_lint() {
  need_node
  with_tools npm run --silent lint -- "$@"
  with_tools node --test --test-reporter=spec tests/lint/*.test.mjs
}

check_types() {
  need_node
  with_tools npm run --silent types
}

check_clippy() {
  need_wasm_tools
  cargo clippy --all-targets -- -D warnings
  with_tools cargo clippy -p hexloop-wasm -p hexloop-web --all-targets --target $WASM -- -D warnings
}

check_native() {
  need_rust
  # Without its default features, the CLI leaves QuickJS its assertions.
  cargo test --no-default-features --no-fail-fast "$@"
}

check_chromium() {
  need_rust
  need_node
  need_browser
  PATH=$PATH:$TOOLS_PATH cargo test --no-default-features --test browser -- --ignored --nocapture "$@"
}

check_wasm() {
  local crate
  need_browser
  need_wasm_tools
  mkdir -p target
  echo "{ \"goog:chromeOptions\": { \"binary\": \"$CHROME_PATH\",
    \"args\": [\"--disable-gpu\", \"--disable-background-networking\"] } }" >target/webdriver.json
  for crate in crates/wasm web; do
    WASM_BINDGEN_TEST_WEBDRIVER_JSON=$PWD/target/webdriver.json WASM_BINDGEN_TEST_TIMEOUT=300 \
      with_tools wasm-pack test --headless --chrome --mode no-install --chromedriver "$CHROMEDRIVER" $crate "$@"
  done
}

check_e2e() {
  need_browser
  build site npm
  # The upgrade tests need a second build of the site, and the quick one costs least.
  build_quick --dist target/previous-site
  cargo build --no-default-features --bin hexloop
  with_tools npx playwright test "$@"
}

check_browsers() {
  need_other_browsers
  build site
  with_tools node --test --test-reporter=spec "$@" tests/browsers/*.test.js
}

check_install() {
  need_browser
  build npm
  cargo build --no-default-features --bin hexloop
  node --test --test-reporter=spec "$@" tests/install/*.test.mjs
}

# run_checks [CHECK…] [-- ARG…]: goes on after a failure, and ends with a summary.
run_checks() {
  local names=() name began status summary= failed=0
  while [[ $# -gt 0 && $1 != -- ]]; do
    [[ " ${CHECKS[*]} " == *" $1 "* ]] || give_up "there is no check called $1: choose from ${CHECKS[*]}"
    names+=("$1")
    shift
  done
  shift || true
  if [[ ${#names[@]} == 0 ]]; then
    names=("${CHECKS[@]}")
    need_browser
    need_wasm_tools
  fi
  for name in "${names[@]}"; do
    say "$name"
    began=$SECONDS
    # In a condition, bash would ignore failures inside the check.
    set +e
    (
      set -e
      "check_$name" "$@"
    )
    status=$?
    set -e
    [[ $status == 0 ]] && status=passed || status=FAILED failed=1
    summary+=$(printf '\n%-8s %s in %d s' "$name" $status $((SECONDS - began)))
  done
  say "Summary$summary"
  return $failed
}
