"""make slides, on a deck of a few frames with the real class."""

import re
import shutil
import sys
import unittest

from manifest import ToolError
from scripting import ROOT, main, run
from slides.demos import Demo, check_command, rehearse
from slides.excerpts import Line, changes, chosen, source_file
from small_book import SmallBook

CHAPTER = r"""\chapter{Test}
\newcommand{\naive}{\timeof{matmul_naive}{4096}}
\begin{figure}[!htbp]
  \begin{tikzpicture}
    \node[panel=a] at (0,0) {left}; \node[stage=3, panel=b] at (9,4) {right};
  \end{tikzpicture}
  \caption{A {caption}.}\label{fig:test}
\end{figure}
"""
GOOD = r"""\lecturetitle{Tiles}{Before.}
\begin{frame}{Goals}\begin{goals}\item one\end{goals}\notes{20}{Say \naive.}\end{frame}
\begin{frame}{Picture}\bookfigure{fig:test}\notes{20}{Point.}\end{frame}
\begin{frame}{Summary}
  {\Large Kept} \code{--flag} \timebars{copy = 3025}
  \lookup{lab/project_forward/shares} points
  \demo{make check E=matmul_naive ARGS=--print}\notes{10}{Run.}
\end{frame}
"""
# A frame's body, and what is said about it.
FAULTS = {
    r"\rule{1pt}{90mm}": "pt too tall",
    r"\begin{columns}\column{2cm}\mbox{far too wide for that}\end{columns}": "too wide",
    r"\bookfigure[height=0.2]{fig:test}": "labels shrink",
    r"\bookfigure[panel=c]{fig:test}": "no panel 'c'",
    r"\bookfigure[stages=4]{fig:test}": "no stage 4",
    r"\bookfigure{fig:none}": "no figure or table",
    r"\excerpt{matmul_tiled}{whole}": "a slide holds 15",
    r"\excerpt{matmul_naive}{none}": "region 'none'",
    r"\excerpt[mark=nothing]{matmul_naive}{kernel}": "anchor 'nothing' is in 0",
    r"\excerpt{chapters/03_matmul/lab/cases.cpp}{whole}": "belongs to a lab",
    r"\transcript{matmul_naive}{--none}": "no record",
    r"\timeof{matmul_naive}{7}": "missing result",
    r"\demo{make check E=matmul_cublas}": "needs a GPU",
    r"\tiny small": "do not squeeze",
    r"\notes{1}{\rule{1pt}{90mm}}": "its notes: .* too tall",
}


class Decks(SmallBook):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.folder / "book/slides")

    def build(self, lecture):
        self.write("book/chapters/03_test.tex", CHAPTER)
        self.write("book/slides/03_test.tex", r"\input{book/slides/test/one}")
        self.write("book/slides/test/one.tex", lecture)
        return run(sys.executable, "-m", "slides", "--root", self.folder)

    def pages(self, name):
        pdf = self.folder / "build/slides" / name
        return run("pdftotext", pdf, "-").stdout.split("\f")[:-1]

    def test_a_deck_is_built_once_and_a_faulty_one_names_every_fault(self):
        self.succeeds(self.build(GOOD))
        hall, notes = self.pages("03_test.pdf"), self.pages("03_test-notes.pdf")
        counts = [re.search(r"(\d) ?/ ?4", page)[1] for page in hall[1:]]
        self.assertEqual(counts, list("23334"))
        self.assertEqual(len(notes), len(hall))
        self.assertRegex(notes[1], r"Say [\d.]+ ?ms")
        self.assertNotRegex("".join(hall), "Say|caption")
        for text in ("Kept", "--flag", "3025", "60, 40 and 20 points", "ARGS=--print"):
            self.assertIn(text, hall[-1])

        log = self.folder / "build/latex/slides/03_test/hall.log"
        log.unlink()
        self.succeeds(self.build(GOOD))
        self.assertFalse(log.exists())

        frame = "\\begin{frame}{Bad}\\notes{1}{Say.}%s\\end{frame}\n"
        silent = "\\begin{frame}{Silent}\\end{frame}\n"
        bad = GOOD + "".join(frame % body for body in FAULTS) + silent
        said = self.exits(1, self.build(bad)).stderr
        for line, fault in enumerate(FAULTS.values(), GOOD.count("\n") + 1):
            self.assertRegex(said, f"one.tex:{line}: frame 'Bad': .*{fault}")
        for fault in ("'Silent': it has no", "takes 65 minutes", "not end with"):
            self.assertIn(fault, said)
        self.assertEqual(list((self.folder / "build/slides").iterdir()), [])

    def test_a_rehearsal_compares_each_status(self):
        self.write("Makefile", "fails:\n\texit 1\n")
        cases = [("true", 0), ("false", 0), ("make fails", 1), ("make fails", 2)]
        cases += [("make talk L=solution", 0)]
        shutil.rmtree(self.folder / "chapters/project")  # a kit has no solution either
        demos = [Demo(str(i), *case) for i, case in enumerate(cases)]
        faults = rehearse(self.folder, demos, self.folder / "log")
        self.assertEqual([fault[0] for fault in faults], ["1", "3"])


class Parts(unittest.TestCase):
    def test_anchors_choose_lines_or_fail(self):
        texts = ["int f() {", "  for (;;) {", "    a();", "  }", "  b();", "}"]
        lines = [Line(text) for text in texts]
        shown = chosen(lines, [("lines", "int f"), ("lines", "b() ...")])
        self.assertEqual([one.text for one in shown], [texts[0], "  ...", *texts[4:]])
        self.assertEqual(chosen(lines, [("lines", "for ... END")]), lines[1:4])
        for words in ("();", "b() ... a()"):
            self.assertRaises(ToolError, chosen, lines, [("lines", words)])

    def test_only_a_change_of_code_is_marked(self):
        lines = changes(["a;", "b;"], ["  a;  // why", "c;"], with_old=True)
        self.assertEqual([line.mark for line in lines], ["", "old", "new"])

    def test_a_milestones_solution_is_no_source_for_a_slide(self):
        with self.assertRaisesRegex(ToolError, "belongs to a lab"):
            source_file(ROOT, "chapters/project/1_layers/lab/embed.cu")

    def test_a_demonstration_names_what_exists_and_needs_no_gpu(self):
        for command in (
            "make run E=matmul_naive",
            "make bench E=matmul",
            "make talk L=solution PROMPT=a",
            "make talk BACKEND=cpu PROMPT=a",
            "make check E=matmul_none",
            "stepwise-cc none.cu -o build/none",
            "stepwise-cc chapters/03_matmul/cublas.cu -o build/cublas",
            "build/never_made",
        ):
            with self.subTest(command):
                self.assertRaises(ToolError, check_command, ROOT, command, [])

    def test_a_demonstration_finds_in_build_only_what_its_lecture_made(self):
        command = "grep sum build/export/matmul_tiled.cu"
        check_command(ROOT, command, [Demo("", "make export E=matmul_tiled", 0)])
        with self.assertRaisesRegex(ToolError, "no earlier command"):
            check_command(ROOT, command, [])


if __name__ == "__main__":
    main("pdflatex", "pdftotext")
