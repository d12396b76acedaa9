// When two values are the same: numbers by their value, and objects in any order.
#pragma once

#include "support/json/json.h"

// Bytes that are equal exactly for equal values. NULL data if a number is too large to compare.
Text value_identity(Arena *arena, const Json *value);
