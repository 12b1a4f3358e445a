"""What small programs do when they run: waits, resets, crashes and arithmetic."""

from programs import LAUNCH, Programs

from scripting import main, run, stepwise_cc


class Runtime(Programs):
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


if __name__ == "__main__":
    main()
