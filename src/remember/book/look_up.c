// Recalling: from a key or a CID to an accepted entry, and through the boundary.
#include "remember/book/inside.h"
#include "verify/boundary/recall_door.h"

enum {
  MOST_CANDIDATES = 8
};

static void pass_over(const BookEntry *entry, const char *fault, Diagnostics *diagnostics) {
  diagnose_warning(diagnostics, "book", NO_SPAN, "the book's entry %s was passed over: %s",
                   cid_short(diagnostics->arena, &entry->witness), fault);
}

// The index is only a hint, so the goal's place is confirmed in the signed certificate.
static bool find_goal(const Certificate *certificate, ClaimKey key, size_t *goal) {
  for (*goal = 0; certificate && *goal < certificate->claim.goal_count; ++*goal)
    if (claim_key(&certificate->claim, *goal).low == key.low)
      return true;
  return false;
}

const Evidence *book_recall(Book *book, Arena *arena, ClaimKey key, size_t *goal,
                            Diagnostics *diagnostics) {
  BookEntries entries = {};
  entries_read(book, arena,
               "SELECT " ENTRY_COLUMNS " FROM goals CROSS JOIN entries ON row = entry"
               " WHERE key = ? AND status = ? LIMIT ?",
               WITH(AS_INTEGER(key.low), AS_INTEGER(ENTRY_ACCEPTED), AS_INTEGER(MOST_CANDIDATES)),
               &entries, diagnostics);
  const Evidence *obstruction = NULL;
  VEC_EACH (entry, entries) {
    const char *fault;
    const Evidence *evidence = entry_evidence(book, arena, entry, &fault);
    if (!evidence)
      pass_over(entry, fault, diagnostics);
    if (!evidence || !find_goal(evidence_certificate(evidence), key, goal))
      continue;
    if (evidence_certificate(evidence)->kind->conclusion != CONCLUDES_OBSTRUCTED)
      return evidence;
    obstruction = evidence;
  }
  return obstruction && find_goal(evidence_certificate(obstruction), key, goal) ? obstruction
                                                                                : NULL;
}

const Evidence *book_recall_claim(Book *book, Arena *arena, const Cid *claim, const Trust *trust,
                                  Diagnostics *diagnostics) {
  const Trust own = {.keyring = book->keyring};
  BookEntries entries = {};
  book_find(book, arena, &(CidRange){*claim, *claim}, MOST_CANDIDATES, &entries, diagnostics);
  VEC_EACH (entry, entries) {
    if (entry->status != ENTRY_ACCEPTED)
      continue;
    const char *fault;
    const Dossier *dossier = entry_dossier(book, arena, entry, &fault);
    const Evidence *evidence =
        dossier ? boundary_recall(arena, dossier, trust ? trust : &own, &fault) : NULL;
    if (!evidence)
      pass_over(entry, fault, diagnostics);
    else if (cid_equal(&dossier_claim(dossier)->cid, claim))
      return evidence;
  }
  return NULL;
}

const Exhibit *book_exhibit(Book *book, Arena *arena, const Cid *cid, Diagnostics *diagnostics) {
  const Exhibit *exhibit = artifact_read(book, arena, cid, diagnostics);
  BookEntries entries = {};
  if (!exhibit)
    book_find(book, arena, &(CidRange){*cid, *cid}, MOST_CANDIDATES, &entries, diagnostics);
  for (size_t i = 0; i < entries.count && !exhibit; i++) {
    const char *fault;
    const Dossier *dossier = entry_dossier(book, arena, &entries.items[i], &fault);
    exhibit = dossier ? dossier_find(dossier, cid) : NULL;
  }
  return exhibit;
}
