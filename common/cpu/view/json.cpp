#include "view/json.hpp"

#include <cmath>
#include <locale>
#include <sstream>

namespace stepwise_cpu {

// Without '<', no text can end the script or begin a comment. Bytes beyond ASCII stay
// as they are: a browser shows those that are not UTF-8 as question marks.
Json::Json(const std::string& text) : text_("\"") {
  constexpr std::size_t longest = 600;
  constexpr const char* digits = "0123456789abcdef";
  for (const char letter : text.substr(0, longest)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || letter == '"' || letter == '\\' || letter == '<') {
      text_ += {'\\', 'u', '0', '0', digits[byte / 16], digits[byte % 16]};
    } else {
      text_ += letter;
    }
  }
  text_ += text.size() > longest ? "...\"" : "\"";
}

Json::Json(double number) {
  std::ostringstream text;
  text.imbue(std::locale::classic());  // the program's own may have a decimal comma
  text.precision(10);
  text << (std::isfinite(number) ? number : 0);
  text_ = text.str();
}

Json Json::list(const std::vector<Json>& items) {
  Json all;
  for (const Json& item : items) all.text_.append(",").append(item.text_);
  all.text_.replace(0, 1, "[") += ']';
  return all;
}

Json Json::object(std::initializer_list<Member> members) {
  Json all;
  for (const auto& [name, value] : members)
    all.text_.append(",\"").append(name).append("\":").append(value.text_);
  all.text_.replace(0, 1, "{") += '}';
  return all;
}

}  // namespace stepwise_cpu
