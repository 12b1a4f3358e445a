#!/usr/bin/env bash
# make export
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"

set_up python || exit 2
exec python3 -m make.export "${E:-}"
