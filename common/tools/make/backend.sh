# shellcheck shell=bash
# Chooses a backend and builds for it. Sourced by the scripts behind the Makefile.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../.."
# shellcheck source=common/tools/make/setup.sh
source common/tools/make/setup.sh
unset MAKEFLAGS MAKELEVEL MFLAGS
export PYTHONPATH=$PWD/common/tools:$PWD/common/lab${PYTHONPATH:+:$PYTHONPATH}

architectures=$(sed -E 's/sm_//g; s/[ ,]+/;/g' <<<"${ARCH:-}")
[[ $architectures =~ ^([0-9]{2,3}[af]?(-real|-virtual)?\;?)*$|^(native|all|all-major)$ ]] ||
  fail "ARCH takes compute capabilities such as 75 or 80,90, not '$ARCH'"

has_gpu() {
  [[ ${CUDA_VISIBLE_DEVICES-all} != "" && $(nvidia-smi -L 2>/dev/null) == GPU* ]]
}

# NVIDIA's installer leaves nvcc off the PATH.
has_toolkit() {
  has "${CUDACXX:-nvcc}" || { PATH=$PATH:/usr/local/cuda/bin && has nvcc; }
}

# Only nvcc knows where its toolkit is: the nvcc on the PATH may be a wrapper script.
toolkit_folder() {
  "${CUDACXX:-nvcc}" --dryrun -x cu -E /dev/null 2>&1 | sed -n 's/^#\$ TOP=//p'
}

# configure BACKEND. That takes seconds, so for the CPU it is left to the build, which
# watches the sources, unless something else that CMake looks at has changed.
configure() {
  local log=build/$1.log settings=() stamp=build/$1/configured_for state
  require_linux
  case $1 in
    gpu)
      has_toolkit || fail "BACKEND=gpu needs nvcc; environment.yml brings a toolkit"
      set_up compiler || return 2
      settings=("-DSTEPWISE_ARCH=$architectures")
      ;;
    cpu | check | profile) set_up compiler boost || return 2 ;;
    *) fail "BACKEND is gpu, cpu, check or profile, not '$1'" ;;
  esac
  mkdir -p build
  offer_stb
  state=$(echo "$PWD $PATH ${CMAKE_CXX_COMPILER_LAUNCHER:-}" && missing_for stb &&
    missing_for catch2 && missing_for python)
  if [[ $1 != gpu && -e $stamp && $(<"$stamp") == "$state" ]] &&
    make -C "build/$1" cmake_check_build_system &>"$log"; then
    return
  fi
  cmake --preset "$1" "${settings[@]}" &>"$log" || { cat "$log" >&2 && return 2; }
  [[ ! -e build/$1/Makefile ]] || echo "$state" >"$stamp"
}

# build BACKEND TARGET. All but a program's own output goes to stderr.
build() {
  cmake --build "build/$1" --parallel "$(nproc)" --target "${@:2}" -- --no-print-directory >&2
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$output"
}

# build_for_lab LAB, for the chosen backend. The examiner, the checker and the profiler
# are needed with a GPU too, and come with the CPU's build.
build_for_lab() {
  [[ $backend == cpu ]] || configure cpu
  [[ -e build/cpu/examiners/$1 ]] || say "Building this lab's tools. The first lab takes a minute or two."
  quietly build cpu harness "examiner_$1"
  [[ $backend != gpu ]] || quietly build gpu harness
}

gpu_is_usable() {
  require_linux
  if ! has_gpu; then
    say "No NVIDIA GPU was found."
    return 1
  elif ! has_toolkit; then
    say "There is a GPU but no CUDA Toolkit. To get one without root:"
    say "  conda env create -f environment.yml && conda activate stepwise"
    return 1
  fi
  configure gpu && build gpu stepwise-card && build/gpu/bin/stepwise-card >/dev/null && return
  say "There is a GPU, but it cannot be used, for the reason above."
  return 1
}

# Sets `backend`, and configures it.
choose_backend() {
  backend=${BACKEND:-${ARCH:+gpu}}
  if [[ -z $backend ]] && gpu_is_usable; then
    backend=gpu
  else
    backend=${backend:-cpu}
    configure "$backend"
  fi
  if [[ $backend == gpu ]]; then
    say "Backend: gpu."
  else
    say "Backend: $backend. Kernels run on the CPU; times are not GPU performance."
  fi
}

# Tells the profiler which card to predict for, from RESULTS and SMS.
choose_card() {
  local folder=${RESULTS:-}
  [[ -z ${SMS:-} ]] || export STEPWISE_SMS=$SMS
  [[ -n $folder ]] || return 0
  [[ $folder == */* ]] || folder=book/results/$folder
  export STEPWISE_SPEEDS=${folder/#\~/$HOME}/model/speeds.txt
  [[ -f $STEPWISE_SPEEDS ]] ||
    fail "there is no $STEPWISE_SPEEDS; make bench E=model records it on that card"
}
