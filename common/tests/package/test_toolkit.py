"""The choice of a backend with a real nvcc, whose programs can reach no card."""

from scripting import ROOT, Scratch, main, run

PROJECT = f"""cmake_minimum_required(VERSION 3.22)
project(course LANGUAGES CXX CUDA)
add_subdirectory("{ROOT}" stepwise)
"""


class Toolkit(Scratch):
    def test_a_project_that_enables_cuda_has_named_no_architecture(self):
        self.tool("nvidia-smi", "echo GPU 0: Mock")
        self.write("CMakeLists.txt", PROJECT)

        def configured(*flags):
            env = self.tools_first | {"CUDA_VISIBLE_DEVICES": "-1"}
            done = run("cmake", "-B", "build", *flags, cwd=self.folder, env=env)
            return self.succeeds(done).stdout

        self.assertRegex(configured(), "cpu, because .*cannot be used: .*CUDA")
        self.assertRegex(
            configured("-DCMAKE_CUDA_ARCHITECTURES=80"),
            r"(?s)gpu, because architectures were named.*architectures 80\n",
        )


if __name__ == "__main__":
    main("cmake", "nvcc")
