// A law's place in the book's map.
#pragma once

#include "engine/world/call.h"

// Answers with the law's class, dual, nearest stronger and weaker laws, smallest known model and
// open pairs, among the call's chosen laws.
void show_law(Call *call, Text law);
