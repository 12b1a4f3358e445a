"""The profiler on a student's own files."""

from programs import Programs

from scripting import main, run


class Profiler(Programs):
    def test_divergent_branches_are_counted_at_their_line(self):
        body = "\nif (threadIdx.x < 32) p[0] = 1;\nif (threadIdx.x < 40)\n p[1] = 1;\n"
        table = self.succeeds(run(self.program(body, "--profile"))).stderr
        self.assertRegex(table, r"a.cu:3: .*\n +branches +2 +1 divergent")
        self.assertEqual(table.count("  branches "), 2, "that line, and the total")

    def test_idle_atomics_do_not_split_a_warp_for_good(self):
        body = "for (int i = 0; i < 1000; ++i) {\nconst int value = p[threadIdx.x];\n"
        body += "if (threadIdx.x % 2) atomicMax(p + 64, value); }"
        table = self.succeeds(run(self.program(body, "--profile"))).stderr
        self.assertRegex(table, r"a.cu:2: .*\n +global loads +2000 +8000 ")

    def test_an_unwritable_csv_is_an_error(self):
        settings = {"STEPWISE_PROFILE_CSV": self.folder / "absent" / "a.csv"}
        done = run(self.program("", "--profile"), env=settings)
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot write", done.stderr)


if __name__ == "__main__":
    main()
