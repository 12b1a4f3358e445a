% The look of the slides. book/docs/slides.md describes the macros. Those that fetch from
% the book are replaced by common/tools/slides, with calls of the \slide... macros here.
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{stepwise-slides}[2027/01/02 Stepwise CUDA's slides]
\LoadClass[11pt,aspectratio=169,hyperref={bookmarks=false,pdfpagelabels=false}]{beamer}

\RequirePackage[T1]{fontenc}
\RequirePackage{lmodern,booktabs,varwidth}
\RequirePackage[activate=false]{microtype} % ragged lines need no help
\RequirePackage{stepwise-look,stepwise-results,stepwise-fitting}
\usefonttheme[onlymath]{serif}
\AtBeginDocument{\large}
\hfuzz=0.5pt \vfuzz=0.5pt

% Orange is for what is new on a slide. It differs from the ink in lightness too.
\definecolor{accent}{RGB}{190,80,0}
\definecolor{marker}{RGB}{255,228,170}
\setbeamercolor{structure}{fg=ink}
\setbeamercolor{alerted text}{fg=accent}
\setbeamersize{text margin left=6mm, text margin right=6mm}
\setbeamertemplate{navigation symbols}{}
\setbeamertemplate{headline}{}
\setbeamertemplate{sidebar right}{}
\setbeamertemplate{itemize items}{\textbullet}
\setlength{\leftmargini}{1.4em}

% A title has one line, so that a longer one overflows.
\setbeamertemplate{frametitle}{%
  \vskip3mm\hbox to\textwidth{\Large\bfseries\boldmath\strut\insertframetitle\hfil}}
\setbeamertemplate{footline}{%
  \hbox to\paperwidth{\color{black!60}\fontsize{7}{8}\selectfont\vrule width0pt height3mm depth2.5mm
    \hskip6mm\slidelecture\hfil\slidecount\hskip6mm}}

% \slidebegin{number in the deck}{count for the footer}. The log then says whose fault
% follows, and on which page each frame begins.
\newcommand{\slidelecture}{}
\newcommand{\slidecount}{}
\newcommand{\slidebegin}[2]{%
  \typeout{slide #1 begins after page \the\ReadonlyShipoutCounter}\gdef\slidecount{#2}}
\AtEndDocument{\slidebegin{0}{}}

% A bookmark made by hyperref would need a second pass.
\newcommand{\slidebookmark}[2]{%
  \pdfstringdef\@tempa{#2}\pdfoutline goto page #1 {/Fit} {\@tempa}}

% \slidetitle{chapter}{which lecture}{title}
\newcommand{\slidetitle}[3]{%
  \gdef\slidelecture{#1\quad\textperiodcentered\quad #2}%
  \slidebookmark{\inteval{\ReadonlyShipoutCounter+1}}{#2: #3}%
  {\setbeamercolor{background canvas}{bg=ink}%
    \begin{frame}[plain]
      \color{white}\leftskip=6mm
      {\large #1\par}\vskip4mm{\huge\bfseries #3\par}\vskip10mm
      {\color{marker}Stepwise CUDA\quad\textperiodcentered\quad #2\par}
    \end{frame}}}

\NewDocumentCommand{\term}{om}{\textbf{\color{ink}#2}}
\NewDocumentCommand{\api}{m}{\code{#1}}
\NewDocumentCommand{\indexcode}{m}{}
\AtBeginDocument{\RenewDocumentCommand{\ref}{m}{\lookup{label/#1}}}

\newenvironment{points}{\begin{itemize}\itemsep=7pt}{\end{itemize}}
\newenvironment{goals}{\par\term{After today you can}\begin{points}}{\end{points}}

% The sentence to remember, under a picture or a listing. \takeaways has one for each stage.
\newcommand<>{\takeaway}[1]{\par\vskip9pt{\centering\uncover#2{\strut#1\strut}\par}}

\ExplSyntaxOn
\seq_new:N \l_stepwise_takeaways_seq
\NewDocumentCommand{\takeaways}{}{ \seq_clear:N \l_stepwise_takeaways_seq \stepwise_takeaway:n }
\cs_new_protected:Nn \stepwise_takeaway:n {
  \seq_put_right:Nn \l_stepwise_takeaways_seq {#1}
  \@ifnextchar\bgroup \stepwise_takeaway:n \stepwise_takeaways:
}
\cs_new_protected:Nn \stepwise_takeaways: {
  \int_set:Nn \l_tmpa_int { \seq_count:N \l_stepwise_takeaways_seq }
  \exp_args:NV \stepwise_last_until:n \l_tmpa_int
  \par\vskip9pt\nointerlineskip
  \vbox_to_ht:nn {2\baselineskip} {
    \centering\strut
    \seq_item:Nn \l_stepwise_takeaways_seq { \int_min:nn \beamer@slideinframe \l_tmpa_int }
    \par\vfil
  }
}

% \choices{number of the right one}{one, two, three} pauses, and then marks the right one.
\NewDocumentCommand{\choices}{mm}{
  \seq_set_from_clist:Nn \l_stepwise_choices_seq {#2}
  \stepwise_choices:n {#1}
}
% \guess{result}{words = value, ...}: the right one is the nearest to the result, by ratio.
\NewDocumentCommand{\guess}{mm}{
  \seq_clear:N \l_stepwise_choices_seq
  \fp_set:Nn \l_stepwise_result_fp {#1}
  \fp_set:Nn \l_stepwise_best_fp {inf}
  \keyval_parse:nnn { \stepwise_no_value:n } { \stepwise_weigh:nn } {#2}
  \stepwise_choices:n { \l_stepwise_right_int }
}
\seq_new:N \l_stepwise_choices_seq
\int_new:N \l_stepwise_right_int
\fp_new:N \l_stepwise_result_fp
\fp_new:N \l_stepwise_best_fp
\cs_new_protected:Nn \stepwise_no_value:n { \stepwise_fault:n { '\tl_to_str:n {#1}'~needs~'=~value' } }
\cs_new_protected:Nn \stepwise_weigh:nn {
  \seq_put_right:Nn \l_stepwise_choices_seq {#1}
  \fp_set:Nn \l_tmpa_fp { (#2) / \l_stepwise_result_fp }
  \fp_set:Nn \l_tmpa_fp { max(\l_tmpa_fp, 1 / \l_tmpa_fp) }
  \fp_compare:nNnT \l_tmpa_fp < \l_stepwise_best_fp {
    \fp_set_eq:NN \l_stepwise_best_fp \l_tmpa_fp
    \int_set:Nn \l_stepwise_right_int { \seq_count:N \l_stepwise_choices_seq }
  }
}
\cs_new_protected:Nn \stepwise_choices:n {
  \int_compare:nF { 1 <= #1 <= \seq_count:N \l_stepwise_choices_seq } {
    \stepwise_fault:n { none~of~the~choices~is~right }
  }
  \par\vskip9pt
  \hbox_to_wd:nn {\linewidth} {
    \seq_map_indexed_inline:Nn \l_stepwise_choices_seq {
      \bool_lazy_and:nnTF { \int_compare_p:nNn {##1} = {#1} }
        { \int_compare_p:nNn \beamer@slideinframe > \c@beamerpauses }
        { \fcolorbox{accent}{marker} } { \fcolorbox{ink!8}{ink!8} }
      {
        \parbox[t]{ \dim_eval:n { \linewidth / \seq_count:N \l_stepwise_choices_seq - 4mm } }
          { \centering\strut\term{\int_to_Alph:n {##1}}\enspace ##2\strut }
      }
      \hfil
    }
    \unskip
  }
  \vskip9pt\pause
}

% \timebars[unit]{words = value, ...}: bars on one scale from zero. The last is the news.
\NewDocumentCommand{\timebars}{O{ms}m}{
  \fp_zero:N \l_stepwise_best_fp
  \int_zero:N \l_stepwise_right_int
  \keyval_parse:nnn { \stepwise_no_value:n } { \stepwise_measure_bar:nn } {#2}
  \par\smallskip
  \keyval_parse:nnn { \use_none:n } { \stepwise_bar:nnn {#1} } {#2}
}
\cs_new_protected:Nn \stepwise_measure_bar:nn {
  \fp_set:Nn \l_stepwise_best_fp { max(\l_stepwise_best_fp, #2) }
  \int_incr:N \l_stepwise_right_int
}
\cs_new_protected:Nn \stepwise_bar:nnn {
  \int_decr:N \l_stepwise_right_int
  \hbox_to_wd:nn {\linewidth} {
    \hbox_to_wd:nn {0.32\linewidth} { \hfil\rule[-5pt]{0pt}{17pt} #2 \enspace }
    \textcolor{ \int_compare:nNnTF \l_stepwise_right_int = 0 {accent} {ink!50} }{
      \rule[-2.5pt]{ \fp_to_dim:n { 0.5 * \linewidth * (#3) / \l_stepwise_best_fp } }{13pt}
    }
    \enspace \fixed{ \fp_eval:n { (#3) = 0 ? 0 : max(0, 2 - logb(#3)) } }{#3}\,#1 \hfil
  }
}

% \slidecommand{text}: a line of a demonstration.
\NewDocumentCommand{\slidecommand}{m}{
  \par\smallskip\noindent
  \colorbox{black!85}{
    \parbox{\dim_eval:n {\linewidth - 2\fboxsep}}{
      \color{white}\ttfamily\normalsize\raggedright\hangindent=2em
      \strut\textcolor{marker}{\$}~#1\strut
    }
  }\par\smallskip
}

% \slidenotes{first page}{last page}{heading}{notes}{what comes next}: the speaker's pages.
% Each is a page of the finished deck, so that no picture is drawn twice, and the notes.
\box_new:N \l_stepwise_notes_box
\NewDocumentCommand{\slidenotes}{mmm+mm}{
  \vbox_set_to_ht:Nnn \l_stepwise_notes_box {\paperheight - 10mm} {
    \hsize=\textwidth \raggedright\normalsize \parskip=5pt
    \term{#3}\par #4\par\vfil{\color{black!60}#5\par}
  }
  \int_step_inline:nnn {#1} {#2} {
    \pdfximage page ##1 {\slidehall}
    \pdfpagewidth=2\paperwidth \pdfhorigin=0pt \pdfvorigin=0pt \hoffset=0pt \voffset=0pt
    \tex_shipout:D \hbox:n {
      \pdfrefximage\pdflastximage \vrule \hskip5mm
      \box_move_up:nn {5mm} { \box_use:N \l_stepwise_notes_box }
    }
  }
}
\ExplSyntaxOff
