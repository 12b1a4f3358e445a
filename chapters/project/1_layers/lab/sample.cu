// Project, milestone 1: picks each text's next character, by the throw of a die.
#include "lab/lab.hpp"
#include "lab/transformer.hpp"
#include "stepwise/grid.cuh"

// Keep your code in this namespace: the next milestone puts the five files together.
namespace sample {

// [answer]
//> // Your kernel goes here.
constexpr int threads = 32;  // few, so that a small batch still spreads over the SMs

__global__ void throw_dice(const float* scores, const float* dice, int* picks,
                           float* chances, Index batch, float temperature) {
  const Index row = Index{blockIdx.x} * threads + threadIdx.x;
  if (row >= batch) return;
  const float* mine = scores + row * lab::alphabet;
  float top = -INFINITY, total = 0;
  for (int i = 0; i < lab::alphabet; ++i) top = fmaxf(top, mine[i]);
  const auto weight = [&](int i) { return expf((mine[i] - top) / temperature); };
  for (int i = 0; i < lab::alphabet; ++i) total += weight(i);

  // The last character takes whatever rounding has left over.
  const float goal = dice[row] * total;
  int pick = 0;
  float end = weight(0);
  while (end <= goal && pick + 1 < lab::alphabet) end += weight(++pick);
  picks[row] = pick;
  chances[row] = weight(pick) / total;
}
// [/answer]

// scores: [batch][96]    dice, picks and chances: [batch]
void launch(const float* scores, const float* dice, int* picks, float* chances,
            Index batch, float temperature, Workspace&) {
  // [answer]
  //> // Launch it here.
  throw_dice<<<stepwise::blocks_for(batch, threads), threads>>>(
      scores, dice, picks, chances, batch, temperature);
  // [/answer]
  stepwise::check_launch();
}

}  // namespace sample

int main(int argc, char** argv) { return lab::run(argc, argv, sample::launch); }
