// A dossier as the bytes of one entry: compressed records, and the CIDs of its artifacts.
#pragma once

#include "verify/witness/dossier.h"

Text dossier_pack(Arena *arena, Arena *scratch, const Dossier *dossier);
// Gives each artifact as a detached exhibit, and lists in `artifacts` those whose bytes are stored.
// Returns why the bytes are malformed, or NULL.
const char *dossier_unpack(Arena *arena, Text packed, Dossier *dossier, Exhibits *artifacts);
