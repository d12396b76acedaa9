// Rechecking a whole book.
#include "remember/book/audit.h"

#include "remember/book/index.h"
#include "remember/book/inside.h"
#include "remember/book/walk.h"
#include "verify/boundary/kernel_door.h"
#include "verify/boundary/recall_door.h"

typedef struct {
  Book *book;
  Audit *audit;
  Arena *arena;
  int64_t last_row;
  size_t index_rows;
} Auditor;

typedef struct {
  const char *fault;
  const Evidence *evidence;
  bool is_trusted;
  size_t index_rows;
} Inspection;

static const char *stored_fault(Book *book, Arena *arena, const BookEntry *entry,
                                Inspection *inspection) {
  const EntryIndex index = entry_index_of(arena, arena, inspection->evidence, entry->is_derived);
  inspection->index_rows = entry_index_size(&index);
  Store *reader = reader_take(book);
  if (!reader)
    return "the book's file is gone";
  store_run(reader, "BEGIN", NULL);
  const bool is_indexed = entry_index_is_stored(reader, &index, entry->row);
  const bool lacks_source =
      store_run(reader,
                "SELECT 1 FROM sources JOIN entries ON row = source WHERE entry = ?1 AND"
                " status != ?2 AND NOT EXISTS (SELECT 1 FROM reviews WHERE reviews.entry = ?1)",
                WITH(AS_INTEGER(entry->row), AS_INTEGER(ENTRY_ACCEPTED)));
  store_run(reader, "COMMIT", NULL);
  Diagnostics diagnostics = {.arena = arena};
  if (!reader_return(book, reader, &diagnostics))
    return diagnostics_error(&diagnostics)->message;
  if (lacks_source && entry->is_derived && entry->status == ENTRY_ACCEPTED)
    return "it is accepted, but was derived from an entry that is not";
  return is_indexed ? NULL : "its index rows were altered";
}

static const void *inspect(void *context, const BookEntry *entry, Arena *arena, int) {
  Book *book = ((const Auditor *)context)->book;
  Inspection *inspection = NEW(arena, Inspection);
  const Dossier *dossier = entry_dossier(book, arena, entry, &inspection->fault);
  if (!dossier)
    return inspection;
  // Trust is not what is audited: whoever signed must have signed just this.
  Trust trust = {.keyring = book->keyring};
  inspection->is_trusted = dossier_has_certificate(dossier) || !trust_gap(&trust, dossier);
  VEC_EACH (exhibit, dossier->exhibits)
    if ((*exhibit)->seal)
      vec_push(arena, &trust.given, (Signer){.key = (*exhibit)->seal->signer});
  inspection->evidence = boundary_recall(arena, dossier, &trust, &inspection->fault);
  if (!inspection->evidence)
    return inspection;
  const Certificate *certificate = evidence_certificate(inspection->evidence);
  Budget budget = recheck_budget();
  Arena scratch = {};
  Check check = {&scratch, &budget, NULL};
  inspection->fault = certificate && !kernel_check(&check, certificate)
                          ? text_copy(arena, text_of(check.fault)).data
                          : stored_fault(book, arena, entry, inspection);
  arena_free(&scratch);
  return inspection;
}

static void find(Auditor *auditor, int64_t row, const Cid *witness, const char *fault) {
  Arena *arena = auditor->arena;
  vec_push(arena, &auditor->audit->findings,
           (Finding){row, witness ? cid_short(arena, witness) : NULL,
                     text_copy(arena, text_of(fault)).data});
}

// Rows are never deleted, so a gap is a loss.
static void expect_row(Auditor *auditor, int64_t row) {
  const int64_t first = auditor->last_row + 1;
  if (row > first)
    find(auditor, first, NULL,
         row == first + 1 ? "it was deleted"
                          : text_format(auditor->arena, "it was deleted, with all up to row %lld",
                                        (long long)row - 1)
                                .data);
}

static void record(void *context, const BookEntry *entry, const void *result, Arena *) {
  Auditor *auditor = context;
  Audit *audit = auditor->audit;
  const Inspection *inspection = result;
  expect_row(auditor, entry->row);
  auditor->last_row = entry->row;
  auditor->index_rows += inspection->index_rows;
  audit->entries++;
  if (inspection->fault)
    find(auditor, entry->row, &entry->witness, inspection->fault);
  else if (evidence_certificate(inspection->evidence))
    audit->certificates++;
  else if (!inspection->is_trusted)
    audit->untrusted++;
  else
    audit->vouched += evidence_is_vouched(inspection->evidence);
}

static void check_pages(Auditor *auditor, Store *reader) {
  Rows *rows = store_query(reader, "PRAGMA quick_check(10)", NULL);
  while (rows_next(reader, rows))
    if (!text_is(rows_bytes(rows, 0), "ok"))
      find(auditor, 0, NULL, text_copy(auditor->arena, rows_bytes(rows, 0)).data);
}

bool book_audit(Book *book, int jobs, const atomic_bool *cancelled, Audit *audit,
                Diagnostics *diagnostics) {
  *audit = (Audit){};
  Store *reader = reader_take(book);
  if (!reader)
    return true;
  Auditor auditor = {book, audit, .arena = diagnostics->arena};
  check_pages(&auditor, reader);
  const int64_t issued =
      store_run(reader, "SELECT seq FROM sqlite_sequence WHERE name = 'entries'", NULL);
  Arena own = {}; // the walk reports from another thread than `record`
  Diagnostics of_walk = {.arena = &own};
  const BookWalk walk = {book, {.any_status = true}, jobs, cancelled, &auditor, inspect, record};
  if (!book_walk(&walk, &of_walk))
    find(&auditor, 0, NULL, diagnostics_error(&of_walk)->message);
  else if (!atomic_load(cancelled))
    expect_row(&auditor, issued + 1);
  if (!audit->findings.count &&
      entry_index_stored_size(reader, auditor.last_row) != auditor.index_rows)
    find(&auditor, 0, NULL, "the index has rows that no entry accounts for");
  arena_free(&own);
  return reader_return(book, reader, diagnostics);
}
