"""The archive, as a course uses it outside the checkout."""

import shutil

from scripting import BUILD, ROOT, Scratch, main, run


class Course(Scratch):
    def build_and_run(self, *flags):
        shutil.copytree(ROOT / "common/tests/package/course", self.folder / "course")
        build = self.folder / "course" / "build"
        self.succeeds(run("cmake", "-S", build.parent, "-B", build, *flags))
        self.succeeds(run("cmake", "--build", build, "--parallel", "2"))
        self.assertIn("verified", self.succeeds(run(build / "squares")).stdout)
        return build

    def test_the_archive_works_wherever_it_is_unpacked(self):
        config = BUILD / "CPackConfig.cmake"
        # With no generator named, cpack builds nothing while other tests are running.
        flags = ["-B", self.folder, "-D", "CPACK_CMAKE_GENERATOR=Ninja"]
        self.succeeds(run("cpack", "--config", config, *flags))
        (archive,) = self.folder.glob("*.tar.gz")
        shutil.unpack_archive(archive, self.folder / "a place")
        (prefix,) = (self.folder / "a place").iterdir()
        programs = {path.name for path in (prefix / "bin").iterdir()}
        steps = (BUILD / "steps.tsv").read_text().splitlines()[1:]
        self.assertEqual(programs, {"stepwise-cc", *(row.split()[0] for row in steps)})
        done = run(prefix / "bin/matmul_tiled", "--size", "33", cwd=self.folder)
        self.assertIn("verified", self.succeeds(done).stdout)
        names = {path.name for path in prefix.rglob("*")}
        self.assertFalse(names & {path.name for path in ROOT.glob("chapters/*/lab/*")})

        shutil.copy(ROOT / "chapters/debugging/reverse.cu", self.folder)
        flags = ["--check", "reverse.cu", "-MD", "-MF", "d"]
        self.succeeds(run(prefix / "bin/stepwise-cc", *flags, cwd=self.folder))
        self.assertIn("checker: race", run(self.folder / "a.out").stderr)
        self.succeeds(
            run(prefix / "bin/stepwise-cc", "--view", flags[1], cwd=self.folder)
        )
        self.assertIn("wrote a.out.html", run("./a.out", cwd=self.folder).stderr)

        build = self.build_and_run(f"-DCMAKE_PREFIX_PATH={prefix}")
        dependencies = [self.folder / "d", *build.rglob("*.o.d")]
        for path in (*dependencies, *prefix.rglob("*.cmake")):
            self.assertNotIn(f"{ROOT}/", path.read_text(), path)


if __name__ == "__main__":
    main("cpack")
