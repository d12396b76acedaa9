// A dossier is a witness or a refusal, with every exhibit that it rests on.
#pragma once

#include "verify/witness/exhibit.h"

typedef VEC(const Exhibit *) Exhibits;

typedef struct {
  Exhibits exhibits; // the root first
} Dossier;

static inline const Exhibit *dossier_root(const Dossier *dossier) {
  return dossier->exhibits.items[0];
}

const Exhibit *dossier_find(const Dossier *dossier, const Cid *cid); // or NULL
// The exhibit that a field of `record` names, or NULL. `record` may be NULL.
const Exhibit *dossier_follow(const Dossier *dossier, const Exhibit *record, const char *field);
// The root's body-claim, or NULL.
const Exhibit *dossier_claim(const Dossier *dossier);
// A witness's evidence record, or NULL.
const Exhibit *dossier_evidence(const Dossier *dossier);

// One of its exhibits, with all that this rests on.
Dossier dossier_under(Arena *arena, const Dossier *dossier, const Exhibit *root);
// Adds an exhibit. Of two with one CID, the one that tells more stays.
void exhibits_include(Arena *arena, Exhibits *exhibits, const Exhibit *exhibit);
// Whether `a` says more than `b`, which has the same CID: a record more than its bytes, and bytes
// more than their absence.
bool exhibit_tells_more(const Exhibit *a, const Exhibit *b);

// The same dossier, with `exhibit` in place of the one that has its CID.
Dossier dossier_replace(Arena *arena, const Dossier *dossier, const Exhibit *exhibit);
// The same dossier, without the bytes of its claim's `subjectBodyCid`.
Dossier dossier_detach(Arena *arena, const Dossier *dossier);
// The first exhibit whose bytes were left out, or NULL.
const Exhibit *dossier_detached(const Dossier *dossier);

// Why the dossier does not hold together, or NULL: a reference is missing, a record breaks the
// rules of its kind, or a refusal stands where a witness must. Signatures are not looked at.
const char *dossier_fault(Arena *arena, const Dossier *dossier);
