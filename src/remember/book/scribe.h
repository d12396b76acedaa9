// The one thread that writes to a book, and commits its writes in groups. Private to this folder.
#pragma once

#include "remember/book/book.h"
#include "remember/book/store.h"

typedef struct Scribe Scribe;

typedef struct {
  void (*apply)(Store *store, Arena *arena, void *data); // inside a transaction
  void *data;
  Arena arena; // holds the data, and is freed after the commit
} Write;

Scribe *scribe_new(const char *folder);
void scribe_free(Scribe *scribe); // after the last commit

// Takes over the write's arena. Waits only if the disk is far behind.
Ticket scribe_queue(Scribe *scribe, Write write);
// The ticket of a write that failed before it could be queued.
Ticket scribe_refuse(Scribe *scribe, const char *reason);
bool scribe_is_settled(Scribe *scribe, Ticket ticket);
bool scribe_wait(Scribe *scribe, Ticket ticket, Diagnostics *diagnostics);
// Waits for every write so far. False if any has failed since the last flush.
bool scribe_flush(Scribe *scribe, Diagnostics *diagnostics);
