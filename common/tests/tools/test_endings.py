"""How programs meet pipes, full disks and machines that cannot run them."""

from manifest import read_manifest
from scripting import BUILD, ROOT, Scratch, main, run


def shell(command, name):
    return run("bash", "-c", command, BUILD / "bin" / name, cwd=ROOT)


class Endings(Scratch):
    def test_output_that_is_lost_is_an_error(self):
        for name, flags in (("matmul_naive", "--size 4 --json"), ("matmul_intro", "4")):
            done = self.exits(2, shell(f'"$0" {flags} > /dev/full', name))
            self.assertIn("cannot write", done.stderr)

    def test_a_size_may_have_an_exponent(self):
        done = self.succeeds(shell('"$0" --size 1e3', "histogram_tuned"))
        self.assertIn("size 1000,", done.stdout)
        self.assertEqual(shell('"$0" --size 1e-3', "histogram_tuned").returncode, 2)

    def test_a_pipe_is_read_and_an_endless_device_is_refused(self):
        done = shell('seq 100000 | "$0" -i /dev/stdin', "histogram_tuned")
        self.assertIn("as 588895 bytes", self.succeeds(done).stdout)
        self.assertEqual(shell('"$0" -i /dev/zero', "histogram_tuned").returncode, 2)

    def test_every_step_has_its_usage_even_where_it_cannot_run(self):
        for example in read_manifest(BUILD):
            with self.subTest(example.name):
                done = self.succeeds(shell('"$0" --help', example.name))
                self.assertIn(f"usage: {example.name}", done.stdout)


main()
