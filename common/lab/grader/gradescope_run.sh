#!/usr/bin/env bash
# Gradescope runs this for each submission, as /autograder/run_autograder.
set -euo pipefail
home=$(cd "$(dirname "$0")" && pwd)
[[ -d $home/source ]] || home=$(dirname "$home")

mkdir -p "$home/results"
chmod go-w "$home" "$home/results"
chmod go-rwx "$home/submission"
[[ ! -e $home/submission_metadata.json ]] || chmod go-rwx "$home/submission_metadata.json"
cd "$home/source"
PYTHONPATH=common/tools:common/lab exec python3 -m grader gradescope-run --out "$home"
