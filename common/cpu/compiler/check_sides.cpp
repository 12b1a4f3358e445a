// Follows the calls from each function of one side, and refuses what is the other's.
#include <algorithm>
#include <optional>

#include "compiler/symbols.hpp"
#include "compiler/translation.hpp"
#include "rewriter/syntax.hpp"

namespace stepwise_cpu {
namespace {

bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// A conversion's type has many spellings, so all conversions go by one name.
std::string spelling(const Name& name) {
  return starts_with(name.last, "operator ") ? "operator "
                                             : name.last.substr(0, name.last.find(' '));
}

// The same, for the name that ends at this token.
std::string spelling(Tokens& tokens, int last) {
  int first = declaration_start(tokens, last);
  while (first <= last && !tokens[first].is("operator")) ++first;
  if (first > last)
    return (tokens[last - 1].is("~") ? "~" : "") + std::string(tokens[last].text);
  if (first == last) return "operator()";
  if (tokens[first + 1].is_word()) return "operator ";
  std::string text;
  for (; first <= last; ++first) text.append(tokens[first].text);
  return text;
}

class SideCheck {
 public:
  SideCheck(Translation& file, const CallGraph& graph)
      : file_(file), tokens_(file.tokens), graph_(graph) {
    for (int i = 0; i < tokens_.size(); ++i) {
      const std::string_view path = tokens_[i].file;
      if (tokens_[i + 1].is("(") &&
          path.find("/bits/mathcalls") != std::string_view::npos)
        mathematics_.insert(tokens_[i].text);
    }
    for (const auto& [name, side] : file.outline.prototypes) {
      if (file.is_users(name)) {
        users_prototypes_.emplace(spelling(tokens_, name), name);
        continue;
      }
      const auto entry = backends_prototypes_.emplace(tokens_[name].text, side).first;
      if (side == Side::both) entry->second = side;
    }
    for (const auto& [name, variable] : file.outline.variables)
      variables_.insert(tokens_[name].text);
    for (const int last : file.outline.launches) launched_.insert(last);
  }

  void run() {
    for (const auto& [symbol, function] : graph_.functions) {
      check_initialisers(function);
      if (!file_.is_users(function.token) || !kernel_of(function).empty()) continue;
      const Name name(symbol);
      if (starts_with(name.last, "__") || starts_with(symbol, "_GLOBAL_")) continue;
      const std::optional<Side> side = side_of(name, function);
      if (side == Side::device) follow(function, Side::device, function.token);
      // A template for both sides need suit only the sides that call it.
      const bool plain = name.full.find('<') == std::string::npos &&
                         tokens_[function.token].side == Side::both;
      if (side == Side::host || (side == Side::both && plain))
        follow(function, Side::host, function.token);
    }
  }

 private:
  // Nothing for a function that the compiler wrote, which runs where it is called.
  std::optional<Side> side_of(const Name& name, const Function& function) {
    const int token = function.token;
    if (name.is_special_member() && (name.is_lambda() || is_implicit(token))) return {};
    if (tokens_[token].side != Side::host) return tokens_[token].side;
    if (tokens_[declaration_start(tokens_, token)].is("using")) return {};  // inherited
    // A definition outside its class need not repeat the qualifier.
    if (file_.is_users(token) && has_prototype(name) &&
        enclosing_class(tokens_, token) < 0)
      return Side::both;
    if (file_.line.relaxed_constexpr && !name.is_lambda() && is_constexpr(token))
      return Side::both;
    return Side::host;
  }

  // Whether the user has declared it for the device, without a body.
  bool has_prototype(const Name& name) {
    const auto [first, end] = users_prototypes_.equal_range(spelling(name));
    return !name.is_lambda() && std::any_of(first, end, [&](const auto& prototype) {
      const int at = prototype.second, head = enclosing_class(tokens_, at);
      return head < 0 || tokens_[head + 1].is("{") ||
             tokens_.any_is(declaration_start(tokens_, at), at, "friend") ||
             tokens_.any_is(head, at, name.owner);
    });
  }

  // No code runs to give a variable in device memory its first value.
  void check_initialisers(const Function& function) {
    const auto& variables = file_.outline.variables;
    for (const Reference& reference : function.references) {
      const auto next = variables.upper_bound(reference.token);
      if (!reference.is_call || next == variables.begin()) continue;
      const auto& [place, variable] = *std::prev(next);
      if (variable.kind < Variable::constant || reference.token > variable.semicolon)
        continue;
      const Name name(reference.symbol);
      if (!does_work(name, graph_.function(reference.symbol))) continue;
      refuse_first_value(file_, place, name.qualified);
    }
  }

  bool does_work(const Name& name, const Function* callee) {
    if (callee == nullptr) return mathematics_.count(name.full) > 0;
    const int token = callee->token;
    if (is_constexpr(token)) return false;
    if (!file_.is_users(token)) return mathematics_.count(name.last) > 0;
    if (starts_with(name.last, "_")) return false;  // the compiler's
    if (!name.is_special_member()) return true;
    const int first = declaration_start(tokens_, token),
              open = function_body(tokens_, first);
    const bool sets_members =
        tokens_.any_is(first, open, ":") ||
        (tokens_[first - 1].is(":") && tokens_[first - 2].is(")"));
    return !is_implicit(token) && (sets_members || !tokens_[open + 1].is("}"));
  }

  // Such a member's place is the head of its class, or a declaration with "= default".
  bool is_implicit(int token) {
    const int first = declaration_start(tokens_, token);
    const int end = function_body(tokens_, first);
    return tokens_.any_is(first, end, "default") ||
           parameters_start(tokens_, first) > end ||
           !tokens_[parameters_start(tokens_, first)].is("(");
  }

  bool is_constexpr(int token) {
    int first = declaration_start(tokens_, token);
    if (tokens_[first - 1].is(":")) first = declaration_start(tokens_, first - 1);
    return tokens_.any_is(first, token + 1, "constexpr");
  }

  // `blamed` is the last place in the user's code on the way here.
  void follow(const Function& function, Side side, int blamed) {
    if (!followed_.emplace(&function, side).second) return;
    for (const Reference& reference : function.references) {
      const Side branch = tokens_[reference.token].side;
      if (tokens_[function.token].side == Side::both && branch != Side::both &&
          branch != side)
        continue;
      const int place = file_.is_users(reference.token) ? reference.token : blamed;
      const Name name(reference.symbol);
      if (starts_with(name.qualified, "stepwise_cpu::") && side == Side::host) continue;
      const Function* callee = graph_.function(reference.symbol);
      if (callee != nullptr && !kernel_of(*callee).empty()) {
        if (reference.is_call && !tokens_[reference.token].in_launch)
          file_.refuse(place,
                       "the kernel '" + name.qualified + "' is called without <<< >>>");
      } else if (side == Side::device) {
        from_device(reference, name, callee, place);
      } else {
        from_host(reference, name, callee, place);
      }
    }
  }

  void from_host(const Reference& reference, const Name& name, const Function* callee,
                 int place) {
    if (is_one_of(name.full, {"threadIdx", "blockIdx", "blockDim", "gridDim"}) &&
        tokens_[place].side == Side::host) {
      file_.refuse(
          place,
          "host code uses '" + name.full +
              "', which only device code has. Does this function lack __device__?");
    }
    if (!reference.is_call) return;
    std::optional<Side> side;
    if (callee != nullptr) {
      side = side_of(name, *callee);
    } else if (backends_prototypes_.count(name.qualified) > 0) {
      side = backends_prototypes_[name.qualified];
    }
    if (side == Side::device) {
      file_.refuse(place, "host code calls the __device__ function '" + name.qualified +
                              "'. Call it from a kernel" +
                              (callee != nullptr && file_.is_users(callee->token)
                                   ? ", or declare it __host__ __device__"
                                   : ""));
    } else if (callee != nullptr && is_launched(name, reference.token)) {
      file_.refuse(place,
                   "'" + name.qualified + "' is not a kernel: declare it __global__");
    } else if (callee != nullptr && !file_.is_backends(callee->token)) {
      follow(*callee, Side::host, place);
    }
  }

  bool is_launched(const Name& name, int token) {
    if (!tokens_[token].in_launch) return false;
    while (tokens_[token - 1].in_launch) --token;
    const auto last = launched_.lower_bound(token);
    return last != launched_.end() && tokens_[*last].is(name.last);
  }

  void from_device(const Reference& reference, const Name& name, const Function* callee,
                   int place) {
    const bool hosts_api =
        starts_with(name.qualified, "cuda") || starts_with(name.qualified, "cublas");
    if (starts_with(name.qualified, "stepwise_cpu::") || name.last == "__tls_init")
      return;
    if (callee == nullptr) return undefined_from_device(reference, name, place);
    if (file_.is_backends(callee->token)) {
      if (!hosts_api || tokens_[callee->token].side != Side::host ||
          starts_with(name.qualified, "cuda::")) {
        return;
      }
    } else if (starts_with(reference.symbol, "_ZTW") ||
               starts_with(reference.symbol, "_ZTH")) {
      return variable_from_device(name, place);
    } else if (!file_.is_users(callee->token) && kernels_have(name, *callee)) {
      return;
    } else if (const std::optional<Side> side = side_of(name, *callee);
               side != Side::host) {
      // The standard library's checks of its arguments are not for us to judge.
      if (!side || file_.is_users(callee->token)) follow(*callee, Side::device, place);
      return;
    }
    refuse_host_function(name, callee, place);
  }

  // The part of the standard library that nvcc gives device code. Of the templates in
  // <cmath>, which take integers and mixed types, that is only pow.
  bool kernels_have(const Name& name, const Function& function) {
    const std::string_view path = tokens_[function.token].file;
    const std::string_view header = path.substr(path.rfind('/') + 1);
    if (is_one_of(header, {"cmath", "std_abs.h", "math.h"}))
      return name.last == "pow" || name.full.find('<') == std::string::npos;
    return is_one_of(header, {"initializer_list", "new"}) ||
           is_one_of(name.qualified, {"std::move", "std::forward"});
  }

  void undefined_from_device(const Reference& reference, const Name& name, int place) {
    const std::string& symbol = reference.symbol;
    // Tables of virtual functions, static locals, and the compiler's own helpers.
    const bool compilers = symbol.find('.') != std::string::npos ||
                           starts_with(symbol, "_ZT") || starts_with(symbol, "_ZZ") ||
                           starts_with(symbol, "_ZGV") ||
                           (starts_with(symbol, "_") && !starts_with(symbol, "_Z")) ||
                           starts_with(name.last, "operator delete");
    if (compilers || backends_prototypes_.count(name.last) > 0 ||
        mathematics_.count(symbol) > 0 ||
        is_one_of(symbol,
                  {"threadIdx", "blockIdx", "blockDim", "gridDim", "memcpy", "memset",
                   "memmove", "abs", "labs", "llabs", "malloc", "free"}) ||
        starts_with(name.last, "operator new")) {
      return;
    }
    if (!reference.is_call && name.full.back() != ')')
      return variable_from_device(name, place);
    if (!has_prototype(name)) {
      refuse_host_function(name, nullptr, place);
    } else if (!file_.line.relocatable) {
      file_.refuse(place,
                   "the __device__ function '" + name.qualified +
                       "' is not defined in this file. Define it in a header, or "
                       "compile with -rdc=true");
    }
  }

  void variable_from_device(const Name& name, int place) {
    if (variables_.count(name.last) > 0 || name.full == "warpSize") return;
    if (gives_only_members(name)) return;
    if (name.qualified == "std::cout" || name.qualified == "std::cerr")
      return file_.refuse(place,
                          "device code has no " + name.qualified + ". Use printf");
    if (is_one_of(name.full, {"stderr", "stdout"}))
      return file_.refuse(place, "device code has no " + name.full + ". Use printf");
    file_.refuse(place,
                 "device code uses the host variable '" + name.qualified +
                     "'. Pass its value to the kernel, or declare it __device__ or "
                     "__constant__");
  }

  // Device code may read a member of a constexpr struct, which Clang loads from memory.
  bool gives_only_members(const Name& name) {
    bool constant = false;
    for (int i = 0; i < tokens_.size(); ++i) {
      if (!tokens_[i].is(name.last) || !file_.is_users(i)) continue;
      if (tokens_[i].side == Side::host) {
        constant =
            constant || (tokens_[i + 1].is_any({"=", "{", "("}) &&
                         tokens_.any_is(declaration_start(tokens_, i), i, "constexpr"));
        continue;
      }
      int end = i + 1;
      while (tokens_[end].is(".")) end += 2;
      if (end == i + 1 || tokens_[end].is_any({"[", "("})) return false;
    }
    return constant;
  }

  void refuse_host_function(const Name& name, const Function* callee, int place) {
    if (name.is_lambda()) {
      return file_.refuse(
          place,
          "device code calls a lambda of the host. Write __device__ after "
          "its [], and compile with --extended-lambda");
    }
    std::string mend = "A GPU has only a little of the C++ library";
    if (!starts_with(name.qualified, "std::") &&
        (callee != nullptr ? file_.is_users(callee->token) : name.full.back() == ')')) {
      mend = starts_with(name.last, "cuda")
                 ? "Call it from the host"
                 : "Declare it __device__, or __host__ __device__";
    } else if (is_one_of(name.qualified, {"std::min", "std::max"})) {
      mend = "Write " + name.last + ", without std::";
    } else if (mathematics_.count(name.last) > 0) {
      mend = "Make all its arguments float, or all double";
    }
    file_.refuse(
        place, "device code calls the host function '" + name.qualified + "'. " + mend);
  }

  Translation& file_;
  Tokens& tokens_;
  const CallGraph& graph_;
  std::set<std::string_view> mathematics_, variables_;
  std::multimap<std::string, int> users_prototypes_;
  std::map<std::string_view, Side> backends_prototypes_;
  std::set<int> launched_;
  std::set<std::pair<const Function*, Side>> followed_;
};

}  // namespace

void check_sides(Translation& file, const CallGraph& graph) {
  SideCheck(file, graph).run();
}

}  // namespace stepwise_cpu
