# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, outside the repository.

tools="${XDG_CACHE_HOME:-$HOME/.cache}/prd-tables"
# One clock for a script and those that it calls.
export PRD_CI_START=${PRD_CI_START:-$EPOCHSECONDS}

# Sets TOOL to the tool as it was last built. Each other way to ask cargo for it would build it again.
need_tool() {
    TOOL=$(realpath -m "${CARGO_TARGET_DIR:-target}/debug/prd-tables")
    [ -x "$TOOL" ] || fail "there is no $TOOL: run \`cargo xtask --version\` first"
    export TOOL
}

# need_packages PACKAGE...
need_packages() {
    local missing=() package elevate=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || elevate=(sudo)
    "${elevate[@]}" apt-get update -qq
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

need_node() {
    command -v node >/dev/null || need_packages nodejs
}

# Sets DOTNET_ROOT to a .NET 10 SDK, and DOTNET_SDK to its own folder within that.
need_dotnet() {
    if dotnet --list-sdks 2>/dev/null | grep '^10\.' >/dev/null; then
        DOTNET_ROOT=$(dirname "$(realpath "$(command -v dotnet)")")
    else
        DOTNET_ROOT=$(installed from_conda dotnet-sdk 10.0.401)/lib/dotnet
    fi
    DOTNET_SDK=$(printf '%s\n' "$DOTNET_ROOT"/sdk/10.* | sort -V | tail -1)
    export DOTNET_ROOT DOTNET_SDK DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    PATH="$DOTNET_ROOT:$PATH"
}

# dotnet_build NAME ARGUMENT...: compiles NAME.dll, for `dotnet` to run.
dotnet_build() {
    local references=("$(printf '%s\n' "$DOTNET_ROOT"/packs/Microsoft.NETCore.App.Ref/10.* | sort -V | tail -1)"/ref/*/*.dll)
    dotnet "$DOTNET_SDK/Roslyn/bincore/csc.dll" -nologo -warnaserror -nowarn:1701 "${references[@]/#/-r:}" -out:"$1.dll" "${@:2}"
    echo '{ "runtimeOptions": { "framework": { "name": "Microsoft.NETCore.App", "version": "10.0.0" } } }' >"$1.runtimeconfig.json"
}

# Puts tsc and oxlint on the path, and sets NODE_TYPES to the folder of Node's types.
need_typescript() {
    local modules
    need_node
    modules=$(installed from_npm typescript@7.1.2 oxlint@1.99.0 @types/node@20.19.43)/node_modules
    export PATH="$modules/.bin:$PATH" NODE_TYPES="$modules/@types"
}

# Ubuntu packages no Chromium but a snap, and its runners have Chrome.
find_chromium() {
    command -v "${CHROMIUM:-google-chrome}" || command -v chromium
}

# Sets CHROMIUM to a browser, and MODULES to the folder of what drives it and checks a page.
need_browser() {
    need_node
    find_chromium >/dev/null || need_packages chromium
    CHROMIUM=$(find_chromium)
    MODULES=$(installed from_npm playwright-core@1.64.1 axe-core@4.10.3 html-validate@9.7.1 @biomejs/biome@2.2.4)/node_modules
    export CHROMIUM MODULES
}

# Sets PYTHON_LINTERS to the folder of ruff and mypy.
need_python_linters() {
    PYTHON_LINTERS=$(installed from_pypi ruff==0.17.8 mypy==2.5.0 icepool==2.1.3 numpy==2.2.6)/bin
    export PYTHON_LINTERS
}

# Makes cargo and rustc the oldest that the libraries support.
need_oldest_rust() {
    local prefix
    if rustup toolchain install 1.85.0 --profile minimal --no-self-update >/dev/null 2>&1; then
        export RUSTUP_TOOLCHAIN=1.85.0
    else
        prefix=$(installed from_conda rust 1.85.0)
        PATH="$prefix/bin:$PATH"
    fi
    [[ $(rustc --version) == "rustc 1.85.0"* ]] || fail "this is $(rustc --version), not 1.85.0"
}

# Lets `-Zbuild-std` make a standard library that rustup cannot add.
need_std_source() {
    local prefix
    prefix=$(installed from_conda rust-src "$(rustc --version | cut -d' ' -f2)")
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT="$prefix/lib/rustlib/src/rust/library"
}

# installed INSTALLER ARGUMENT...: prints the folder that `INSTALLER FOLDER ARGUMENT...` has filled, once.
installed() {
    local prefix
    prefix="$tools/$1-$(cksum <<<"$*" | cut -d' ' -f1)"
    if [ ! -e "$prefix/complete" ]; then
        rm -rf "$prefix"
        "$1" "$prefix" "${@:2}" >&2 || return 1
        touch "$prefix/complete"
    fi
    echo "$prefix"
}

# from_conda FOLDER NAME VERSION
from_conda() {
    command -v micromamba >/dev/null || fail "$2 $3 is missing, and there is no micromamba to fetch it"
    micromamba create -q -y -p "$1" -c conda-forge "$2=$3"
}

# from_npm FOLDER NAME@VERSION...
from_npm() {
    command -v npm >/dev/null || need_packages npm
    mkdir -p "$1" && npm install --silent --no-audit --no-fund --prefix "$@"
}

# from_pypi FOLDER NAME==VERSION...
from_pypi() {
    python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    python3 -m venv "$1" && "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

step() {
    printf '\n== %s (at %d s)\n' "$1" $((EPOCHSECONDS - PRD_CI_START))
}

fail() {
    echo "error: $*" >&2
    exit 1
}
