#!/usr/bin/env bash
# make bench
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

[[ ${BACKEND:-gpu} == gpu ]] || fail "make bench records GPU times only"
[[ ${ONLY:-} =~ ^(missing|transcripts)?$ ]] || fail "ONLY is missing or transcripts, not '$ONLY'"
gpu_is_usable || { say "make bench measures a GPU; make run works without one." && exit 77; }
set_up python || exit 2
if [[ ${E:-} == project ]]; then
  backend=gpu
  build_for_lab project_forward
  build_for_lab project_generate
  python3 -u chapters/project/python/speeds.py --only="${ONLY:-}"
  exec python3 -m book.headlines
fi
build gpu examples stepwise-card
if [[ ${E:-model} == model && ${ONLY:-} != transcripts ]]; then
  build gpu stepwise-speeds stepwise-trials
  python3 -u -m measure.model bench --only="${ONLY:-}"
fi
[[ ${E:-} == model ]] || python3 -u -m measure.bench ${E:+"$E"} ${ONLY:+"--only=$ONLY"}
exec python3 -m book.headlines
