#!/usr/bin/env bash
# Gradescope runs this once, as root, to make the image. All but the answer is compiled here.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=common/tools/make/setup.sh
source common/tools/make/setup.sh

set_up compiler make boost python
set_up bubblewrap || true
cmake -S . -B build/cpu -DSTEPWISE_BACKEND=cpu -DSTEPWISE_TESTS=OFF
cmake --build build/cpu --target labs --parallel 2

# Without namespaces a submission runs as a user who can read all but these.
chmod -R a+rX,go-w .
chmod -R go-rwx chapters secret build/cpu/examiners build/cpu/common/lab/CMakeFiles
PYTHONPATH=common/tools:common/lab python3 -m grader gradescope-prove
