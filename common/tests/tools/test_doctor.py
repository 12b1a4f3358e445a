"""make doctor, with stand-ins for the compilers and the driver."""

from scripting import Scratch, main, run

NVCC = """
case $1 in
  --version) echo "Cuda compilation tools, release {toolkit}, V{toolkit}.88" ;;
  --list-gpu-arch) printf 'compute_%s\\n' 75 80 90 ;;
  *) {compiling} ;;
esac
"""
SMI = """
{failing}
case $2 in
  *=name) echo Mock Card ;;
  *compute_cap) echo "Mock Card, {card}" ;;
  *) printf '%s\\n' +---+ "| NVIDIA-SMI 580.1   {banner} {driver}  |" +---+ ;;
esac
"""
OLD_BANNER = "Driver Version: 580.1   CUDA Version:"
NEW_BANNER = "KMD Version: 580.1     CUDA UMD Version:"
CXX = '[ "$1" != --version ] || printf "g++ "; echo {gcc}'
CMAKE = "echo cmake version {cmake}"
TOOLS = {"nvcc": NVCC, "nvidia-smi": SMI, "c++": CXX, "cmake": CMAKE}
SOUND = {
    "toolkit": "13.0",
    "driver": "13.0",
    "card": "9.0",
    "gcc": "12.2",
    "cmake": "3.22",
}
SOUND |= {"compiling": "true", "failing": "", "visible": "0", "banner": OLD_BANNER}


class Doctor(Scratch):
    def setUp(self):
        super().setUp()
        self.copy_in("Makefile", "common/tools")

    def doctor(self, **changes):
        facts = SOUND | changes
        for name, text in TOOLS.items():
            self.tool(name, text.format(**facts))
        settings = self.tools_first | {"CXX": "c++", "CUDACXX": "nvcc"}
        settings["CUDA_VISIBLE_DEVICES"] = facts["visible"]
        settings["STEPWISE_PCI_DEVICES"] = self.folder / "pci"
        return run("make", "-s", "doctor", cwd=self.folder, env=settings)

    def plug_in(self, vendor, kind):
        self.write(f"pci/{vendor}:{kind}/vendor", f"{vendor}\n")
        self.write(f"pci/{vendor}:{kind}/class", f"{kind}\n")

    def test_it_names_all_four(self):
        for banner in (OLD_BANNER, NEW_BANNER):
            self.assertRegex(
                self.succeeds(self.doctor(banner=banner)).stdout,
                r"(?s)g\+\+ 12.2.*CUDA 13.0.*580.1, for CUDA up to 13.0.*Card, sm_90",
            )

    def test_a_card_without_a_driver(self):
        self.plug_in("0x8086", "0x030000")  # another maker's graphics
        self.plug_in("0x10de", "0x040300")  # NVIDIA's sound
        self.succeeds(self.doctor(failing="exit 9"))
        self.plug_in("0x10de", "0x030200")
        done = self.exits(2, self.doctor(failing="exit 9"))
        self.assertRegex(done.stdout, "PROBLEM.*card, but no driver answers")

    def test_no_gpu_and_an_older_minor_driver_are_no_faults(self):
        self.assertIn("on the CPU", self.succeeds(self.doctor(failing="exit 9")).stdout)
        self.succeeds(self.doctor(toolkit="12.9", driver="12.2"))

    def test_each_mismatch_has_its_remedy(self):
        for change, advice in [
            ({"gcc": "9.4"}, "need GCC 11.*set CXX"),
            ({"cmake": "3.16"}, "CMake 3.22.*environment.yml"),
            ({"toolkit": "11.8"}, "need CUDA 12 or 13.*environment.yml"),
            ({"driver": "12.4"}, "too old for the programs of CUDA 13.0.*use CUDA 12"),
            ({"driver": "11.4"}, "too old for CUDA 12.*BACKEND=cpu"),
            ({"driver": "12.4", "banner": NEW_BANNER}, "too old for the programs"),
            ({"driver": "N/A"}, "no version of CUDA.*NVIDIA_DRIVER_CAPABILITIES"),
            ({"card": "6.1"}, "sm_75 or later.*BACKEND=cpu"),
            ({"card": "12.0"}, "newer than CUDA 13.0.*ARCH=80"),
            (
                {"compiling": "echo error: bad GNU; false"},
                "host compiler.*bad GNU.*CUDAHOSTCXX",
            ),
            ({"failing": "echo version mismatch; exit 18"}, "was updated.*Reboot"),
            ({"visible": ""}, "hides every card.*Unset"),
        ]:
            with self.subTest(change):
                done = self.exits(2, self.doctor(**change))
                self.assertRegex(done.stdout, f"(?s)PROBLEM[^\n]*{advice}")
                self.assertEqual(done.stdout.count("PROBLEM"), 1)

    def test_a_build_that_was_moved(self):
        self.write("build/cpu/CMakeCache.txt", "CMAKE_HOME_DIRECTORY:INTERNAL=/gone\n")
        self.assertIn("rm -r build/cpu", self.doctor().stdout)


if __name__ == "__main__":
    main("make")
