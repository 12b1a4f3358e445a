// Files as spreadsheets, Windows, Fortran, R and pandas save them.
#include "stepwise/element_type.hpp"
#include "stepwise/verify.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

using namespace stepwise;
using namespace std::string_literals;
using test::Scratch;

namespace {

Matrix<double> read(const std::string& name, const std::string& bytes) {
  const Scratch scratch;
  return read_exactly<double>(scratch.write(name, bytes));
}

void reads_as(const std::string& name, const std::string& bytes,
              const Matrix<double>& expected = {{1, 2.5}, {-3, 400}}) {
  CAPTURE(name, bytes);
  CHECK(verify(read(name, bytes), expected, exactly).passed);
}

void refused(const std::string& name, const std::string& bytes,
             const std::string& cause) {
  CAPTURE(name, bytes);
  CHECK_THROWS_WITH(read(name, bytes), contains(cause));
}

std::string utf16(const std::string& ascii, bool big_endian = false) {
  std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char letter : ascii) bytes += big_endian ? "\0"s + letter : letter + "\0"s;
  return bytes;
}

}  // namespace

TEST_CASE("UTF-16 serves every text format", "[saved]") {
  const bool big = GENERATE(false, true);
  reads_as("m.txt", utf16("1\t2.5\r\n-3\t400\r\n", big));
  reads_as("m.raw", utf16("2 2\r\n1 2.5\r\n-3 400\r\n", big));
  reads_as(
      "m.MTX",
      utf16("%%MATRIXMARKET MATRIX ARRAY REAL GENERAL\n2 2\n1\n-3\n2.5\n400", big));
  refused("m.csv", utf16("1,2", big) + "3", "cut short");
  refused("m.csv", utf16("1,2", big).substr(2), "without a byte-order mark");
}

TEST_CASE("separators, quotes and decimal commas", "[saved]") {
  reads_as("m.csv", "1;2,5\n-3;400\n");
  reads_as("m.csv", ";;\n1;2,5;\n;;\n-3;4,0E+02;\n");
  reads_as("m.csv", "sep=;\n1;2.5\n-3;400\n");
  reads_as("m.csv", "\"1\",\"2,5\",\"\"\n\"\",\"\"\n'-3',\"400\"\n");
  reads_as("m.csv", "1\t2,5\n-3\t400\n");
  reads_as("m.csv",
           "1,\t2.5\t\n\xe2\x88\x92"
           "3,\t400\n");
  reads_as("m.tsv", "1\t2,5\t\n-3\t400\t\n");
  reads_as("m.txt", "1 2,5\n-3 400\n");
  reads_as("m.tsv", "1,5\n2\n", {{1.5}, {2}});
  reads_as("m.csv", "1,234;5\n", {{1.234, 5}});
  reads_as("m.csv", "1.234;0.125\n", {{1.234, 0.125}});
}

TEST_CASE("Fortran's exponents", "[saved]") {
  reads_as("m.txt", "0.1D+01 0.25Q1\n-0.3E+001 0.4+003\n");
  reads_as("m.raw", "1\n1.5-100\n", {{1.5e-100}});
  refused("m.txt", "2026-001\n", "not a number");
}

TEST_CASE("titles, headers and comments are passed over", "[saved]") {
  reads_as("m.csv", "left,right\n1,2.5\n-3,400\n");
  reads_as("m.csv", "Run 7, of 2026-01-02;;\n\n\"x; mm\";Gr\xf6\xdf\n1;2,5\n-3;400\n");
  reads_as("m.csv", "ratio,length\n-,mm\n1,2.5\n-3,400\n");
  reads_as("m.csv", "Keys\n\"\"\nkey\n1\n", {{1}});
  reads_as("m.txt", "A matrix of order 2\n# x y\n1 2.5\n-3 400\n# end\n");
  const Scratch scratch;
  CHECK(element_type_of(scratch.write("a.csv", "index.e\n1\n")) == ElementType::int64);
  CHECK(element_type_of(scratch.write("b.csv", "1;2,5\n")) == ElementType::float64);
  CHECK(element_type_of(scratch.write("b.tsv", "1,5\n")) == ElementType::float64);
  CHECK(element_type_of(scratch.write("c.txt", utf16("1 2"))) == ElementType::int64);
}

TEST_CASE("what could be read in two ways is refused", "[saved]") {
  refused("m.csv", utf16("0,5;9007199254740993"), "m.csv:1: 9007199254740993 would");
  refused("m.csv", "1.234;2.500\n", "set off thousands");
  refused("m.csv", "\"1,234\",5\n", "set off thousands");
  refused("m.tsv", "1,234\t5\n", "set off thousands");
  refused("m.csv", "1.234,5;2\n", "not a number");
  refused("m.csv", "1,5;2.5\n", "differ in their decimal marks");
  refused("m.csv", "1,2;\n3,4;\n", "one value or two");
  refused("m.txt", "1,2\n3,4\n", "one value or two");
  refused("m.txt", "1, 2\n", "name the file .csv");
  refused("m.csv", "x,2\n3,4\n", "m.csv:2: 'x,2' mixes words and numbers");
  refused("m.csv", "a,1,2\nb,3,4\n", "remove any labels");
  refused("m.csv", ",5,6\n0,1,2\n", "a value is missing");
  refused("m.txt", "\"V1\" \"V2\"\n\"1\" 5 6\n", "held labels");
  refused("m.csv", "1\n\"\"\n3\n", "m.csv:2: a value is missing");
  refused("m.csv", "1,2\nx,y\n3,4\n", "m.csv:2: 'x' is not a number");
  for (const char* first : {"NA", "#N/A", "#DIV/0!", "TRUE", "1O", "$5", "-"}) {
    refused("m.csv", first + "\n1\n"s, "m.csv:1: ");
  }
}

TEST_CASE("half precision, and a header of Python 2's", "[saved]") {
  const std::string header =
      "{'descr': '<f2', 'fortran_order': True, 'shape': (2L, 2L)}";
  reads_as("m.npy",
           "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header +
               "\x00\x3c\x00\xc2\x01\x00\x00\x7c"s,
           {{1, 0x1p-24}, {-3, INFINITY}});
}

TEST_CASE("a claim beyond the file, the limit or the memory is refused", "[saved]") {
  const std::string sparse = "%%MatrixMarket matrix coordinate real general\n";
  refused("m.mtx", sparse + "1000000 1000000 1\n1 1 5\n", "of host memory");
  refused("m.mtx", sparse + "2000000 2000000 1\n1 1 5\n", "limit of 2^40 values");
  refused("m.raw", "1099511627776 0\n", "limit of 2^24");
  refused("m.raw", "1000000 1000000\n1\n", "ends after 1 of 1000000000000");
}
