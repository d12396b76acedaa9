// Changes of status, and their log.
#include "remember/book/review.h"

#include "remember/book/inside.h"
#include "verify/witness/memento.h"

// A row that was altered keeps a wrong checksum, so that an audit still names it.
void entry_set_status(Store *store, Arena *arena, int64_t row, EntryStatus status, Text note) {
  Rows *rows = store_query(store, "SELECT " ENTRY_COLUMNS " FROM entries WHERE row = ?",
                           WITH(AS_INTEGER(row)));
  if (!rows_next(store, rows))
    return;
  BookEntry entry = entry_of_row(arena, rows);
  rows_abandon(rows);
  const uint64_t damage = entry.checksum ^ entry_checksum(&entry);
  entry.status = status;
  store_run(store, "UPDATE entries SET status = ?, checksum = ? WHERE row = ?",
            WITH(AS_INTEGER(status), AS_INTEGER(entry_checksum(&entry) ^ damage), AS_INTEGER(row)));
  store_run(
      store, "INSERT INTO reviews VALUES (?,?,?,?)",
      WITH(AS_INTEGER(row), AS_INTEGER(status), AS_STRING(memento_time(arena)), AS_STRING(note)));
}

typedef struct {
  const BookEntry *entry;
  EntryStatus status;
  Text note;
  size_t reopened;
} Decision;

static void apply_review(Store *store, Arena *arena, void *data) {
  Decision *decision = data;
  const BookEntry *entry = decision->entry;
  entry_set_status(store, arena, entry->row, decision->status, decision->note);
  if (decision->status == ENTRY_ACCEPTED)
    return;
  VEC(int64_t) resting = {};
  Rows *rows =
      store_query(store,
                  "WITH RECURSIVE resting(entry) AS (VALUES (?) UNION"
                  " SELECT sources.entry FROM sources, resting WHERE source = resting.entry)"
                  " SELECT row FROM resting JOIN entries ON row = entry WHERE status = ?",
                  WITH(AS_INTEGER(entry->row), AS_INTEGER(ENTRY_ACCEPTED)));
  while (rows_next(store, rows))
    vec_push(arena, &resting, rows_integer(rows, 0));
  const Text note = text_format(arena, "it rested on %s", cid_short(arena, &entry->witness));
  VEC_EACH (row, resting)
    entry_set_status(store, arena, *row, ENTRY_CANDIDATE, note);
  decision->reopened = resting.count;
}

bool book_review(Book *book, const BookEntry *entry, EntryStatus status, Text note,
                 size_t *reopened, Diagnostics *diagnostics) {
  const char *fault;
  if (status == ENTRY_ACCEPTED && !entry_evidence(book, diagnostics->arena, entry, &fault)) {
    diagnose_error(diagnostics, "review", NO_SPAN, "%s cannot be accepted: %s",
                   cid_short(diagnostics->arena, &entry->witness), fault);
    return false;
  }
  Decision decision = {entry, status, .note = note};
  const bool is_kept = book_wait(
      book, scribe_queue(book->scribe, (Write){apply_review, .data = &decision}), diagnostics);
  *reopened = decision.reopened;
  return is_kept;
}

bool book_reviews(Book *book, Arena *arena, const BookEntry *entry, Reviews *reviews,
                  Diagnostics *diagnostics) {
  Store *reader = reader_take(book);
  if (!reader)
    return true;
  Rows *rows =
      store_query(reader, "SELECT status, time, note FROM reviews WHERE entry = ? ORDER BY rowid",
                  WITH(AS_INTEGER(entry->row)));
  while (rows_next(reader, rows))
    vec_push(arena, reviews,
             (Review){(EntryStatus)rows_integer(rows, 0), text_copy(arena, rows_bytes(rows, 1)),
                      text_copy(arena, rows_bytes(rows, 2))});
  return reader_return(book, reader, diagnostics);
}

bool book_sources(Book *book, Arena *arena, const BookEntry *entry, Cids *sources,
                  Diagnostics *diagnostics) {
  BookEntries found = {};
  const bool is_read = entries_read(book, arena,
                                    "SELECT " ENTRY_COLUMNS
                                    " FROM sources JOIN entries ON row = source WHERE entry = ?",
                                    WITH(AS_INTEGER(entry->row)), &found, diagnostics);
  VEC_EACH (source, found)
    vec_push(arena, sources, source->witness);
  return is_read;
}

uint64_t book_revision(Book *book, Diagnostics *diagnostics) {
  Store *reader = reader_take(book);
  if (!reader)
    return 0;
  const int64_t revision = store_run(reader, "SELECT max(rowid) FROM reviews", NULL);
  reader_return(book, reader, diagnostics);
  return (uint64_t)revision;
}
