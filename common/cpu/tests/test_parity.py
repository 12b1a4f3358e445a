"""The CPU backend prints what a card printed, and counts what its profiler counted."""

from pathlib import Path

from scripting import Scratch, main, run, stepwise_cc

PARITY = Path(__file__).parent / "parity"


class Parity(Scratch):
    maxDiff = None

    def output(self, name, *flags, env=None):
        program = self.folder / name
        self.succeeds(
            stepwise_cc(
                *flags,
                "-arch=sm_90",
                "--extended-lambda",
                PARITY / f"{name}.cu",
                "-o",
                program,
            )
        )
        return self.succeeds(run(program, env=env)).stdout

    def test_every_program_in_every_mode_that_suits_it(self):
        for record in sorted(PARITY.glob("*.txt")):
            # The checker would object to the wrong calls, and to the missing waits.
            faulty = record.stem in ("errors", "library_errors", "streams")
            for flag in ("-O2",) if faulty else ("-O2", "--check", "--profile"):
                with self.subTest(name=record.stem, flag=flag):
                    self.assertEqual(self.output(record.stem, flag), record.read_text())

    def test_counts(self):
        counts = self.folder / "counts.csv"
        self.output("patterns", "--profile", env={"STEPWISE_PROFILE_CSV": counts})
        counted = [row.rsplit(",", 2)[0] for row in counts.read_text().splitlines()]
        self.assertEqual(counted, (PARITY / "patterns.csv").read_text().splitlines())


if __name__ == "__main__":
    main()
