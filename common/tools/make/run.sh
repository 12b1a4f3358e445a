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

# field NAME JSON: a value from the driver's one-line report.
field() { sed -E "s/.*\"$1\": (\"([^\"]*)\"|([^,}]*)).*/\2\3/" <<<"$2"; }

# figures JSON: the operation's own numbers, which follow those of every report.
figures() {
  { grep -oE '"[a-z_]+": [-0-9][^,}]*' || true; } <<<"${1##*\"unit\": }" |
    awk -F '"' '{ gsub("_", " ", $2); printf ", %s %.2g", $2, substr($3, 3) }'
}

# library_of COLUMN=VALUE...: the library step that the operation names, or else its own.
library_of() {
  local named
  named=$(listed name "name=$(listed baseline "$@")" kind=library)
  echo "${named:-$(listed name "$@" kind=library | head -n 1)}"
}

# measure STEP ARGS...: sets `report` and `status`.
measure() {
  status=0
  report=$("build/$backend/bin/$1" "${@:2}" --json 2>"$errors" <"$input") || status=$?
  [[ $report != usage:* ]] || { echo "$report" && exit 0; }
}

# too_large STEP SIZE: whether the step declares that it is too slow for that size.
too_large() {
  awk -v largest="$(listed largest "name=$1")" -v size="$2" '
    function volume(text, extents, i, product) {
      product = 1
      for (i = split(text, extents, "x"); i > 0; i--) product *= extents[i]
      return product
    }
    BEGIN { exit !(largest != "-" && volume(size) > volume(largest)) }'
}

# ladder CHAPTER OPERATION ARGS... The library runs first, so that each row can be printed
# as soon as its step ends. A step at a size of its own gets a heading of its own.
# Bad input would be bad for every step, so it ends the ladder, with `status` 2.
ladder() {
  local here=("chapter=$1" "operation=$2") step library size shown="" rival
  local library_size="" library_ms="" library_report="" library_status=0
  shift 2
  library=$(library_of "${here[@]}")
  if [[ -n $library ]]; then
    measure "$library" "$@"
    ((status != 2)) || return 0
    library_report=$report library_status=$status
    ((status != 0)) || library_size=$(field size "$report") library_ms=$(field ms "$report")
  fi
  for step in $({ listed name "${here[@]}" && echo "$library"; } | awk '!seen[$0]++'); do
    if [[ $step == "$library" && $library_status == 0 ]]; then
      report=$library_report status=0
      : >"$errors"
    elif [[ " $*" == *" --size"* ]] && too_large "$step" "${library_size:-0}"; then
      measure "$step" "$@" --size "$(listed largest "name=$step")"
    else
      measure "$step" "$@"
    fi
    ((status != 2)) || return 0
    size=$(field size "$report") rival=""
    [[ $size != "$library_size" ]] || rival=$library_ms
    if [[ -n $report && $size != "$shown" ]]; then
      shown=$size
      printf '\nsize %s, seed %s, on %s\n' "$size" "$(field seed "$report")" \
        "$(field device "$report")"
      [[ $report != *'"shapes"'* ]] || echo "the files were read as $(field shapes "$report")"
      printf '%-32s %12s %10s %11s\n' step ms "$(field unit "$report")" "${rival:+of library}"
    fi
    print_row "$step" "$rival"
    note_status
  done
  [[ $backend == gpu ]] || echo "These are CPU times, not GPU performance."
}

# A skip is no failure, and must not hide one.
note_status() {
  ((status != 0)) || ran=true
  ((status == 0 || status == 77)) || worst=$status
}

print_row() {
  case $status in
    0)
      awk -v step="$1" -v ms="$(field ms "$report")" -v rate="$(field rate "$report")" \
        -v library="$2" -v figures="$(figures "$report")" 'BEGIN {
          ratio = library != "" && ms > 0 ? sprintf("%.2fx", library / ms) : ""
          printf "%-32s %12.3f %10.4g %11s  verified%s\n", step, ms, rate, ratio, figures }'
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
  if (($# == 0)); then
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
  [[ -n $refusal ]] || return 0
  $taken || { echo "$refusal" >&2 && exit 2; }
  echo "$skips"
}

choose_backend
export LC_ALL=C
worst=0
ran=false
errors=$(mktemp) input=$(mktemp)
trap 'rm -f "$errors" "$input"' EXIT
# A pipe can be read only once, and each step of a ladder needs all of it.
if [[ $* == */dev/stdin* ]]; then
  cat >"$input"
  exec <"$input"
fi

if [[ -z ${E:-} ]]; then
  build "$backend" ladders
  for intro in chapters/*/00_intro.cu; do
    chapter "$(listed chapter "source=$intro")" "$@"
  done
elif grep -qxF -e "$E" <<<"$(listed chapter)"; then
  mapfile -t baselines < <(listed baseline "chapter=$E" | sed '/^$/d')
  build "$backend" "$E" "${baselines[@]}"
  chapter "$E" "$@"
elif grep -qxF -e "$E" <<<"$(listed name)"; then
  build "$backend" "$E"
  "build/$backend/bin/$E" "$@"
  ran=true
else
  fail "there is no example or chapter '$E'. The examples are:"$'\n'"$(listed name)"
fi
((worst != 0)) || $ran || worst=77
exit "$worst"
