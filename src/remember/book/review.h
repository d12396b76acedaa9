// Review: a person's say over which entries answer. It can never make a thing true, because an
// entry is accepted only while it passes the boundary.
#pragma once

#include "remember/book/entry.h"

typedef struct {
  EntryStatus status;
  Text time;
  Text note;
} Review;
typedef VEC(Review) Reviews;

// Gives the entry a status, and waits for the commit. If it stops being accepted, all that rested
// on it becomes a candidate again; `*reopened` counts those.
bool book_review(Book *book, const BookEntry *entry, EntryStatus status, Text note,
                 size_t *reopened, Diagnostics *diagnostics);
// Appends the entry's changes of status, oldest first.
bool book_reviews(Book *book, Arena *arena, const BookEntry *entry, Reviews *reviews,
                  Diagnostics *diagnostics);
// Appends the witnesses of the entries that this one rests on.
bool book_sources(Book *book, Arena *arena, const BookEntry *entry, Cids *sources,
                  Diagnostics *diagnostics);
