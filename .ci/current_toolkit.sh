#!/usr/bin/env bash
# Compiles the kernels of the examples and of the labs' solutions for sm_75, with this
# machine's nvcc. The host's half would take twice as long again, and is left to
# oldest_toolkit.sh. The test tools.nvcc compiles the steps for later cards.
# An argument names a file that lists sources to leave out.
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/../common/tools/make/backend.sh"

has_toolkit || fail "this needs nvcc; environment.yml brings a toolkit"
nvcc=${CUDACXX:-nvcc}
release=$("$nvcc" --version | sed -n 's/.*release \([0-9.]*\),.*/\1/p')

sources=()
for source in chapters/*/*.cu chapters/*/{lab,*/lab,mistakes}/*.cu; do
  ! grep -qxF "$source" "${1:-/dev/null}" || continue
  needs=$(sed -n 's|^// Needs: ||p' "$source")
  [[ ! $needs =~ sm_([0-9]+) ]] || ((BASH_REMATCH[1] <= 75)) || continue
  [[ ! $needs =~ library\ (npp|cusparse) ]] || continue # it has no kernel, and is optional
  if [[ $needs =~ CUDA\ ([0-9.]+) ]]; then
    printf '%s\n' "${BASH_REMATCH[1]}" "$release" | sort --version-sort --check=quiet || continue
  fi
  sources+=("$source")
done

mkdir -p build/cubins
printf '%s\0' "${sources[@]}" | xargs -0 -n 1 -P "$(nproc)" \
  "$nvcc" -std=c++17 -cubin -arch=sm_75 -Werror=all-warnings -I common -odir build/cubins
say "CUDA $release compiled the kernels of ${#sources[@]} files for sm_75."
