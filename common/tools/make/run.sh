#!/usr/bin/env bash
# make run: one example, or ladders with a table each. The arguments go to every step.
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

# listed COLUMN [COLUMN=VALUE...]: the different values in one column of the manifest,
# over the rows that match.
listed() {
  awk -F '\t' -v wanted="$1" -v tests="${*:2}" '
    NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
    {
      for (i = split(tests, test, " "); i > 0; i--) {
        split(test[i], sides, "=")
        if ($column[sides[1]] != sides[2]) next
      }
      if (!seen[$column[wanted]]++) print $column[wanted]
    }' "build/$backend/steps.tsv"
}

# read_report JSON: sets `field`, by key, and `figures`, the operation's own numbers.
read_report() {
  local kind key value
  field=() figures=""
  while IFS=$'\t' read -r kind key value; do
    field[$key]=$value
    [[ $kind != NUMBER || $key =~ ^(seed|error|ms|rate|predicted_us)$ ]] ||
      figures+=$(printf ', %s %.2g' "${key//_/ }" "$value")
  done < <(REPORT=$1 cmake -P common/tools/make/report.cmake 2>&1)
}

# library_of STEP COLUMN=VALUE...: the library step that it names, or else its operation's.
library_of() {
  local named
  [[ $(listed chapter "name=$1" "${@:2}") ]] || { echo "$1" && return; } # another's library
  named=$(listed name "name=$(listed baseline "name=$1")" kind=library)
  echo "${named:-$(listed name "${@:2}" kind=library | sed -n 1p)}"
}

# measure STEP ARGS...: sets `report` and `status`, and reads the report.
measure() {
  status=0
  report=$("build/$backend/bin/$1" "${@:2}" --json 2>"$errors" </dev/null) || status=$?
  [[ $report != usage:* ]] || { echo "$report" && exit 0; }
  sed -i "s|$scratch/pipes||g" "$errors"
  ((status != 0)) || [[ -z ${ONLY_TIMES:-} ]] || : >"$errors"
  read_report "$report"
}

# too_large STEP SIZE: whether the step declares that it is too slow for that size.
too_large() {
  local largest
  largest=$(listed largest "name=$1")
  [[ $largest != - ]] && ((${2//x/*} > ${largest//x/*}))
}

# ladder CHAPTER OPERATION ARGS... A library runs before its steps, so that each row can be
# printed as soon as its step ends. A step at a size of its own gets a heading of its own.
# Bad input would be bad for every step, so it ends the ladder, with `status` 2.
ladder() {
  local here=("chapter=$1" "operation=$2") step library size shown="" rival ranked=""
  local steps library_size library_ms
  local -A reports=() # of the libraries; empty if one could not run
  [[ -z ${ONLY_TIMES:-} || $# != 2 ]] ||
    ranked=$(sed -n 's|^// Rank at: ||p' chapters/*_"$1/$2.hpp")
  shift 2
  steps=$(listed name "${here[@]}")
  for step in $({ echo "$steps" && library_of "${steps%%$'\n'*}" "${here[@]}"; } | awk '!seen[$0]++'); do
    library=$(library_of "$step" "${here[@]}") library_size="" library_ms=""
    if [[ -n $library && ! -v reports[$library] ]]; then
      measure "$library" "$@"
      ((status != 2)) || return 0
      ((status == 0)) || report=""
      reports[$library]=$report
    fi
    if [[ -n $library && -n ${reports[$library]} ]]; then
      read_report "${reports[$library]}"
      library_size=${field[size]-} library_ms=${field[ms]-}
    fi
    if [[ -n ${reports[$step]-} ]]; then
      report=${reports[$step]} status=0
      read_report "$report"
      : >"$errors"
    elif [[ " $*" == *" --size"* ]] && too_large "$step" "${library_size:-0}"; then
      measure "$step" "$@" --size "$(listed largest "name=$step")"
    elif [[ -n $ranked ]] && ! too_large "$step" "$ranked"; then
      measure "$step" --size "$ranked"
    else
      measure "$step" "$@"
    fi
    ((status != 2)) || return 0
    size=${field[size]-} rival=""
    [[ $size != "$library_size" ]] || rival=$library_ms
    if [[ -n $report && $size != "$shown" ]]; then
      shown=$size
      print_heading "$rival"
    fi
    print_row "$step" "$rival"
    note_status
  done
}

# print_caveat CHAPTER
print_caveat() {
  if [[ $backend == profile ]]; then
    echo "These times are predicted, not measured."
  elif [[ $backend != gpu ]]; then
    echo "These are CPU times, not GPU performance."
    echo "To see how a GPU would rank the steps, get the predicted ladder: make predict E=$1"
  fi
}

# print_heading LIBRARY_MS
print_heading() {
  local where="on ${field[device]-}"
  [[ $backend != profile ]] || where="predicted for ${field[predicted_for]-}"
  printf '\nsize %s, seed %s, %s\n' "${field[size]-}" "${field[seed]-}" "$where"
  [[ -z ${field[shapes]-} ]] || echo "the files were read as ${field[shapes]}"
  if [[ $backend == profile ]]; then
    printf '%-32s %12s  %s\n' step "predicted ms" "limited by"
  else
    printf '%-32s %12s %10s %11s\n' step ms "${field[unit]-}" "${1:+of library}"
  fi
}

# A skip is no failure, and must not hide one.
note_status() {
  ((status != 0)) || ran=true
  ((status == 0 || status == 77)) || worst=$status
}

print_row() {
  case $status in
    0)
      awk -v step="$1" -v ms="${field[ms]-}" -v rate="${field[rate]-}" \
        -v us="${field[predicted_us]-}" -v limit="${field[limit]-}" \
        -v library="$2" -v figures="$figures" 'BEGIN {
          ratio = library != "" && ms > 0 ? sprintf("%.2fx", library / ms) : ""
          if (us != "") printf "%-32s %12.3f  %-21s", step, us / 1000, limit
          else printf "%-32s %12.3f %10.4g %11s", step, ms, rate, ratio
          printf "  verified%s\n", figures }'
      cat "$errors" >&2
      ;;
    77)
      printf '%-32s skipped: ' "$1"
      sed -E "s/^[^:]*: ($1: )?//; s/\. .*//" "$errors"
      ;;
    *)
      printf '%-32s FAILED with status %s\n' "$1" "$status"
      cat "$errors" >&2
      ;;
  esac
}

# chapter NAME ARGS...: its whole programs, which take no such flags, then its ladders.
# Input that only some of its operations can take skips the others.
chapter() {
  local name=$1 program operation refusal="" skips="" taken=false
  shift
  if (($# == 0)) && [[ -z ${ONLY_TIMES:-} ]]; then
    for program in $(listed name "chapter=$name" kind=program); do
      printf '\n%s\n' "$program"
      status=0
      "build/$backend/bin/$program" || status=$?
      note_status
    done
  fi
  for operation in $(listed operation "chapter=$name" kind=step); do
    ladder "$name" "$operation" "$@"
    if ((status == 2)); then
      refusal=${refusal:-$(<"$errors")}
      skips+=$'\n'"The $operation steps were skipped: $(sed 's/^error: //' "$errors")"
    else
      taken=true
    fi
  done
  ! $taken || print_caveat "$name"
  [[ -n $refusal ]] || return 0
  $taken || { echo "$refusal" >&2 && exit 2; }
  echo "$skips"
}

# spool ARGS...: sets `arguments` to the same, with a copy in place of each pipe that is
# read. A pipe can be read only once, and each step of a ladder needs all of it.
spool() {
  local word flag paths path copy previous=""
  arguments=()
  for word; do
    flag=""
    [[ ! $word =~ ^(-[ie]|--(in|ex)[a-z]*=) ]] || flag=${BASH_REMATCH[0]}
    if [[ -n $flag || $previous =~ ^(-[ie]|--(in|ex)[a-z]*)$ ]]; then
      IFS=, read -r -a paths <<<"${word#"$flag"}"
      word=,${word#"$flag"},
      for path in "${paths[@]}"; do
        [[ -p $path || $path == /dev/stdin ]] || continue
        copy=$scratch/pipes$(realpath --no-symlinks -- "$path")
        mkdir -p "${copy%/*}"
        [[ -e $copy ]] || if [[ $path == /dev/stdin ]]; then cat; else cat -- "$path"; fi >"$copy"
        word=${word/",$path,"/",$copy,"}
      done
      word=$flag${word:1:-1}
    fi
    arguments+=("$word") previous=$word
  done
}

choose_backend
[[ $backend != profile ]] || choose_card
export LC_ALL=C
declare -A field
worst=0
ran=false
scratch=$(mktemp -d)
errors=$scratch/errors
trap 'rm -r "$scratch"' EXIT
# This is how Appendix A gets stepwise-cc. Others need not wait for its four runtimes.
compiler=()
[[ ${BACKEND:-} != cpu ]] || compiler=(stepwise-cc)

if [[ -z ${E:-} ]]; then
  spool "$@"
  build "$backend" ladders
  for core in $(listed chapter core=yes); do chapter "$core" "${arguments[@]}"; done
elif grep -qxF -e "$E" <<<"$(listed chapter)"; then
  spool "$@"
  mapfile -t baselines < <(listed baseline "chapter=$E" | sed '/^$/d')
  build "$backend" "${compiler[@]}" "$E" "${baselines[@]}"
  chapter "$E" "${arguments[@]}"
elif grep -qxF -e "$E" <<<"$(listed name)"; then
  build "$backend" "${compiler[@]}" "$E"
  "build/$backend/bin/$E" "$@"
  ran=true
else
  fail "there is no example or chapter '$E'. The examples are:"$'\n'"$(listed name)"
fi
((worst != 0)) || $ran || worst=77
exit "$worst"
