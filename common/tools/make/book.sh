#!/usr/bin/env bash
# make book, and make handout
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"
# shellcheck source=common/tools/make/own_latex.sh
source common/tools/make/own_latex.sh

set_up python && set_up_latex || exit 2
exec python3 -m book ${RESULTS:+"--results=$RESULTS"} \
  ${EDITION:+"--edition=$EDITION"} --chapters="${CHAPTERS:-}" "$@"
