#!/usr/bin/env bash
# make test: the tests of every backend that can run here, and one count of them all.
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

passed=0 failed=0 skipped=0

# test_backend BACKEND [LABELS TO LEAVE OUT]
test_backend() {
  local log=build/$1/tests.log chosen=(--label-exclude "huge${2:+|$2}") all good absent
  # The other tests plant faults on purpose, which the checker would report.
  [[ $1 != check ]] || chosen=(--label-regex kernels)
  [[ -z ${ONLY:-} ]] || chosen=(--label-regex huge)
  say "Building the tests of BACKEND=$1."
  build "$1" tests
  say "Running the tests of BACKEND=$1."
  ctest --test-dir "build/$1" --parallel "$(nproc)" --output-on-failure \
    --no-tests=error "${chosen[@]}" | tee "$log" || failed_run=true
  all=$(grep -cE '^ *[0-9]+/[0-9]+ Test +#' "$log") || true
  good=$(grep -cE '^ *[0-9]+/[0-9]+ Test +#.* Passed ' "$log") || true
  absent=$(grep -cE '^ *[0-9]+/[0-9]+ Test +#.*\*Skipped ' "$log") || true
  passed=$((passed + good)) skipped=$((skipped + absent))
  failed=$((failed + all - good - absent))
}

# They take turns at the card and its host's memory, and so take longer than all the rest.
skip_huge_tests() {
  local count
  count=$(ctest --test-dir "build/$backend" --show-only --label-regex huge |
    grep -cE '^ *Test +#') || return 0
  say "Skipped: $count tests past 2^31 elements. On a GPU, make test ONLY=huge runs them."
  skipped=$((skipped + count))
}

# Every example verifies its own result, which is better than no test.
test_without_catch2() {
  local name kind status size
  build "$backend" examples
  while read -r name kind; do
    status=0 size=(--size 31)
    [[ $kind != program ]] || size=()
    "build/$backend/bin/$name" "${size[@]}" </dev/null >/dev/null || status=$?
    case $status in
      0) passed=$((passed + 1)) ;;
      77) skipped=$((skipped + 1)) ;;
      *) failed=$((failed + 1)) failed_run=true && say "FAILED: $name ${size[*]}" ;;
    esac
  done < <(tail -n +2 "build/$backend/steps.tsv" | cut -f 1,3)
  say "Skipped: all the Catch2 cases. Each example ran once."
  skipped=$((skipped + 1))
}

finish() {
  echo "$passed passed, $failed failed, $skipped skipped"
  if $failed_run; then exit 1; else exit 0; fi
}

[[ ${ONLY:-huge} == huge ]] || fail "make test takes ONLY=huge, or no ONLY"
failed_run=false
set_up compiler || exit 2
set_up python || say "The tests of the tools will be skipped."
set_up bubblewrap || say "Some tests of the grader will be skipped."
if set_up ccache; then
  export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER:-ccache}
  share_objects
else
  say "Without ccache, the same code is compiled several times."
fi
# CMake looks for Catch2 when it configures, so that must be there first.
if set_up catch2; then
  choose_backend
else
  choose_backend
  test_without_catch2
  finish
fi
test_backend "$backend"
[[ -z ${ONLY:-} ]] || finish

# Tests of host code alone need not run again for each backend.
if [[ -z ${BACKEND:-} ]]; then
  if [[ $backend == cpu ]] || configure cpu; then
    [[ $backend == cpu ]] || test_backend cpu 'utilities|tools|large'
    configure check
    test_backend check
  else
    say "Skipped: all tests of the CPU backend and its checker."
  fi
fi

skip_huge_tests
finish
