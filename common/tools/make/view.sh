#!/usr/bin/env bash
# make view: a page for one example, or for each step of a chapter. Only the step's own
# file is compiled for the view; its host code is that of the plain build.
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

# view NAME CHAPTER OPERATION SOURCE ARGS...: returns the program's status.
view() {
  local name=$1 harness=$2_$3_operation source=$4 targets=(stepwise-cc) parts=() card
  if [[ -e build/cpu/unavailable/$name.cpp ]]; then  # it says why it cannot run here
    build cpu "$name" || exit 2
    "build/cpu/bin/$name" "${@:5}"
    return
  fi
  if [[ $3 != - ]]; then
    targets+=("$harness")
    parts=("build/cpu/CMakeFiles/$harness.dir/${source%/*}/harness/$3.cpp.o")
  fi
  build cpu "${targets[@]}" || exit 2
  card=$(sed -nE 's|^// Needs:.*\b(sm_[0-9]+).*|\1|p' "$source")
  build/cpu/bin/stepwise-cc --view ${card:+"-arch=$card"} "$source" "${parts[@]}" \
    -o "build/view/bin/$name" || exit 2
  STEPWISE_VIEW=build/view/$name.html "build/view/bin/$name" "${@:5}"
}

configure cpu
choose_card
steps=build/cpu/steps.tsv
mapfile -t chosen < <(awk -F '\t' 'NR > 1 && ($1 == ENVIRON["E"] || $2 == ENVIRON["E"])' $steps)
((${#chosen[@]} > 0)) ||
  fail "E names an example or a chapter. The examples are:"$'\n'"$(sed 1d $steps | cut -f 1)"
mkdir -p build/view/bin

# A skip is no failure, nor is input that only some of a chapter's operations can take.
worst=0 otherwise=77
for row in "${chosen[@]}"; do
  IFS=$'\t' read -r name chapter kind operation source _ <<<"$row"
  [[ $kind != program || $# == 0 || $name == "$E" ]] || continue
  [[ $name == "$E" ]] || printf '\n%s\n' "$name"
  status=0
  view "$name" "$chapter" "$operation" "$source" "$@" || status=$?
  case $status in
    0) otherwise=0 ;;
    2) ((otherwise == 0)) || otherwise=2 ;;
    77) ;;
    *) worst=$status ;;
  esac
done
exit $((worst != 0 ? worst : otherwise))
