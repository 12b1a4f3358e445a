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
# A milestone's typical answers include headers that only the grader makes.
(($# > 0)) || mapfile -t files < <(git ls-files -co --exclude-standard '*.cpp' '*.cu' \
  ':(exclude,glob)chapters/*/*/lab/answers/**')
for library in npp cusparse; do
  line="^#include <$library"
  if [[ ! -e $toolkit/include/$library.h ]] && grep -qs "$line" "${files[@]}"; then
    say "Skipped, as this toolkit has no $library.h: $(grep -l "$line" "${files[@]}")"
    mapfile -t files < <(grep -L "$line" "${files[@]}")
  fi
done

# Chapter 16's binding is not in CMake's build, and needs PyTorch's headers.
mapfile -t bindings < <(printf '%s\n' "${files[@]}" | grep /binding/)
mapfile -t files < <(printf '%s\n' "${files[@]}" | grep -v /binding/)

# A precompiled header serves only files that have these flags in common with it.
for_cpp=(-std=c++17 -O0 -fsigned-char -fPIC)
for_cu=(-x cuda -std=c++17 -Ibuild/lint --cuda-path="$toolkit"
  -isystem "$toolkit/include/cccl" --cuda-host-only -nocudalib -Wno-unknown-cuda-version)

# precompile SUFFIX FLAGS...: the standard headers, which nearly every file would parse again.
# None of the project's is among them, so those are still checked wherever they are used.
precompile() {
  "$compiler" "${@:2}" -fpch-instantiate-templates -S -Xclang -emit-pch \
    "build/lint/$1.hpp" -o "build/lint/$1.pch"
}

# It must be of clang-tidy's own version, and it does not pay for a few files.
compiler=build/linters/bin/clang++-22
if [[ $program == build/* && -x $compiler ]] && ((${#files[@]} > 10)); then
  printf '#include <%s>\n' algorithm array atomic charconv chrono cmath filesystem \
    fstream functional iostream map memory mutex numeric optional set sstream string \
    thread vector >build/lint/cpp.hpp
  # clang-tidy walks all of it for each file, and a step includes no more than this.
  printf '#include <%s>\n' algorithm charconv cmath cstdio cstring stdexcept string \
    >build/lint/cu.hpp
  precompile cpp -x c++ "${for_cpp[@]}"
  precompile cu "${for_cu[@]}"
  for_cpp+=(-include-pch "$PWD/build/lint/cpp.pch")
  for_cu+=(-include-pch "$PWD/build/lint/cu.pch")
fi

# tidy SUFFIX ARGS...: large pages save a tenth of the time, and so do several files in
# one process. xargs puts the files last, but they must come before any "--".
tidy() {
  local command
  command="$(printf '%q ' "$program" --quiet --extra-arg=-fno-caret-diagnostics)"
  command+="\"\$@\" $(printf '%q ' "${@:2}")"
  printf '%s\n' "${files[@]}" | sed -n "/\\.$1\$/p" |
    GLIBC_TUNABLES=glibc.malloc.hugetlb=1 xargs -d '\n' -r -P "$(nproc)" -n 8 \
      bash -c "$command" tidy 2>&1 | sed "/Processing file /d"
}

# Clang cannot read the headers that the build has precompiled with GCC.
sed -E 's/ -Winvalid-pch .*cmake_pch\.hxx(\\")?//' build/cpu/compile_commands.json \
  >build/lint/compile_commands.json

status=0
tidy cpp -p build/lint "${for_cpp[@]/#/--extra-arg=}" || status=1
# Kernels must take their arguments by value, and that check is very slow on Thrust.
tidy cu --checks=-performance-unnecessary-value-param -- "${for_cu[@]}" -Icommon || status=1
torch=build/pytorch/include
if [[ -d $torch/ATen ]]; then
  files=("${bindings[@]}")
  tidy cpp -- -std=c++17 -Icommon -Icommon/cpu/include -Ichapters/16_pytorch/binding/cpu \
    -isystem "$torch" || status=1
elif ((${#bindings[@]} > 0)); then
  say "Skipped, as build/pytorch has no PyTorch: ${bindings[*]}"
fi
exit "$status"
