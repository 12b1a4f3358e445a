"""The backend that a fetched copy chooses, on mock machines."""

import shutil

from scripting import ROOT, Scratch, main, run

CMAKE = shutil.which("cmake")
# Writes the probe, which prints $SAID and fails unless that is empty.
NVCC = """#!/bin/sh
while [ "$1" != -o ]; do shift; done
printf '#!/bin/sh\\necho "$SAID"; [ -z "$SAID" ]\\n' >"$2" && chmod +x "$2"
"""
SCRIPT = f"""cmake_minimum_required(VERSION 3.22)
include("{ROOT}/common/cmake/choose_backend.cmake")
stepwise_choose_backend()
message(STATUS "[${{STEPWISE_BACKEND}}] <${{CMAKE_CUDA_COMPILER}}>")
"""


class Backend(Scratch):
    def setUp(self):
        super().setUp()
        self.write("bin/nvcc", NVCC)
        self.write("bin/nvidia-smi", '#!/bin/sh\necho "$CARDS"\n')
        (self.folder / "bin/chmod").symlink_to(shutil.which("chmod"))
        self.write("choose.cmake", SCRIPT)

    def chosen(self, *flags, **machine):
        usual = {"PATH": str(self.folder / "bin"), "CUDA_VISIBLE_DEVICES": "0"}
        usual |= {"CUDACXX": "", "CARDS": "GPU 0: Mock", "SAID": ""}
        command = [CMAKE, *flags, "-P", "choose.cmake"]
        return self.succeeds(run(*command, cwd=self.folder, env=usual | machine)).stdout

    def test_a_gpu_is_chosen_only_if_a_kernel_runs_on_it(self):
        self.assertRegex(self.chosen(), r"gpu, because a kernel ran.*\n.*\[gpu\]")
        for machine, reason in [
            ({"CARDS": "No devices were found"}, "no NVIDIA GPU"),
            ({"CUDA_VISIBLE_DEVICES": ""}, "no NVIDIA GPU"),
            ({"CUDACXX": "absent"}, "no CUDA Toolkit"),
            ({"SAID": "old driver"}, "cannot be used: old driver"),
        ]:
            with self.subTest(machine):
                said = self.chosen(**machine)
                self.assertRegex(said, rf"cpu, because .*{reason}.*\n.*\[cpu\]")
        self.write("bin/nvcc", "#!/bin/sh\necho Unsupported card >&2; exit 1\n")
        self.assertRegex(self.chosen(), r"used: Unsupported card\n.*\[cpu\]")

    def test_what_the_user_names_wins(self):
        for flags, backend in [
            ("-DSTEPWISE_BACKEND=gpu", "gpu"),
            ("-DSTEPWISE_ARCH=90", "gpu"),
            ("-DCMAKE_CUDA_ARCHITECTURES=80;90", "gpu"),
            ("-DSTEPWISE_BACKEND=check -DSTEPWISE_ARCH=90", "check"),
            ("-DCMAKE_CUDA_ARCHITECTURES=native", "cpu"),
        ]:
            with self.subTest(flags):
                self.assertIn(f"[{backend}]", self.chosen(*flags.split(), CARDS=""))
        self.assertIn("[cpu]", self.chosen("-DSTEPWISE_BACKEND=cpu"))
        self.assertIn("[cpu]", self.chosen(CARDS="", CUDAARCHS="80"))

    def test_nvcc_is_found_however_the_gpu_was_chosen_but_the_users_stays(self):
        for flag in ("-DSTEPWISE_ARCH=90", "-DSTEPWISE_BACKEND=gpu"):
            with self.subTest(flag):
                self.assertIn(f"<{self.folder}/bin/nvcc>", self.chosen(flag))
                self.assertIn("<nvcc>", self.chosen(flag, "-DCMAKE_CUDA_COMPILER=nvcc"))


if __name__ == "__main__":
    main("cmake")
