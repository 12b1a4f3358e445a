# shellcheck shell=bash
# LaTeX without root. conda-forge has neither its macro packages nor biber, so Debian's
# packages are unpacked into a folder of the user's. Sourced by book.sh.

latex_home=${XDG_CACHE_HOME:-$HOME/.cache}/stepwise-latex

use_own_latex() {
  local usr=$latex_home/usr folder
  local dist=$usr/share/texlive/texmf-dist
  export PATH=$usr/bin:$PATH PERL5LIB="" TEXMFCNF=$dist/web2c
  export TEXMF="{$latex_home/made,$usr/share/texmf,$dist}"
  export TEXMFDBS=$TEXMF
  for folder in "$usr"/lib{,/*-linux-gnu} "$latex_home"/lib/*-linux-gnu; do
    export LD_LIBRARY_PATH=$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  done
  for folder in "$usr"/share/perl{5,/5.*} "$usr"/lib/*-linux-gnu/perl{5,}/5.*; do
    PERL5LIB+=$folder:
  done
}

# What the packages' scripts would do as root: an index of files, a map of fonts, a format.
make_latex_format() (
  use_own_latex
  for tree in "$latex_home"/usr/share/{texmf,texlive/texmf-dist}; do
    rm -f "$tree/ls-R"
    (cd "$tree" && ls -AR ./) >"$latex_home/index" && mv "$latex_home/index" "$tree/ls-R"
  done
  mkdir -p "$latex_home"/made/{web2c,fonts/map} && cd "$latex_home/made/web2c" || exit
  for map in lm cm cmextra symbols; do cat "$(kpsewhich $map.map)"; done \
    >../fonts/map/pdftex.map
  echo "english hyphen.tex" >language.dat
  pdftex -ini -interaction=batchmode -jobname=pdflatex -progname=pdflatex \
    -translate-file=cp227.tcx '*pdflatex.ini' >&2
)

fetch_own_latex() {
  local state=$latex_home/apt package
  local apt=(apt-get -qq -y -o Debug::NoLocking=1 -o "Dir::State::Lists=$state/lists")
  apt+=(-o "Dir::Cache=$state")
  say "Without root, LaTeX is unpacked into $latex_home (INSTALL=0 turns this off)."
  mkdir -p "$state"/{lists,archives}/partial
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install --download-only --reinstall --no-install-recommends \
    "${latex_packages[@]}" texlive-base texlive-binaries texlive-latex-base >&2 || return
  for package in "$state"/archives/*.deb; do dpkg -x "$package" "$latex_home" || return; done
  rm -r "$state"
  ln -sf /usr/bin/perl "$latex_home/usr/bin/perl" # the modules are for this one, not conda's
  make_latex_format && touch "$latex_home/complete"
}

set_up_latex() {
  local latex_packages
  mapfile -t latex_packages < <(missing_for latex)
  ((${#latex_packages[@]} > 0)) || return 0
  if [[ ! -e $latex_home/complete ]]; then
    if [[ ${INSTALL:-1} == 0 ]] || ! has apt-get || can_be_root; then
      set_up latex && return
      say "That environment has no LaTeX. TeX Live (tug.org/texlive) installs without root."
      return 1
    fi
    mapfile -t latex_packages < <(PATH="" missing_for latex)
    fetch_own_latex || return
  fi
  use_own_latex
}
