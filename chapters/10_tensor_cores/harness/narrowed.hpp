// An operand that is floats to the host, and some other format to the device.
#pragma once

#include "stepwise/operand.hpp"
#include "stepwise/parallel.hpp"

template <class From, class To>
void convert(const stepwise::Matrix<From>& from, stepwise::Matrix<To>& to,
             To (*each)(From)) {
  to.reshape_as(from);
  stepwise::parallel_ranges(from.size(), 16, [&](auto first, auto last) {
    std::transform(from.data() + first, from.data() + last, to.data() + first, each);
  });
}

// A Role is an Input or an Output. host() has the values as rounded to the Format.
template <template <class> class Role, class Format>
class Narrowed : public stepwise::Operand<float> {
 public:
  Narrowed(const std::string& name, const stepwise::Matrix<float>& values)
      : Operand(name, {}), stored_(name, narrowed(values)) {
    convert(stored_.host(), host_, Format::widen);
  }

  auto device() { return stored_.device(); }

  double bytes() const override { return stored_.bytes(); }
  void place(stepwise::Index offset, bool guards) override {
    stored_.place(offset, guards);
  }
  void release() override { stored_.release(); }
  void before_call() override { stored_.before_call(); }

  std::string collect() override {
    const std::string harm = stored_.collect();
    convert(stored_.host(), host_, Format::widen);
    return harm;
  }

 private:
  static auto narrowed(const stepwise::Matrix<float>& values) {
    stepwise::Matrix<typename Format::Stored> stored;
    convert(values, stored, Format::narrow);
    return stored;
  }

  Role<typename Format::Stored> stored_;
};
