// The words that say where a function may be called, and on which cards.
#pragma once

// In a .cu file the rewriter reads these two. Elsewhere they mean nothing.
#ifndef __CUDACC__
#define __host__
#define __device__
#endif

// GCC 11 has only `error`, which lets a call pass if no code is made for it.
#if __has_attribute(unavailable)
#define STEPWISE_REFUSED(why) __attribute__((unavailable(why)))
#else
#define STEPWISE_REFUSED(why) __attribute__((error(why)))
#endif

// These mark what nvcc refuses for an older card.
#if defined(__CUDACC__) && STEPWISE_ARCH < 80
#define STEPWISE_SM_80 STEPWISE_REFUSED("it needs a newer GPU; add -arch=sm_80")
#else
#define STEPWISE_SM_80
#endif

#if defined(__CUDACC__) && STEPWISE_ARCH < 90
#define STEPWISE_SM_90 STEPWISE_REFUSED("it needs a newer GPU; add -arch=sm_90")
#else
#define STEPWISE_SM_90
#endif
