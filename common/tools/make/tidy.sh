#!/usr/bin/env bash
# clang-tidy on every .cpp and .cu file, or on those named. Part of make lint.
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

has_toolkit || fail "clang-tidy needs the headers of a CUDA Toolkit to read .cu files"
toolkit=$(toolkit_folder)
configure cpu

program=build/linters/bin/clang-tidy
[[ -x $program ]] || program=clang-tidy-19

# Clang includes a header that CUDA 13 has dropped.
mkdir -p build/lint
touch build/lint/texture_fetch_functions.h

files=("$@")
(($# > 0)) || mapfile -t files < <(git ls-files -co --exclude-standard '*.cpp' '*.cu')

# tidy SUFFIX ARGS...
tidy() {
  printf '%s\n' "${files[@]}" | sed -n "/\\.$1\$/p" |
    xargs -d '\n' -P "$(nproc)" -I {} "$program" --quiet \
      --extra-arg=-fno-caret-diagnostics {} "${@:2}"
}

status=0
tidy cpp -p build/cpu || status=1
# Kernels must take their arguments by value, and that check is very slow on Thrust.
tidy cu --checks=-performance-unnecessary-value-param -- \
  -x cuda -std=c++17 -Icommon -Ibuild/lint --cuda-path="$toolkit" \
  -isystem "$toolkit/include/cccl" --cuda-host-only -nocudalib \
  -Wno-unknown-cuda-version || status=1
exit "$status"
