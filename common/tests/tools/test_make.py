"""The Makefile's scripts, with stand-ins for CMake, the GPU and the package manager."""

import json
import re
import shutil

from mock_build import MANIFEST, MockBuild
from scripting import ROOT, main, run


class Make(MockBuild):
    def setUp(self):
        super().setUp()
        self.copy_in("Makefile", "common/tools")
        (self.folder / "build/cpu").symlink_to("gpu")
        for tool in ("nvcc", "c++"):
            self.tool(tool, "true")
        self.tool("cmake", f'[ "$1" != -P ] || exec "{shutil.which("cmake")}" "$@"')
        self.tool("nvidia-smi", "echo GPU 0: Mock")
        self.tool("sudo", '[ "$1" = -v ] || exec "$@"')
        self.tool("apt-get", f'echo "apt-get $*" >>"{self.folder}/calls"')

    def add_row(self, row):
        self.write("build/gpu/steps.tsv", f"{MANIFEST}{row}\n")

    def make(self, *arguments):
        return self.command("make", "-s", *arguments)

    def command(self, *words):
        settings = self.tools_first | {"CXX": "c++", "CUDA_VISIBLE_DEVICES": "0"}
        return run(*words, cwd=self.folder, env=settings)

    def test_a_ladder_is_a_table_and_nothing_is_installed(self):
        done = self.succeeds(self.make("run"))
        self.assertIn("Backend: gpu", done.stderr)
        self.assertIn("speed-up: 2.5", done.stdout)
        self.assertRegex(done.stdout, r"sum_fast +1.000 +8 +2.00x +verified")
        self.assertNotIn("apt-get", " ".join(self.calls()))

    def test_a_cpu_ladder_offers_the_predicted_one_which_has_no_cpu_times(self):
        said = self.succeeds(self.make("run", "BACKEND=cpu")).stdout
        self.assertIn("make predict E=sum", said)
        (self.folder / "build/profile").symlink_to("gpu")
        self.write("chapters/01_sum/sum.hpp", "// Rank at: 16\n")
        report = {"size": "16", "ms": 987, "predicted_us": 250, "limit": "L2"}
        text = json.dumps(report | {"predicted_for": "%s SMs"})
        self.program("sum_fast", f"printf '{text}\\n' $STEPWISE_SMS")
        said = self.succeeds(self.make("predict", "E=sum", "SMS=4")).stdout
        self.assertIn("sum_fast [--size] [16] [--json]", self.calls())
        self.assertRegex(
            said, r"predicted for 4 SMs\n.*\nsum_fast +0.250 +L2 +verified"
        )
        self.assertNotIn("987", said)
        refused = self.make("predict", "RESULTS=absent")
        self.assertIn("make bench E=model records it", refused.stderr)

    def test_the_command_of_appendix_a_builds_stepwise_cc_and_others_do_not(self):
        self.tool("cmake", f'echo "cmake $*" >>"{self.folder}/calls"')
        self.succeeds(self.make("run", "E=sum_intro"))
        self.assertNotIn("stepwise-cc", " ".join(self.calls()))
        self.succeeds(self.make("run", "E=sum_intro", "BACKEND=cpu"))
        self.assertIn("--target stepwise-cc sum_intro", " ".join(self.calls()))

    def test_only_core_ladders_run_unasked(self):
        self.add_row("new_intro\tnew\tprogram\t-\t00_intro.cu\t-\t\t\t\tno")
        self.program("new_intro", "true")
        self.assertNotIn("new_intro", self.succeeds(self.make("run")).stdout)
        self.assertIn("new_intro", self.succeeds(self.make("run", "E=new")).stdout)

    def test_a_step_is_compared_with_the_library_that_it_names(self):
        row = "sum_{}\tsum\t{}\tsum\tx.cu\t-\tsum_other\t8\t\tno\t"
        self.add_row(f"{row.format('half', 'step')}\n{row.format('other', 'library')}")
        for name, ms in (("sum_half", 1), ("sum_other", 5)):
            self.reports(name, size="8", ms=ms, rate=8)
        said = self.succeeds(self.make("run")).stdout
        self.assertRegex(said, r"(?s)sum_fast .* 2.00x .*sum_half .* 5.00x")
        called = [call.split()[0] for call in self.calls()]
        self.assertEqual(
            (called.count("sum_vendor"), called.count("sum_other")), (1, 1)
        )

    def test_text_in_a_report_is_only_text(self):
        odd = 'a "b", \\ "ms": 7}; [$HOME ${x} @y@ %s'
        report = {"device": odd, "size": "8", "seed": 2**64 - 1, "shapes": odd}
        report |= {"error": None, "ms": 1, "rate": 8, "unit": "GB/s"}
        text = self.write("report", f"a kernel's {{line\n{json.dumps(report)}\n")
        self.program("sum_slow", f"cat '{text}'")
        said = self.succeeds(self.make("run")).stdout
        self.assertIn(f"{2**64 - 1}, on {odd}\nthe files were read as {odd}\n", said)
        self.assertRegex(said, r"sum_slow +1.000 +8 +2.00x +verified\n")

    def test_a_pipe_reaches_every_step_whole(self):
        reads = 'for f in $(echo "${2#-i}" | tr , " "); do wc -c <"$f"; done >>read'
        for name in ("sum_slow", "sum_fast", "sum_vendor"):
            self.program(name, f'{reads}; echo "note: $2" >&2; echo "{{}}"')
        for feed, flags in [
            ("seq 100000 | {}", "--print -i/dev/stdin"),
            ("{} 5< <(seq 100000) 6< <(seq 100000)", "--input /dev/fd/5,/dev/fd/6"),
            ("mkfifo named; seq 100000 >named & {}", "-i named"),
        ]:
            with self.subTest(flags):
                read = self.write("read", "")
                line = feed.format(f"timeout 60 make -s run ARGS='{flags}'")
                said = self.succeeds(self.command("bash", "-c", line)).stderr
                files = flags.count(",") + 1
                self.assertEqual(read.read_text(), "588895\n" * 3 * files)
                self.assertIn(flags.split()[1], said)

    def test_a_slow_step_keeps_to_its_largest_size(self):
        for name in ("sum_fast", "sum_vendor"):
            self.reports(name, device="M", size="16", seed=1, ms=2, rate=1, unit="G")
        done = self.succeeds(self.make("run", "ARGS=--size 16"))
        self.assertIn("sum_slow [--size] [16] [--size] [8] [--json]", self.calls())
        self.assertRegex(done.stdout, r"(?s)size 8,.*sum_slow[ .\d]+verified.*size 16,")

    def test_arguments_reach_an_example_as_quoted(self):
        self.succeeds(self.make("run", "E=sum_fast", "ARGS=-i 'my file.csv'"))
        self.assertEqual(self.calls()[-1], "sum_fast [-i] [my file.csv]")

    def test_a_skip_is_shown_and_hides_no_failure(self):
        self.program("sum_vendor", "echo 'cannot run here: too old' >&2; exit 77")
        self.assertIn("skipped: too old", self.succeeds(self.make("run")).stdout)
        self.program("sum_slow", "exit 1")
        done = self.make("run")
        self.assertRegex(done.stdout, "sum_slow +FAILED")
        self.assertIn("Error 1", done.stderr)

    def test_input_that_suits_only_one_operation_skips_the_other(self):
        self.add_row("sum_small\tsum\tstep\tsmall\t03_small.cu\t-\t\t\t")
        self.program("sum_small", "echo 'error: too large' >&2; exit 2")
        done = self.succeeds(self.make("run", "E=sum"))
        self.assertIn("The small steps were skipped: too large", done.stdout)
        self.program("sum_fast", "exit 1")
        self.assertIn("Error 1", self.make("run", "E=sum").stderr)
        self.program("sum_fast", "echo 'error: singular' >&2; exit 2")
        self.assertRegex(self.make("run", "E=sum").stderr, "(?s)singular.*Error 2")
        self.program("sum_small", "echo '{}'")
        done = self.succeeds(self.make("run", "E=sum"))
        self.assertIn("The sum steps were skipped: singular", done.stdout)

    def test_a_row_shows_the_residual_and_the_condition(self):
        self.reports("sum_fast", ms=1, unit="G", residual=0.0123, condition=2.5e6)
        done = self.succeeds(self.make("run"))
        self.assertIn("verified, residual 0.012, condition 2.5e+06\n", done.stdout)

    def test_a_figure_may_have_spaces_in_its_name(self):
        self.program("sum_fast", """echo '{"ms": 1, "worst row": 7, "a_b": 2}'""")
        done = self.succeeds(self.make("run"))
        self.assertIn("verified, worst row 7, a b 2\n", done.stdout)

    def test_a_ladder_may_take_its_library_from_another_chapter(self):
        self.add_row("new_step\tnew\tstep\tnew\t01_step.cu\t-\tsum_vendor\t\t")
        self.reports("new_step", size="8", ms=1)
        done = self.succeeds(self.make("run", "E=new"))
        self.assertRegex(done.stdout, r"new_step .* 2.00x.*\nsum_vendor .* 1.00x")

    def test_a_gpu_that_cannot_be_used_falls_back_and_says_so(self):
        self.program("stepwise-card", "echo the driver is too old >&2; exit 77")
        done = self.succeeds(self.make("run"))
        self.assertRegex(done.stderr, "(?s)driver is too old.*Backend: cpu")
        self.assertIn("not GPU performance", done.stdout)

    def test_only_what_is_missing_is_installed_and_only_if_allowed(self):
        self.tool("c++", "! grep -q boost")
        refused = self.exits(2, self.make("run", "BACKEND=cpu", "INSTALL=0"))
        self.assertIn("apt-get install libboost-context-dev", refused.stderr)
        self.assertFalse((self.folder / "calls").exists())
        self.succeeds(self.make("run", "BACKEND=cpu"))
        self.assertRegex(
            self.calls()[1], "apt-get install .*-recommends libboost-context-dev$"
        )

    def test_a_compiler_that_ends_before_it_reads_is_believed(self):
        late = 'for c in printf echo; do eval "$c() { sleep .1; builtin $c x; }"; done'
        script = f"""set -o pipefail; source common/tools/make/setup.sh; {late}
            has_header vector && has_library m"""
        self.succeeds(self.command("bash", "-c", script))

    def test_stb_is_offered_once_and_never_stops_a_build(self):
        self.tool("c++", "! grep -q stb")
        self.tool("apt-get", f'echo "apt-get $*" >>"{self.folder}/calls"; exit 100')
        self.assertIn("without stb", self.succeeds(self.make("run")).stderr)
        self.assertRegex(self.calls()[1], "apt-get install .* libstb-dev$")
        self.assertNotIn("stb", self.succeeds(self.make("run")).stderr)

    def test_the_cpus_build_is_configured_again_only_for_a_reason(self):
        self.tool("cmake", f'echo "cmake $1" >>"{self.folder}/calls"')
        self.write("build/cpu/Makefile", "cmake_check_build_system:\n\ttest ! -e bad\n")

        def times_configured(backend):
            self.succeeds(self.make("build", f"BACKEND={backend}"))
            return self.calls().count("cmake --preset")

        self.assertEqual([times_configured("cpu"), times_configured("cpu")], [1, 1])
        self.assertEqual(times_configured("gpu"), 2)  # the card may be another
        self.tool("c++", "! grep -q stb")
        self.assertEqual([times_configured("cpu"), times_configured("cpu")], [3, 3])
        self.write("build/cpu/bad", "")
        self.assertEqual(times_configured("cpu"), 4)

    def test_catch2_is_installed_before_cmake_looks_for_it(self):
        self.tool("c++", "! grep -q catch2")
        self.tool("cmake", f'echo "cmake $1" >>"{self.folder}/calls"')
        self.tool("ctest", "echo '1/1 Test #1: one ... Passed 0.01 sec'")
        done = self.succeeds(self.make("test", "BACKEND=cpu"))
        self.assertRegex(" ".join(self.calls()), "^apt-get.* catch2 cmake --preset")
        self.assertIn("1 passed, 0 failed, 0 skipped", done.stdout)

    def test_the_checker_gets_only_kernels_and_the_huge_cases_wait_to_be_asked(self):
        listed = r"printf '  Test #2: a.huge\n  Test #3: b.huge\n'"
        ran = 'echo "1/1 Test #1: $* ... Passed 0.01 sec"'
        self.tool("ctest", f'case "$*" in *--show-only*) {listed};; *) {ran};; esac')
        (self.folder / "build/check").symlink_to("gpu")
        for setting, chosen, count in (
            ("BACKEND=gpu", "--label-exclude huge ", "0 failed, 2 skipped"),
            ("BACKEND=check", "--label-regex kernels ", "1 passed"),
            ("ONLY=huge", "--label-regex huge ", "1 passed, 0 failed, 0 skipped"),
        ):
            with self.subTest(setting):
                said = self.succeeds(self.make("test", setting)).stdout
                self.assertIn(chosen, said)
                self.assertIn(count, said)
        self.assertIn("ONLY=huge", self.exits(2, self.make("test", "ONLY=x")).stderr)

    def test_without_catch2_each_example_verifies_itself(self):
        self.tool("c++", "! grep -q catch2")
        self.program("sum_slow", "exit 1")
        done = self.exits(2, self.make("test", "INSTALL=0"))
        self.assertIn("3 passed, 1 failed, 1 skipped", done.stdout)

    def test_a_mac_is_sent_to_the_container_before_anything_is_tried(self):
        self.tool("uname", "echo Darwin")
        self.tool("nvidia-smi", "exit 127")
        self.tool("cmake", f'echo cmake >>"{self.folder}/calls"')
        self.tool("python3", "true")
        for words in (
            *("run", "test", "build", "check", "profile", "bench", "doctor", "lint"),
            *("build BACKEND=gpu", "lab L=sum", "grade L=sum"),
        ):
            with self.subTest(words):
                done = self.make(*words.split())
                self.assertRegex(
                    done.stderr, r"^error: macOS.*\.devcontainer.*\n.*Error 2"
                )
        self.assertFalse((self.folder / "calls").exists())

    def test_cmake_sends_a_mac_there_too(self):
        mac = self.write("mac.cmake", "set(CMAKE_SYSTEM_NAME Darwin)")
        command = ["cmake", "-S", ROOT, "-B", self.folder / "mac"]
        for backend in ("cpu", "gpu"):
            flags = [f"-DCMAKE_PROJECT_INCLUDE={mac}", f"-DSTEPWISE_BACKEND={backend}"]
            done = self.exits(1, run(*command, *flags))
            self.assertRegex(done.stderr, r"(?s)macOS.*\.devcontainer")

    def test_the_container_installs_what_make_would(self):
        home = ROOT / ".devcontainer"
        build = json.loads((home / "devcontainer.json").read_text())["build"]
        recipe = (home / build["dockerfile"]).read_text()
        ((script, copy),) = re.findall(r"^COPY (\S+) (\S+)$", recipe, re.MULTILINE)
        (line,) = re.findall(r"^RUN (.*)", recipe, re.MULTILINE)
        shutil.copy(home / build["context"] / script, self.folder / "copied")

        # A system with none of the tools, in which only the installer works.
        for tool in ("cmake", "c++"):
            (self.folder / "tools" / tool).unlink()
        for tool in ("bash", "env", "uname"):
            (self.folder / "tools" / tool).symlink_to(shutil.which(tool))
        command = json.loads(line.replace(copy, "./copied"))
        bare = {"PATH": f"{self.folder}/tools", "CXX": "c++"}
        self.succeeds(run(*command, cwd=self.folder, env=bare))
        self.assertRegex(
            self.calls()[-1],
            r"install .* make g\+\+ cmake libboost-context-dev libstb-dev "
            "catch2 python3 git gdb$",
        )

    def test_bad_settings_are_named(self):
        for setting, message in [
            ("E=sum_fats", "no example or chapter 'sum_fats'"),
            ("BACKEND=tpu", "not 'tpu'"),
            ("ARCH=hopper", "not 'hopper'"),
        ]:
            self.assertIn(message, self.exits(2, self.make("run", setting)).stderr)
        self.assertIn("not 'new'", self.make("bench", "ONLY=new").stderr)


if __name__ == "__main__":
    main()
