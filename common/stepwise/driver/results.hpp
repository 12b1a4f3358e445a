// The files of -i, -e and -o, and a question's results in them.
#pragma once

#include "stepwise/driver/command_line.hpp"

namespace stepwise {

// Matches the names on the command line to those of the operation. The inputs go into
// the options' case. Returns the expected files.
std::vector<InputFile> name_files(const Operation& operation, Options& options,
                                  std::ostream& notes);

// Reads the file for a result now. What comes back judges it, once the step has run.
std::function<Verdict()> expect(const Posed& question, std::size_t result,
                                const InputFile& file);

void write_result(const Posed& question, std::size_t result, const std::string& path);

}  // namespace stepwise
