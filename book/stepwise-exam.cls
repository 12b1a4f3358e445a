% The look of a paper, and with the option "key" of its key. common/tools/exam writes
% the documents. One pass is enough, since nothing refers ahead.
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{stepwise-exam}[2027/01/02 Stepwise CUDA exams]
\newif\ifkey
\DeclareOption{key}{\keytrue}
\ProcessOptions
\LoadClass[10pt]{article}

\RequirePackage[T1]{fontenc}
\RequirePackage{lmodern,microtype,booktabs,xcolor,listings}
\RequirePackage[a4paper,textwidth=174mm,textheight=254mm,centering,footskip=8mm]{geometry}
\DisableLigatures{encoding=*, family=tt*}
\definecolor{ink}{RGB}{20,70,130}
\setlength{\parindent}{0pt}
\hfuzz=0pt

% No date and no path, so that the same settings give the same file.
\pdfinfoomitdate=1 \pdftrailerid{} \pdfsuppressptexinfo=-1

\lstset{
  language=[11]C++, basicstyle=\ttfamily\fontsize{9}{10.4}\selectfont,
  keywordstyle=\fontseries{b}\selectfont, commentstyle=\itshape,
  morekeywords={__global__,__host__,__device__,__shared__,__syncthreads},
  columns=fixed, basewidth=0.5em, keepspaces, showstringspaces=false, upquote,
  numbers=left, numberstyle=\scriptsize, numbersep=3mm, xleftmargin=8mm,
  aboveskip=4pt, belowskip=2pt,
}

% \heading{chapters}{version}{size}
\newcommand{\heading}[3]{%
  \gdef\@oddfoot{\small\ifkey\textbf{Key to version}\else Version\fi\ \texttt{#2}\hfil
    Page \thepage}%
  {\raggedright\Large\bfseries\ifkey Key: \fi Stepwise CUDA, #1\par}\smallskip
  #3\hfill Version \texttt{#2}\par
  \ifkey\smallskip\else
    \vspace{7mm}Name: \hrulefill\hrulefill\quad Student number: \hrulefill\par\medskip
  \fi}
\AtEndDocument{\ifkey\else\par\nobreak\centerline{\small\itshape This is the last question.}\fi}

% A question stays on one page, together with its room to work.
\newcounter{question}
\newsavebox{\questionbox}
\newenvironment{question}[1]{%
  \par\stepcounter{question}%
  \begin{lrbox}{\questionbox}\begin{minipage}[t]{\linewidth}
  \raggedright\setlength{\parskip}{3pt}%
  \rule{\linewidth}{0.4pt}\par
  \textbf{\large Question \thequestion}\quad(#1)\par
}{%
  \par\ifkey\else\vspace{20mm}\hrule height 0pt\fi
  \end{minipage}\end{lrbox}%
  \ifdim\dimexpr\ht\questionbox+\dp\questionbox+8mm>\textheight
    \typeout{Too tall for one page}\fi
  \par\medskip\penalty0 \nointerlineskip\hbox{\usebox{\questionbox}}%
  \ifkey\else\nobreak\vspace{0pt plus 1fill}\hrule height 0pt\fi}

% \subquestion{letter}{text}{boxes}. More than three boxes go below the text.
\newsavebox{\answers}
\newcommand{\subquestion}[3]{%
  \par\sbox{\answers}{#3}%
  \ifdim\wd\answers>0.45\linewidth
    \makebox[7mm][l]{(#1)}\parbox[t]{\dimexpr\linewidth-7mm}{\raggedright #2\strut}\par
    \hbox to\linewidth{\hfil\usebox{\answers}}%
  \else
    \hbox to\linewidth{%
      \makebox[7mm][l]{(#1)}%
      \parbox[t]{\dimexpr\linewidth-10mm-\wd\answers}{\raggedright #2\strut}\hfil
      \raisebox{\dimexpr2ex-\height}{\usebox{\answers}}}%
  \fi\vspace{3pt}}
\newcommand{\option}[2]{\par\hangindent=6mm \makebox[6mm][l]{\textbf{#1}}#2}
% \answerbox{label}{answer}
\newcommand{\answerbox}[2]{%
  \hspace{1.5mm}\vtop{\offinterlineskip\setlength{\fboxsep}{0pt}%
    \hbox{\fbox{\rule[-2.5mm]{0pt}{7.5mm}\hbox to 21mm{\hfil\color{ink}\bfseries #2\hfil}}}%
    \if\relax\detokenize{#1}\relax\else
      \hbox to 21mm{\hfil\footnotesize\strut #1\hfil}\fi}}
\newcommand{\working}[1]{%
  {\leftskip=7mm \small\color{ink}#1\par}\vspace{4pt}}

% \cells{name}{\cell{index}{value}...} draws an array.
\newcommand{\cells}[2]{%
  \par\smallskip\hbox to\linewidth{\hbox to 22mm{\hfil #1\ \ }#2\hfil}\smallskip}
\newcommand{\cell}[2]{%
  \vbox{\offinterlineskip\setlength{\fboxsep}{0pt}%
    \hbox to 9mm{\hfil\scriptsize\strut #1\hfil}%
    \hbox{\fbox{\rule[-1.7mm]{0pt}{5.6mm}\hbox to 9mm{\hfil #2\hfil}}}}\kern-\fboxrule}
% \facts{columns}{first row}{other rows} is a table.
\newcommand{\facts}[3]{%
  \par\smallskip\hbox to\linewidth{\hfil
    \begin{tabular}{*{#1}{c}}\toprule #2\midrule #3\bottomrule\end{tabular}\hfil}\smallskip}
