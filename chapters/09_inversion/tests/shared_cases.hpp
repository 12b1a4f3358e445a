// The cases that a step of either operation must pass. A batch may be of one matrix.
#pragma once

#include "support/step.hpp"

namespace inversion::cases {

using namespace stepwise;
using namespace stepwise::test;

inline void require_inverse(const Matrix<double>& a, const Matrix<double>& expected) {
  const Verdict verdict = verify(result_of<double>({a}), expected, {1e-14});
  INFO(verdict.message);
  REQUIRE(verdict.passed);
}

inline Outcome outcome_for(const std::string& text) {
  return run_on_text(Scratch(), {text}, {});
}

inline void zero_pivots() {
  require_inverse({{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}, {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}});
  require_inverse({{0, 2, 1}, {1, 1, 0}, {2, 0, 4}},
                  {{-0.4, 0.8, 0.1}, {0.4, 0.2, -0.1}, {0.2, -0.4, 0.2}});
}

inline void tiny_pivots() {
  require_inverse({{1e-20, 1}, {1, 1}}, {{-1, 1}, {1, -1e-20}});
  require_inverse({{1, 1e20}, {1, 1}}, {{-1e-20, 1}, {1e-20, -1e-20}});  // a scaled row
}

inline void bad_scaling() {
  require_inverse({{2e9, 0}, {0, 4e27}}, {{5e-10, 0}, {0, 2.5e-28}});
  require_inverse({{1, 1e-20}, {1, -1e-20}}, {{0.5, 0.5}, {5e19, -5e19}});
  require_inverse({{1e308, 1e308}, {1e308, -1e308}},
                  {{5e-309, 5e-309}, {5e-309, -5e-309}});
  require_inverse({{2e20, -1, 0}, {-1e20, 2, -1}, {0, -1, 2}},
                  {{0.75e-20, 0.5e-20, 0.25e-20}, {0.5, 1, 0.5}, {0.25, 0.5, 0.75}});
  require_inverse({{1, 0x1p70, 0}, {0, 1, 0x1p70}, {0, 0, 1}},
                  {{1, -0x1p70, 0x1p140}, {0, 1, -0x1p70}, {0, 0, 1}});
  CHECK_THAT(outcome_for("1e200,0\n0,1e-200").out, contains("number 1e+400"));
  CHECK_THAT(run_on_text(Scratch(), {"1e-20,0\n0,1"}, {"--print"}).out,
             contains("1e-20") && contains("1e+20"));
  const Outcome outcome = outcome_for("2e9,0\n0,4e27");
  CHECK(outcome.errors.empty());
  CHECK_THAT(outcome.out, contains("condition number 2e+18"));
}

inline void refusals() {
  for (const char* singular : {"0", "1,2\n2,4", "1,2,3\n4,5,6\n7,8,9", "1,0\n1,0",
                               "1e-30,2e-30\n2e30,4e30", "0.1,0.2\n0.3,0.6"}) {
    CHECK_THAT(refusal({singular}), contains("0.csv is singular"));
  }
  CHECK_THAT(refusal({"1,2"}), contains("not square") && contains("1x2"));
  CHECK_THAT(refusal({"1,2\nnan,4"}), contains("not finite: row 1, column 0"));
  CHECK_THAT(refusal({"1,-inf\n3,4"}), contains("not finite: row 0, column 1"));
  CHECK_THAT(refusal({"1e-310"}), contains("too large for double"));
}

inline void ill_conditioning() {
  const Outcome outcome = outcome_for("1,1\n1,1.000000000001");
  CHECK(outcome.status == status::verified);
  CHECK_THAT(outcome.errors,
             contains("ill-conditioned") && contains("13 of 16 digits"));
  CHECK(outcome_for("1,1\n1,1.00001").errors.empty());
}

}  // namespace inversion::cases
