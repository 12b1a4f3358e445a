#!/usr/bin/env bash
# make talk: the student's own answer to the project continues a prompt.
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

[[ ${BACKEND:-cpu} =~ ^(cpu|gpu)$ ]] || fail "make talk takes BACKEND=gpu or cpu"
set_up python || exit 2
talk=(python3 chapters/project/python/talk.py)
"${talk[@]}" # a bad prompt is refused before anything is built

choose_backend
build_for_lab project_generate
exec "${talk[@]}" --backend="$backend"
