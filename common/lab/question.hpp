// What a lab's cases.cpp includes, to pose one call of the launcher.
#pragma once

#include "stepwise/question.hpp"

namespace lab {

using stepwise::Case;
using stepwise::Index;
using stepwise::Matrix;
using stepwise::Place;
using stepwise::Question;
using stepwise::Random;
using stepwise::Verdict;

// Each lab defines this. It is called again for every call of the launcher.
void pose(Question& question, const Case& spec, Random& random);

}  // namespace lab
