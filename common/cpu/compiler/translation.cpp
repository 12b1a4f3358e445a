#include "compiler/translation.hpp"

namespace stepwise_cpu {

// The tokens of a system header's macro are the system's too, wherever they stand.
Translation::Translation(Tokens& tokens, const Outline& outline,
                         const CommandLine& line)
    : tokens(tokens), outline(outline), line(line) {
  for (int i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].from_system) users_files_.insert(tokens[i].file);
  }
}

bool is_backends_file(std::string_view file) {
  return file.find("/cpu/include/") != std::string_view::npos ||
         file.find("/lib/stepwise/include/") != std::string_view::npos;
}

bool Translation::is_backends(int token) const {
  return is_backends_file(tokens[token].file);
}

bool Translation::is_users(int token) const {
  return users_files_.count(tokens[token].file) > 0 && !is_backends(token);
}

void Translation::refuse(int token, const std::string& why) {
  const std::string error = tokens.error_at(token, why);
  if (said_.insert(error).second) errors_.emplace(token, error);
}

void Translation::throw_errors() const {
  std::string all;
  for (const auto& [token, error] : errors_) all += (all.empty() ? "" : "\n") + error;
  if (!all.empty()) throw RewriteError(all);
}

}  // namespace stepwise_cpu
