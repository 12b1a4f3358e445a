#include "stepwise/question.hpp"

namespace stepwise {

Verdict Posed::judge(const Harm& harm) const {
  if (checks.empty()) throw std::logic_error("the question checks nothing");
  // In a lab the position comes from the student's process, and so may be anything.
  const auto name_of = [&](std::size_t position) {
    return position < arguments.size() ? arguments[position].name : "an array";
  };
  if (harm.changed != -1) {
    return Verdict::failure(name_of(harm.changed) + " is an input, and was changed");
  }
  if (harm.overrun != -1) {
    return Verdict::failure("memory just outside " + name_of(harm.overrun) +
                            " was written");
  }
  Verdict all{true, 0, ""};
  for (const auto& [name, check] : checks) {
    Verdict one = check();
    if (!name.empty()) one.message = name + ": " + one.message;
    if (!one.passed) return one;
    all.error = std::max(all.error, one.error);
    all.message += (all.message.empty() ? "" : "\n") + one.message;
    all.warning +=
        (all.warning.empty() || one.warning.empty() ? "" : "; ") + one.warning;
    all.could_hide_a_term = all.could_hide_a_term || one.could_hide_a_term;
    all.figures.insert(all.figures.end(), one.figures.begin(), one.figures.end());
  }
  return all;
}

std::function<Addresses(const Addresses&)> Question::take_parameters(
    const std::vector<std::string>& types) {
  std::vector<Posed::Parameter>& all = posed_.parameters;
  const auto fits = [](const std::string& type, const Posed::Parameter& parameter) {
    return type == parameter.type;
  };
  if (types.size() > all.size() ||
      !std::equal(types.rbegin(), types.rend(), all.rbegin(), fits)) {
    throw std::logic_error("the latest arguments are not " + joined(types, ", "));
  }
  const std::vector<Posed::Parameter> taken(all.end() - types.size(), all.end());
  all.resize(all.size() - types.size());
  return [taken](const Addresses& arguments) {
    Addresses addresses;
    for (const auto& part : taken) addresses.push_back(part.address(arguments));
    return addresses;
  };
}

}  // namespace stepwise
