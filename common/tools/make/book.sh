#!/usr/bin/env bash
# make book, and make handout
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

set_up python || exit 2
require_latex
exec python3 -m book ${RESULTS:+"--results=$RESULTS"} \
  ${EDITION:+"--edition=$EDITION"} --chapters="${CHAPTERS:-}" "$@"
