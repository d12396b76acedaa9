// Runs `export`.
#pragma once

#include "engine/world/call.h"

extern const Option export_options[];
void export_book(Call *call);
