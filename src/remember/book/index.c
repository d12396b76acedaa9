// Making, storing and comparing the index rows of an entry.
#include "remember/book/index.h"

#include "remember/book/inside.h"

static void add_name(Arena *arena, EntryIndex *index, const Exhibit *exhibit) {
  const int64_t name = cid_name(&exhibit->cid);
  VEC_EACH (present, index->names)
    if (*present == name)
      return;
  vec_push(arena, &index->names, name);
}

static void add_goals(Arena *arena, Arena *scratch, EntryIndex *index, const Claim *claim,
                      bool has_edges) {
  const LawName from =
      has_edges ? law_name(scratch, claim->signature, claim->hypotheses) : (LawName){};
  for (size_t i = 0; i < claim->goal_count; i++) {
    const ClaimKey key = claim_key(claim, i);
    vec_push(arena, &index->goals, key);
    if (has_edges)
      vec_push(arena, &index->edges,
               (BookEdge){from, law_name(scratch, claim->signature, &claim->goals[i]), key});
  }
}

// A certificate is found by its goals, so its body-claim needs no name.
EntryIndex entry_index_of(Arena *arena, Arena *scratch, const Evidence *evidence, bool is_derived) {
  const Dossier *dossier = evidence_dossier(evidence);
  const Certificate *certificate = evidence_certificate(evidence);
  EntryIndex index = {};
  add_name(arena, &index, dossier_root(dossier));
  add_name(arena, &index, evidence_record(evidence));
  if (certificate) {
    index.conclusion = certificate->kind->conclusion;
    add_goals(arena, scratch, &index, &certificate->claim,
              !is_derived && certificate->claim.hypothesis_count == 1);
    return index;
  }
  add_name(arena, &index, dossier_claim(dossier));
  VEC_EACH (exhibit, dossier->exhibits)
    if ((*exhibit)->form == EXHIBIT_ARTIFACT)
      add_name(arena, &index, *exhibit);
  return index;
}

typedef struct {
  const char *name;
  const char *goal;
  const char *edge;
} IndexStatements;

// Runs a statement on each row, and adds up what they give.
static size_t run_on_rows(Store *store, const IndexStatements *sql, const EntryIndex *index,
                          int64_t row) {
  int64_t sum = 0;
  VEC_EACH (name, index->names)
    sum += store_run(store, sql->name, WITH(AS_INTEGER(*name), AS_INTEGER(row)));
  VEC_EACH (key, index->goals)
    sum += store_run(store, sql->goal,
                     WITH(AS_INTEGER(key->low), AS_INTEGER(row),
                          AS_INTEGER(key - index->goals.items), AS_INTEGER(index->conclusion)));
  VEC_EACH (edge, index->edges)
    sum +=
        store_run(store, sql->edge,
                  WITH(AS_INTEGER(edge->hypothesis.plain), AS_INTEGER(index->conclusion),
                       AS_INTEGER(edge->goal.plain), AS_INTEGER(row),
                       AS_INTEGER(edge - index->edges.items), AS_INTEGER(edge->hypothesis.mirrored),
                       AS_INTEGER(edge->goal.mirrored), AS_INTEGER(edge->key.low)));
  return (size_t)sum;
}

void entry_index_insert(Store *store, const EntryIndex *index, int64_t row) {
  static const IndexStatements inserts = {
      "INSERT OR REPLACE INTO names VALUES (?,?)",
      "INSERT OR REPLACE INTO goals VALUES (?,?,?,?)",
      "INSERT OR REPLACE INTO edges VALUES (?,?,?,?,?,?,?,?)",
  };
  run_on_rows(store, &inserts, index, row);
}

bool entry_index_is_stored(Store *store, const EntryIndex *index, int64_t row) {
  static const IndexStatements queries = {
      "SELECT 1 FROM names WHERE (name, entry) = (?,?)",
      "SELECT 1 FROM goals WHERE (key, entry, place, conclusion) = (?,?,?,?)",
      "SELECT 1 FROM edges WHERE (hypothesis, conclusion, goal, entry, place,"
      " mirrored_hypothesis, mirrored_goal, key) = (?,?,?,?,?,?,?,?)",
  };
  return run_on_rows(store, &queries, index, row) == entry_index_size(index);
}

size_t entry_index_stored_size(Store *store, int64_t last_row) {
  return (size_t)store_run(store,
                           "SELECT (SELECT count(*) FROM names WHERE entry <= ?1) +"
                           " (SELECT count(*) FROM goals WHERE entry <= ?1) +"
                           " (SELECT count(*) FROM edges WHERE entry <= ?1)",
                           WITH(AS_INTEGER(last_row)));
}
