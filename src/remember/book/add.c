// Adding evidence: signing and packing on the caller's thread, and the rows on the scribe's.
#include "remember/book/index.h"
#include "remember/book/inside.h"
#include "remember/book/pack.h"

typedef struct {
  Cid cid;
  Text bytes;
} Artifact;

typedef struct {
  BookEntry entry;
  EntryIndex index;
  VEC(Artifact) artifacts;
  VEC(int64_t) sources; // by name
} Addition;

static int64_t insert_entry(Store *store, const BookEntry *entry) {
  store_run(store, "INSERT INTO entries VALUES (NULL,?,?,?,?,?,?,?)",
            WITH(AS_INTEGER(entry->status), AS_INTEGER(entry_checksum(entry)),
                 AS_INTEGER(entry->is_derived), AS_STRING(entry->claim_kind),
                 AS_STRING(entry->evidence_kind), AS_BYTES(KEY_OF(entry->witness)),
                 AS_BYTES(entry->packed)));
  return store_last_row(store);
}

// A new copy replaces the stored one, which may be damaged, or signed by someone no longer trusted.
static void renew_entry(Store *store, Arena *arena, BookEntry *entry, const BookEntry *old) {
  const bool is_promoted = old->status < ENTRY_ACCEPTED && entry->status == ENTRY_ACCEPTED;
  entry->status = old->status;
  entry->is_derived &= old->is_derived;
  store_run(store,
            "UPDATE entries SET (checksum, is_derived, claim_kind, evidence_kind, packed) ="
            " (?,?,?,?,?) WHERE row = ?",
            WITH(AS_INTEGER(entry_checksum(entry)), AS_INTEGER(entry->is_derived),
                 AS_STRING(entry->claim_kind), AS_STRING(entry->evidence_kind),
                 AS_BYTES(entry->packed), AS_INTEGER(old->row)));
  if (is_promoted)
    entry_set_status(store, arena, old->row, ENTRY_ACCEPTED, TEXT("checked again"));
}

static void apply_addition(Store *store, Arena *arena, void *data) {
  Addition *addition = data;
  BookEntry *entry = &addition->entry;
  Rows *rows =
      store_query(store,
                  "SELECT " ENTRY_COLUMNS " FROM names JOIN entries ON row = entry"
                  " WHERE name = ? AND witness = ?",
                  WITH(AS_INTEGER(cid_name(&entry->witness)), AS_BYTES(KEY_OF(entry->witness))));
  const BookEntry old = rows_next(store, rows) ? entry_of_row(arena, rows) : (BookEntry){};
  rows_abandon(rows);
  if (old.row)
    renew_entry(store, arena, entry, &old);
  const int64_t row = old.row ? old.row : insert_entry(store, entry);
  entry_index_insert(store, &addition->index, row);
  VEC_EACH (artifact, addition->artifacts)
    store_run(store,
              "INSERT INTO artifacts VALUES (?1, ?2)"
              " ON CONFLICT DO UPDATE SET bytes = ?2 WHERE bytes != ?2",
              WITH(AS_BYTES(KEY_OF(artifact->cid)), AS_BYTES(artifact->bytes)));
  VEC_EACH (source, addition->sources)
    store_run(store,
              "INSERT OR IGNORE INTO sources SELECT entry, ?2 FROM names"
              " WHERE name = ?1 AND entry != ?2",
              WITH(AS_INTEGER(*source), AS_INTEGER(row)));
}

static void add_parts(Arena *arena, Addition *addition, const Dossier *dossier) {
  VEC_EACH (part, dossier->exhibits) {
    const Exhibit *exhibit = *part;
    if (exhibit->form == EXHIBIT_ARTIFACT)
      vec_push(arena, &addition->artifacts,
               (Artifact){exhibit->cid, text_copy(arena, exhibit->bytes)});
    else if (exhibit != dossier_root(dossier) && exhibit_is_witness(exhibit))
      vec_push(arena, &addition->sources, cid_name(&exhibit->cid));
  }
}

static Write prepare(Arena *scratch, const Evidence *evidence, const SigningKey *key,
                     BookEntry entry, Cids sources) {
  const Dossier dossier = evidence_sign(scratch, evidence, key);
  Write write = {.apply = apply_addition};
  Arena *arena = &write.arena;
  entry.claim_kind = text_copy(arena, exhibit_text(dossier_root(&dossier), "claimKind"));
  entry.evidence_kind = text_copy(arena, evidence_record(evidence)->kind);
  entry.witness = dossier_root(&dossier)->cid;
  entry.packed = dossier_pack(arena, scratch, &dossier);
  Addition *addition = write.data = NEW(arena, Addition);
  addition->entry = entry;
  addition->index = entry_index_of(arena, scratch, evidence, entry.is_derived);
  add_parts(arena, addition, &dossier);
  VEC_EACH (source, sources)
    vec_push(arena, &addition->sources, cid_name(source));
  return write;
}

Ticket book_restore(Book *book, const Evidence *evidence, EntryStatus status, bool is_derived,
                    Cids sources) {
  const BookEntry entry = {.status = status, .is_derived = is_derived};
  if (!book->folder)
    return 0;
  Arena scratch = {};
  Diagnostics diagnostics = {.arena = &scratch};
  const SigningKey *key = keyring_key(book->keyring, &diagnostics);
  const Ticket ticket =
      key ? scribe_queue(book->scribe, prepare(&scratch, evidence, key, entry, sources))
          : scribe_refuse(book->scribe, diagnostics_error(&diagnostics)->message);
  arena_free(&scratch);
  return ticket;
}

Ticket book_add(Book *book, const Evidence *evidence) {
  return book_restore(book, evidence, ENTRY_ACCEPTED, false, (Cids){});
}

Ticket book_offer(Book *book, const Evidence *evidence) {
  return book_restore(book, evidence, ENTRY_CANDIDATE, false, (Cids){});
}

Ticket book_add_derived(Book *book, const Evidence *evidence, Cids sources) {
  return book_restore(book, evidence, ENTRY_ACCEPTED, true, sources);
}
