// usage: mistakes [NAME]. With no argument it lists the cases.
#include "mistakes.cuh"

int main(int argc, char** argv) {
  if (argc == 2) {
    mistakes().at(argv[1]).run();
    return 0;
  }
  for (const auto& [name, one] : mistakes())
    printf("%s\t%s\t%s\n", name.c_str(), one.plain, one.checked);
}
