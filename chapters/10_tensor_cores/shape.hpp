// What both operations of this chapter hand to a launcher.
#pragma once

#include "stepwise/step.hpp"

// A is m x k, B is k x n and C is m x n. All are row-major.
struct Shape {
  Index m, n, k;
};

// The pointers are device pointers. A launcher must write all of C.
template <class T>
using Launcher = void (*)(const T* a, const T* b, T* c, Shape, Workspace&);
