#include "../copy.hpp"

#include "rearrangement.hpp"

namespace memory {

using namespace stepwise;

int run_copy(int argc, char** argv, CopyLauncher launcher) {
  const auto problem = [=](Matrix<float> values) {
    return std::make_unique<Rearrangement>(
        std::move(values), false,
        [=](const Matrix<float>& host, const float* from, float* to, Workspace& space) {
          launcher(from, to, host.size(), space);
        });
  };
  Operation copy;
  copy.summary = "Copies N floats, or a matrix of them, within device memory.";
  copy.size_form = "ROWSxCOLS";
  copy.inputs = "VALUES";
  copy.gpu_size = {16384, 16384};
  copy.cpu_size = {1024, 1024};
  copy.draw = [=](const Size& size, Random& random, const Flags&) {
    return problem(Rearrangement::draw(size[0], size.size() > 1 ? size[1] : 1, random));
  };
  copy.load = [=](const Files& files, const Flags&) {
    return problem(read_matrix<float>(files[0], Empty::refused, Wholes::exact));
  };
  return run(argc, argv, copy);
}

}  // namespace memory
