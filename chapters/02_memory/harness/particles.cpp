#include "../particles.hpp"

#include "stepwise/judge/lists.hpp"

using namespace stepwise;

namespace {

constexpr Index fields = sizeof(Particle) / sizeof(float), vx = 3, mass = 6;

// With `by_field`, each field is a row of the array on the device.
template <bool by_field>
void pose(Question& question, const Case& spec, Random& random) {
  const auto& table = question.keep(table_of(spec, fields, random, Wholes::rounded));
  if (table.cols() != fields) {
    throw InputError(spec.files[0].path + " is " + table.shape() +
                     ", but particles have 8 columns");
  }
  const Index n = table.rows();
  if constexpr (by_field) {
    Matrix<float> turned(fields, n);
    for (Index i = 0; i < table.size(); ++i) turned(i % fields, i / fields) = table[i];
    question.input("particles", std::move(turned));
    question.bundle([n](const float* rows) {
      const auto row = [&](Index field) { return rows + field * n; };
      return Particles{row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)};
    });
  } else {
    question.input("particles", table);
    question.bundle(
        [](const float* rows) { return reinterpret_cast<const Particle*>(rows); });
  }
  const auto& momentum = question.output("momentum", spec.list<float>(n));
  question.number(n);
  // A product of floats is exact as a double, so its rounding is the one right answer.
  question.check([&] {
    return verify_each(momentum, 4, [&](Index i, Index) {
      return static_cast<float>(double{table(i, mass)} * table(i, vx));
    });
  });
  // A file may come from inputs with more digits than a float has.
  question.result(momentum, [&](const auto& file) { return verify(file, momentum); });
  question.report({n}, traffic(3.0 * momentum.bytes()));
}

}  // namespace

Operation particles_operation() {
  const char* summary =
      "mass * vx for N particles. The rate counts only those fields and the result.\n"
      "A file has a row for each: x, y, z, vx, vy, vz, mass, charge.";
  return {summary, "N", "PARTICLES", {1 << 25}, {1 << 17}, pose<false>};
}

int memory::run_particles(int argc, char** argv,
                          ParticleLauncher<const Particle*> launcher) {
  return stepwise::run(argc, argv, particles_operation().with(launcher));
}

int memory::run_particles(int argc, char** argv, ParticleLauncher<Particles> launcher) {
  Operation operation = particles_operation().with(launcher);
  operation.pose = pose<true>;
  return stepwise::run(argc, argv, operation);
}
