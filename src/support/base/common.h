// The standard types, and the few macros that every file uses.
#pragma once

#include <stdckdint.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h> // MIN and MAX

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Has the compiler check the arguments of a printf-like function.
#define PRINTF_LIKE(format_at, arguments_at)                                                       \
  __attribute__((format(printf, format_at, arguments_at)))

// Compiles a function once for each vector extension, and picks one when the program loads.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define VECTORISED                                                                                 \
  __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), optimize("O3")))
#else
#define VECTORISED
#endif
