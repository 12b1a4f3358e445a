"""ARCH means to the grader what it means to CMake."""

import unittest

from grader.toolchain import architecture_flags
from manifest import ToolError
from scripting import main


class Architectures(unittest.TestCase):
    def test_a_number_brings_ptx_unless_a_suffix_says_otherwise(self):
        codes = {
            "80": ["sm_80", "compute_80"],
            "75-real 90-virtual": ["sm_75", "compute_90"],
            "90a;100f-real": ["sm_90a", "compute_90a", "sm_100f"],
            "OFF": [],
        }
        for text, wanted in codes.items():
            flags = [f"arch=compute_{c.partition('_')[2]},code={c}" for c in wanted]
            flags = [word for flag in flags for word in ("-gencode", flag)]
            self.assertEqual(architecture_flags(text), flags)

    def test_nvccs_own_words(self):
        for word in ("native", "all", "all-major"):
            self.assertEqual(architecture_flags(word), [f"-arch={word}"])

    def test_a_misspelling_is_refused(self):
        for text in ("sm_80", "8.0", "80-ptx"):
            with self.assertRaisesRegex(ToolError, f"'{text}' is not an architecture"):
                architecture_flags(text)


if __name__ == "__main__":
    main()
