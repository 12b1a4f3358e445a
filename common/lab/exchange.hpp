// The bytes that pass between the examiner and the harness, which share a machine.
//
// A question is the number of calls, and for each call the number of arguments, and for
// each argument a Heading and, unless it is an output, its contents. A reply is, for
// each call, a Report and the contents of the arrays that the launcher may write.
#pragma once

#include <array>
#include <cstdio>
#include <stdexcept>

#include "stepwise/host/roles.hpp"

namespace lab {

using stepwise::Index;
using stepwise::Role;

struct Heading {
  Role role = Role::number;
  stepwise::Place place = stepwise::Place::device;
  Index bytes = 0;
  Index offset = 0;  // in bytes past an aligned address
  std::array<char, 32> type{}, name{};
};

struct Report {
  double ms = 0;
  Index read_back = 0;  // bytes that the launcher copied to the host
  stepwise::Harm harm = {};
};

struct EndedEarly : std::runtime_error {
  EndedEarly() : std::runtime_error("the data ended early") {}
};

inline void receive(std::FILE* from, void* data, std::size_t bytes) {
  if (bytes > 0 && std::fread(data, 1, bytes, from) != bytes) throw EndedEarly();
}

inline void send(std::FILE* to, const void* data, std::size_t bytes) {
  if ((bytes > 0 && std::fwrite(data, 1, bytes, to) != bytes) || std::fflush(to) != 0) {
    throw std::runtime_error("cannot write the lab's data");
  }
}

template <class T>
T receive(std::FILE* from) {
  T value{};
  receive(from, &value, sizeof value);
  return value;
}

template <class T>
void send(std::FILE* to, const T& value) {
  send(to, &value, sizeof value);
}

}  // namespace lab
