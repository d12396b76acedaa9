// Other people's text, made safe for a record or a terminal.
#pragma once

#include "support/base/text.h"

// One line of valid UTF-8, with a space for each control character. It ends with a NUL.
const char *printable(Arena *arena, Text text);
