// A small Thrust for the CPU backend. Each of Thrust's own header names leads here.
#pragma once

#include "random.h"
#include "vectors.h"
