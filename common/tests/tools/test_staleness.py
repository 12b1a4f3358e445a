"""What makes a recorded result stale, and what does not."""

from unittest import mock

from measure.source_hash import source_hash
from measure.staleness import SHIPPED, is_stale
from scripting import Scratch, main

STEP, KERNEL = "chapters/01_a/01_a.cu", "chapters/01_a/kernels/a.cuh"
ROLES, UTILITY = "chapters/01_a/roles.hpp", "common/stepwise/host.hpp"
HARNESS = "chapters/01_a/harness/pose.hpp"
COPY = "template <class T> __global__ void copy(Pair<T> p) { p.at(twice(tile)); }\n"
FILES = {
    STEP: '#include "kernels/a.cuh"\nint main() { run("//", copy<int>); }\n',
    KERNEL: '#include "../roles.hpp"\nconstexpr int rows = 1 << 2, tile = 8 >> 1;\n'
    f"{COPY}__device__ void unused() {{}}\n",
    ROLES: '#include "harness/pose.hpp"\n#include "stepwise/host.hpp"\n'
    "struct Shape { int n; };\nusing Launcher = void(Shape);\n"
    "template <class T> struct Pair { Shape s; __device__ T at(int) { return 1; } };\n",
    UTILITY: "namespace stepwise {\ninline int run() { return 0; }\n"
    "__device__ inline int twice(int i) { return 2 * i; }\n}\n",
    HARNESS: "constexpr int tile = 3;\n",
}
FIRST_HASH = "8c63eef24ed398f1"  # of the same, with a.cuh beside the step


class Staleness(Scratch):
    def lay_out(self, changes):
        for name, text in (FILES | changes).items():
            self.write(name, text)

    def stale(self, stored, changes):
        self.lay_out(changes)
        return is_stale(self.folder, {"source": STEP, "source_hash": stored})

    def recorded(self):
        self.lay_out({})
        return source_hash(self.folder, STEP)

    def test_only_device_code_that_the_step_uses_counts(self):
        stored = self.recorded()
        for stale, name, old, new in [
            (True, STEP, '"//"', '"//x"'),
            (True, KERNEL, "8 >> 1", "8 >> 2"),
            (True, KERNEL, "constexpr", "#define twice thrice\nconstexpr"),
            (True, ROLES, "return 1", "return 2"),
            (True, ROLES, "int n", "long n"),
            (True, UTILITY, "2 * i", "3 * i"),
            (False, STEP, "int main", "/* why */ // so\nint\n  main"),
            (False, KERNEL, "unused() {}", "unused() { return; }"),
            (False, ROLES, "void(Shape)", "void(Shape, int)"),
            (False, UTILITY, "return 0", "return 1"),
            (False, HARNESS, "3", "4"),
        ]:
            with self.subTest(new):
                changed = {name: FILES[name].replace(old, new)}
                self.assertNotEqual(changed[name], FILES[name])
                self.assertEqual(self.stale(stored, changed), stale)

    def test_code_may_move_between_files(self):
        moved = {STEP: FILES[STEP].replace("kernels/a", "b") + COPY}
        moved["chapters/01_a/b.cuh"] = (
            FILES[KERNEL].replace(COPY, "").replace("../", "")
        )
        self.assertFalse(self.stale(self.recorded(), moved))

    def test_a_first_release_record_of_a_step_that_it_shipped(self):
        # If this value changes, so must those of first_hashes.json.
        self.assertEqual(self.recorded(), "792c423bfacc7b38")
        with mock.patch.dict(SHIPPED, {FIRST_HASH: self.recorded()}):
            self.assertFalse(self.stale(FIRST_HASH, {}))
            changed = {ROLES: FILES[ROLES].replace("return 1", "return 2")}
            self.assertTrue(self.stale(FIRST_HASH, changed))

    def test_a_first_release_record_of_a_users_own_step(self):
        self.assertFalse(self.stale(FIRST_HASH, {}))
        self.assertTrue(self.stale(FIRST_HASH, {KERNEL: FILES[KERNEL] + "int more;"}))


if __name__ == "__main__":
    main()
