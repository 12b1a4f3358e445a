#include "../transpose.hpp"

#include "rearrangement.hpp"

namespace memory {

using namespace stepwise;

int run_transpose(int argc, char** argv, TransposeLauncher launcher) {
  const auto problem = [=](Matrix<float> values) {
    return std::make_unique<Rearrangement>(
        std::move(values), true,
        [=](const Matrix<float>& host, const float* from, float* to, Workspace& space) {
          launcher(from, to, host.rows(), host.cols(), space);
        });
  };
  Operation transpose;
  transpose.summary = "Transposes a matrix of floats; N alone means NxN.";
  transpose.size_form = "ROWSxCOLS";
  transpose.inputs = "MATRIX";
  transpose.gpu_size = {16384};
  transpose.cpu_size = {1024};
  transpose.draw = [=](const Size& size, Random& random, const Flags&) {
    return problem(Rearrangement::draw(size.front(), size.back(), random));
  };
  transpose.load = [=](const Files& files, const Flags&) {
    return problem(read_matrix<float>(files[0], Empty::refused, Wholes::exact));
  };
  return run(argc, argv, transpose);
}

}  // namespace memory
