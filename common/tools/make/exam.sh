#!/usr/bin/env bash
# make exam
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

compgen -G 'chapters/*/exam/*.py' >/dev/null ||
  fail "there are no questions in chapters/*/exam. A student kit has none: make exam is for instructors"
set_up python || exit 2
require_latex
exec python3 -m exam
