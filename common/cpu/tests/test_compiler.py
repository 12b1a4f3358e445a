"""stepwise-cc on a student's own files."""

import os
import subprocess

from scripting import Scratch, main, run, stepwise_cc

LAUNCH = """
int main() {
  int* p;
  cudaMalloc(&p, 4096);
  cudaMemset(p, 0, 4096);
  kernel<<<1, 64>>>(p);
  cudaDeviceSynchronize();
}
"""


class Compiler(Scratch):
    def program(self, body, *flags):
        source = self.write(
            "a.cu", f"__global__ void kernel(int* p) {{{body}}}{LAUNCH}"
        )
        self.succeeds(stepwise_cc(*flags, source, "-o", self.folder / "a"))
        return self.folder / "a"

    def is_right(self, text, modes=([], ["--check"])):
        """The program ends with 0, and nothing is said about it."""
        source = self.write("a.cu", f"#include <cassert>\n{text}")
        for flags in modes:
            with self.subTest(flags):
                self.succeeds(stepwise_cc(*flags, source, "-o", self.folder / "a"))
                done = run(self.folder / "a")
                self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_rewriting_does_not_show_in_names_or_types(self):
        self.is_right("""
            struct Pool {
              __device__ int go() { return free(1) + clock(); }
              __device__ int free(int n) { return n; }
              __device__ int clock() { return 7; }
            };
            __global__ void mine() {
              __shared__ int slot;
              decltype(slot) copy = Pool().go();
              slot = 0;
              assert(copy == 8 && __func__[0] == 'm');
            }
            int main() { mine<<<1, 1>>>(); return cudaDeviceSynchronize(); }""")

    def test_a_kernel_keeps_its_branch_whatever_the_order_of_the_objects(self):
        side = """#include <cuda_runtime.h>
            inline __host__ __device__ int side() {
            #ifdef __CUDA_ARCH__
              return 1;
            #else
              return 2;
            #endif
            }"""
        self.write("host.cpp", side + "int host() { return side(); }")
        kernel = '__global__ void kernel(int*) { printf("%d", side()); }'
        self.write("a.cu", side + kernel + LAUNCH)
        self.succeeds(stepwise_cc("-O0", "-c", "host.cpp", "a.cu", cwd=self.folder))
        self.succeeds(stepwise_cc("host.o", "a.o", cwd=self.folder))
        self.assertEqual(run(self.folder / "a.out").stdout, "1" * 64)

    def test_a_reset_renews_variables_and_a_destructor_may_follow_it(self):
        self.is_right("""
            __device__ int n = 3;
            __global__ void next() { assert(n++ == 3); }
            struct Buffer { void* p; ~Buffer() { cudaFree(p); } };
            int main() {
              Buffer buffer;
              cudaMalloc(&buffer.p, 4);
              for (int i = 0; i < 2; ++i) {
                next<<<1, 1>>>();
                cudaDeviceReset();
              }
            }""")

    def test_the_host_may_wait_for_a_callback_again_and_again(self):
        self.is_right("""
            #include <atomic>
            #include <ctime>
            __global__ void set(int* p, int value) { *p = value; }
            std::atomic<int> calls;
            int main() {
              int* p;
              cudaMallocManaged(&p, 4);
              const time_t start = time(nullptr);
              for (int i = 1; i <= 30; ++i) {
                set<<<1, 1>>>(p, i);
                cudaLaunchHostFunc(0, [](void*) { ++calls; }, nullptr);
                while (calls < i) {}
                assert(*p == i);
              }
              assert(time(nullptr) - start < 25);
            }""")

    def test_the_checker_lets_the_host_wait_for_a_flag(self):
        text = """
            __global__ void send(volatile int* flag, int* data) {
              *data = 5;
              __threadfence_system();
              *flag = 1;
            }
            int main() {
              int* p;
              cudaMallocHost(&p, 8);
              p[0] = 0;
              send<<<1, 1>>>(p, p + 1);
              while (*(volatile int*)p == 0) {}
              assert(p[1] == 5);
            }"""
        self.is_right(text, [["--check"]])

    def test_no_wait_is_missed_for_an_event_a_free_or_work_that_goes_on(self):
        self.is_right("""
            __global__ void set(int* p) { *p = 1; }
            int main() {
              int *scratch, *result, *other;
              cudaMallocManaged(&scratch, 4);
              cudaMallocManaged(&result, 4);
              cudaMallocAsync(&other, 4, 0);
              set<<<1, 1>>>(scratch);
              cudaFree(scratch);
              set<<<1, 1>>>(result);
              cudaDeviceSynchronize();
              cudaEvent_t event;
              cudaEventCreate(&event);
              cudaEventRecord(event);
              cudaFreeAsync(other, 0);
              cudaFree(result);
            }""")

    def test_warps_that_reach_a_shared_array_apart_get_the_same_one(self):
        for delay in range(6):
            body = (
                "if (threadIdx.x < 32) {"
                + "if (p[0] == 0) p[threadIdx.x + 1] = 0;" * delay
            )
            body += """} __shared__ int seen[64];
                seen[threadIdx.x] = 7; __syncthreads();
                if (threadIdx.x == 0) printf("%d %d", seen[0], seen[63]);"""
            self.assertEqual(run(self.program(body, "--profile")).stdout, "7 7")

    def test_nvcc_flags_headers_and_awkward_names(self):
        self.write("my headers/say.cuh", "__global__ void say() { printf(WORDS); }")
        self.write("my headers/cuda.h", "#error a real toolkit's header")
        source = self.write(
            "it's $(a) é.cu",
            '#include <cuda.h>\r\n#include "say.cuh"\r\nint other();\r\n'
            "#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ == 750\r\n"
            "int main() { say<<<1, 2>>>(); cudaDeviceSynchronize(); return other(); }"
            "\r\n#else\r\n#error another card\r\n#endif\r\n",
        )
        other = self.write("other.cpp", "int other() { return 7; }")
        flags = ["-I", self.folder / "my headers", '-DWORDS="a b"', "-O3", "-std=c++14"]
        flags += ["-arch=sm_75", "-lineinfo", "-Xcompiler", "-Wall,-Werror", "-lcudart"]
        self.succeeds(stepwise_cc(*flags, "-c", source, "-o", self.folder / "a.o"))
        self.succeeds(stepwise_cc("a.o", other, cwd=self.folder))
        done = run(self.folder / "a.out")
        self.assertEqual((done.returncode, done.stdout), (7, "a ba b"))

    def test_what_is_unsupported_fails_by_name_and_line(self):
        for name, text in {
            "inline PTX": '__device__ void f() { asm volatile("exit;"); }',
            "launch from device code": "__global__ void k() { k<<<1, 1>>>(); }",
            "'malloc'": "__device__ void* f() { return malloc(4); }",
            "'static'": "__device__ int f() { static int n; return ++n; }",
            "'extern'": "extern __device__ int n;",
            "'new'": "__device__ int* f() { return new int; }",
            "48 KiB": "__global__ void k() { __shared__ int a[9000];"
            "__shared__ int b, c[9000]; }",
            "never closed": "void f() {",
        }.items():
            with self.subTest(name):
                done = stepwise_cc(
                    "-c", self.write("a.cu", f"\n{text}\n"), cwd=self.folder
                )
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stderr, rf"a\.cu:2:\n?.*{name}")

    def test_a_missing_header_is_named_when_used_and_can_be_supplied(self):
        source = self.write("a.cu", "#include <cufft.h>\ncufftHandle plan;")
        done = self.exits(1, stepwise_cc("-c", source, cwd=self.folder))
        self.assertRegex(done.stderr, r"(?s)a\.cu:2:.*does not support <cufft.h>")
        header = self.write("own/cufft.h", "using cufftHandle = int;")
        self.succeeds(stepwise_cc("-c", source, "-I", header.parent, cwd=self.folder))

    def test_each_side_has_its_own_constants_and_lambdas(self):
        source = self.write(
            "a.cu",
            """#if __CUDA_ARCH__ >= 750
            constexpr int stages = 2;
            #define SIDE "device"
            #else
            constexpr int stages = 1;
            #define SIDE "host"
            #endif
            template <class F> __global__ void call(F f) { f(); }
            int main() {
              auto say = [] __host__ __device__() { printf(SIDE " %d, ", stages); };
              say();
              call<<<1, 1>>>(say);
              return cudaDeviceSynchronize() + stages;
            }""",
        )
        self.succeeds(stepwise_cc("--extended-lambda", source, cwd=self.folder))
        done = self.exits(1, run(self.folder / "a.out"))
        self.assertEqual(done.stdout, "host 1, device 2, ")

    def test_arch_chooses_a_real_card(self):
        source = self.write(
            "a.cu",
            """__global__ void kernel() {
            #ifdef __CUDA_ARCH__
              printf("%d ", __CUDA_ARCH__);
            #endif
            }
            int main() {
              cudaDeviceProp card;
              cudaGetDeviceProperties(&card, 0);
              kernel<<<1, 1>>>();
              cudaDeviceSynchronize();
              const int refused = cudaFuncSetAttribute(
                  kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 100 << 10);
              printf("%d.%d %zu %d %d", card.major, card.minor,
                     card.sharedMemPerBlockOptin >> 10,
                     card.maxThreadsPerMultiProcessor, refused);
            }""",
        )
        for flags, expected in {
            "": "750 7.5 64 1024 1",
            "-arch=sm_80": "800 8.0 163 2048 0",
            "-arch=sm_86": "860 8.6 99 1536 1",
            "-gencode arch=compute_90,code=sm_90 -arch=sm_89": "890 8.9 99 1536 1",
            "-arch=sm_90": "900 9.0 227 2048 0",
        }.items():
            self.succeeds(stepwise_cc(*flags.split(), source, cwd=self.folder))
            done = run(self.folder / "a.out")
            self.assertEqual(done.stdout, expected)
            self.assertEqual("-arch=sm_80" in done.stderr, expected.endswith("1"))

    def test_the_checker_knows_the_rules_of_wmma(self):
        for finding, (lanes, offset, pitch) in {
            "aligned to 32 bytes": (32, 4, 16),
            "multiple of 16 bytes apart": (32, 0, 18),
            "all 32 lanes": (16, 0, 16),
            "race": (64, 0, 16),
        }.items():
            with self.subTest(finding):
                source = self.write(
                    "a.cu",
                    "#include <mma.h>\nusing namespace nvcuda::wmma;\n"
                    "__global__ void kernel(int* p) {"
                    f"if (threadIdx.x >= {lanes}) return;"
                    "fragment<accumulator, 16, 16, 16, float> sums;"
                    "fill_fragment(sums, threadIdx.x);\n"
                    f"store_matrix_sync((float*)p + {offset}, sums, {pitch},"
                    f"mem_row_major); }}{LAUNCH}",
                )
                self.succeeds(stepwise_cc("--check", source, cwd=self.folder))
                done = run(self.folder / "a.out")
                self.assertEqual(done.returncode, 3)
                self.assertRegex(done.stderr, rf"(?s){finding}.*a\.cu:4")

    def test_a_warp_leaves_a_wmma_store_together(self):
        source = self.write(
            "a.cu",
            "#include <mma.h>\nusing namespace nvcuda::wmma;\n"
            "__global__ void kernel(int* p) { if (threadIdx.x >= 32) return;"
            "fragment<accumulator, 16, 16, 16, float> sums; fill_fragment(sums, 7);"
            "store_matrix_sync((float*)p, sums, 16, mem_row_major);"
            'printf("%g", ((float*)p)[255 - threadIdx.x]); }' + LAUNCH,
        )
        self.succeeds(stepwise_cc(source, cwd=self.folder))
        self.assertEqual(run(self.folder / "a.out").stdout, "7" * 32)

    def test_bad_command_lines(self):
        source = self.write("a.cu", "int main() {}")
        for cause, flags in {
            "no input": [],
            "no such file": ["absent.cu"],
            "unknown flag '-ptx'": ["-ptx", source],
            "-o needs a value": [source, "-o"],
            "would overwrite": [source, "-o", source],
            "choose one": ["--check", "--profile", source],
        }.items():
            with self.subTest(cause):
                done = stepwise_cc(*flags)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)
        self.assertEqual(source.read_text(), "int main() {}")

    def test_a_crash_in_a_kernel_names_the_thread(self):
        for cause, body in {
            "illegal memory access": "if (threadIdx.x == 9) p[5000] = 1;",
            "failed assertion": "assert(threadIdx.x != 9);",
            "division by zero": "p[threadIdx.x] = 7 / (p[99] + threadIdx.x - 9);",
            "stack overflow": "struct Deep { __device__ static int go(int n) {"
            "volatile char frame[40000]; frame[n] = 1;"
            "return n == 0 ? 0 : go(n - 1) + frame[n]; } };"
            "if (threadIdx.x == 9) p[1] = Deep::go(p[0] + 7);",
        }.items():
            done = run(self.program(body))
            self.assertEqual(done.returncode, 3)
            self.assertRegex(
                done.stderr, f"{cause}.* kernel kernel, thread 9 of block 0"
            )

    def test_arithmetic_is_the_same_on_every_processor(self):
        # The square's last term, 2^-24, survives only if the addition is fused with it.
        body = """const float x = 1 + 0x1p-12f + p[0], y = -1 - 0x1p-11f + p[1];
            if (threadIdx.x == 0) printf("%d %g %g", char(200 + p[0]), x * x + y,
                                         __fadd_rn(__fmul_rn(x, x), y));"""
        program = self.program(body, "-Xcompiler", "-march=native")
        self.assertEqual(run(program).stdout, "-56 0 0")

    def test_divergent_branches_are_counted_at_their_line(self):
        body = "\nif (threadIdx.x < 32) p[0] = 1;\nif (threadIdx.x < 40)\n p[1] = 1;\n"
        table = self.succeeds(run(self.program(body, "--profile"))).stderr
        self.assertRegex(table, r"a.cu:3: .*\n +branches +2 +1 divergent")
        self.assertEqual(table.count("  branches "), 2, "that line, and the total")

    def test_a_shuffle_from_an_absent_lane_is_only_a_note(self):
        body = "if (threadIdx.x < 20) p[threadIdx.x] = __shfl_down_sync(~0U, 1, 16);"
        done = self.succeeds(run(self.program(body, "--check")))
        self.assertIn("note: a shuffle reads a lane", done.stderr)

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

    def test_the_checkers_memory_does_not_grow_with_the_accesses(self):
        def peak_kibibytes(trips):
            body = f"for (int i = 0; i < {trips}; ++i) {{ p[threadIdx.x] += p[64];"
            body += "__threadfence(); atomicAdd(p + 65, 1); __syncthreads(); }"
            with subprocess.Popen(self.program(body, "--check")) as child:
                _, status, usage = os.wait4(child.pid, 0)
            self.assertEqual(status, 0)
            return usage.ru_maxrss

        self.assertLess(peak_kibibytes(3000), peak_kibibytes(3) + 2048)


if __name__ == "__main__":
    main()
