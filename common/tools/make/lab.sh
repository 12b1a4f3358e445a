#!/usr/bin/env bash
# make lab, grade, totals, gradescope and student-kit: builds what the action needs, and runs it.
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

# quietly COMMAND...: shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$output"
}

action=$1
set_up python || exit 2
lab=(python3 -m grader --lab="${L:-}" --out="${OUT:-}")
[[ $action =~ ^(lab|check-lab|grade)$ ]] || exec "${lab[@]}" "$action"

"${lab[@]}" name
[[ $action != grade || ${SANDBOX:-bubblewrap} != bubblewrap ]] || set_up bubblewrap || true

# The checker and the profiler are needed with a GPU too, and come with the CPU's build.
case ${BACKEND:-} in
  check | profile | view) backend=$BACKEND ;;
  *) choose_backend ;;
esac
[[ $backend == cpu ]] || configure cpu
[[ -e build/cpu/examiners/$L ]] || say "Building this lab's tools. The first lab takes a minute or two."
quietly build cpu harness "examiner_$L"
[[ $backend != gpu ]] || quietly build gpu harness

exec "${lab[@]}" "$action" --backend="$backend" --task="${TASK:-}" --case="${CASE:-}" \
  --submissions="${SUBMISSIONS:-}" --sandbox="${SANDBOX:-}" --jobs="${JOBS:-}" \
  --shards="${SHARDS:-}" --roster="${ROSTER:-}" --assignment="${ASSIGNMENT:-}"
