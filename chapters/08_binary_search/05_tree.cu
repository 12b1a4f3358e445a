// Builds a tree of 64-byte nodes over the keys, and searches it in teams of eight
// lanes. The last step uses the tree too, so it is written out in two headers.
#include "kernels/tree_search.cuh"

template <class Key>
void launch(Search<Key> search, Workspace& space) {
  search_tree<8>(search, space);
}

int main(int argc, char** argv) {
  return binary_search::run(argc, argv, launch, launch);
}
