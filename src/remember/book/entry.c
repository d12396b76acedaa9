// Listing entries, finding them by name, and opening them.
#include "remember/book/inside.h"
#include "remember/book/pack.h"
#include "verify/boundary/recall_door.h"

#include <xxhash.h>

static const char *const status_names[ENTRY_STATUSES] = {
    [ENTRY_CANDIDATE] = "candidate",   [ENTRY_REVIEWED] = "reviewed",
    [ENTRY_ACCEPTED] = "accepted",     [ENTRY_REJECTED] = "rejected",
    [ENTRY_SUPERSEDED] = "superseded",
};

const char *entry_status_name(EntryStatus status) {
  return (size_t)status < ENTRY_STATUSES ? status_names[status] : "damaged";
}

bool entry_status_named(Text name, EntryStatus *status) {
  for (*status = 0; (size_t)*status < ENTRY_STATUSES; ++*status)
    if (text_is(name, status_names[*status]))
      return true;
  return false;
}

BookEntry entry_of_row(Arena *arena, Rows *rows) {
  BookEntry entry = {rows_integer(rows, 0),
                     (EntryStatus)rows_integer(rows, 1),
                     text_copy(arena, rows_bytes(rows, 2)),
                     text_copy(arena, rows_bytes(rows, 3)),
                     rows_integer(rows, 4) != 0,
                     .checksum = (uint64_t)rows_integer(rows, 6),
                     .packed = text_copy(arena, rows_bytes(rows, 7))};
  const Text witness = rows_bytes(rows, 5);
  memcpy(&entry.witness, witness.data, MIN(witness.size, sizeof entry.witness));
  return entry;
}

uint64_t entry_checksum(const BookEntry *entry) {
  const Text parts[] = {entry->claim_kind, entry->evidence_kind, KEY_OF(entry->witness),
                        entry->packed};
  uint64_t sum = 2 * (uint64_t)entry->status + entry->is_derived;
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    sum = XXH3_64bits_withSeed(parts[i].data, parts[i].size, sum);
  return sum;
}

bool entries_read(Book *book, Arena *arena, const char *sql, const Parameter *parameters,
                  BookEntries *entries, Diagnostics *diagnostics) {
  Store *reader = reader_take(book);
  if (!reader)
    return true;
  for (Rows *rows = store_query(reader, sql, parameters); rows_next(reader, rows);)
    vec_push(arena, entries, entry_of_row(arena, rows));
  return reader_return(book, reader, diagnostics);
}

bool book_list(Book *book, Arena *arena, const EntryFilter *filter, BookEntries *entries,
               Diagnostics *diagnostics) {
  return entries_read(book, arena,
                      "SELECT " ENTRY_COLUMNS " FROM entries WHERE row > ?1 AND (?2 OR status = ?3)"
                      " AND NOT (?4 AND is_derived) AND (?5 IS NULL OR claim_kind = ?5)"
                      " ORDER BY row LIMIT ?6",
                      WITH(AS_INTEGER(filter->after), AS_INTEGER(filter->any_status),
                           AS_INTEGER(ENTRY_ACCEPTED), AS_INTEGER(filter->primitive),
                           AS_STRING(text_of(filter->claim_kind)),
                           AS_INTEGER(filter->limit ? filter->limit : INT64_MAX)),
                      entries, diagnostics);
}

bool book_find(Book *book, Arena *arena, const CidRange *range, size_t limit, BookEntries *entries,
               Diagnostics *diagnostics) {
  return entries_read(book, arena,
                      "SELECT " ENTRY_COLUMNS " FROM entries WHERE row IN"
                      " (SELECT DISTINCT entry FROM names WHERE name BETWEEN ? AND ? LIMIT ?)",
                      WITH(AS_INTEGER(cid_name(&range->least)), AS_INTEGER(cid_name(&range->most)),
                           AS_INTEGER(limit)),
                      entries, diagnostics);
}

static bool holds_name(Book *book, Arena *arena, const BookEntry *entry, const CidRange *range) {
  const char *fault;
  const Dossier *dossier = entry_dossier(book, arena, entry, &fault);
  for (size_t i = 0; dossier && i < dossier->exhibits.count; i++)
    if (cid_range_holds(range, &dossier->exhibits.items[i]->cid))
      return true;
  return !dossier;
}

bool book_identify(Book *book, Arena *arena, Text name, BookEntry *entry,
                   Diagnostics *diagnostics) {
  CidRange range;
  BookEntries found = {};
  if (cid_range_parse(name, &range) && !book_find(book, arena, &range, 2, &found, diagnostics))
    return false;
  if (found.count == 1 && holds_name(book, arena, found.items, &range)) {
    *entry = found.items[0];
    return true;
  }
  if (found.count > 1)
    diagnose_error(diagnostics, "unknown-entry", NO_SPAN, "%.*s names more than one entry",
                   TEXT_ARGS(name))
        ->hint = "give more digits, or the witness's CID from `lawbook review list`";
  else
    diagnose_error(diagnostics, "unknown-entry", NO_SPAN, "the book has no entry %.*s",
                   TEXT_ARGS(name));
  return false;
}

bool book_count(Book *book, size_t counts[ENTRY_STATUSES], Diagnostics *diagnostics) {
  memset(counts, 0, ENTRY_STATUSES * sizeof *counts);
  Store *reader = reader_take(book);
  if (!reader)
    return true;
  Rows *rows = store_query(reader, "SELECT status FROM entries", NULL);
  while (rows_next(reader, rows))
    if ((uint64_t)rows_integer(rows, 0) < ENTRY_STATUSES)
      counts[rows_integer(rows, 0)]++;
  return reader_return(book, reader, diagnostics);
}

const Exhibit *artifact_read(Book *book, Arena *arena, const Cid *cid, Diagnostics *diagnostics) {
  Store *reader = reader_take(book);
  if (!reader)
    return NULL;
  const Exhibit *artifact = NULL;
  Rows *rows = store_query(reader, "SELECT bytes FROM artifacts WHERE cid = ?",
                           WITH(AS_BYTES(KEY_OF(*cid))));
  while (rows_next(reader, rows))
    artifact = exhibit_artifact(arena, text_copy(arena, rows_bytes(rows, 0)));
  reader_return(book, reader, diagnostics);
  return artifact && cid_equal(&artifact->cid, cid) ? artifact : NULL;
}

const Dossier *entry_dossier(Book *book, Arena *arena, const BookEntry *entry, const char **fault) {
  Dossier dossier;
  Exhibits artifacts = {};
  *fault = entry->checksum == entry_checksum(entry)
               ? dossier_unpack(arena, entry->packed, &dossier, &artifacts)
               : "its row was altered";
  if (*fault)
    return NULL;
  VEC_EACH (name, artifacts) {
    const Exhibit *artifact = artifact_read(book, arena, &(*name)->cid, &(Diagnostics){arena, {}});
    if (!artifact) {
      *fault = text_format(arena, "its artifact %s is missing or was altered",
                           cid_short(arena, &(*name)->cid))
                   .data;
      return NULL;
    }
    dossier = dossier_replace(arena, &dossier, artifact);
  }
  if (cid_equal(&dossier_root(&dossier)->cid, &entry->witness))
    return arena_copy(arena, &dossier, sizeof dossier);
  *fault = "it holds another witness than its row names";
  return NULL;
}

const Evidence *entry_evidence(Book *book, Arena *arena, const BookEntry *entry,
                               const char **fault) {
  const Dossier *dossier = entry_dossier(book, arena, entry, fault);
  return dossier ? boundary_recall(arena, dossier, &(Trust){.keyring = book->keyring}, fault)
                 : NULL;
}
