#include "stepwise/driver.hpp"

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "stepwise/report.hpp"
#include "stepwise/timer.hpp"

// Not every toolkit comes with the header that declares these.
extern "C" cudaError_t cudaProfilerStart();  // NOLINT(*-redundant-declaration)
extern "C" cudaError_t cudaProfilerStop();   // NOLINT(*-redundant-declaration)

namespace stepwise {
namespace {

std::string size_forms(const Operation& operation) {
  return operation.size_form == "N" ? "N" : "N or " + operation.size_form;
}

void print_help(const std::string& program, const Operation& operation,
                std::ostream& out) {
  out << "usage: " << program << " [flags]\n"
      << operation.summary << "\n\n"
      << "  --size SIZE          random input: " << size_forms(operation)
      << " (default " << size_text(on_gpu() ? operation.gpu_size : operation.cpu_size)
      << ")\n"
      << "  -i, --input FILES    read the input: " << operation.inputs << '\n'
      << flags_help(operation.flags) << common_flags_help();
}

// The inputs, and last the expected result if there is one.
Files files_of(const Operation& operation, const Options& options,
               std::ostream& notes) {
  std::vector<std::string> names = options.inputs;
  if (!names.empty()) {
    const std::size_t wanted = split(operation.inputs, ',').size();
    std::string whole = names[0];  // one file's name may have commas in it
    for (std::size_t i = 1; i < names.size(); ++i) whole += ',' + names[i];
    std::error_code error;
    if (wanted == 1 && std::filesystem::exists(whole, error)) names = {whole};
    if (names.size() != wanted) {
      throw InputError("-i takes " + std::to_string(wanted) + " (" + operation.inputs +
                       "), but was given " + counted(names.size(), "file name"));
    }
  }
  const std::size_t inputs = names.size(), words = options.headers.size();
  if (!options.expected.empty()) names.push_back(options.expected);
  std::vector<Header> headers = options.headers;
  if (words != inputs && words != names.size() && (words > 1 || names.empty())) {
    throw InputError("--header has " + counted(words, "word") + " for " +
                     counted(names.size(), "file") + "; give one, or one for each");
  }
  headers.resize(names.size(), words == 1 ? headers[0] : Header::unknown);
  Files files;
  for (std::size_t i = 0; i < names.size(); ++i)
    files.emplace_back(names[i], headers[i], notes);
  return files;
}

std::unique_ptr<Problem> make_problem(const Operation& operation,
                                      const Options& options, const Files& files) {
  if (!options.inputs.empty()) return operation.load(files, options.flags);
  Size size = options.size;
  if (size.empty()) size = on_gpu() ? operation.gpu_size : operation.cpu_size;
  if (size.size() != 1 && size.size() != split(operation.size_form, 'x').size()) {
    throw InputError("--size takes " + size_forms(operation) + ", not " +
                     size_text(size));
  }
  Random random(options.seed);
  return operation.draw(size, random, options.flags);
}

void place_operands(Problem& problem, const Placement& placement) {
  const std::vector<AnyOperand*> operands = problem.operands();
  double bytes = 0;
  for (const AnyOperand* operand : operands) bytes += operand->bytes();
  require_device_memory(bytes);
  const bool guards = placement.guards && !under_checker();  // which knows exact bounds
  for (std::size_t i = 0; i < operands.size(); ++i) {
    operands[i]->place(placement.offsets[i % placement.offsets.size()], guards);
  }
}

// [timing]
double time_one_call(Problem& problem, Workspace& workspace) {
  for (AnyOperand* operand : problem.operands()) operand->before_call();
  workspace.reset();
  EventTimer timer;
  problem.launch(workspace);
  check_launch();
  return timer.elapsed_ms();
}
// [/timing]

// Without --repeat: twenty runs, or fewer if they take over a second.
std::vector<double> time_calls(Problem& problem, Workspace& workspace, int repeat) {
  constexpr std::size_t most_runs = 20;
  constexpr double patience_ms = 1000;
  // The warm-up loads the kernels and grows the workspace. On a CPU it is not worth it.
  if (on_gpu()) time_one_call(problem, workspace);
  std::vector<double> times;
  const WallTimer spent;
  const auto wants_more = [&] {
    if (repeat > 0) return times.size() < static_cast<std::size_t>(repeat);
    return times.empty() ||
           (on_gpu() && times.size() < most_runs && spent.elapsed_ms() < patience_ms);
  };
  while (wants_more()) times.push_back(time_one_call(problem, workspace));
  return times;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Verdict collect_and_verify(Problem& problem) {
  std::string harm;
  for (AnyOperand* operand : problem.operands()) {
    const std::string found = operand->collect();
    if (harm.empty()) harm = found;
  }
  return harm.empty() ? problem.verify_result() : Verdict::failure(harm);
}

// One more call, off the clock, in which no lost term can pass for rounding.
void confirm(Problem& problem, const Placement& placement, Workspace& workspace,
             Verdict& verdict) {
  for (AnyOperand* operand : problem.operands()) operand->release();
  const std::unique_ptr<Problem> exact = problem.on_whole_numbers();
  if (!exact) return;
  cudaProfilerStop();
  place_operands(*exact, placement);
  time_one_call(*exact, workspace);
  const Verdict second = collect_and_verify(*exact);
  cudaProfilerStart();
  if (second.passed) return;
  verdict = Verdict::failure(
      "the result is as close as rounding allows, but the step is wrong on small whole "
      "numbers of the same shapes, where nothing is rounded: " +
      second.message);
}

int solve(const Operation& operation, const Options& options, std::ostream& out,
          std::ostream& errors) {
  // Everything that the user may have got wrong comes before the work on the device.
  if (!options.output.empty()) require_writable(options.output);
  const Files files = files_of(operation, options, errors);
  const std::unique_ptr<Problem> problem = make_problem(operation, options, files);
  if (!options.expected.empty()) problem->expect(files.back());

  place_operands(*problem, options.placement);
  Workspace workspace;
  const std::vector<double> times = time_calls(*problem, workspace, options.repeat);
  Report report{
      problem->size(), problem->work(),   collect_and_verify(*problem), median(times),
      times.size(),    workspace.bytes(), problem->details(),           files};
  if (report.verdict.passed && report.verdict.could_hide_a_term) {
    confirm(*problem, options.placement, workspace, report.verdict);
  }
  if (report.verdict.passed && !options.expected.empty()) {
    Verdict agreement = problem->verify_expected();
    agreement.message = "the result agrees with the host's reference, but " +
                        options.expected + " does not: " + agreement.message;
    if (!agreement.passed) report.verdict = agreement;
  }

  if (options.print) {
    for (const AnyOperand* operand : problem->operands()) {
      operand->print(options.json ? errors : out);
    }
  }
  if (report.verdict.passed && !options.output.empty()) {
    problem->write_result(options.output);
  }
  out << (options.json ? json_report(options, report) : text_report(options, report));
  if (!report.verdict.warning.empty()) {
    errors << "warning: " << report.verdict.warning << '\n';
  }
  if (report.verdict.passed) return status::verified;
  errors << "wrong result: " << report.verdict.message << '\n';
  return status::wrong_result;
}

}  // namespace

int drive(const std::vector<std::string>& arguments, const Operation& operation,
          std::ostream& out, std::ostream& errors) {
  const Options options = parse_options(arguments, operation.flags);
  if (options.help) print_help(options.program, operation, out);
  const int status = options.help ? 0 : solve(operation, options, out, errors);
  if (!out.flush()) throw InputError("cannot write the report");
  return status;
}

}  // namespace stepwise
