#include "rewriter/passes.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "rewriter/declarations.hpp"
#include "rewriter/syntax.hpp"

namespace stepwise_cpu {
namespace {

using Declarations = std::vector<Declaration>;

// A macro may hide the qualifiers from one pass, so they do not count.
std::string words_of(Tokens& tokens, int first, int end) {
  std::string words;
  for (int i = first; i < end; ++i) {
    if (!tokens[i].is_any({"__host__", "__device__"}))
      words.append(tokens[i].text) += ' ';
  }
  return words;
}

Side side_of(Tokens& tokens, Declaration function) {
  const auto has = [&](const char* word) {
    return tokens.any_is(function.first, function.open, word);
  };
  if (!has("__device__") && !has("__global__")) return Side::host;
  return has("__host__") ? Side::both : Side::device;
}

// The '{' of each __device__ lambda in a function.
std::vector<int> device_lambdas(Tokens& tokens, Declaration function) {
  std::vector<int> bodies;
  for (int i = function.open; i < function.end; ++i) {
    if (!tokens[i].is("__device__") || !tokens[function_body(tokens, i)].is("{"))
      continue;
    bodies.push_back(function_body(tokens, i));
    i = tokens[bodies.back()].partner;
  }
  return bodies;
}

class Joiner {
 public:
  Joiner(std::string_view for_host, std::string_view for_device)
      : host_{Tokens(for_host)}, device_{Tokens(for_device)} {
    for (Pass* pass : {&host_, &device_}) {
      for (int i = 0; i < pass->tokens.size(); ++i) {
        if (!pass->tokens[i].from_system) users_files_.insert(pass->tokens[i].file);
      }
    }
  }

  std::string run() {
    join(declarations_in(host_.tokens, 0, host_.tokens.size()),
         declarations_in(device_.tokens, 0, device_.tokens.size()));
    return text_ + '\n';
  }

 private:
  struct Pass {
    Tokens tokens;
    std::map<std::string, int> at_line = {};  // declarations of the system so far
  };

  bool is_users(Pass& pass, Declaration one) {
    return users_files_.count(pass.tokens[one.end - 1].file) > 0;
  }

  // The device's declarations give the order, and the host's others fill the gaps.
  void join(const Declarations& hosts, const Declarations& devices) {
    std::vector<std::string> heads;
    for (const Declaration one : hosts)
      heads.push_back(is_users(host_, one) ? words_of(host_.tokens, one.first, one.open)
                                           : "");
    std::set<std::string_view> device_only;
    std::size_t next = 0;
    for (const Declaration one : devices) {
      const auto twin =
          !is_users(device_, one)
              ? heads.end()
              : std::find(heads.begin() + static_cast<std::ptrdiff_t>(next),
                          heads.end(), words_of(device_.tokens, one.first, one.open));
      if (twin == heads.end()) {
        alone(device_, one);
        if (is_users(device_, one))
          device_only.insert(declared_name(device_.tokens, one));
        continue;
      }
      for (; &heads[next] != &*twin; ++next) host_only(hosts[next], device_only);
      twins(hosts[next++], one);
    }
    for (; next < hosts.size(); ++next) host_only(hosts[next], device_only);
  }

  // The passes may reach one system header at different times.
  void alone(Pass& pass, Declaration one) {
    const Token& last = pass.tokens[one.end - 1];
    const std::string line = std::string(last.file) + ":" + std::to_string(last.line);
    if (is_users(pass, one) || written_.emplace(line, ++pass.at_line[line]).second)
      write(pass, one.first, one.end);
  }

  void host_only(Declaration one, const std::set<std::string_view>& device_only) {
    if (is_users(host_, one)) {
      if (one.kind == Declaration::function &&
          side_of(host_.tokens, one) == Side::device)
        return;
      const std::string_view name = declared_name(host_.tokens, one);
      if (!name.empty() && device_only.count(name) > 0) renamed_.insert(name);
    }
    alone(host_, one);
  }

  void twins(Declaration host, Declaration device) {
    write(device_, device.first, device.open);
    if (device.kind != host.kind || device.kind == Declaration::other) {
      write(device_, device.open, device.end);
    } else if (device.kind == Declaration::function) {
      body(host, device);
    } else {
      const int close = device_.tokens[device.open].partner;
      write(device_, device.open, device.open + 1);
      join(
          declarations_in(host_.tokens, host.open + 1, host_.tokens[host.open].partner),
          declarations_in(device_.tokens, device.open + 1, close));
      write(device_, close, device.end);
    }
  }

  void body(Declaration host, Declaration device) {
    const Side side = side_of(device_.tokens, device);
    if (side != Side::host) return either_body(host.open, device.open, side);
    const std::vector<int> own = device_lambdas(host_.tokens, host);
    const std::vector<int> theirs = device_lambdas(device_.tokens, device);
    int from = host.open;
    for (std::size_t i = 0; i < own.size() && own.size() == theirs.size(); ++i) {
      write(host_, from, own[i]);
      const int first = declaration_start(host_.tokens, own[i]);
      either_body(
          own[i], theirs[i],
          host_.tokens.any_is(first, own[i], "__host__") ? Side::both : Side::device);
      from = host_.tokens.after(own[i]);
    }
    write(host_, from, host.end);
  }

  void either_body(int host, int device, Side side) {
    const int host_end = host_.tokens.after(host), end = device_.tokens.after(device);
    bool same =
        words_of(host_.tokens, host, host_end) == words_of(device_.tokens, device, end);
    for (int i = host; i < host_end; ++i) same = same && !is_renamed(i);
    if (same || side == Side::device) return write(device_, device, end);
    text_ +=
        " { if (__builtin_is_constant_evaluated() || ::stepwise_cpu::on_device()) ";
    text_.append(device_branch) += ' ';
    write(device_, device, end);
    text_.append(" else ").append(host_branch) += ' ';
    write(host_, host, host_end);
    text_ += " }";
  }

  bool is_renamed(int i) {
    const Token& token = host_.tokens[i];
    return renamed_.count(token.text) > 0 && users_files_.count(token.file) > 0 &&
           !host_.tokens[i - 1].is_any({".", "->"});
  }

  // Every token keeps its file and line, and the pragmas before it.
  void write(Pass& pass, int first, int end) {
    for (int i = first; i < end; ++i) {
      const Token& token = pass.tokens[i];
      if (token.gap.find("#pragma") != std::string_view::npos) {
        std::istringstream lines{std::string(token.gap)};
        for (std::string line; std::getline(lines, line);) {
          if (line.rfind("#pragma", 0) == 0) text_ += '\n' + line;
        }
        last_ = nullptr;
      }
      if (last_ == nullptr || last_->line != token.line || last_->file != token.file ||
          last_->from_system != token.from_system) {
        text_ += "\n# " + std::to_string(token.line) + " \"";
        text_.append(token.file) += token.from_system ? "\" 3\n" : "\"\n";
      } else if (!token.gap.empty() || i == first) {
        text_ += ' ';
      }
      text_.append(token.text);
      if (&pass == &host_ && is_renamed(i)) text_ += "_on_host";
      last_ = &token;
    }
  }

  Pass host_, device_;
  std::set<std::string_view> users_files_;
  std::set<std::string_view> renamed_;  // declared differently for the host
  std::set<std::pair<std::string, int>> written_;
  std::string text_;
  const Token* last_ = nullptr;
};

}  // namespace

std::string join_passes(std::string_view for_host, std::string_view for_device) {
  if (for_host == for_device) return std::string(for_host);
  return Joiner(for_host, for_device).run();
}

}  // namespace stepwise_cpu
