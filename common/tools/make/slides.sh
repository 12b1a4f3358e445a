#!/usr/bin/env bash
# make slides, and make rehearse
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

[[ -z ${RESULTS:-} ]] || fail "the slides take no RESULTS: their words are about the book's card"
set_up python || exit 2
require_latex
if [[ ${1:-} == --rehearse ]]; then
  configure cpu
  build cpu stepwise-cc
fi
chapters=${CHAPTERS:-} only=${ONLY:-}
unset CHAPTERS ONLY # not for the demonstrations
exec python3 -m slides --chapters="$chapters" --only="$only" "$@"
