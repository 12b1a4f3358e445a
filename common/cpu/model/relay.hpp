// Finds the longest chain of blocks in which each polls a word that the last one
// posted.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "runtime/arena.hpp"

namespace stepwise_cpu {

class Relay {
 public:
  // A poller is taken to be content with a block's first post to a word. So a block
  // that posts what it has, before it waits for more, holds nobody up.
  void post(std::uint64_t block, Address word) {
    Post& last = entry(word);
    if (last.launch == launch_ && last.word == word && last.block == block) return;
    const auto found = links_.find(block);
    last = {launch_, word, block, found == links_.end() ? 0 : found->second};
  }

  void poll(std::uint64_t block, Address word) {
    const Post& last = entry(word);
    if (last.launch != launch_ || last.word != word || last.block == block) return;
    std::uint64_t& links = links_[block];
    links = std::max(links, last.links + 1);
    longest_ = std::max(longest_, links);
  }

  // Returns the links of the longest chain.
  double end_launch() {
    ++launch_;
    links_.clear();
    return static_cast<double>(std::exchange(longest_, 0));
  }

 private:
  struct Post {
    std::uint64_t launch;
    Address word;
    std::uint64_t block, links;
  };

  // A block polls what was posted lately, so older posts may be overwritten.
  Post& entry(Address word) {
    posts_.resize(8191);  // a prime
    return posts_[word % posts_.size()];
  }

  std::vector<Post> posts_;
  std::unordered_map<std::uint64_t, std::uint64_t> links_;  // that lead to each block
  std::uint64_t launch_ = 1, longest_ = 0;
};

}  // namespace stepwise_cpu
