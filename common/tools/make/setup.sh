# shellcheck shell=bash
# Installs what a target lacks, and nothing else. Sourced by the other scripts.

say() { printf '%s\n' "$*" >&2; }
fail() {
  say "error: $*"
  exit 2
}
has() { command -v "$1" >/dev/null; }

# Whatever runs before this must suit the bash 3.2 of macOS.
require_linux() {
  [[ $(uname -s) != Darwin ]] || fail "macOS has no CUDA, and the CPU backend needs Linux." \
    "Work in the container of .devcontainer, or on Colab: see 'On a Mac' in book/docs/building.md."
}

can_be_root() { ((EUID == 0)) || { has sudo && sudo -v; }; }

# No pipe: under pipefail, a compiler that ends before it reads would fail the writer.
has_header() {
  "${CXX:-c++}" ${CONDA_PREFIX:+-I"$CONDA_PREFIX/include"} -E -x c++ - &>/dev/null \
    <<<"#if !__has_include(<$1>)"$'\n#error\n#endif'
}

has_library() {
  "${CXX:-c++}" ${CONDA_PREFIX:+-L"$CONDA_PREFIX/lib"} -x c++ - -l"$1" -o /dev/null &>/dev/null \
    <<<"int main() {}  // $1"
}

has_tex() { has kpsewhich && kpsewhich "$1" >/dev/null; }
has_python() { python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; }

# Prints the Debian packages that one of these needs still lacks.
missing_for() {
  case $1 in
    compiler)
      has "${CXX:-c++}" || echo g++
      has cmake || echo cmake
      ;;
    boost) has_header boost/context/fiber.hpp && has_library boost_context || echo libboost-context-dev ;;
    catch2) has_header catch2/catch.hpp || has_header catch2/catch_all.hpp || echo catch2 ;;
    stb) has_header stb/stb_image.h || echo libstb-dev ;;
    python) has_python || echo python3 ;;
    latex)
      has latexmk || echo latexmk
      has biber || echo biber
      has_tex lmodern.sty || echo lmodern
      has_tex listings.sty || echo texlive-latex-recommended
      has_tex placeins.sty || echo texlive-latex-extra
      has_tex pgfplots.sty || echo texlive-pictures
      has_tex biblatex.sty || echo texlive-bibtex-extra
      ;;
    tex4ht) has_tex tex4ht.sty || echo texlive-plain-generic ;;
    pygments) python3 -c 'import pygments' 2>/dev/null || echo python3-pygments ;;
    make | ccache | git | gdb | chromium | npm) has "$1" || echo "$1" ;;
    ninja) has ninja || echo ninja-build ;;
    lld) has ld.lld || echo lld ;;
    bubblewrap) has bwrap || echo bubblewrap ;;
    pdftotext) has pdftotext || echo poppler-utils ;;
    linters)
      has clang-format-19 || echo clang-format-19
      has clang-tidy-19 || echo clang-tidy-19
      has shellcheck || echo shellcheck
      has git || echo git
      ;;
  esac
}

# Makes sure of each need. If it cannot, it says what to do and returns 1.
set_up() {
  local need package packages=() as_root=()
  for need; do
    [[ $need != compiler ]] || require_linux
    for package in $(missing_for "$need"); do packages+=("$package"); done
  done
  ((${#packages[@]} > 0)) || return 0

  say "Missing: ${packages[*]}"
  if [[ ${INSTALL:-1} == 0 ]]; then
    say "INSTALL=0, so nothing is installed. To do it yourself:"
    say "  sudo apt-get install ${packages[*]}"
    return 1
  fi
  ((EUID == 0)) || as_root=(sudo)
  if has apt-get && can_be_root; then
    say "Installing them with apt-get (INSTALL=0 turns this off)."
    "${as_root[@]}" apt-get update -qq -o Acquire::Retries=0 >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
      --no-install-recommends "${packages[@]}" >&2 && return 0
  fi
  say "They could not be installed: that takes apt-get, root and a network."
  [[ $* == stb ]] || # conda-forge lacks it
    say "Without root: conda env create -f environment.yml && conda activate stepwise"
  return 1
}

require_latex() {
  set_up latex ||
    fail "LaTeX is missing, and conda has none. TeX Live (tug.org/texlive) installs without root"
}

# The checker's build and the tests' copies of the tree have the same host code as the
# plain build. With relative paths, ccache sees that.
share_objects() {
  export CCACHE_DIR=${CCACHE_DIR:-$PWD/build/ccache} CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
  export CCACHE_SLOPPINESS=locale # make run sets LC_ALL
  export CCACHE_DEPEND=1          # a miss does not run the preprocessor twice
}

# Nothing waits for stb, so whoever cannot install it is asked once and not at every run.
offer_stb() {
  [[ ! -e build/stb.offered ]] || return 0
  touch build/stb.offered
  set_up stb || say "Going on without stb: PNG and JPEG files will be refused."
}
