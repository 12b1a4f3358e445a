# shellcheck shell=bash
# Runs jobs beside the script that sources this. Their output is kept in build/ci.

declare -A running=()

# start NAME COMMAND...
start() {
  mkdir -p build/ci
  set -m # gives the job a process group, so that its compilers can be stopped with it
  "${@:2}" </dev/null &>"build/ci/$1.log" &
  set +m
  running[$1]=$!
}

# Waits for every job, shows its output, and fails if any of them did.
finish() {
  local name failed=()
  for name in "${!running[@]}"; do
    wait "${running[$name]}" || failed+=("$name")
    unset "running[$name]"
    cat "build/ci/$name.log"
  done
  ((${#failed[@]} == 0)) || fail "${failed[*]} failed; the output is above, and in build/ci"
}

stop() {
  local group
  for group in "${running[@]}"; do kill -- "-$group" 2>/dev/null || true; done
}
trap stop EXIT
