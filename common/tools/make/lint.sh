#!/usr/bin/env bash
# make lint. Every warning is an error.
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

# Debian 12 does not package ruff, so the Python linters get an environment of their own.
# With conda it also holds clang-tidy 22, which skips system headers and so saves minutes,
# and the linters of the web edition's scripts and workflow.
set_up_own_linters() {
  local home=$PWD/build/linters tool
  PATH=$PATH:$home/bin
  ! { has ruff && has mypy; } || return 0
  [[ ${INSTALL:-1} != 0 ]] || fail "make lint needs ruff and mypy"
  say "Installing linters into build/linters."
  for tool in micromamba mamba conda; do
    if has "$tool"; then
      "$tool" create --yes --quiet --prefix "$home" --channel conda-forge \
        ruff mypy clang-tools=22 clang-22 biome=2.4 actionlint >&2
      return
    fi
  done
  python3 -m venv "$home" && "$home/bin/pip" install --quiet ruff mypy
}

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

set_up compiler boost catch2 python linters || exit 2
set_up_own_linters

say "clang-format"
files '*.cu' '*.cuh' '*.cpp' '*.hpp' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
say "shellcheck"
files '*.sh' .ci/run | xargs -0 shellcheck --external-sources
say "ruff"
ruff check --quiet
ruff format --check --quiet
say "mypy"
mypy --strict --no-error-summary common/tools common/lab/grader
# Two chapters may each have a kind of question with the same file name.
for bank in chapters/*/exam; do
  [[ ! -d $bank ]] || MYPYPATH=common/tools mypy --strict --no-error-summary "$bank"
done
# PyTorch is optional, so its types are not at hand.
mypy --strict --no-error-summary --ignore-missing-imports chapters/*/harness/*.py
mypy --strict --no-error-summary --ignore-missing-imports --allow-untyped-decorators \
  --scripts-are-modules chapters/*/python/*.py
if has biome && has actionlint; then
  say "biome"
  files 'book/web/*.js' 'book/web/*.css' 'common/tests/web/*.js' |
    xargs -0 biome ci --config-path=common/tools/make --error-on-warnings
  say "actionlint"
  files '.github/workflows/*.yml' | xargs -0 --no-run-if-empty actionlint
else
  say "Skipped: biome and actionlint. With conda, delete build/linters to get them."
fi
say "clang-tidy"
common/tools/make/tidy.sh
