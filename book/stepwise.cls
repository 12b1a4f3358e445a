% The look of the book. book/docs/book.md describes the macros.
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{stepwise}[2026/12/25 Stepwise CUDA]
\LoadClass[11pt,oneside]{book}

\RequirePackage[T1]{fontenc}
\RequirePackage{lmodern,microtype,amsmath,booktabs,xcolor}
\RequirePackage[a4paper,textwidth=152mm,textheight=240mm,centering]{geometry}
\RequirePackage[font=small,labelfont=bf]{caption}
\RequirePackage[section,below]{placeins}
\RequirePackage{listings,tikz,pgfplots,makeidx}
\RequirePackage[backend=biber,style=numeric,maxbibnames=6]{biblatex}
\RequirePackage[hidelinks,bookmarksnumbered]{hyperref}
\RequirePackage{stepwise-look,stepwise-results,stepwise-labs,stepwise-editions,stepwise-learning}

\raggedbottom
\setlength{\emergencystretch}{2em}
\renewcommand{\topfraction}{0.9}
\renewcommand{\bottomfraction}{0.9}
\renewcommand{\textfraction}{0.05}
\renewcommand{\floatpagefraction}{0.75}
\setcounter{biburllcpenalty}{7000}
\setcounter{biburlnumpenalty}{7000}

% The contents need room for a number such as 10.13, and a long URL must not be stretched.
\renewcommand*{\l@section}{\@dottedtocline{1}{1.5em}{2.9em}}
\AtBeginBibliography{\raggedright}

\newcommand{\booktitle}[1]{{\fontsize{44}{50}\selectfont\bfseries #1\par}}

% A chapter's number and title share a line.
\renewcommand{\@makechapterhead}[1]{\@makeschapterhead{%
  \if@mainmatter{\color{ink}\thechapter}\quad\fi #1}}
\renewcommand{\@makeschapterhead}[1]{%
  \vspace*{8mm}{\raggedright\Huge\bfseries #1\par}\nobreak\vspace{10mm}}
\clubpenalty=4000 \widowpenalty=4000

% \term{warp} defines a word, and \term[warp]{warps} names its entry in the index.
% \api{cudaMalloc} is a name from the code with an entry, and \indexcode only the entry.
\ExplSyntaxOn
\NewDocumentCommand{\term}{O{#2}m}{ \emph{#2}\index{#1} }
\NewDocumentCommand{\api}{m}{ \code{#1}\indexcode{#1} }
\NewDocumentCommand{\indexcode}{m}{
  \str_set:Nn \l_tmpa_str {#1}
  \regex_replace_once:nnN { \A [-_]+ } {} \l_tmpa_str
  \use:x { \exp_not:N \index { \l_tmpa_str @ \token_to_str:N \code {\tl_to_str:n {#1}} } }
}
\ExplSyntaxOff
\renewenvironment{theindex}{%
  \twocolumn[\@makeschapterhead{\indexname}]\markboth{\MakeUppercase\indexname}{\MakeUppercase\indexname}%
  \phantomsection\addcontentsline{toc}{chapter}{\indexname}\thispagestyle{plain}%
  \footnotesize\raggedright\parindent=0pt \let\item\@idxitem}{\onecolumn}

\captionsetup[lstlisting]{justification=raggedright, singlelinecheck=false}

% \listing{file}{region}{label}{caption} stays with its text, on one page. \listing*
% floats, as a figure does.
\ExplSyntaxOn
% Without a box before it, TeX cannot break below a float at the top of a page.
\cs_new_protected:Nn \stepwise_breakpoint: { \nointerlineskip \vbox:n {} \penalty0 ~ }
\NewDocumentCommand{\listing}{smmmm}{
  \IfBooleanT{#1}{\begin{figure}[!htbp]}
  \stepwise_listing:nnnn {#2} {#3} {#4} {#5}
  \IfBooleanT{#1}{\end{figure}}
}
\cs_new_protected:Nn \stepwise_listing:nnnn {
  \par
  \medskip\stepwise_breakpoint: \noindent\begin{minipage}{\linewidth}
  \ifprovided{program/#1}{ \exp_args:Ne \indexcode {\lookup{program/#1}} }{}
  \str_if_in:nnTF {#1} {.py} { \lstset{style=python} } { \lstset{style=cuda} }
  \use:x {
    \exp_not:N \lstinputlisting[
      label={lst:#3}, firstline=\lookup{first/#1/#2},
      lastline=\lookup{last/#1/#2},
      caption={\exp_not:n { #4 ~ (\code{#1}) }}
    ]{#1}
  }
  \end{minipage}\par\smallskip
}

% \transcript{example}{arguments}: what the program printed when it was recorded.
\NewDocumentCommand{\transcript}{mm}{ \stepwise_output:n {transcript/#1/#2} }

% \profiletable{example}{arguments}: the same under make profile.
\NewDocumentCommand{\profiletable}{mm}{ \stepwise_output:n {profile/#1/#2} }

% \prediction{example}{arguments}: the predicted time that follows that table.
\NewDocumentCommand{\prediction}{mm}{ \stepwise_output:n {profile/#1/#2/prediction} }

% \shell{cpu}{command; command}, or {gpu}: the same for any commands.
\NewDocumentCommand{\shell}{mm}{ {\lstset{breakatwhitespace=false} \stepwise_output:n {shell/#1/#2}} }

\cs_new_protected:Nn \stepwise_output:n {
  \par\noindent
  \begin{minipage}{\linewidth}
    \use:x {
      \exp_not:N \lstinputlisting[frame=l, xleftmargin=4pt, breaklines]
        {\lookup{#1}}
    }
  \end{minipage}
  \par\smallskip
}

% \failure{example}{arguments}: the same for a command that must end with status 1, 2 or 3.
\NewDocumentCommand{\failure}{mm}{ \transcript{#1}{#2} }

\ExplSyntaxOff

% \describe{text} says what a figure shows, for a reader who cannot see it. The web edition
% gives it with the picture.
\NewDocumentCommand{\describe}{m}{\@bsphack\@esphack}

% \view{example}{arguments}{what to look at}: the web edition embeds that page of make view.
\NewDocumentCommand{\view}{mmm}{\@bsphack\@esphack}
