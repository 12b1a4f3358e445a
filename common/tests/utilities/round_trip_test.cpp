// Properties of the readers, on files drawn from fixed seeds.
#include <sys/resource.h>

#include <cstring>

#include "stepwise/files.hpp"
#include "stepwise/io/whole_file.hpp"
#include "stepwise/randomize.hpp"
#include "stepwise/verify.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

using namespace stepwise;
using test::Scratch;

namespace {

constexpr std::array<const char*, 6> names{"m.raw", "m.mtx", "m.csv",
                                           "m.tsv", "m.txt", "m.npy"};
constexpr int seeds = 100;

// Any pattern of bits, and so subnormals, infinities and NaN too.
template <class T>
Matrix<T> draw(Random& random, Index least_cols = 1) {
  const auto rows = random.uniform<Index>(1, 5);
  Matrix<T> matrix(rows, random.uniform<Index>(least_cols, 5));
  for (T& value : matrix) {
    const std::uint64_t bits =
        random.bits() >> random.uniform(0, 1) * random.uniform(0, 63);
    std::memcpy(&value, &bits, sizeof value);
  }
  return matrix;
}

// The CSV of a spreadsheet whose every habit is drawn.
std::string as_saved(const Matrix<double>& matrix, Random& random) {
  const auto either = [&](const char* one, const char* other) {
    return std::string(random.uniform(0, 1) == 0 ? one : other);
  };
  const std::string separator = either(",", ";"), quote = either("", "\"");
  const std::string ending = either("", separator.c_str()) + either("\n", "\r\n");
  std::string text = either("", "\xef\xbb\xbf");
  text += either("", "Table 1\n");
  text += either("", "\n");
  for (Index i = 0; i < matrix.size(); ++i) {
    std::string value = exact_text(matrix[i]);
    if (separator == ";") std::replace(value.begin(), value.end(), '.', ',');
    text.append(quote).append(value).append(quote);
    text +=
        (i + 1) % matrix.cols() == 0 ? ending + either("", ending.c_str()) : separator;
  }
  return text;
}

long peak_kibibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

}  // namespace

TEMPLATE_TEST_CASE("what is written reads back", "[round_trip]", float, double,
                   std::int32_t, std::int64_t) {
  const Scratch scratch;
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const auto matrix = draw<TestType>(random);
    for (const char* name : names) {
      CAPTURE(seed, name);
      write_matrix(scratch.path(name), matrix);
      CHECK(verify(read_matrix<TestType>(scratch.path(name)), matrix, exactly).passed);
    }
  }
}

TEST_CASE("a spreadsheet's habits change no value", "[round_trip]") {
  const Scratch scratch;
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const auto matrix = draw<double>(random, 2);
    const std::string text = as_saved(matrix, random);
    CAPTURE(seed, text);
    CHECK(verify(read_matrix<double>(scratch.write("m.csv", text)), matrix, exactly)
              .passed);
  }
}

TEST_CASE("a file with a size is refused if any whole value is cut off",
          "[round_trip]") {
  const Scratch scratch;
  const std::string name = GENERATE("m.raw", "m.mtx", "m.npy");
  Random random;
  write_matrix(scratch.path(name), draw<float>(random, 2));
  const std::string whole = read_whole_file(scratch.path(name));
  const std::size_t last =
      name == "m.npy" ? whole.size() - 1 : whole.find_last_of(" \n", whole.size() - 2);
  for (std::size_t length = 0; length <= last; ++length) {
    CAPTURE(name, length);
    CHECK_THROWS_AS(read_matrix<float>(scratch.write(name, whole.substr(0, length))),
                    InputError);
  }
}

TEST_CASE("a sparse file that is cut short allocates no matrix", "[round_trip]") {
  const Scratch scratch;
  const std::string path = scratch.write(
      "m.mtx",
      "%%MatrixMarket matrix coordinate real general\n8000 8000 2\n1 1 5\n2 2");
  const long before = peak_kibibytes();
  CHECK_THROWS_WITH(read_matrix<float>(path), contains("m.mtx:4: this line has 2"));
  CHECK(peak_kibibytes() - before < 50'000);
}
