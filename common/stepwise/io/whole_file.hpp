// Reads a file whole, and replaces one whole or not at all. Failures are InputErrors.
#pragma once

#include <unistd.h>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <functional>

#include "stepwise/host/memory.hpp"

namespace stepwise {

namespace fs = std::filesystem;

[[noreturn]] inline void fail_on_file(
    const std::string& path, const char* verb,
    const std::string& reason = std::strerror(errno)) {
  throw InputError(path + ": cannot " + verb + ": " + reason);
}

// Follows symbolic links, so that the file is replaced and not the link to it.
inline fs::path real_path(const std::string& path) {
  std::error_code error;
  fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  if (error) fail_on_file(path, "write", error.message());
  return real;
}

// Removes a file when its scope ends, and also if a signal ends the program before.
class Draft {
 public:
  explicit Draft(fs::path place) : path(std::move(place)) {
    current_ = path.c_str();
    for (const int signal : signals) replace(signal, SIG_DFL, remove_and_end);
  }

  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  ~Draft() {
    unlink(path.c_str());
    for (const int signal : signals) replace(signal, remove_and_end, SIG_DFL);
  }

  const fs::path path;

 private:
  using Handler = void (*)(int);

  // A signal that the program ignores, or handles itself, is left alone.
  static void replace(int signal, Handler old, Handler with) {
    struct sigaction present{};
    sigaction(signal, nullptr, &present);
    if (present.sa_handler == old) std::signal(signal, with);
  }

  static void remove_and_end(int signal) {
    unlink(current_);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }

  static constexpr std::array signals{SIGINT,  SIGTERM, SIGHUP,
                                      SIGQUIT, SIGXCPU, SIGXFSZ};
  static inline const char* current_ = nullptr;
};

inline std::string read_whole_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) fail_on_file(path, "read");
  // A device such as /dev/zero has no end, but standard input may be a terminal.
  if (fs::is_directory(path) || (fs::is_character_file(path) && path != "/dev/stdin")) {
    fail_on_file(path, "read", "it is neither a file nor a pipe");
  }
  // A pipe has no size, and a file in /proc is longer than it says.
  std::size_t wanted = fs::is_regular_file(path) ? fs::file_size(path) + 1 : 1;
  std::string bytes;
  while (file) {
    const std::size_t have = bytes.size();
    require_host_memory(static_cast<double>(have + wanted), path);
    bytes.resize(have + wanted);
    file.read(&bytes[have], static_cast<std::streamsize>(wanted));
    bytes.resize(have + file.gcount());
    wanted = bytes.size();
  }
  if (file.bad()) fail_on_file(path, "read");
  return bytes;
}

// Throws if the path is not a place where write_whole_file could put a file.
inline void require_replaceable(const std::string& path) {
  const fs::path target = real_path(path);
  if (access(target.parent_path().c_str(), W_OK) != 0) fail_on_file(path, "write");
  if (!fs::exists(target)) return;
  if (!fs::is_regular_file(target))
    fail_on_file(path, "write", "it is not a regular file");
  if (access(target.c_str(), W_OK) != 0) fail_on_file(path, "write");
}

// `write` fills a draft beside the file, which takes its place once it is complete.
inline void write_whole_file(const std::string& path,
                             const std::function<void(std::ostream&)>& write) {
  require_replaceable(path);
  const fs::path target = real_path(path);
  const Draft draft(target.parent_path() /
                    (".stepwise-" + std::to_string(getpid()) + ".part"));
  std::ofstream file(draft.path, std::ios::binary);
  write(file);
  file.close();
  if (!file) fail_on_file(path, "write");
  std::error_code error;
  if (fs::exists(target)) {
    fs::permissions(draft.path, fs::status(target).permissions(), error);
  }
  fs::rename(draft.path, target, error);
  if (error) fail_on_file(path, "write", error.message());
}

}  // namespace stepwise
