#!/usr/bin/env bash
# make doctor: names what is here, and says what to do about each mismatch. It installs
# nothing. Having no GPU is no mismatch.
# shellcheck source=common/tools/make/backend.sh
source "$(dirname "$0")/backend.sh"
export LC_ALL=C

problems=0
own_toolkit="conda env create -f environment.yml && conda activate stepwise"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

fact() { printf '%-10s %s\n' "$1" "$2"; }
advise() { printf '           %s\n' "$@"; }
problem() {
  problems=$((problems + 1))
  fact "  PROBLEM" "$1"
  advise "${@:2}"
}
older() { [[ $1 != "$2" && $(printf '%s\n' "$1" "$2" | sort -V | sed -n 1p) == "$1" ]]; }
first_error() { grep -m 1 -iE 'error|fatal' "$1" || head -n 1 "$1"; }

examine_compiler() {
  local compiler=${CXX:-c++} version
  if ! has "$compiler"; then
    fact Compiler "none: there is no $compiler"
    problem "Nothing can be built." "make run installs one; without root: $own_toolkit"
    return
  fi
  version=$("$compiler" --version | sed -n 1p)
  fact Compiler "$version"
  if [[ $version != *clang* ]] && older "$("$compiler" -dumpversion)" 11; then
    problem "The examples need GCC 11 or later." \
      "Load or install one and set CXX, or: $own_toolkit"
  fi
}

examine_cmake() {
  local version=0
  ! has cmake || version=$(cmake --version | awk 'NR == 1 { print $3 }')
  fact CMake "${version/#0/none}"
  if older "$version" 3.22; then
    problem "The build needs CMake 3.22 or later." \
      "make run installs a missing one. For a newer one: $own_toolkit"
  fi
}

# Sets `toolkit` to its version, if there is one.
examine_toolkit() {
  toolkit=""
  has_toolkit || { fact Toolkit none && return; }
  nvcc=${CUDACXX:-nvcc}
  toolkit=$("$nvcc" --version | sed -n 's/.*release \([0-9.]*\).*/\1/p') || true
  fact Toolkit "CUDA ${toolkit:-of unknown version}, $(command -v "$nvcc")"
  echo '__global__ void nothing() {}' >"$scratch/trial.cu"
  if older "${toolkit:-0}" 12; then
    problem "The examples need CUDA 12 or 13." "Load or install one, or: $own_toolkit"
  elif ! "$nvcc" ${CUDAHOSTCXX:+-ccbin "$CUDAHOSTCXX"} -c "$scratch/trial.cu" \
    -o "$scratch/trial.o" &>"$scratch/said"; then
    problem "nvcc cannot compile with this host compiler:" "$(first_error "$scratch/said")" \
      "Set CXX and CUDAHOSTCXX to one that it supports, or: $own_toolkit"
  fi
}

# The tests name a folder of their own, since the machine's may hold a real card.
has_nvidia_hardware() {
  local device
  for device in "${STEPWISE_PCI_DEVICES:-/sys/bus/pci/devices}"/*; do
    grep -qs 0x10de "$device/vendor" && grep -qs ^0x03 "$device/class" && return
  done
  return 1
}

# number_after LABEL BANNER. The label is a pattern, because drivers differ in it:
#   NVIDIA-SMI 552.22   Driver Version: 552.22   CUDA Version: 12.6
#   NVIDIA-SMI 610.47   KMD Version: 610.47      CUDA UMD Version: 13.3
number_after() {
  local pattern="($1) Version *: *([0-9][0-9.]*)"
  [[ ! $2 =~ $pattern ]] || echo "${BASH_REMATCH[2]}"
}

# Sets `cards` to a line "name, capability" for each.
examine_driver() {
  local said driver newest query=(nvidia-smi "--format=csv,noheader")
  cards=""
  if ! said=$("${query[@]}" --query-gpu=name 2>&1); then
    fact Driver "none that works"
    if [[ $said == *mismatch* ]]; then
      problem "The driver was updated while it was loaded: ${said%%$'\n'*}" "Reboot."
    elif has_nvidia_hardware; then
      problem "There is an NVIDIA card, but no driver answers." \
        "Install NVIDIA's driver and reboot. In a container, pass the GPU in."
    fi
    return
  fi
  said=$(nvidia-smi) || true
  driver=$(number_after "Driver|KMD" "$said")
  newest=$(number_after "CUDA[A-Za-z ]*" "$said")
  fact Driver "${driver:-of unknown version}, for CUDA up to ${newest:-an unknown version}"
  cards=$("${query[@]}" --query-gpu=name,compute_cap) || cards=$(nvidia-smi -L)
  if [[ -z $newest ]]; then
    problem "nvidia-smi names no version of CUDA, so the driver's CUDA library may be missing." \
      "Install the whole driver. In a container, set NVIDIA_DRIVER_CAPABILITIES=compute,utility."
  elif older "$newest" 12; then
    problem "The driver is too old for CUDA 12." "Update it, or use BACKEND=cpu."
  elif older "${newest%%.*}" "${toolkit%%.*}"; then
    problem "The driver is too old for the programs of CUDA $toolkit." \
      "Update it, or use CUDA 12: $own_toolkit"
  fi
}

# examine_card NAME CAPABILITY
examine_card() {
  local number=${2//[^0-9]/}
  fact Card "$1, sm_${number:-unknown}"
  if ((${number:-75} < 75)); then
    problem "The examples need sm_75 or later." "Use BACKEND=cpu, or Colab's T4."
  elif [[ -n $toolkit && -n $number && $("$nvcc" --list-gpu-arch) != *_$number* ]]; then
    problem "The card is newer than CUDA $toolkit." \
      "Install a newer toolkit, or let the driver translate older code: ARCH=80"
  fi
}

examine_cards() {
  local name capability
  if [[ -z $cards ]]; then
    fact Card none
    advise "Kernels will run on the CPU. On a cluster, run this in a job that has a GPU."
    return
  fi
  while IFS=, read -r name capability; do examine_card "$name" "$capability"; done <<<"$cards"
  [[ -n $toolkit ]] || problem "There is a card, but no CUDA Toolkit." "To get one: $own_toolkit"
  [[ ${CUDA_VISIBLE_DEVICES-all} != "" ]] ||
    problem "CUDA_VISIBLE_DEVICES is empty, which hides every card." "Unset it."
}

examine_needs() {
  local need packages
  for need in "boost:the CPU backend" "catch2:the tests" "python:the labs and the book" \
    "latex:the book, slides and exams" "bubblewrap:grading"; do
    packages=$(missing_for "${need%%:*}" | xargs)
    [[ -z $packages ]] || fact Missing "$packages, for ${need#*:}; make installs it on demand"
  done
}

# CMake remembers where the tree and its compilers were.
examine_builds() {
  local cache home compiler wanted
  wanted=$(command -v "${CXX:-c++}") || return 0
  for cache in build/{gpu,cpu,check,profile}/CMakeCache.txt; do
    [[ -e $cache ]] || continue
    home=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$cache")
    compiler=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$cache")
    [[ $home -ef . && $(command -v "$compiler") -ef $wanted ]] ||
      problem "${cache%/*} was set up in $home, with $compiler." "Remove it: rm -r ${cache%/*}"
  done
}

require_linux
examine_compiler
examine_cmake
examine_toolkit
examine_driver
examine_cards
examine_needs
examine_builds
((problems == 0)) || exit 1
echo "Nothing is amiss."
