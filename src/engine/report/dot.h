// Graphviz's DOT.
#pragma once

#include "support/base/buffer.h"

// In quotes, and never as syntax.
void dot_write_string(Buffer *out, Text text);
