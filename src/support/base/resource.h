// Files that are built into the program: everything under a resources/ folder of the source.
#pragma once

#include "support/base/text.h"

// The file with this path below its resources/ folder, followed by a NUL. NULL data if none.
Text resource_named(const char *name);
