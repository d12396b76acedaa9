// What the files of this folder share about a Book.
#pragma once

#include "remember/book/entry.h"
#include "remember/book/scribe.h"

#include <pthread.h>

struct Book {
  const char *folder;
  Keyring *keyring;
  Scribe *scribe;
  pthread_mutex_t lock; // guards the rest
  VEC(Store *) idle_readers;
};

// A connection for this thread, or NULL if the book is empty.
Store *reader_take(Book *book);
// Gives it back. False, with an error, if any of its statements failed.
bool reader_return(Book *book, Store *reader, Diagnostics *diagnostics);

// The first bytes of a CID as a number, in the same order.
int64_t cid_name(const Cid *cid);

#define ENTRY_COLUMNS                                                                              \
  "entries.row, status, claim_kind, evidence_kind, is_derived, witness, checksum, packed"
// A copy of the row at hand, which starts with ENTRY_COLUMNS.
BookEntry entry_of_row(Arena *arena, Rows *rows);
// What the `checksum` column should hold.
uint64_t entry_checksum(const BookEntry *entry);
// Changes an entry's status, inside a transaction, and logs it as a review.
void entry_set_status(Store *store, Arena *arena, int64_t row, EntryStatus status, Text note);
// Appends the rows of a query for ENTRY_COLUMNS.
bool entries_read(Book *book, Arena *arena, const char *sql, const Parameter *parameters,
                  BookEntries *entries, Diagnostics *diagnostics);
// NULL if it is missing, or its bytes have another CID.
const Exhibit *artifact_read(Book *book, Arena *arena, const Cid *cid, Diagnostics *diagnostics);
