// The book's entries, as they are stored. An entry is only data until entry_evidence checks it.
#pragma once

#include "remember/book/book.h"

// Books store these numbers.
typedef enum {
  ENTRY_CANDIDATE = 0,
  ENTRY_REVIEWED = 1,
  ENTRY_ACCEPTED = 2,
  ENTRY_REJECTED = 3,
  ENTRY_SUPERSEDED = 4,
} EntryStatus;

enum {
  ENTRY_STATUSES = ENTRY_SUPERSEDED + 1
};

const char *entry_status_name(EntryStatus status);
bool entry_status_named(Text name, EntryStatus *status);

typedef struct {
  int64_t row; // from 1, in the order of commits; never reused
  EntryStatus status;
  Text claim_kind;
  Text evidence_kind; // for equations, the name of the certificate's kind
  bool is_derived;
  Cid witness;
  uint64_t checksum; // as stored
  Text packed;
} BookEntry;

typedef VEC(BookEntry) BookEntries;

// A zeroed filter takes every accepted entry.
typedef struct {
  const char *claim_kind; // or NULL
  int64_t after;          // only later rows
  size_t limit;           // or 0
  bool any_status;
  bool primitive; // only those that were not derived
} EntryFilter;

// Appends the entries in the order of their rows. This only copies bytes, about a kilobyte for
// each; page with `after` and `limit`, and open the entries on as many threads as you like.
bool book_list(Book *book, Arena *arena, const EntryFilter *filter, BookEntries *entries,
               Diagnostics *diagnostics);
// Appends up to `limit` entries, of any status, whose witness, claim, evidence or artifacts have a
// CID in the range.
bool book_find(Book *book, Arena *arena, const CidRange *range, size_t limit, BookEntries *entries,
               Diagnostics *diagnostics);
// The one entry that a person means by a CID or its first digits. An error if there is none, or
// more than one.
bool book_identify(Book *book, Arena *arena, Text name, BookEntry *entry, Diagnostics *diagnostics);
// Adds evidence as another book held it. The status of an entry that is here already never falls.
Ticket book_restore(Book *book, const Evidence *evidence, EntryStatus status, bool is_derived,
                    Cids sources);
// How many entries have each status.
bool book_count(Book *book, size_t counts[ENTRY_STATUSES], Diagnostics *diagnostics);

// Each of these two gives NULL if the entry is damaged, and `*fault` says how.

// Checks the entry's signature, or its certificate.
const Evidence *entry_evidence(Book *book, Arena *arena, const BookEntry *entry,
                               const char **fault);
// Unchecked.
const Dossier *entry_dossier(Book *book, Arena *arena, const BookEntry *entry, const char **fault);
