#!/usr/bin/env bash
# Formatting, linters and type checks. ./dev lint runs it from the root of the checkout, with build/ configured.
set -euo pipefail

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
dotnet build managed/Managed.slnx --disable-build-servers --verbosity quiet

echo "== clang-tidy"
# A unity file takes the settings above its place in the build folder.
cp tests/.clang-tidy build/tests/
run-clang-tidy-19 -p build -quiet -j "$(nproc)" -extra-arg=-w
# These are not part of the main build.
list 'examples/*.cpp' 'fuzz/*.cpp' 'tests/embedding/consumer/*.cpp'
printf '%s\0' "${files[@]}" | xargs -0 -P "$(nproc)" -I{} clang-tidy-19 --quiet {} -- \
    -std=c++20 -w -I. -Iinclude -Isrc -isystem /usr/include/bullet -DGAME_FOLDER='"game"' -DSAVED_GAME='"game"'
