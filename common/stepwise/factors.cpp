#include "stepwise/factors.hpp"

namespace stepwise {
namespace {

// Either sign, and every power of two from 2^-50 to 2^50 as likely as any other.
float wide_value(std::uint64_t bits) {
  Random random(bits);
  const float digits = random.uniform(1.0F, 2.0F);
  const float value = std::ldexp(digits, random.uniform(-50, 49));
  return bits % 2 == 0 ? value : -value;
}

Matrix<float> draw_factor(Index rows, Index cols, const std::string& values,
                          Random& random) {
  Matrix<float> factor(rows, cols);
  if (values == "wide") {
    parallel_ranges(factor.size(), 16, [&](Index first, Index last) {
      Random part = random;
      part.skip(first);
      for (Index i = first; i < last; ++i) factor[i] = wide_value(part.bits());
    });
    random.skip(factor.size());
  } else {
    randomize(factor, random, values == "positive" ? 0.0F : -1.0F, 1.0F);
  }
  return factor;
}

}  // namespace

Operation product_operation(const std::string& summary, int element_bytes,
                            const PoseProduct& pose) {
  Operation multiply;
  multiply.summary = summary;
  multiply.size_form = "MxNxK";
  multiply.inputs = "A,B";
  multiply.gpu_size = {4096};
  multiply.cpu_size = {256};
  multiply.flags = {{"values", "signed|positive|wide",
                     "from -1 to 1, from 0 to 1, or sizes from 1e-15 to 1e15", true}};
  multiply.draw = [=](const Size& size, Random& random, const Flags& flags) {
    const Index m = size[0], n = size[1 % size.size()], k = size.back();
    require_device_memory(element_bytes * (1.0 * m * k + 1.0 * k * n + 1.0 * m * n));
    const std::string values = flags.text("values", "signed");
    Matrix<float> a = draw_factor(m, k, values, random);
    Matrix<float> b = draw_factor(k, n, values, random);
    return pose(std::move(a), std::move(b), values == "signed" && k <= 1024);
  };
  multiply.load = [=](const Files& files, const Flags&) {
    auto a = read_matrix<float>(files[0]);
    auto b = read_matrix<float>(files[1]);
    if (a.cols() != b.rows()) {
      throw InputError("cannot multiply " + files[0].path + " (" + a.shape() + ") by " +
                       files[1].path + " (" + b.shape() + "): the inner sizes differ");
    }
    return pose(std::move(a), std::move(b), false);
  };
  return multiply;
}

}  // namespace stepwise
