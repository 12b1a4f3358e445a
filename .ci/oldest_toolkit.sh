#!/usr/bin/env bash
# Compiles the examples and the labs' solutions with CUDA 12.0, which it installs from
# conda-forge. That nvcc takes no GCC later than 12. With the argument "install" it only
# installs, and with "all" it links every example.
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/../common/tools/make/backend.sh"

home=$PWD/build/cuda-12.0

install_toolkit() {
  local conda from=(--yes --quiet --prefix "$home" --override-channels --channel conda-forge)
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "installing CUDA 12.0 needs micromamba, mamba or conda"
  rm -rf "$home"
  "$conda" create "${from[@]}" cuda-version=12.0 cuda-nvcc-impl cuda-cudart-dev \
    cuda-cudart-static libcublas-dev libcusparse libnvjitlink
  # These three are 12.1's, because not every mirror has the headers of 12.0's.
  "$conda" install "${from[@]}" --no-deps libcusolver=11.4.5 libcusolver-dev=11.4.5 \
    libnpp=12.1.0 libnpp-dev=12.1.0 libcusparse=12.1.0 libcusparse-dev=12.1.0
  cp .ci/oldest_toolkit.sh "$home/installed_by"
}

cmp -s .ci/oldest_toolkit.sh "$home/installed_by" || install_toolkit
[[ ${1:-} != install ]] || exit 0

# sm_90 alone meets every step's need, so each is compiled once.
# Nothing here is run, so the host's code goes unoptimised. Make would build a list of
# targets one at a time.
set_up ninja
cmake -B build/oldest -G Ninja -DSTEPWISE_BACKEND=gpu -DCMAKE_CUDA_COMPILER="$home/bin/nvcc" \
  -DSTEPWISE_ARCH=90-real -DCMAKE_BUILD_TYPE=None -DSTEPWISE_TESTS=OFF -DSTEPWISE_WERROR=ON

# The host's half takes longer than the kernels. nvcc reads the host's code for a cubin too,
# and the CPU backend compiles and links it, so it is built here only for the examples that
# cannot run there, and for the last of each operation and of each chapter's whole programs.
linked=() others=()
declare -A seen=()
while read -r name chapter operation source; do
  if [[ ${1:-} == all ]] || grep -qE '^// Needs: .*(library|sm_|CUDA|GPU only)' "$source"; then
    linked+=("$name")
  elif [[ -z ${seen[$chapter/$operation]:-} ]]; then
    linked+=("$name") seen[$chapter/$operation]=1
  else
    others+=("$source")
  fi
done < <(tail -n +2 build/oldest/steps.tsv | cut -f 1,2,4,5 | tac)

ninja -C build/oldest -j "$(nproc)" "${linked[@]}" labs
# The others are compiled for sm_75, and listed so that current_toolkit.sh can skip them.
printf '%s\n' "${others[@]}" | tee build/oldest/for_sm_75 |
  xargs -r -n 1 -P "$(nproc)" "$home/bin/nvcc" -std=c++17 \
    -cubin -arch=sm_75 -Werror=all-warnings -I common -odir build/oldest
say "CUDA 12.0 linked ${#linked[@]} examples, and compiled the kernels of ${#others[@]} more."

# A library step without its library would pass without having been compiled.
if grep -rIh 'which this CUDA Toolkit lacks' build/oldest; then
  fail "add that library to .ci/oldest_toolkit.sh, and remove build/oldest"
fi
