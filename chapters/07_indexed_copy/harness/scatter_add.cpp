#include "../scatter_add.hpp"

#include <atomic>

#include "scattered.hpp"
#include "stepwise/terms.hpp"

namespace indexed_copy {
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
  float smallest_ = INFINITY;  // of the terms' sizes
  bool whole_ = true;
};

template <class T>
class Added : public Scattered<T> {
 public:
  using Scattered<T>::Scattered;

  // Long sums are of 1 and -1, which are added without rounding.
  static Matrix<float> draw(const Size& size, Random& random, const Flags& flags) {
    Matrix<float> terms = draw_array(size, random);
    if (pattern_of(flags) != "repeated") return terms;
    for (float& term : terms) term = std::copysign(1.0F, term);
    return terms;
  }

  std::unique_ptr<Problem> on_whole_numbers() const override {
    Random random;
    Matrix<T> destination = whole_terms(this->destination_.before(), random);
    auto exact = std::make_unique<Added>(this->launchers_, std::move(destination),
                                         this->indices_,
                                         whole_terms(this->values_.host(), random));
    exact->exact_ = true;  // signs at random keep every partial sum small
    return exact;
  }

 private:
  Verdict judge(const Matrix<T>& got) const override {
    using Reference =
        std::conditional_t<std::is_integral_v<T>, T, typename Sum<T>::Wide>;
    std::atomic<bool> blunt = false;
    Verdict verdict = this->template replay<Sum<T>>(
        [&](Sum<T>& sum, Index i) { sum.add(this->values_.host()[i]); },
        [&](Comparison& tally, Index row, Index col, const Sum<T>& sum) {
          if (sum.overflows()) {
            throw InputError("the sum at row " + exact_text(row) + ", column " +
                             exact_text(col) + " can overflow a " +
                             formats::type_name<T>());
          }
          const double allowed = exact_ ? 0 : sum.allowed_error();
          if (allowed > 0 && 2 * allowed >= sum.smallest()) blunt = true;
          tally.add(row, col, got(row, col), static_cast<Reference>(sum.total()),
                    allowed);
        });
    verdict.could_hide_a_term = blunt;
    return verdict;
  }

  bool exact_ = false;
};

}  // namespace

Operation scatter_add_operation(const Launchers<Scatter>& launchers) {
  return scatter_operation<Added>(
      "destination[indices[i]] += values[i]. Indices may repeat.", launchers,
      Repeats::allowed);
}

int run_scatter_add(int argc, char** argv, const Launchers<Scatter>& launchers) {
  return run(argc, argv, scatter_add_operation(launchers));
}

}  // namespace indexed_copy
