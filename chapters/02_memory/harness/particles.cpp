#include "../particles.hpp"

#include "stepwise/operation.hpp"

namespace memory {
namespace {

using namespace stepwise;

constexpr Index fields = sizeof(Particle) / sizeof(float), vx = 3, mass = 6;

struct Step {
  bool by_field;  // each field is a row of the array, and not each particle
  std::function<void(const float*, float*, Index, Workspace&)> launch;
};

Matrix<float> transposed(const Matrix<float>& table) {
  Matrix<float> turned(table.cols(), table.rows());
  parallel_ranges(table.rows(), fields, [&](Index first, Index last) {
    for (Index i = first; i < last; ++i) {
      for (Index field = 0; field < fields; ++field) turned(field, i) = table(i, field);
    }
  });
  return turned;
}

class Momenta : public ProblemOf<float> {
 public:
  Momenta(const Step& step, Matrix<float> table)
      : step_(step),
        n_(table.rows()),
        particles_("particles", step.by_field ? transposed(table) : std::move(table)),
        momentum_("momentum", Matrix<float>::vector(n_)) {}

  Size size() const override { return {n_}; }
  Work work() const override { return traffic(3 * momentum_.bytes()); }  // useful bytes
  std::vector<AnyOperand*> operands() override { return {&particles_, &momentum_}; }

  void launch(Workspace& workspace) override {
    step_.launch(particles_.device(), momentum_.device(), n_, workspace);
  }

 private:
  const Operand<float>& result() const override { return momentum_; }

  // A product of floats is exact as a double, so rounding that gives the one right
  // answer.
  Verdict judge(const Matrix<float>& momentum) const override {
    const auto value = [&](Index i, Index field) -> double {
      return step_.by_field ? particles_.host()(field, i) : particles_.host()(i, field);
    };
    const auto compare_range = [&](Index first, Index last, Comparison& part) {
      for (Index i = first; i < last; ++i) {
        part.add(i, 0, momentum[i], static_cast<float>(value(i, mass) * value(i, vx)),
                 0);
      }
    };
    return compare_ranges(n_, 4, compare_range).verdict();
  }

  // A file may come from inputs with more digits than a float has.
  Verdict judge_expected(const Matrix<float>& momentum) const override {
    return verify(momentum, momentum_.host());
  }

  Step step_;
  Index n_;
  Input<float> particles_;
  Output<float> momentum_;
};

int run_step(int argc, char** argv, const Step& step) {
  Operation momenta;
  momenta.summary =
      "mass * vx for N particles. The rate counts only those fields and the result.\n"
      "A file has a row for each: x, y, z, vx, vy, vz, mass, charge.";
  momenta.size_form = "N";
  momenta.inputs = "PARTICLES";
  momenta.gpu_size = {1 << 25};
  momenta.cpu_size = {1 << 17};
  momenta.draw = [=](const Size& size, Random& random, const Flags&) {
    require_device_memory((fields + 1.0) * sizeof(float) * size[0]);
    return std::make_unique<Momenta>(step,
                                     random_matrix<float>(size[0], fields, random));
  };
  momenta.load = [=](const Files& files, const Flags&) {
    Matrix<float> table = read_matrix<float>(files[0]);
    if (table.cols() != fields) {
      throw InputError(files[0].path + " is " + table.shape() +
                       ", but particles have 8 columns");
    }
    return std::make_unique<Momenta>(step, std::move(table));
  };
  return run(argc, argv, momenta);
}

}  // namespace

int run_particles(int argc, char** argv, ParticleLauncher<const Particle*> launcher) {
  const auto launch = [=](const float* table, float* momentum, Index n,
                          Workspace& space) {
    launcher(reinterpret_cast<const Particle*>(table), momentum, n, space);
  };
  return run_step(argc, argv, {false, launch});
}

int run_particles(int argc, char** argv, ParticleLauncher<Particles> launcher) {
  const auto launch = [=](const float* table, float* momentum, Index n,
                          Workspace& space) {
    const auto row = [&](Index field) { return table + field * n; };
    launcher({row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)}, momentum,
             n, space);
  };
  return run_step(argc, argv, {true, launch});
}

}  // namespace memory
