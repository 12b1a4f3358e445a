"""The final project's milestones. make check-lab marks all their typical answers."""

import contextlib
import hashlib
import io
import json
import sys
import unittest
from dataclasses import replace
from unittest import mock

from book import project as shown
from grader import carry, efficiency, practice
from grader.author import starter_work, typical_works, without_kin
from grader.catalogue import Case, find_lab
from grader.grader import Grader
from grader.marking import Marking
from grader.marks import share_of_bands, total
from grader.sandbox import Sandbox
from grader.submissions import Work
from grader.toolchain import Toolchain
from manifest import ToolError
from measure.results import write_json
from scripting import ROOT, Scratch, main

PROJECT = ROOT / "chapters" / "project"
sys.path.append(str(PROJECT / "python"))
import corpus  # noqa: E402
import talk  # noqa: E402

LAYERS, FORWARD, GENERATE = talk.milestones()


@contextlib.contextmanager
def admitted(lab, task, files):
    grader = Grader(lab, Toolchain(gpu=False), Sandbox("none", ()))
    with grader.sandbox.cell() as cell:
        answer = grader.answer(task, cell)
        answer.admit(files)
        yield answer


def fault_of(lab, task, files, case):
    with admitted(lab, task, files) as answer:
        return answer.attempt("cpu", Case(case)).fault


def marked(lab, task, files):
    grader = Grader(lab, Toolchain(gpu=False), Sandbox("none", ()))
    return grader.grade_task(task, Work(files))


class Marks(unittest.TestCase):
    def test_the_solutions_get_full_marks(self):
        for lab in (LAYERS, FORWARD, GENERATE):
            grader = Grader(lab, Toolchain(gpu=False), Sandbox("none", ()), "x")
            with grader.proven():
                for task in lab.tasks:
                    self.assertEqual(list(without_kin(task)), [])
                for name, par in grader.pars.items():
                    ratio = par / lab.tasks[0].efficiency.par
                    self.assertAlmostEqual(
                        ratio, 1, delta=0.15, msg=f"check-lab {name}"
                    )

    def test_slips_fail_and_say_why(self):
        for lab, number, label, case, words in (
            (LAYERS, 3, "wrong_no_mask", "1x3x1", "without a mask"),
            (LAYERS, 3, "wrong_no_scale", "1x3x1", "without dividing"),
            (FORWARD, 0, "wrong_lost_term", "1x2x128x4", "first wrong at position 0"),
            (GENERATE, 0, "wrong_cache", "2x2x5x32x2", "at position 2 of text 0"),
            (GENERATE, 0, "wrong_dice", "2x2x5x32x1", "falls in that of"),
        ):
            files = typical_works(lab, lab.tasks[number])[label].files
            self.assertIn(words, fault_of(lab, lab.tasks[number], files, case), label)

    def test_typical_answers_earn_what_the_handouts_say(self):
        for lab, thirds in (
            (FORWARD, {"technique": 1, "fused": 3}),
            (GENERATE, {"carried": 0, "cached": 1, "fused": 1, "one_text": 2}),
        ):
            task, rule = lab.tasks[0], lab.tasks[0].efficiency
            for label, earned in thirds.items():
                with admitted(
                    lab, task, typical_works(lab, task)[label].files
                ) as answer:
                    counted = answer.count(task.counted)
                    self.assertEqual(counted.fault, "", label)
                    ratio = efficiency.cost_of(answer, rule, counted).amount / rule.par
                share = share_of_bands(ratio, rule.count_bands)
                self.assertEqual(round(3 * share), earned, (label, ratio))

    def test_the_starters_compute_nothing_until_stand_ins_take_over(self):
        task = GENERATE.tasks[0]
        files = starter_work(GENERATE, task).files
        self.assertIn("is no character", fault_of(GENERATE, task, files, "1x1x2x32x1"))
        for layer in (one.name for one in LAYERS.tasks):
            call = (f"{layer}::launch(", f"stand_in::{layer}(")
            files = {name: text.replace(*call) for name, text in files.items()}
        self.assertEqual(fault_of(GENERATE, task, files, "2x2x6x64x2 large"), "")

    def test_a_stand_in_earns_nothing_on_many_threads_either(self):
        task = LAYERS.tasks[2]
        call = (
            "lab::alone::linear<<<2, 32>>>(x, weights, bias, y, rows, inputs, outputs);"
        )
        text = starter_work(LAYERS, task).files["linear.cu"]
        text = '#include "lab/stand_ins.hpp"\n' + text.replace(
            "// Launch it here.", call
        )
        items = marked(
            LAYERS, replace(task, visible=task.visible[:2]), {"linear.cu": text}
        )
        self.assertEqual((total(items)[0], items[0].kind), (0, "not parallel"))

    def test_a_crash_on_large_cases_does_not_make_an_answer_serial(self):
        task = LAYERS.tasks[0]
        text = carry.solutions(LAYERS)["embed.cu"].replace(
            "stepwise::check_launch();", "if (batch > 1) std::abort();"
        )
        items = marked(LAYERS, task, {"embed.cu": text})
        self.assertEqual(items[0].score, 1, items[0].summary)

    def test_a_forgotten_header_is_for_a_person_to_judge(self):
        task = FORWARD.tasks[0]
        files = starter_work(FORWARD, task).files
        del files["attention.cuh"]
        self.assertIn("needs attention.cuh", marked(FORWARD, task, files)[0].review)

    def test_a_race_costs_what_it_does_in_any_lab(self):
        usual = find_lab("matmul").tasks[0].points["checker"]
        for lab in (LAYERS, FORWARD, GENERATE):
            self.assertEqual(sum(task.points["checker"] for task in lab.tasks), usual)

    def test_the_timed_case_has_data_that_no_student_has_seen(self):
        task, program = GENERATE.tasks[0], mock.Mock()
        program.task = task
        program.attempt.return_value = mock.Mock(fault="", ms=[9, 2, 2, 2])
        counted = task.measured("secret")
        marking = Marking(GENERATE, mock.Mock(answer=program), counted, 1, program)
        speed = marking.speed(task.efficiency, None)
        self.assertEqual((speed.cost, speed.ratio), (2000, 1))
        cases = {call.args[1] for call in program.attempt.call_args_list}
        self.assertEqual(cases, {Case(task.efficiency.timed.text, counted.seed)})

    def test_the_shared_reference_is_one_of_a_milestones_files(self):
        self.assertIn(PROJECT / "harness" / "reference.hpp", GENERATE.files())


class Student(Scratch):
    def setUp(self):
        super().setUp()
        patch = mock.patch.object(carry, "work_folder", lambda x: self.folder / x.name)
        patch.start()
        self.addCleanup(patch.stop)

    def solve_layers(self):
        for name, text in carry.solutions(LAYERS).items():
            self.write(f"project_layers/{name}", text)

    def talk(self, prompt, **settings):
        said = io.StringIO()
        with (
            mock.patch.object(sys, "argv", ["talk", "--backend=cpu"]),
            mock.patch.dict(
                "os.environ", {"PROMPT": prompt, "L": "", "SEED": "7"} | settings
            ),
            contextlib.redirect_stdout(said),
        ):
            talk.main()
        return said.getvalue()

    def test_a_copy_follows_its_original_until_it_is_edited(self):
        folder = self.folder / FORWARD.name
        with mock.patch.object(practice, "ROOT", self.folder):
            practice.lay_out(FORWARD)
        edited = (folder / "linear.cuh").read_text() + "// mine\n"
        (folder / "linear.cuh").write_text(edited)
        self.solve_layers()
        self.assertEqual(len(carry.bring_forward(FORWARD)), 4)
        self.assertEqual(carry.bring_forward(FORWARD), [])
        self.assertEqual((folder / "linear.cuh").read_text(), edited)
        last = carry.carried(GENERATE, carry.in_work)
        self.assertIn("// mine", last["linear.cuh"])
        self.assertIn("look_up", last["embed.cuh"])
        self.assertNotIn("main", "".join(last.values()))

    def test_a_header_with_the_name_of_a_program_is_kept(self):
        files = {"embed.cu": '#include "embed.cuh"\n', "embed.cuh": "int mine;\n"}
        headers = carry.as_headers(files)
        self.assertIn('#include "own_embed.cuh"', headers["embed.cuh"])
        self.assertIn("int mine;", headers["own_embed.cuh"])

    def test_the_first_milestone_talks(self):
        self.solve_layers()
        prompt = '$(a) "b" \\ 100% `c`\n'.ljust(124, "d")
        said = self.talk(prompt)
        self.assertEqual((said[:124], len(said)), (prompt, 129))

    def test_a_bad_request_gets_its_reason(self):
        for prompt, settings, words in (
            ("", {}, "give a prompt"),
            ("café", {}, "character 4 of the prompt, 'é'"),
            ("a" * 128, {}, "at most 127"),
            ("a", {"SEED": "-1"}, "whole number"),
            ("a", {"L": "matmul"}, "L is project_layers"),
            ("a", {}, "begin with make lab L=project_layers"),
        ):
            with self.assertRaisesRegex(ToolError, words):
                self.talk(prompt, **settings)


class Model(Scratch):
    def test_the_weights_are_those_of_their_record(self):
        weights = (PROJECT / "model" / "weights.npy").read_bytes()
        record = json.loads((PROJECT / "model" / "training.json").read_text())
        self.assertEqual(hashlib.sha256(weights).hexdigest(), record["weights_sha256"])
        self.assertLess(len(weights), 2e6)

    def test_the_text_is_plain_and_has_no_answer(self):
        text = "\n".join(corpus.paragraphs())
        self.assertGreater(len(text), 400_000)
        self.assertLessEqual(set(text), set(corpus.ALPHABET) - set("\\{}$~"))
        latex = r"""See Figure~\ref{a}, a \term[x]{warp} of $2^{5}$ (Table~\ref{b}).
            % A comment.
            It takes \calc[2]{1/3}\,ms. \exercise{Why?}{A {nested} secret.}
            \solved{How?}{Another secret.} \code{a_b} is 5\%."""
        plain = ["See the figure, a warp of 2^5.", "a_b is 5%."]
        self.assertEqual(list(corpus.paragraphs_of(latex)), plain)

    def test_speeds_are_shown_only_from_a_record(self):
        self.assertEqual(shown.project_definitions(self.folder, self.folder), "")
        self.assertNotRegex(shown.markdown(self.folder), r"\d")
        run = {"task": "generate", "size": "4x1x9x32x1", "same_texts": 3}
        run["ms"] = {"ours": 2, "eager": 30, "graph": 8, "compiled": 6}
        record = {
            "card": {"name": "A_1", "toolkit": "13"},
            "pytorch": "2",
            "runs": [run],
        }
        record["sample"] = {"prompt": "a", "seed": 1, "text": "a \\b%"}
        write_json(self.folder / "project" / "speeds.json", record)
        self.assertIn(
            "| 2.00 | 30.0 | 8.00 | 6.00 | 3.00 |", shown.markdown(self.folder)
        )
        self.assertIn(r"A\_1", shown.project_definitions(self.folder, self.folder))


if __name__ == "__main__":
    main()
