#include "../scatter_add.hpp"

#include <atomic>
#include <cfloat>

#include "stepwise/terms.hpp"
#include "update.hpp"

using namespace indexed_copy;

namespace {

// The terms that meet in one element. The device may add them in any order.
template <class T>
class Sum {
 public:
  using Wide =
      std::conditional_t<std::is_integral_v<T>, __int128_t,
                         std::conditional_t<sizeof(T) == 4, double, long double>>;

  explicit Sum(T first) { add(first); }

  void add(T term) {
    (term < 0 ? negative_ : positive_) += term;
    ++terms_;
    smallest_ = std::min<float>(smallest_, std::fabs(term));
    whole_ = whole_ && term == std::trunc(term);
  }

  // Integers wrap around and come back, so only their total has to fit.
  bool overflows() const {
    if constexpr (std::is_integral_v<T>) {
      return total() < limits::min() || total() > limits::max();
    } else {
      const auto too_large = [](Wide part) {
        return std::isfinite(part) && part > limits::max();
      };
      return too_large(positive_) || too_large(-negative_);
    }
  }

  // Each addition rounds a partial sum, which lies between the two signs' totals. The
  // atomic addition of floats also takes numbers below the smallest normal one as zero.
  double allowed_error() const {
    if constexpr (std::is_integral_v<T>) {
      return 0;
    } else {
      const Wide largest = std::max(positive_, -negative_);
      if (whole_ && largest <= 2 / limits::epsilon()) return 0;  // nothing is rounded
      const Wide rounding = limits::epsilon() / 2 * largest;
      const Wide flushing = std::is_same_v<T, float> ? 3 * limits::min() : 0;
      return static_cast<double>(
          (terms_ - 1) * (rounding * (1 + terms_ * limits::epsilon()) + flushing));
    }
  }

  double smallest() const { return smallest_; }
  Wide total() const { return positive_ + negative_; }

 private:
  using limits = std::numeric_limits<T>;
  Wide positive_ = 0;
  Wide negative_ = 0;
  Index terms_ = 0;
  float smallest_ = FLT_MAX;  // no term's size is less
  bool whole_ = true;
};

// Whole terms with random signs are `exact`: every partial sum stays small.
template <class T>
Verdict judge(const Update<T>& update, const Matrix<T>& values, bool exact) {
  using Reference = std::conditional_t<std::is_integral_v<T>, T, typename Sum<T>::Wide>;
  std::atomic<bool> blunt = false;
  const auto compare = [&](Comparison& tally, Index row, Index col, const Sum<T>& sum) {
    if (sum.overflows()) {
      throw InputError("the sum at row " + exact_text(row) + ", column " +
                       exact_text(col) + " can overflow a " + type_name<T>());
    }
    const double allowed = exact ? 0 : sum.allowed_error();
    if (allowed > 0 && 2 * allowed >= sum.smallest()) blunt = true;
    tally.add(row, col, update.after(row, col), static_cast<Reference>(sum.total()),
              allowed);
  };
  Verdict verdict = update.template replay<Sum<T>>(
      [&](Sum<T>& sum, Index i) { sum.add(values[i]); }, compare);
  verdict.could_hide_a_term = blunt;
  return verdict;
}

// Long drawn sums are of 1 and -1, which are added without rounding.
template <class T>
Matrix<T> as_terms(const Case& spec, Matrix<T> terms) {
  if (pattern_of(spec) != "repeated") return terms;
  for (T& term : terms) term = std::copysign(1, term);
  return terms;
}

void pose(Question& question, const Case& spec, Random& random) {
  with_type(type_of(spec, 0, 2), [&](auto zero) {
    using T = decltype(zero);
    Matrix<T> destination = as_terms(spec, array_of<T>(spec, 0, spec.size, random));
    const Update<T> update =
        update_of(question, spec, random, std::move(destination), Repeats::allowed);
    const auto& values = add_values(
        question, as_terms(spec, values_for<T>(update.indices, spec, random)));
    question.check([update, &values] { return judge(update, values, false); });
    question.confirm([update, &values](Question& exact, Random& random) {
      const auto& before = exact.keep(whole_terms(update.before, random));
      const Update<T> whole{before, add_destination(exact, before), update.indices};
      whole.indices.add_again(exact);
      const auto& terms = add_values(exact, whole_terms(values, random));
      exact.check([whole, &terms] { return judge(whole, terms, true); });
    });
    report(question, update.before, update.indices, 2.0 * values.size());
  });
}

}  // namespace

Operation scatter_add_operation() {
  return indexed_operation("destination[indices[i]] += values[i]. Indices may repeat.",
                           scatter_inputs, pose);
}

int indexed_copy::run_scatter_add(int argc, char** argv,
                                  const Launchers<Scatter>& launchers) {
  return stepwise::run(argc, argv, with_all(scatter_add_operation(), launchers));
}
