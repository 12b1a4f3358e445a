#!/usr/bin/env bash
# make lab, grade, totals, gradescope and student-kit: builds what the action needs, and runs it.
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

action=$1
set_up python || exit 2
lab=(python3 -m grader --lab="${L:-}" --out="${OUT:-}")
[[ $action =~ ^(lab|check-lab|grade)$ ]] || exec "${lab[@]}" "$action"

"${lab[@]}" name
[[ $action != grade || ${SANDBOX:-bubblewrap} != bubblewrap ]] || set_up bubblewrap || true

case ${BACKEND:-} in
  check | profile | view) backend=$BACKEND ;;
  *) choose_backend ;;
esac
build_for_lab "$L"

exec "${lab[@]}" "$action" --backend="$backend" --task="${TASK:-}" --case="${CASE:-}" \
  --submissions="${SUBMISSIONS:-}" --sandbox="${SANDBOX:-}" --jobs="${JOBS:-}" \
  --shards="${SHARDS:-}" --roster="${ROSTER:-}" --assignment="${ASSIGNMENT:-}"
