#include "stepwise/files.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "stepwise/element_type.hpp"
#include "stepwise/io/whole_file.hpp"
#include "stepwise/randomize.hpp"
#include "stepwise/verify.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

using namespace stepwise;
using test::Scratch;

namespace {

template <class T = double>
Matrix<T> read(const std::string& name, const std::string& bytes) {
  const Scratch scratch;
  return read_matrix<T>(scratch.write(name, bytes));
}

bool reads_as(const std::string& name, const std::string& bytes,
              const Matrix<double>& expected) {
  return verify(read(name, bytes), expected, exactly).passed;
}

std::string market(const std::string& rest) { return "%%MatrixMarket matrix " + rest; }

std::string npy(const std::string& dictionary, const std::string& data) {
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(dictionary.size()) + '\0' +
         dictionary + data;
}

}  // namespace

TEMPLATE_TEST_CASE("every format reads back exactly what it wrote", "[files]", float,
                   double, std::int32_t, std::int64_t) {
  using Limits = std::numeric_limits<TestType>;
  Random random;
  Matrix<TestType> matrix(3, 5);
  randomize<TestType>(matrix, random, -1000, 1000);
  matrix(0, 1) = Limits::max();
  matrix(1, 0) = Limits::lowest();
  matrix(1, 1) = Limits::denorm_min();
  matrix(2, 2) = Limits::infinity();
  matrix(2, 3) = Limits::quiet_NaN();

  const Scratch scratch;
  const std::string path =
      scratch.path(GENERATE("m.raw", "m.mtx", "m.csv", "m.tsv", "m.txt", "m.npy"));
  CAPTURE(path);
  write_matrix(path, matrix);
  CHECK(verify(read_matrix<TestType>(path), matrix, exactly).passed);
}

TEST_CASE("text formats are read as their owners write them", "[files]") {
  const Matrix<double> plain{{1, 2.5}, {-3, 400}};
  CHECK(reads_as("m.raw", "2 2\n1 2.5\n-3 400\n", plain));
  CHECK(reads_as("m.raw", "2 2\n1\n2.5 -3 4e2", plain));
  CHECK(reads_as("m.CSV",
                 "\xef\xbb\xbf"
                 "1, 2.5,\r\n\r\n\"-3\",+400,\r\n",
                 plain));
  CHECK(reads_as("m.tsv", "1\t2.5\n-3\t400\n", plain));
  CHECK(reads_as("m.txt", " 1 \t2.5\n-3   4D2\n", plain));
  CHECK(read("v.raw", "3\n1\n2\n3\n").is_vector());
}

TEST_CASE("Matrix Market: layouts, fields and symmetries", "[files]") {
  CHECK(reads_as("m.mtx", market("array real general\n% note\n2 2\n1\n2\n3\n4\n"),
                 {{1, 3}, {2, 4}}));
  CHECK(reads_as("m.mtx", market("array real symmetric\n2 2\n1\n2\n3\n"),
                 {{1, 2}, {2, 3}}));
  CHECK(reads_as("m.mtx", market("array real skew-symmetric\n2 2\n3.5\n"),
                 {{0, -3.5}, {3.5, 0}}));
  CHECK(reads_as("m.mtx", market("coordinate real general\n2 2 2\n1 2 -.125\n1 2 1\n"),
                 {{0, 0.875}, {0, 0}}));
  CHECK(reads_as("m.mtx", market("coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n"),
                 {{1, 1}, {1, 0}}));
  CHECK(reads_as("m.mtx", market("coordinate integer skew-symmetric\n2 2 1\n2 1 7\n"),
                 {{0, -7}, {7, 0}}));
}

TEST_CASE(".npy: other types, byte orders and Fortran order", "[files]") {
  CHECK(reads_as("m.npy",
                 npy("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 2), }",
                     std::string("\0\1\0\2\1\0\xff\xff", 8)),
                 {{1, 256}, {2, -1}}));
  CHECK_THROWS_WITH(
      read("m.npy", npy("{'descr': '<c8', 'fortran_order': False, 'shape': (1,)}", "")),
      contains("dtype '<c8'"));
  CHECK_THROWS_WITH(
      read("m.npy",
           npy("{'descr': '<f4', 'fortran_order': False, 'shape': (2,)}", "ab")),
      contains("takes 8 bytes, but the file holds 2"));
}

TEST_CASE("a bad file is refused with its name, line and cause", "[files]") {
  CHECK_THROWS_WITH(read("m.csv", "1,2\n3,x\n"), contains("m.csv:2: 'x' is not a"));
  CHECK_THROWS_WITH(read("m.csv", "1,2\n3\n"), contains("m.csv:2: this row has 1"));
  CHECK_THROWS_WITH(read("m.csv", ""), contains("holds no values"));
  CHECK_THROWS_WITH(read("m.csv", "1,,2\n"), contains("a value is missing"));
  CHECK_THROWS_WITH(read("m.raw", "2 2\n1.0 2.0 3.0\n"), contains("after 3 of 4"));
  CHECK_THROWS_WITH(read("m.raw", "1\n1 2\n"), contains("m.raw:2: more than the 1"));
  CHECK_THROWS_WITH(read("m.raw", "999999 999999\n1\n"), contains("after 1 of"));
  CHECK_THROWS_WITH(read("m.mtx", "2 2 1\n1 1 5\n"), contains("no banner"));
  CHECK_THROWS_WITH(read("m.mtx", market("coordinate real general\n2 2 1\n0 1 5\n")),
                    contains("m.mtx:3: position (0, 1)"));
  CHECK_THROWS_WITH(read("m.mtx", market("array complex general\n1 1\n1 2\n")),
                    contains("'complex' is not supported"));
  CHECK_THROWS_WITH(read("m.xls", "1"), contains("unknown format"));
  CHECK_THROWS_WITH(read<float>("m.txt", "1e39"), contains("does not fit a 32-bit"));
  CHECK_THROWS_WITH(read<std::int32_t>("m.txt", "1.5"), contains("not a whole number"));
  CHECK_THROWS_WITH(read_matrix<float>("absent.csv"), contains("absent.csv: cannot"));
}

TEST_CASE("a write that fails leaves the old file and no draft", "[files]") {
  const Scratch scratch;
  const std::string path = scratch.write("m.csv", "old");
  CHECK_THROWS(write_whole_file(path, [](std::ostream& out) {
    out << "half of the new";
    out.setstate(std::ios::badbit);
  }));
  CHECK(read_whole_file(path) == "old");
  const std::filesystem::directory_iterator files(scratch.path(""));
  CHECK(std::distance(begin(files), end(files)) == 1);
}

TEST_CASE("a signal during a write leaves the old file and no draft", "[files]") {
  const Scratch scratch;
  const std::string path = scratch.write("m.csv", "old");
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
  const pid_t child = fork();
  if (child == 0) {
    std::signal(signal, SIG_DFL);  // in place of Catch2's handler
    write_whole_file(path, [&](std::ostream&) { std::raise(signal); });
    _exit(0);
  }
  int ending = 0;
  waitpid(child, &ending, 0);
  CHECK(WTERMSIG(ending) == signal);
  CHECK(read_whole_file(path) == "old");
  const std::filesystem::directory_iterator files(scratch.path(""));
  CHECK(std::distance(begin(files), end(files)) == 1);
}

TEST_CASE("a file shows the type of its elements", "[files]") {
  const Scratch scratch;
  const auto type_of = [&](const std::string& name, const std::string& text) {
    return element_type_of(scratch.write(name, text));
  };
  CHECK(type_of("a.csv", "1,-2") == ElementType::int64);
  CHECK(type_of("a.mtx", "%%MatrixMarket matrix array integer general\n1 1\n3") ==
        ElementType::int64);
  for (const char* text : {"1,2.0", "1E3", "inf", "NaN"})
    CHECK(type_of("a.csv", text) == ElementType::float64);
  write_matrix(scratch.path("f.npy"), Matrix<float>{{1}});
  write_matrix(scratch.path("i.npy"), Matrix<std::int32_t>{{1}});
  CHECK(element_type_of(scratch.path("f.npy")) == ElementType::float32);
  CHECK(element_type_of(scratch.path("i.npy")) == ElementType::int32);
  CHECK(common_type(ElementType::int32, ElementType::float32) == ElementType::float64);
  CHECK_THROWS_WITH(type_of("bad.npy", "1"), contains("bad.npy: not a .npy file"));
}
