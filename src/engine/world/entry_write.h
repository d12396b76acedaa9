// A book's entries, for a person or as JSON.
#pragma once

#include "engine/world/call.h"
#include "remember/book/entry.h"

// One line: its name, status, kind and claim.
void entry_print_line(Call *call, Arena *arena, const BookEntry *entry);
// All of it, with its signer, its sources and its reviews.
void entry_print(Call *call, const BookEntry *entry);
