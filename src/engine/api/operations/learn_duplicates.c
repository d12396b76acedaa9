// lawbook learn duplicates: entries that are the same in structure. Nothing is merged.
#include "engine/advice/proposal.h"
#include "engine/api/operation.h"
#include "engine/world/advice_write.h"
#include "engine/world/equations/structures.h"
#include "engine/world/session.h"
#include "remember/book/walk.h"
#include "verify/boundary/kernel_door.h"

typedef struct {
  Call *call;
  Map first; // the first entry with each form or claim
  Json tasks;
} Comparison;

static void compare(Comparison *comparison, Text identity, Text entry, const char *likeness) {
  Arena *arena = &comparison->call->arena;
  MapValue *first = map_insert(arena, &comparison->first, identity, NULL);
  if (!first->constant) {
    first->constant = text_copy(arena, entry).data;
    return;
  }
  Json fields = json_object(), entries = json_array();
  json_push(arena, &entries, json_string(first->constant));
  json_push(arena, &entries, json_text(text_copy(arena, entry)));
  json_set(arena, &fields, "entries", entries);
  const Text summary = text_format(arena, "The entries %s and %.*s %s.",
                                   (const char *)first->constant, TEXT_ARGS(entry), likeness);
  json_push(arena, &comparison->tasks,
            proposal_offer(session_book(comparison->call->session), arena, "duplicate", summary,
                           summary, fields));
}

static void compare_claim(void *context, const BookEntry *entry, const void *, Arena *scratch) {
  Comparison *comparison = context;
  const char *fault;
  const Evidence *evidence =
      entry_evidence(session_book(comparison->call->session), scratch, entry, &fault);
  const Certificate *certificate = evidence ? evidence_certificate(evidence) : NULL;
  if (!certificate || certificate->claim.goal_count != 1 ||
      certificate->kind->conclusion == CONCLUDES_OBSTRUCTED)
    return;
  const ClaimKey key = claim_key(&certificate->claim, 0);
  compare(comparison,
          text_format(scratch, "claim %llx %llx", (unsigned long long)key.low,
                      (unsigned long long)key.high),
          text_of(cid_short(scratch, &evidence_record(evidence)->cid)),
          "settle the same claim, up to renaming");
}

static void run(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  Comparison comparison = {call, .tasks = json_array()};
  Structures structures = {};
  if (!structures_of_book(call, &structures))
    return;
  VEC_EACH (structure, structures)
    if (structure->form.size)
      compare(&comparison, structure->form, structure->entry, "have isomorphic models");
  const BookWalk walk = {session_book(call->session),
                         {.claim_kind = CLAIM_IMPLICATION},
                         1,
                         &call->cancelled,
                         &comparison,
                         .deliver = compare_claim};
  if (book_walk(&walk, &diagnostics))
    proposals_print(call, &comparison.tasks, "No two entries are alike.");
  else
    call_fail_with(call, &diagnostics);
}

const Operation learn_duplicates_operation = {
    .about = {"learn duplicates", NULL,
              "open a review task for entries that are alike in structure", .served = true,
              .is_slow = true},
    .run = run,
};
