// Mementos: exhibits wrapped as {envelope, header, metadata} and signed.
#pragma once

#include "verify/witness/exhibit.h"

// The same exhibit, signed now.
const Exhibit *memento_seal(Arena *arena, const Exhibit *exhibit, const SigningKey *key);
// Whether the exhibit has a seal, and its signature is good.
bool memento_is_authentic(const Exhibit *exhibit);
// Appends a sealed exhibit's memento, and returns the memento's CID, which is its envelope's.
Cid memento_write(Buffer *out, const Exhibit *exhibit);

// Checks the form, the signature and the header's CID, and returns the sealed exhibit, which
// borrows nothing from `bytes`. Otherwise NULL, and `*fault` says why. `memento_cid` may be NULL.
const Exhibit *memento_read(Arena *arena, Text bytes, Cid *memento_cid, const char **fault);

// The present, as an envelope declares it.
Text memento_time(Arena *arena);
// Whether it is made of what such a time is.
bool memento_time_is_plain(Text time);
