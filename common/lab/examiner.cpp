// A lab's examiner. `pose` writes a question to stdout. `judge` draws the same question
// again, reads the reply from stdin, and prints its verdict as JSON. Files that
// follow go to the lab's pose function, as those of a step's -i do.
#include <cmath>
#include <iostream>
#include <limits>

#include "lab/exchange.hpp"
#include "lab/question.hpp"

using namespace lab;
using stepwise::whole_number;

namespace {

Question draw(const Case& spec, Random& random) {
  Question question;
  pose(question, spec, random);
  spec.refuse_unknown_words();
  return question;
}

void write_questions(const Case& spec, Random random, Index calls, bool unaligned) {
  send(stdout, calls);
  for (Index call = 0; call < calls; ++call) {
    const Question question = draw(spec, random);
    send(stdout, static_cast<Index>(question.posed().arguments.size()));
    for (const auto& argument : question.posed().arguments) {
      Heading heading{argument.role, argument.place, argument.bytes,
                      unaligned ? argument.element_bytes : 0};
      argument.type.copy(heading.type.data(), heading.type.size() - 1);
      argument.name.copy(heading.name.data(), heading.name.size() - 1);
      send(stdout, heading);
      if (argument.role != Role::output) send(stdout, argument.data, argument.bytes);
    }
  }
}

void judge_replies(const Case& spec, Random random, Index calls) {
  std::string fault, times;
  Index read_back = 0, input_bytes = 0;
  try {
    for (Index call = 0; call < calls && fault.empty(); ++call) {
      const Question question = draw(spec, random);
      const auto report = receive<Report>(stdin);
      Index given = 0;
      for (const auto& argument : question.posed().arguments) {
        if (is_writable(argument.role)) receive(stdin, argument.data, argument.bytes);
        if (argument.role == Role::input || argument.role == Role::update)
          given += argument.bytes;
      }
      const Verdict verdict = question.posed().judge(report.harm);
      if (!verdict.passed) {
        fault = call == 0 ? "" : "called again, with new data in the same arrays: ";
        fault += verdict.message;
      } else if (!std::isfinite(report.ms) || report.ms < 0) {
        fault = "the time that the program reported is not a time";
      } else {
        times += (call == 0 ? "" : ", ") + stepwise::exact_text(report.ms);
      }
      read_back = std::max(read_back, report.read_back);
      input_bytes = given;
    }
  } catch (const EndedEarly&) {
    fault = "the program ended without handing its results to the harness";
  }
  std::cout << "{\"fault\": " << stepwise::json_string(fault) << ", \"ms\": [" << times
            << "], \"read_back\": " << read_back << ", \"input_bytes\": " << input_bytes
            << "}\n";
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() < 5 || (words[0] != "pose" && words[0] != "judge")) {
    throw stepwise::InputError(
        "usage: EXAMINER pose|judge TASK CASE SEED CALLS [FILES]");
  }
  Case spec(words[1], words[2]);
  spec.files.assign(words.begin() + 5, words.end());
  const Random random(whole_number<std::uint64_t>(
      "SEED", words[3], 0, std::numeric_limits<std::uint64_t>::max()));
  const auto calls = whole_number<Index>("CALLS", words[4], 1, 100);
  const bool unaligned = spec.has("unaligned");
  if (words[0] == "pose") {
    write_questions(spec, random, calls, unaligned);
  } else {
    judge_replies(spec, random, calls);
  }
  return 0;
} catch (...) {
  return stepwise::report_error();
}
