"""What a running program says about a fault leads to the user's own line."""

import signal

from scripting import Scratch, main, run, stepwise_cc

FAULTS = """#include "stepwise/block_sum.cuh"
#include "stepwise/workspace.hpp"
__global__ void past(const int* from, int* to) { *to = from[8]; }
__global__ void early(int* to) {
  if (threadIdx.x < 32) to[threadIdx.x] = stepwise::block_sum<64>(1);
}
__device__ void put(int* tile) { tile[threadIdx.x] = 1; }
__global__ void exchange(int* to, int far) {
  __shared__ int near_tile[64], far_tile[64];
  put(near_tile);
  put(far_tile);
  to[threadIdx.x] = near_tile[threadIdx.x ^ 1];
  to[threadIdx.x] += far_tile[threadIdx.x ^ far];
}
int main(int, char** argv) {
  stepwise::Workspace workspace;
  int* to = workspace.take<int>(64);
  int* partial_sums =
      workspace.take<int>(8);
  const char which = argv[1][0];
  if (which == 'n') past<<<1, 1>>>(partial_sums, to);
  if (which == 'u') past<<<1, 1>>>(workspace.take<int>(8), to);
  if (which == 'e') early<<<1, 64>>>(to);
  if (which == 'b') exchange<<<1, 64>>>(to, 32);
  if (which == 'w') exchange<<<1, 64>>>(to, 2);
  if (which == 'h') return to[0];
  cudaDeviceSynchronize();
}
"""
LOOPS = """__device__ void spin(int* p) {
  while (p[0] == 0) { p[1 + threadIdx.x] += 1; __syncthreads(); }
}
__global__ void endless(int* p) {
  spin(p);
}
int main(int argc, char**) {
  int* p;
  cudaMalloc(&p, 4096);
  cudaMemset(p, 0, 4096);
  for (volatile int i = 0; argc > 1;) i = i ^ 1;
  endless<<<2, 64>>>(p);
  cudaDeviceSynchronize();
}
"""


class Reports(Scratch):
    def build(self, text, *flags):
        self.write("a.cu", text)
        self.succeeds(stepwise_cc(*flags, "a.cu", cwd=self.folder))

    def test_the_checkers_names_lines_and_mends(self):
        self.build(FAULTS, "--check")
        for fault, wanted, unwanted in [
            ("named", r"byte 32 of partial_sums \(.*\n.*\n +at a.cu:3: ", "allocation"),
            ("unnamed", "of the Workspace's memory from line 22 ", "allocation"),
            ("early", r"waits at a barrier\n +at a.cu:5: ", "called from"),
            ("block", r"Usual mend: put __syncthreads\(\)", "__syncwarp"),
            ("warp", r"put __syncthreads\(\).*\n.*or __syncwarp\(\)", "atomic"),
            ("host", r"at a.cu:26: (?s:.*)mend: copy .* cudaMemcpy", "[Mm]anaged"),
        ]:
            with self.subTest(fault):
                said = self.exits(3, run("./a.out", fault, cwd=self.folder)).stderr
                self.assertRegex(said, wanted)
                self.assertNotRegex(said, f"common/|{unwanted}")

    def out_of_time(self, *arguments):
        done = run("prlimit", "--cpu=1:3", "--core=0", "./a.out", *arguments,
                   cwd=self.folder)  # fmt: skip
        return self.exits(-signal.SIGXCPU, done).stderr

    def test_an_endless_loop_is_found_when_the_time_runs_out(self):
        for flags in (["--check"], []):
            with self.subTest(flags):
                self.build(LOOPS, *flags)
                self.assertRegex(
                    self.out_of_time(),
                    r"^error: the time ran out in the kernel endless.\n"
                    r"  thread \d+ of block [01] was still running\n"
                    r"    at a.cu:2: while .*\n    called from a.cu:5: spin\(p\);\n"
                    r".* launch number 1\n    at a.cu:12: ",
                )
        self.assertRegex(self.out_of_time("host"), r"on the host.\n    at a.cu:11: ")


if __name__ == "__main__":
    main("prlimit")
