# Finds or installs the tools: from PATH, then from conda-forge, then with rustup and `cargo install`.

TOOLS=$PWD/.tools
# Only wasm builds put these first, so native builds keep the cargo that is on PATH.
TOOLS_PATH=$TOOLS/cargo/bin:$TOOLS/env/bin
WASM=wasm32-unknown-unknown
# conda-forge has no wasm target for the oldest Rust that Hexloop supports.
CONDA_RUST=1.96.0
OLDEST_RUST=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
WASM_BINDGEN=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
OLDEST_NODE=20.19

say() { printf '\n== %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }
is_root() { [[ $(id -u) == 0 ]]; }
at_least() { [[ $(printf '%s\n' "$1" "$2" | sort -V | head -1) == "$2" ]]; }

give_up() {
  printf 'dev: %s\n' "$@" >&2
  exit 1
}

# within SECONDS COMMAND…: a download that stalls fails instead of hanging.
within() {
  local status=0
  if has timeout; then
    timeout --foreground --kill-after=10 "$@" </dev/null || status=$?
  else
    perl -e 'alarm shift; exec @ARGV' "$@" </dev/null || status=$?
  fi
  if [[ $status == 124 || $status == 142 ]]; then echo "dev: gave up on $2 after $1 s" >&2; fi
  return $status
}

with_tools() {
  PATH=$TOOLS_PATH:$PATH \
    CARGO_TARGET_DIR=$PWD/target/wasm \
    CC_wasm32_unknown_unknown=${CC_wasm32_unknown_unknown:-clang} \
    AR_wasm32_unknown_unknown=${AR_wasm32_unknown_unknown:-llvm-ar} \
    "$@"
}

# works TOOL: whether it is there, and recent enough.
works() {
  case $1 in
    rust) has cargo && at_least "$(rustc --version | cut -d' ' -f2)" "$OLDEST_RUST" ;;
    wasm-target) works rust && [[ -d $(rustc --print target-libdir --target $WASM) ]] ;;
    node) has npm && at_least "$(node -p process.versions.node)" $OLDEST_NODE ;;
    clang) [[ $("${CC_wasm32_unknown_unknown:-clang}" --print-targets) == *wasm32* ]] ;;
    llvm-ar) has "${AR_wasm32_unknown_unknown:-llvm-ar}" ;;
    wasm-opt) at_least "$(wasm-opt --version | cut -d' ' -f3)" 116 ;;
    wasm-bindgen) [[ $(wasm-bindgen --version) == "wasm-bindgen $WASM_BINDGEN"* ]] ;;
    *) has "$1" ;;
  esac 2>/dev/null
}

conda_packages() {
  case $1 in
    rust) echo rust=$CONDA_RUST ;;
    wasm-target) echo rust=$CONDA_RUST rust-std-$WASM=$CONDA_RUST ;;
    node) echo nodejs=24 ;;
    clang) echo clang ;;
    llvm-ar) echo llvm-tools ;;
    wasm-opt) echo binaryen=121 ;;
    trunk) echo trunk=0.21 ;;
    wasm-pack) echo wasm-pack=0.14 ;;
    geckodriver) echo geckodriver ;;
    xz) echo xz ;;
  esac
}

# The command that installs a tool without conda. Those of rustup and cargo are tried, and the rest are only named.
other_way() {
  case $1 in
    rust) echo "install Rust $OLDEST_RUST or later from https://rustup.rs" ;;
    wasm-target) echo "rustup target add $WASM" ;;
    node) echo "install Node $OLDEST_NODE or later from https://nodejs.org" ;;
    clang | llvm-ar) echo "sudo apt-get install clang llvm, or brew install llvm and put its bin folder on PATH" ;;
    xz) echo "sudo apt-get install xz-utils, or brew install xz" ;;
    wasm-opt) echo "cargo install wasm-opt --locked" ;;
    trunk) echo "cargo install trunk --version 0.21.14 --locked" ;;
    wasm-pack) echo "cargo install wasm-pack --version 0.14.0 --locked" ;;
    geckodriver) echo "cargo install geckodriver --locked" ;;
    wasm-bindgen) echo "cargo install wasm-bindgen-cli --version $WASM_BINDGEN --no-default-features" ;;
  esac
}

lacking() {
  local tool
  for tool in "$@"; do with_tools works "$tool" || echo "$tool"; done
}

install_from_conda() {
  local conda packages tool verb=create
  conda=$(command -v micromamba mamba conda | head -1) || true
  packages=$(for tool in "$@"; do conda_packages "$tool"; done)
  [[ -n $conda && -n $packages ]] || return 0
  [[ -d $TOOLS/env/conda-meta ]] && verb=install
  say Installing $packages from conda-forge into .tools/env
  within 900 "$conda" $verb --yes --quiet --prefix "$TOOLS/env" --override-channels --channel conda-forge $packages ||
    true
  hash -r
}

install_another_way() {
  local command
  command=$(other_way "$1")
  has "${command%% *}" || with_tools has "${command%% *}" || return 0
  case $command in
    rustup*) say "$command" && within 120 $command ;;
    cargo*) say "$command" && CARGO_INSTALL_ROOT=$TOOLS/cargo with_tools within 1200 $command ;;
  esac || true
}

# need TOOL…
need() {
  local tool advice=()
  [[ -n $(lacking "$@") ]] || return 0
  install_from_conda $(lacking "$@")
  for tool in $(lacking "$@"); do
    # Compiling a tool takes minutes, which is wasted if an earlier one cannot be had.
    [[ ${#advice[@]} -gt 0 ]] || install_another_way "$tool"
    with_tools works "$tool" || advice+=("$tool is missing: $(other_way "$tool")")
  done
  [[ ${#advice[@]} == 0 ]] ||
    give_up "${advice[@]}" "With micromamba, mamba or conda on PATH, ./dev installs these itself."
}

need_rust() {
  if ! works rust; then
    need rust
    export PATH=$TOOLS_PATH:$PATH
  fi
  has "${CC:-cc}" || give_up "a C compiler is missing: sudo apt-get install build-essential, or xcode-select --install"
  within 600 cargo fetch --quiet || give_up "the crates could not be downloaded: cargo fetch"
}

install_npm_packages() {
  # Packages that are linked from another checkout are that checkout's to install.
  [[ -L $1/node_modules ]] && return
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
  say "Installing the npm packages of $1/package.json"
  with_tools within 600 npm ci --prefix "$1" --ignore-scripts --no-audit --loglevel=error ||
    give_up "npm's packages could not be installed: npm ci --prefix $1"
}

need_node() {
  need node
  install_npm_packages .
  install_npm_packages page-packages
}

need_wasm_tools() {
  need wasm-target node clang llvm-ar trunk wasm-pack wasm-opt wasm-bindgen xz
  need_rust
  need_node
}

find_browser() {
  local names=(chromium chromium-browser google-chrome google-chrome-stable)
  # macOS keeps a browser in an application bundle, which is not on PATH.
  names+=({"$HOME",}/Applications/{"Google Chrome.app/Contents/MacOS/Google Chrome",Chromium.app/Contents/MacOS/Chromium})
  CHROME_PATH=${CHROME_PATH:-$(command -v "${names[@]}" | head -1)} || true
  CHROMEDRIVER=${CHROMEDRIVER:-$(command -v chromedriver)} || true
  export CHROME_PATH CHROMEDRIVER
  [[ -n $CHROME_PATH && -n $CHROMEDRIVER ]]
}

# A browser needs system libraries, so it cannot live in .tools. Only root, as in a container, gets it installed.
install_with_apt() {
  is_root && has apt-get || return 0
  say "Installing $* with apt-get"
  within 180 apt-get -qq update || true
  DEBIAN_FRONTEND=noninteractive within 900 apt-get -qq install -y "$@" >/dev/null || true
}

need_browser() {
  find_browser || install_with_apt chromium chromium-driver
  find_browser || give_up "Chromium or its driver is missing: sudo apt-get install chromium chromium-driver" \
    "To use a Chrome that is elsewhere, set CHROME_PATH and CHROMEDRIVER."
}

find_other_browsers() {
  FIREFOX_PATH=${FIREFOX_PATH:-$(command -v firefox-esr firefox | head -1)} || true
  export FIREFOX_PATH
  [[ -n $FIREFOX_PATH ]] && has WebKitWebDriver && has xvfb-run && has xauth
}

need_other_browsers() {
  local packages=(firefox-esr webkit2gtk-driver xvfb xauth)
  find_other_browsers || install_with_apt "${packages[@]}"
  find_other_browsers || give_up "Firefox, WebKitGTK's driver or Xvfb is missing: sudo apt-get install ${packages[*]}" \
    "To use a Firefox that is elsewhere, set FIREFOX_PATH."
  need geckodriver
}
