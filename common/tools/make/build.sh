#!/usr/bin/env bash
# make build
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

choose_backend
build "$backend" examples
say "The examples are in build/$backend/bin."
