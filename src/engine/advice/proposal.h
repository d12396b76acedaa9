// What the learning layers propose for review. An accepted proposal may steer a search, and is
// never evidence. It is an object with `id`, `kind`, `summary`, `status` and its kind's fields.
#pragma once

#include "remember/book/entry.h"
#include "remember/book/shelf.h"

#define PROPOSAL_SHELF "advice.proposals"
#define ACCEPTED_SHELF "advice.accepted"

// Offers it, unless the book has one with the same kind and `identity`. Gives it as the book has
// it.
Json proposal_offer(Book *book, Arena *arena, const char *kind, Text identity, Text summary,
                    Json fields);

bool proposal_id_is_meant(Text name);

// Each gives an array.
Json proposals_all(Book *book, Diagnostics *diagnostics);
Json proposals_accepted(Book *book, Diagnostics *diagnostics);

// Waits for the commit, and gives the proposal as it now is. NULL on an error.
const Json *proposal_review(Book *book, Text id, EntryStatus status, Diagnostics *diagnostics);
