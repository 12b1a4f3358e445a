// Writes JSON that is safe inside a page's <script>, whatever bytes its strings hold.
#pragma once

#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace stepwise_cpu {

class Json {
 public:
  using Member = std::pair<const char*, Json>;

  // These convert by themselves, so that a record can be written as it will be read.
  Json(const std::string& text);
  Json(double number);
  template <class Whole, class = std::enable_if_t<std::is_integral_v<Whole>>>
  Json(Whole number) : text_(std::to_string(number)) {}

  static Json list(const std::vector<Json>& items);
  static Json object(std::initializer_list<Member> members);

  const std::string& text() const { return text_; }

 private:
  Json() = default;

  std::string text_;
};

}  // namespace stepwise_cpu
