// Judges a character that was picked by the throw of a die, and its chance.
#pragma once

#include "reference.hpp"

namespace lab {

struct Pick {
  float die;
  int character;
  float chance;
};

// Empty if the pick is right. The answer's scores may be `error` away from these. That
// moves a chance by a factor, and the end of a character's interval by a distance, so
// either neighbour is right for a die that falls so close to their border.
inline std::string fault_of(Pick pick, const double* scores, double error,
                            double temperature) {
  using stepwise::rounded_text;
  const std::string picked = "it picked " + std::to_string(pick.character);
  if (pick.character < 0 || pick.character >= alphabet)
    return picked + ", which is no character";
  // Dividing, subtracting the top and exp itself each round an exponent, or its power.
  const double exponent_error =
      (error + 8 * rounding * largest_size(scores, alphabet)) / temperature;
  const double sum_error = 2 * (alphabet + 8) * rounding;

  const std::vector<double> chances = softmax({scores, scores + alphabet}, temperature);
  std::vector<double> ends(alphabet);
  std::partial_sum(chances.begin(), chances.end(), ends.begin());
  const double chance = chances[pick.character], end = ends[pick.character];
  const double slack = exponent_error / 2 + sum_error;
  if (pick.die < end - chance - slack || pick.die > end + slack) {
    const auto right = std::upper_bound(ends.begin(), ends.end() - 1, pick.die);
    return picked + ", whose interval runs from " + rounded_text(end - chance, 5) +
           " to " + rounded_text(end, 5) + ", but the die " +
           rounded_text(pick.die, 5) + " falls in that of " +
           std::to_string(right - ends.begin());
  }
  const double allowed = chance * (std::expm1(2 * exponent_error) + sum_error) +
                         std::numeric_limits<float>::min();
  if (std::fabs(pick.chance - chance) <= allowed) return "";
  return picked + " rightly, but for its chance got " +
         stepwise::exact_text(pick.chance) + ", expected " + rounded_text(chance, 7) +
         " within " + rounded_text(allowed, 2);
}

// From 0 up to, but not including, 1.
inline Matrix<float> thrown_dice(Index rows, Index cols, Random& random) {
  Matrix<float> dice(rows, cols);
  for (float& die : dice) die = random.uniform(0, (1 << 24) - 1) * 0x1p-24F;
  return dice;
}

}  // namespace lab
