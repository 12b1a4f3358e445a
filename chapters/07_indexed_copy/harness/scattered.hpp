// The problem of the three scatters, which take a value for each index.
#pragma once

#include "../scatter.hpp"
#include "update.hpp"

namespace indexed_copy {

template <class T>
class Scattered : public Update<T> {
 public:
  Scattered(const Launchers<Scatter>& launchers, Matrix<T> destination,
            IndexList indices, Matrix<T> values)
      : Update<T>(std::move(destination), std::move(indices)),
        values_("values", std::move(values)),
        launchers_(launchers) {}

  // For a drawn destination, and for drawn values.
  static Matrix<float> draw(const Size& size, Random& random, const Flags&) {
    return draw_array(size, random);
  }

  Work work() const override {
    return traffic(this->indices_.bytes() + 2 * values_.bytes());
  }

  std::vector<AnyOperand*> operands() override {
    return {&this->destination_, this->indices_.operand(), &values_};
  }

  void launch(Workspace& workspace) override {
    const Destination<T> to = this->to();
    const Source<T> values{values_.device(), values_.host().size()};
    this->indices_.on_device([&](auto indices) {
      launchers_.of(to, indices)(to, indices, values, workspace);
    });
  }

 protected:
  Verdict judge(const Matrix<T>& got) const override {
    return this->judge_assignments(got, [&](Index i) { return values_.host()[i]; });
  }

  Input<T> values_;
  const Launchers<Scatter>& launchers_;
};

// Two lists pair up whichever way they are written. Matrices must have one shape.
template <class T>
void require_paired(const Matrix<T>& indices, const Matrix<T>& values,
                    const Files& files) {
  const bool lists = indices.is_list() && values.is_list();
  if (lists ? indices.size() == values.size() : indices.shape() == values.shape())
    return;
  throw InputError("each index needs one value, but " + files[1].path + " is " +
                   indices.shape() + " and " + files[2].path + " is " + values.shape() +
                   (values.size() == 1
                        ? "; indexed_copy_fill writes one value at every index"
                        : ""));
}

// Kind is Scattered, or a class derived from it.
template <template <class> class Kind>
Operation scatter_operation(const std::string& summary,
                            const Launchers<Scatter>& launchers, Repeats repeats) {
  Operation scatter = indexed_operation(summary, "DESTINATION,INDICES,VALUES");
  scatter.draw = [&launchers, repeats](const Size& size, Random& random,
                                       const Flags& flags) {
    Matrix<float> destination = Kind<float>::draw(size, random, flags);
    IndexList indices(destination.rows(), destination.cols(), flags, repeats);
    indices.draw(random, flags);
    Matrix<float> values = Kind<float>::draw({indices.count()}, random, flags);
    return std::make_unique<Kind<float>>(launchers, std::move(destination),
                                         std::move(indices), std::move(values));
  };
  scatter.load = [&launchers, repeats](const Files& files, const Flags& flags) {
    const ElementType type =
        common_type(element_type_of(files[0]), element_type_of(files[2]));
    return with_type(type, [&](auto zero) -> std::unique_ptr<Problem> {
      using T = decltype(zero);
      Matrix<T> destination = read_exactly<T>(files[0]);
      IndexList indices(destination.rows(), destination.cols(), flags, repeats);
      indices.load(files[1], "elements of the destination");
      Matrix<T> values = read_exactly<T>(files[2]);
      require_paired(indices.one_for_each<T>(), values, files);
      return std::make_unique<Kind<T>>(launchers, std::move(destination),
                                       std::move(indices), std::move(values));
    });
  };
  return scatter;
}

}  // namespace indexed_copy
