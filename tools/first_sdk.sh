#!/usr/bin/env bash
# tools/first_sdk.sh SDK checks that what is in build/ works with the first .NET 10 SDK, whichever one built it.
set -euo pipefail
sdk=$1 roslyn=$1/sdk/10.0.100/Roslyn/bincore
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export DOTNET_ROOT=$sdk PATH=$sdk:$PATH DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

# Repeats a compilation of the build with that SDK's Roslyn.
recompile() {
    sed -e "s|\"[^\"]*/Roslyn/bincore/|\"$roslyn/|" -e "s|^-out:.*|-out:\"$work/out.dll\"|" "$1" >"$work/csc.rsp"
    "$sdk/dotnet" exec "$roslyn/csc.dll" -noconfig -warnaserror "@$work/csc.rsp"
}

echo "== the generator and the script compiler use nothing of a later Roslyn"
recompile build/managed/Generator/CreatorEngine.Generator.dir/csc.rsp
recompile build/managed/Compiler/CreatorEngine.Compiler.dir/csc.rsp

echo "== its compiler loads the generator"
recompile build/tests/scripting/TestScripts.dir/csc.rsp

echo "== a new game compiles and plays"
build/bin/creator new "$work/game" >/dev/null
build/bin/creator run "$work/game" --headless --frames 2
