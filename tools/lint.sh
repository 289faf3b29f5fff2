#!/usr/bin/env bash
# Formatting, linters and type checks. ./dev lint runs it from the root of the checkout, with build-lint/ configured.
set -euo pipefail
# shellcheck source=tools/setup.sh
source tools/setup.sh

# Reads the project's files that match the patterns into the array `files`.
list() { mapfile -d '' files < <(git ls-files -z --cached --others --exclude-standard -- "$@"); }

echo "== clang-format"
list '*.cpp' '*.hpp'
clang-format-19 --dry-run --Werror "${files[@]}"

echo "== ShellCheck"
list '*.sh' dev .ci/run fuzz/run
shellcheck --external-sources "${files[@]}"

echo "== pyflakes and mypy"
list '*.py'
pyflakes3 "${files[@]}"
/usr/bin/mypy --strict --cache-dir=build/mypy "${files[@]}"

echo "== dotnet format and the .NET analyzers"
dotnet format whitespace . --folder --verify-no-changes --exclude build build-* .creator
DOTNET_TieredPGO=0 DOTNET_gcServer=0 dotnet build managed/Managed.slnx -maxCpuCount:1 -p:UseSharedCompilation=true \
    --verbosity quiet

echo "== clang-tidy"
libraries_header=CMakeFiles/creator_precompiled.dir/cmake_pch.hxx.pch
cmake --build build-lint --target "$libraries_header" tests/CMakeFiles/creator_test_support.dir/cmake_pch.hxx.pch
with_huge_pages run-clang-tidy-22 -p build-lint -quiet -hide-progress -j "$(nproc)" -extra-arg=-w '^(?!.*cmake_pch)'
# These are not part of the main build.
list 'examples/*.cpp' 'fuzz/*.cpp' 'tests/embedding/consumer/*.cpp'
printf '%s\0' "${files[@]}" | with_huge_pages xargs -0 -P "$(nproc)" -I{} clang-tidy-22 --quiet {} -- \
    -std=c++20 -w -fPIC -DFMT_SHARED -include-pch "build-lint/$libraries_header" \
    -I. -Iinclude -Isrc -isystem /usr/include/bullet -DGAME_FOLDER='"game"' -DSAVED_GAME='"game"'
