#include "libraries/sobol.hpp"

#include <curand_kernel.h>

#include <cstdlib>

#include "libraries/complaints.hpp"
#include "runtime/errors.hpp"

namespace stepwise_cpu::rng {
namespace {

// A primitive polynomial over GF(2), a bit for each power, and as many starting numbers
// as its degree. These are Joe and Kuo's choices (2008), from the second dimension on.
struct Recurrence {
  unsigned polynomial;
  unsigned first[5];
};
constexpr Recurrence recurrences[known_dimensions - 1] = {
    {0b11, {1}},
    {0b111, {1, 3}},
    {0b1011, {1, 3, 1}},
    {0b1101, {1, 1, 1}},
    {0b10011, {1, 1, 3, 3}},
    {0b11001, {1, 3, 5, 13}},
    {0b100101, {1, 1, 5, 5, 17}},
    {0b101001, {1, 1, 5, 5, 5}},
    {0b101111, {1, 1, 7, 11, 19}},
};

// As long as cuRAND's table, so that a program that copies more of it does not crash.
template <class Word, int bits>
curandStatus_t get_table(Word (**result)[bits], bool is_right_set) {
  if (result == nullptr || !is_right_set) return CURAND_STATUS_OUT_OF_RANGE;
  static auto* const table = [] {
    auto* rows =
        static_cast<Word(*)[bits]>(std::calloc(most_dimensions, sizeof(Word[bits])));
    for (unsigned i = 0; rows != nullptr && i < known_dimensions; ++i) {
      compute_directions(i, rows[i]);
    }
    return rows;
  }();
  *result = table;
  return table == nullptr ? CURAND_STATUS_ALLOCATION_FAILED : CURAND_STATUS_SUCCESS;
}

}  // namespace

template <class Word>
void compute_directions(unsigned dimension, Word* directions) {
  constexpr int bits = 8 * sizeof(Word);
  for (int i = 0; i < bits; ++i) directions[i] = Word{1} << (bits - 1 - i);
  if (dimension == 0) return;
  const auto& [polynomial, first] = recurrences[dimension - 1];
  const int degree = 31 - __builtin_clz(polynomial);
  for (int i = 0; i < degree; ++i) directions[i] *= first[i];
  for (int i = degree; i < bits; ++i) {
    directions[i] = directions[i - degree] >> degree;
    for (int back = 1; back <= degree; ++back) {
      if ((polynomial >> (degree - back) & 1) != 0)
        directions[i] ^= directions[i - back];
    }
  }
}
template void compute_directions(unsigned, unsigned*);
template void compute_directions(unsigned, unsigned long long*);

std::string too_many_dimensions() {
  return "the CPU backend has only the first " + std::to_string(known_dimensions) +
         " dimensions of Sobol's sequence";
}

void require_directions(unsigned long long first) {
  if (first != 0) return;
  fault_in_kernel(CALLER,
                  "these direction vectors are empty: " + too_many_dimensions());
}

}  // namespace stepwise_cpu::rng

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t** vectors,
                                           curandDirectionVectorSet_t set) {
  return stepwise_cpu::rng::get_table(vectors,
                                      set == CURAND_DIRECTION_VECTORS_32_JOEKUO6);
}
curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t** vectors,
                                           curandDirectionVectorSet_t set) {
  return stepwise_cpu::rng::get_table(vectors,
                                      set == CURAND_DIRECTION_VECTORS_64_JOEKUO6);
}
