// A walk over the entries whose evidence is a proof.
#include "engine/world/equations/proofs.h"

#include "engine/world/session.h"
#include "remember/book/walk.h"
#include "verify/boundary/kernel_door.h"

typedef struct {
  Book *book;
  ProofVisitor *visit;
  void *context;
} Tour;

static const void *open_proof(void *context, const BookEntry *entry, Arena *arena, int) {
  const char *fault;
  const Evidence *evidence =
      text_is(entry->evidence_kind, proof_kind.name)
          ? entry_evidence(((const Tour *)context)->book, arena, entry, &fault)
          : NULL;
  return evidence ? evidence_certificate(evidence) : NULL;
}

static void show_proof(void *context, const BookEntry *, const void *result, Arena *) {
  const Tour *tour = context;
  const Certificate *certificate = result;
  if (certificate && certificate->kind == &proof_kind && claim_is_magma(&certificate->claim))
    tour->visit(tour->context, certificate, certificate->body);
}

bool book_each_proof(Call *call, ProofVisitor *visit, void *context) {
  Arena arena = {};
  Diagnostics diagnostics = {.arena = &arena};
  Tour tour = {session_book(call->session), visit, context};
  const BookWalk walk = {tour.book,  {CLAIM_IMPLICATION, .primitive = true},
                         call->jobs, &call->cancelled,
                         &tour,      open_proof,
                         show_proof};
  const bool is_whole = book_walk(&walk, &diagnostics) || call_fail_with(call, &diagnostics);
  arena_free(&arena);
  return is_whole;
}
