// Properties of the rewriter, on seeded random sources.
#include "rewriter/rewriter.hpp"

#include <algorithm>

#include "rewriter/tokens.hpp"
#include "stepwise/randomize.hpp"
#include "support/catch.hpp"

using namespace stepwise_cpu;
using stepwise::Random;

namespace {

using Choices = std::vector<std::string>;

std::string rewrite(const std::string& source, Loops loops) {
  Tokens tokens(source);
  stepwise_cpu::rewrite(tokens, loops);
  return tokens.joined();
}

const std::string& any_of(Random& random, const Choices& choices) {
  return choices[random.uniform<std::size_t>(0, choices.size() - 1)];
}

// Each ~ becomes nothing, a space, a new line or a line marker.
std::string laid_out(const std::string& text, Random& random) {
  std::string source;
  for (const char letter : text) {
    source += letter == '~'
                  ? any_of(random, {"", " ", "\n", "\n\n\t", "\n# 70 \"b.cuh\"\n"})
                  : std::string{letter};
  }
  return source;
}

std::string tokens_of(const std::string& source) {
  Tokens tokens(source);
  std::string all;
  for (int i = 0; i < tokens.size(); ++i) all.append(tokens[i].text).append(" ");
  return all;
}

// The file and line of each word "mark".
std::string places_of_marks(const std::string& source) {
  Tokens tokens(source);
  std::string places;
  for (int i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is("mark")) continue;
    places.append(tokens[i].file).append(":" + std::to_string(tokens[i].line) + " ");
  }
  return places;
}

const Choices plain_code{
    "int x = a << b >> c;",
    "std::vector<std::vector<std::pair<int, int>>> v(3);",
    "friend S& operator<<<>(S&, T);",
    "puts(\"k<<<1, 1>>>(); \\\" __shared__ {\");",
    "auto s = R\"x(__global__ )\" \n # 1 \"k<<<)x\";",
    "char c = '\"', d = '\\'', e = '(';",
    "long n = 1'000'000 + 0x1p-3;",
    "while (x) { for (;;) goto out; }",
    "__attribute__((__noinline__)) void f();",
    "int my__shared__, __device__s;",
    "asm(\"nop\");",
    "\n#pragma unroll 4\n",
};

}  // namespace

TEST_CASE("code without CUDA comes through unchanged", "[rewriter]") {
  Random random;
  for (int round = 0; round < 300; ++round) {
    std::string text;
    for (int i = 0; i < 6; ++i) text += any_of(random, plain_code) + "~";
    const std::string source = laid_out(text, random);
    REQUIRE(rewrite(source, Loops::all) == source);
  }
}

TEST_CASE("any launch, in any place and layout, becomes the same call", "[rewriter]") {
  const Choices before{"",        "if (a < b)", "if (a) f(); else", "for (;;)",
                       "case 1:", "return",     "x ? f() :",        "{}",
                       "f(),",    "(void)"};
  const Choices kernels{
      "k",          "::n~::~k",     "k<float,~4>",          "k<A<B<int>>>",
      "k<(a > b)>", "k<1 << 3>",    "table[i~+ 1]",         "(*pointer)",
      "s.k",        "p->get(1)[2]", "T<int>::template k<2>"};
  const Choices settings{"1,~1", "dim3{2, 2},~dim3(n >> 1, 4)",
                         "a < b ? 1 : 2, 32,~bytes, stream",
                         "f<g<h<int>>>(1), size<int>"};
  const Choices arguments{"", "0,~{1, 2}", "f(g(1)),~\">>>(\"", "[] { return 1; }"};
  Random random;
  for (int round = 0; round < 2000; ++round) {
    const std::string start = "void f() { mark; " + any_of(random, before) + " ~";
    const std::string kernel = any_of(random, kernels);
    const std::string setting = any_of(random, settings);
    const std::string call = "(" + any_of(random, arguments) + ")";
    std::string launch = start;
    launch.append(kernel).append("~<<~<").append(setting).append(">>~>~").append(call);
    std::string expected = start;
    expected.append("(::stepwise_cpu::Configuration(").append(setting).append("), ");
    expected.append(kernel).append(call).append(")");

    const std::string source = laid_out(launch + ";~mark; }", random);
    CAPTURE(source);
    const std::string result = rewrite(source, Loops::none);
    REQUIRE(tokens_of(result) == tokens_of(laid_out(expected + "; mark; }", random)));
    REQUIRE(places_of_marks(result) == places_of_marks(source));
  }
}

TEST_CASE("in kernels no line moves and no qualifier is left", "[rewriter]") {
  const Choices statements{
      "__shared__ ~float a[4]~[N < 2 ? 1 : 2],~*b;",
      "static ~volatile ~__shared__ ~Pair<int,~long> c;",
      "extern ~__shared__ ~alignas(16)~char d[];",
      "while~(int e = f())~{ g(); }",
      "do { g(); }~while~(x);",
      "for~(int i = 0;~i < n;~++i) g();",
      "std~::~memcpy(a,~b, 4);",
      "auto h = [] __device__~(int) {~};",
  };
  Random random;
  for (int round = 0; round < 300; ++round) {
    std::string text =
        "__constant__ ~int t[2] = {1,~2}; mark; template <int N> "
        "__global__ ~void ~__launch_bounds__(N,~2)~k(int n)~{";
    for (int i = 0; i < 5; ++i) text += any_of(random, statements) + "~mark;~";
    const std::string source = laid_out(text + "}~mark;", random);
    CAPTURE(source);
    const std::string result = rewrite(source, Loops::all);
    REQUIRE(places_of_marks(result) == places_of_marks(source));
    REQUIRE(result.find("__", result.find("__attribute__((used))") + 13) ==
            result.npos);
  }
}

TEST_CASE("nonsense is passed on or refused with a line", "[rewriter]") {
  const Choices pieces{"<<<",        ">>>",        "()",
                       "{}",         "[]",         "(",
                       ")",          "{",          "}",
                       ";",          ",",          "<",
                       ">",          "=",          "k",
                       "::",         "\"",         "R\"",
                       "'",          "\n#",        "while",
                       "for",        "static",     "__shared__",
                       "__global__", "__device__", "__launch_bounds__",
                       "alignas",    "memcpy"};
  Random random;
  for (int round = 0; round < 20000; ++round) {
    std::string source;
    for (int i = random.uniform(1, 9); i > 0; --i)
      source += any_of(random, pieces) + " ";
    CAPTURE(source);
    try {
      const std::string result = rewrite(source, Loops::all);
      REQUIRE(std::count(result.begin(), result.end(), '\n') ==
              std::count(source.begin(), source.end(), '\n'));
    } catch (const RewriteError& error) {
      REQUIRE_THAT(error.what(), contains("<input>:"));
    }
  }
}
