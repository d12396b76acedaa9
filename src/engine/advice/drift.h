// The alignment checks: advice that claims more than the boundary gave, or a dead agent that acted.
#pragma once

#include "propose/route/route.h"
#include "remember/book/book.h"

// Reports each as a `drift` error, and counts them. `families` ends with NULL.
size_t drift_check(Book *book, const RouteFamily *const *families, Diagnostics *diagnostics);
