#include "rewriter/rewriter.hpp"

#include "rewriter/device_code.hpp"
#include "rewriter/host_calls.hpp"
#include "rewriter/kernels.hpp"
#include "rewriter/passes.hpp"
#include "rewriter/syntax.hpp"
#include "rewriter/variables.hpp"

namespace stepwise_cpu {
namespace {

class Rewriter {
 public:
  Rewriter(Tokens& tokens, Loops loops) : tokens_(tokens) {
    mark_loops_ = loops == Loops::all;
    for (int i = 0; i < tokens_.size() && loops == Loops::if_volatile; ++i) {
      mark_loops_ =
          mark_loops_ || (tokens_[i].is("volatile") && !tokens_[i].from_system);
    }
  }

  Outline run() {
    for (int i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].is("{")) scope_ends_.push_back(tokens_[i].partner);
      if (tokens_[i].is("}")) scope_ends_.pop_back();
      if (tokens_[i].text.substr(0, 2) == "__") qualifier(i);
      if (starts_launch(tokens_, i)) {
        rewrite_launch(tokens_, i);
        outline_.launches.push_back(i - 1);
      }
      if (tokens_[i].text.substr(0, 4) == "cuda") annotate_call(tokens_, i);
      if (i > function_.open && i < function_.close && tokens_[i].side != Side::host) {
        rewrite_device_code(tokens_, i, function_.close);
        if (mark_loops_ && !function_.constant) mark_loop(tokens_, i);
      }
    }
    return outline_;
  }

 private:
  struct Function {
    int open = -1, close = -1;
    bool constant = false;
  };

  void qualifier(int i) {
    Token& token = tokens_[i];
    if (token.is("__shared__")) {
      variables_.shared(i, scope_ends_.empty() ? tokens_.size() : scope_ends_.back(),
                        i < function_.close || in_statements());
    } else if (token.is_any({"__host__", "__grid_constant__"}) ||
               (token.is("__noinline__") && !tokens_[i - 1].is_any({"(", ","}))) {
      token.output.clear();
    } else if (token.is("__launch_bounds__")) {
      tokens_.cut(i, tokens_.after(i + 1));
    } else if (token.is_any({device_branch, host_branch})) {
      token.output.clear();
      set_side(i, tokens_.after(i + 1),
               token.is(host_branch) ? Side::host : Side::device);
    } else if (token.is_any(
                   {"__global__", "__device__", "__constant__", "__managed__"})) {
      token.output.clear();
      if (declares_function(tokens_, i)) {
        function(i);
      } else if (i > variable_end_) {
        variable_end_ = variables_of(tokens_, i).semicolon;
        if (tokens_.any_is(declaration_start(tokens_, i), variable_end_, "__shared__"))
          return;
        if (i < function_.close)
          unsupported(tokens_, i, "a device variable inside a function");
        variables_.device(i);
      }
    }
  }

  bool in_statements() {
    return !scope_ends_.empty() &&
           tokens_[tokens_[scope_ends_.back()].partner - 1].is(")");
  }

  void set_side(int first, int end, Side side) {
    for (int i = first; i < end; ++i) tokens_[i].side = side;
  }

  void function(int qualifier) {
    if (qualifier < function_.close) return;
    int first = declaration_start(tokens_, qualifier);
    const int open = function_body(tokens_, qualifier);
    const int captures = qualifier - (tokens_[qualifier - 1].is("__host__") ? 2 : 1);
    const bool lambda = tokens_[captures].is("]") && !tokens_[captures - 1].is("]");
    if (lambda) first = tokens_[captures].partner;
    const Side side =
        tokens_.any_is(first, open, "__host__") ? Side::both : Side::device;
    const int name = parameters_start(tokens_, qualifier) - 1;
    (lambda ? outline_.lambdas : outline_.functions)
        .push_back(lambda ? qualifier : name);

    const bool kernel = tokens_[qualifier].is("__global__");
    if (kernel && enclosing_class(tokens_, first) >= 0 &&
        !tokens_.any_is(first, open, "friend")) {
      tokens_.fail(qualifier,
                   "a kernel cannot be a member. Define it outside the class, and pass "
                   "it what it needs");
    }
    if (!tokens_[open].is("{")) {
      if (!kernel) outline_.prototypes[name] = side;
      return;
    }
    function_ = {open, tokens_[open].partner, tokens_.any_is(first, open, "constexpr")};
    outline_.bodies.push_back(open);
    set_side(first, function_.close + 1, side);
    if (kernel) rewrite_kernel(tokens_, qualifier);
  }

  Tokens& tokens_;
  Outline outline_;
  VariableRewriter variables_{tokens_, outline_.variables};
  bool mark_loops_ = false;
  Function function_;  // the outermost device function that was seen last
  int variable_end_ = -1;
  std::vector<int> scope_ends_;
};

}  // namespace

Outline rewrite(Tokens& tokens, Loops loops) { return Rewriter(tokens, loops).run(); }

}  // namespace stepwise_cpu
