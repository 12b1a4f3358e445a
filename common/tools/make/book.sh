#!/usr/bin/env bash
# make book, and make handout
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

set_up python || exit 2
set_up latex || fail "LaTeX is missing, and conda has none. TeX Live (tug.org/texlive) installs without root"
exec python3 -m book ${RESULTS:+"--results=$RESULTS"} \
  ${EDITION:+"--edition=$EDITION"} --chapters="${CHAPTERS:-}" "$@"
