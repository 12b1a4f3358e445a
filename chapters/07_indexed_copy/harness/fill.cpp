#include "../fill.hpp"

#include "update.hpp"

namespace indexed_copy {
namespace {

template <class T>
T value_of(const Flags& flags) try {
  return formats::parse_number<T>(flags.text("value", "0"));
} catch (const InputError& error) {
  throw InputError(std::string("--value: ") + error.what());
}

template <class T>
class Filled : public Update<T> {
 public:
  Filled(const Launchers<Fill>& launchers, Matrix<T> destination, IndexList indices,
         const Flags& flags)
      : Update<T>(std::move(destination), std::move(indices)),
        launchers_(launchers),
        value_(value_of<T>(flags)) {}

  Work work() const override {
    return traffic(this->indices_.bytes() + 1.0 * sizeof(T) * this->indices_.count());
  }

  std::vector<AnyOperand*> operands() override {
    return {&this->destination_, this->indices_.operand()};
  }

  void launch(Workspace& workspace) override {
    const Destination<T> to = this->to();
    this->indices_.on_device([&](auto indices) {
      launchers_.of(to, indices)(to, indices, value_, workspace);
    });
  }

 private:
  Verdict judge(const Matrix<T>& got) const override {
    return this->judge_assignments(got, [&](Index) { return value_; });
  }

  const Launchers<Fill>& launchers_;
  T value_;
};

// The destination's own type, unless it holds integers and the value is not one.
ElementType type_for(const InputFile& destination, const Flags& flags) {
  const ElementType type = element_type_of(destination);
  const bool whole = std::fmod(value_of<double>(flags), 1) == 0;
  return is_integer(type) && !whole ? ElementType::float64 : type;
}

}  // namespace

int run_fill(int argc, char** argv, const Launchers<Fill>& launchers) {
  Operation fill = indexed_operation(
      "destination[indices[i]] = value. Indices may repeat.", "DESTINATION,INDICES");
  fill.flags.push_back({"value", "V", "what to write (default 0)"});
  fill.draw = [&](const Size& size, Random& random, const Flags& flags) {
    Matrix<float> destination = draw_array(size, random);
    IndexList indices(destination.rows(), destination.cols(), flags, Repeats::allowed);
    indices.draw(random, flags);
    return std::make_unique<Filled<float>>(launchers, std::move(destination),
                                           std::move(indices), flags);
  };
  fill.load = [&](const Files& files, const Flags& flags) {
    return with_type(
        type_for(files[0], flags), [&](auto zero) -> std::unique_ptr<Problem> {
          using T = decltype(zero);
          Matrix<T> destination = read_exactly<T>(files[0]);
          IndexList indices(destination.rows(), destination.cols(), flags,
                            Repeats::allowed);
          indices.load(files[1], "elements of the destination");
          return std::make_unique<Filled<T>>(launchers, std::move(destination),
                                             std::move(indices), flags);
        });
  };
  return run(argc, argv, fill);
}

}  // namespace indexed_copy
