#include "scheduler/host_pointers.hpp"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <set>

#include "runtime/image.hpp"
#include "runtime/kernels.hpp"
#include "runtime/separation.hpp"
#include "scheduler/block.hpp"
#include "scheduler/signals.hpp"

namespace stepwise_cpu {
namespace {

constexpr Address spoiled = Address{1} << 44;  // Linux maps nothing near this
constexpr int found_status = 42;

// The search follows device pointers this deep, into this much of each array, on a
// kernel's first launches. A struct that was copied without its arrays shows there.
constexpr int most_links = 2;
constexpr std::size_t searched_bytes = 512, searched_launches = 4;

bool rehearsing = false;

Address word_at(const std::byte* place) {
  Address word = 0;
  std::memcpy(&word, place, sizeof word);
  return word;
}

void set_word(std::byte* place, Address word) {
  std::memcpy(place, &word, sizeof word);
}

// Device code may hold the addresses of functions, and store those of its constants.
bool is_hosts(Address word, bool is_argument) {
  if (word < Address{1} << 22 || word >> 48 != 0 || arena::contains(word)) return false;
  if (image::is_code(word) || (!is_argument && image::is_read_only(word))) return false;
  const auto page = static_cast<Address>(sysconf(_SC_PAGESIZE));
  unsigned char resident = 0;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  void* start = reinterpret_cast<void*>(word / page * page);
  return !separation::is_registered(word) && mincore(start, 1, &resident) == 0;
}

struct Search {
  std::vector<std::byte*> suspects;
  std::set<Address> followed;

  void through(std::byte* first, std::size_t bytes, int links, bool in_arguments) {
    for (std::size_t i = 0; i + sizeof(Address) <= bytes; i += sizeof(Address)) {
      const Address word = word_at(first + i);
      const Allocation* array = arena::near(word);
      if (is_hosts(word, in_arguments)) {
        suspects.push_back(first + i);
      } else if (links > 0 && array != nullptr && array->holds(word, 1) &&
                 word % sizeof word == 0 && followed.insert(word).second) {
        const std::size_t offset = word - array->begin();
        through(array->data + offset, std::min(searched_bytes, array->bytes - offset),
                links - 1, false);
      }
    }
  }
};

[[noreturn]] void rehearse(const Launch& real,
                           const std::vector<std::byte*>& suspects) {
  rehearsing = true;
  close(STDOUT_FILENO);
  close(STDERR_FILENO);
  std::signal(SIGALRM, SIG_DFL);
  alarm(2);
  for (std::byte* place : suspects) set_word(place, spoiled);
  catch_faults_in_kernels();
  Observer blind(Mode::plain);
  Launch launch{real, blind};
  Block block(launch);
  for (std::uint64_t number = 0; number <= launch.blocks() / 16; ++number)
    block.run(number);
  end_rehearsal(false);
}

bool faults_when_spoiled(const Launch& launch,
                         const std::vector<std::byte*>& suspects) {
  const pid_t child = fork();
  if (child == 0) rehearse(launch, suspects);
  int status = 0;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return WIFEXITED(status) && WEXITSTATUS(status) == found_status;
}

}  // namespace

HostPointers::HostPointers(Launch& launch) {
  KernelFacts& facts = facts_of(*launch.kernel);
  Search search;
  search.through(launch.arguments.data(), launch.arguments.size(),
                 facts.launches++ < searched_launches ? most_links : 0, true);
  // Each number of suspects is tried once, since a later launch is mostly the same.
  if (search.suspects.empty() ||
      !facts.rehearsed.insert(search.suspects.size()).second ||
      !faults_when_spoiled(launch, search.suspects)) {
    return;
  }
  facts.rehearsed.clear();
  for (std::byte* place : search.suspects)
    originals_.emplace_back(place, word_at(place));
  for (std::byte* place : search.suspects) set_word(place, spoiled);
}

HostPointers::~HostPointers() {
  for (const auto& [place, word] : originals_) set_word(place, word);
}

bool is_spoiled(Address address) {
  return (address + (spoiled >> 4)) >> 41 == spoiled >> 41;
}
bool is_rehearsal() { return rehearsing; }
void end_rehearsal(bool used_host_pointer) {
  _exit(used_host_pointer ? found_status : 0);
}

void spoil_variables_passed_by_name(Order& order) {
  for (std::size_t i = 0; i + sizeof(Address) <= order.arguments.size();
       i += sizeof(Address)) {
    const Address word = word_at(&order.arguments[i]);
    Allocation* variable = arena::near(word);
    if (variable == nullptr || variable->name == nullptr || variable->address_given ||
        variable->space >= Space::shared || !variable->holds(word, 1)) {
      continue;
    }
    variable->passed_by_name = true;
    set_word(&order.arguments[i], word - variable->gap_bytes);
  }
}

}  // namespace stepwise_cpu
