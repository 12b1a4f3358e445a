// Every thread makes the same number of trips, and none branches on a key. Later steps
// use this search too, so it is written out in a header.
#include "kernels/branch_free.cuh"

template <class Key>
void launch(Search<Key> search, Workspace&) {
  search_branch_free(search);
}

int main(int argc, char** argv) {
  return binary_search::run(argc, argv, launch, launch);
}
