// Tables that have two readings, and numbers that a float cannot hold.
#include <sstream>

#include "stepwise/files.hpp"
#include "stepwise/io/whole_file.hpp"
#include "stepwise/verify.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

using namespace stepwise;
using test::Scratch;

namespace {

const Matrix<float> square{{1.5, 2.5}, {3.5, 4.5}};

// Checks the values, and returns the reader's one line of notes.
std::string notes(const std::string& name, const std::string& text,
                  const Matrix<float>& expected, Header header = Header::unknown,
                  Wholes wholes = Wholes::rounded) {
  CAPTURE(name, text);
  const Scratch scratch;
  std::ostringstream heard;
  const InputFile file(scratch.write(name, text), header, heard);
  CHECK(verify(read_matrix<float>(file, Empty::refused, wholes), expected, exactly)
            .passed);
  const std::string line = heard.str();
  CHECK(std::count(line.begin(), line.end(), '\n') <= 1);
  return line;
}

void refused(const std::string& name, const std::string& text, const std::string& cause,
             Wholes wholes = Wholes::rounded) {
  CAPTURE(name, text);
  const Scratch scratch;
  CHECK_THROWS_WITH(
      read_matrix<float>(scratch.write(name, text), Empty::refused, wholes),
      contains(cause));
}

}  // namespace

TEST_CASE("an empty first cell of a header marks a column of labels", "[readings]") {
  for (const char* text : {",0,1\n0,1.5,2.5\n1,3.5,4.5\n",
                           "\"\",\"V1\",\"V2\"\n\"1\",1.5,2.5\n\"2\",3.5,4.5\n",
                           "\"\";\"V1\";\"V2\"\n\"a\";1,5;2,5\n\"b\";3,5;4,5\n",
                           "Title\n\n,0,1\r\r\nx,1.5,2.5\r\r\ny,3.5,4.5\r\r\n"}) {
    CHECK_THAT(notes("m.csv", text, square), contains("a column of labels"));
  }
  notes("m.tsv", "\t0\n7\t1.5\n9\t2\n", {{1.5}, {2}});
  notes("m.csv", ",2020,2021\nx,1.5,2.5\ny,3.5,4.5\n", square, Header::yes);
  refused("m.csv", ",2020,2021\nx,1.5,2.5\n", "--header yes");
  refused("m.csv", ",a,b\n0,NA,2\n1,3,4\n", "'NA' is not a number");
}

TEST_CASE("a row that counts from zero above fractions needs --header", "[readings]") {
  refused("m.csv", "0\n-5.0\n-2.0\n", "--header yes");
  refused("m.csv", "0,1\n1.5,2.5\n3.5,4.5\n", "--header yes");
  refused("m.csv", "Title\n0;1\n1,5;1e3\n", "--header yes");
  notes("m.csv", "0,1\n1.5,2.5\n3.5,4.5\n", square, Header::yes);
  notes("m.csv", "Title\n0,1\n1.5,2.5\n3.5,4.5\n", square, Header::yes);
  CHECK(notes("m.csv", "0\n-5.0\n", {{0}, {-5}}, Header::no).empty());
  CHECK(notes("m.csv", "0.0\n-5.0\n", {{0}, {-5}}).empty());
  for (const Header header : {Header::unknown, Header::yes, Header::no}) {
    notes("m.csv", "key\n0\n-5.0\n", {{0}, {-5}}, header);  // the file can say
  }
}

TEST_CASE("above whole numbers it is data, and the note names the header",
          "[readings]") {
  CHECK_THAT(notes("m.csv", "0\n2\n1\n", {{0}, {2}, {1}}), contains("--header yes"));
  CHECK_THAT(notes("m.csv", "0\n0.5\n1\n", {{0}, {0.5}, {1}}),
             contains("--header yes"));
  CHECK_THAT(notes("m.csv", "0,1\n1,0\n", {{0, 1}, {1, 0}}), contains("--header yes"));
  notes("m.csv", "0\n2\n1\n", {{2}, {1}}, Header::yes);
}

TEST_CASE("what is written is never taken for a header", "[readings]") {
  const Scratch scratch;
  const auto written = [&](const Matrix<float>& matrix) {
    write_matrix(scratch.path("m.csv"), matrix);
    const std::string text = read_whole_file(scratch.path("m.csv"));
    notes("m.csv", text, matrix);
    return text;
  };
  CHECK(written({{0, 1}, {1.5, 1e30F}}) == "0.0,1\n1.5,1e+30\n");
  CHECK(written({{0, 1}, {1.5, 2}}) == "0,1\n1.5,2\n");
}

TEST_CASE("a header that is too short or too long", "[readings]") {
  const std::string labelled = "V1 V2\n1 1.5 2.5\n2 3.5 4.5\n";
  refused("m.txt", labelled, "labels");
  refused("m.txt", "V1 V2\n7 1.5 2.5\n3 3.5 4.5\n", "labels");
  refused("m.txt", "V1\n1 1.5\n2 3.5\n", "labels");
  notes("m.txt", labelled, square, Header::yes);
  notes("m.txt", labelled, {{1, 1.5, 2.5}, {2, 3.5, 4.5}}, Header::no);
  notes("m.txt", "Title\n1 2\n3 4\n", {{1, 2}, {3, 4}});
  refused("m.csv", "a,b,c\n1,2,\n3,4,\n", "column 'c' has no values");
  refused("m.txt", "a\tb\tc\n1\t2\t\n", "column 'c' has no values");
}

TEST_CASE("an empty row among the values is named", "[readings]") {
  CHECK_THAT(notes("m.csv", "1.5,2.5\n,\n3.5,4.5\n", square), contains("line 2"));
  CHECK_THAT(notes("m.csv", "1\n2\n\n3\n", {{1}, {2}, {3}}), contains("line 3"));
  refused("m.csv", "\"\"\n1\n", "a value is missing");
  refused("m.csv", "1\n\"\"\n", "a value is missing");
  CHECK(notes("m.csv", "\n1.5,2.5\n# so far\n3.5,4.5\n,\n\n", square).empty());
}

TEST_CASE("a separator that could lie within a number is named", "[readings]") {
  CHECK_THAT(notes("m.csv", "1,5\n2,25\n3,75\n", {{1, 5}, {2, 25}, {3, 75}}),
             contains("3x2") && contains("decimal commas"));
  CHECK_THAT(notes("m.csv", "1 234\n", {{1, 234}}), contains("thousands"));
  CHECK(notes("m.csv", "1,5\n2,-25\n", {{1, 5}, {2, -25}}).empty());
}

TEST_CASE("files as NumPy, SciPy and people save them", "[readings]") {
  CHECK(notes("a.csv", "1.500e+00 2.500e+00\n3.500e+00 4.500e+00\n", square).empty());
  notes("m.txt", "Table 1\n\n1\n2\n", {{1}, {2}});
  notes("m.csv", "Table 1\n\"\"\n1\n2\n", {{1}, {2}});
  notes("m.mtx", "%%MatrixMarket matrix array unsigned-integer general\n1 1\n7\n",
        {{7}});
}

TEST_CASE("what a float cannot hold is refused or counted", "[readings]") {
  for (const char* whole : {"16777217", "16777217.0", "1.6777217e7", "100000000000"}) {
    refused("m.csv", whole, "would be rounded", Wholes::exact);
  }
  refused("m.raw", "1\n16777217\n", "would be rounded", Wholes::exact);
  refused("m.csv", "1.5e-50\n0\n2.5e-50\n", "would become 0");
  CHECK(notes("m.csv", "0.1,1e+11,5.1e30,16777218", {{0.1F, 1e11F, 5.1e30F, 16777218}},
              Header::unknown, Wholes::exact)
            .empty());
  CHECK_THAT(notes("m.csv", "16777217,1e-50,1e-60", {{16777216, 0, 0}}),
             contains("1 whole number changed and 2 values became 0"));
  const Scratch scratch;
  write_matrix(scratch.path("m.npy"), Matrix<double>{{16777217}});
  CHECK_THROWS_WITH(
      read_matrix<float>(scratch.path("m.npy"), Empty::refused, Wholes::exact),
      contains("would be rounded"));
}
