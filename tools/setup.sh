# shellcheck shell=bash disable=SC2034 # ./dev uses the package lists.
# Installs what ./dev needs. Sourced from the root of the checkout.

BUILD_PACKAGES=(
    g++ cmake ninja-build pkg-config
    libfmt-dev libglm-dev libtbb-dev libhwy-dev libcli11-dev libxxhash-dev
    libyaml-dev uuid-dev libutf8proc-dev nlohmann-json3-dev libpugixml-dev libassimp-dev
    libsdl2-dev libepoxy-dev libimgui-dev libstb-dev libgl1-mesa-dri fonts-nanum
    libgtest-dev libgmock-dev librapidcheck-dev
    zlib1g-dev libtinygltf-dev librecast-dev libopenal-dev libsndfile1-dev libfreetype-dev
)
TEST_PACKAGES=(git file mold libbullet-dev xvfb xauth xdotool x11-xkb-utils x11-utils)
CLANG_PACKAGES=(clang-19 libclang-rt-19-dev llvm-19 mold)
LINT_PACKAGES=(clang-format-19 clang-22 clang-tidy-22 shellcheck mypy pyflakes3)

say() { printf 'dev: %s\n' "$*" >&2; }
fail() {
    say "error: $*"
    exit 1
}

# Compilers take about a tenth less time so. Tests keep the allocator as users have it.
with_huge_pages() { GLIBC_TUNABLES=glibc.malloc.hugetlb=1 "$@"; }

as_root() {
    if [[ $EUID == 0 ]]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "there is no sudo; run this as root: $*"
    fi
}

install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        say "this is not Debian or Ubuntu, so install the likes of these yourself: $*"
        return
    fi
    local package missing=()
    flock 9 # apt-get refuses to run twice at once.
    for package; do
        dpkg-query -W -f='${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    if ((${#missing[@]})); then
        say "installing with apt-get: ${missing[*]}"
        as_root apt-get update -qq >&2
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
    fi
} 9<tools/setup.sh

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/creator

# install_from_conda PREFIX PACKAGE... does nothing if the prefix was made from the same packages.
install_from_conda() {
    local prefix=$1 conda
    shift
    [[ -f $prefix/.packages && $(<"$prefix/.packages") == "$*" ]] && return
    conda=$(command -v micromamba || command -v conda) || fail "this needs micromamba or conda on PATH, for: $*"
    say "installing from conda-forge in $prefix: $*"
    "$conda" create -y -q -p "$prefix" --override-channels -c conda-forge "$@" >&2 && echo "$*" >"$prefix/.packages"
}

OWN_PACKAGES=${XDG_DATA_HOME:-$HOME/.local/share}/creator
OWN_SDK=$OWN_PACKAGES/dotnet-sdk

has_conda() { command -v micromamba >/dev/null || command -v conda >/dev/null; }

# CMake prefers a Jolt of the system's, and says what to do if there is none at all.
install_jolt() {
    # With its dependencies, conda's C++ library would replace the system's in the whole process.
    ! has_conda || install_from_conda "$OWN_PACKAGES/jolt" --no-deps jolt-physics=5.5.0 || true
}

# Exports DOTNET_ROOT and extends PATH if a .NET 10 SDK is there.
find_dotnet() {
    local root on_path=
    if command -v dotnet >/dev/null; then
        on_path=$(dirname "$(readlink -f "$(command -v dotnet)")")
    fi
    for root in "${DOTNET_ROOT:-}" "$on_path" "$on_path/../lib/dotnet" /usr/share/dotnet /usr/lib/dotnet \
        "$HOME/.dotnet" "$OWN_SDK/lib/dotnet"; do
        if [[ -n $root ]] && compgen -G "$root/sdk/10.*/Roslyn/bincore/csc.dll" >/dev/null; then
            DOTNET_ROOT=$(readlink -f "$root")
            export DOTNET_ROOT PATH=$DOTNET_ROOT:$PATH DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
            return 0
        fi
    done
    return 1
}

install_dotnet() {
    find_dotnet && return
    if has_conda; then
        install_from_conda "$OWN_SDK" dotnet-sdk=10 || true
        find_dotnet && return
    fi
    if command -v apt-get >/dev/null && as_root apt-get update -qq >&2 && apt-cache show dotnet-sdk-10.0 &>/dev/null; then
        install_packages dotnet-sdk-10.0 dotnet-apphost-pack-10.0
    fi
    find_dotnet || fail "the .NET 10 SDK is missing; install it from https://dotnet.microsoft.com/download," \
        "and set DOTNET_ROOT to its folder or put dotnet on PATH"
}
