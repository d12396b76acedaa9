// Surveying the book's models.
#include "engine/world/equations/structures.h"

#include "engine/world/session.h"
#include "language/algebra/law_names.h"
#include "language/algebra/notation.h"
#include "language/certificate/linear_kind.h"
#include "propose/refute/finite/canonical.h"
#include "remember/book/known_models.h"
#include "remember/book/walk.h"
#include "verify/boundary/kernel_door.h"

enum {
  LARGEST_CANONICAL_SIZE = 16
};

typedef struct {
  Call *call;
  Structures *structures;
  VEC(Law) named;
  Map seen;
} Registry;

static Text form_of(Arena *arena, const Certificate *model) {
  Tables tables;
  Budget budget = {.tick_limit = TICKS_PER_SECOND / 10};
  if (!certificate_tables(arena, model, LARGEST_CANONICAL_SIZE, &tables))
    return (Text){};
  const Text form = canonical_form(arena, &magma_signature, 1, &tables, &budget);
  return budget.state == BUDGET_LEFT ? form : (Text){};
}

// A survey leaves the laws with premises, such as cancellation, to the table.
static bool table_obeys(Arena *arena, const Certificate *model, const Law *law) {
  Tables tables;
  if (!certificate_tables(arena, model, LARGEST_TABLE_SIZE, &tables))
    return false;
  Judge judge;
  judge_start(&judge, &magma_signature, &tables);
  return !judge_breaks(&judge, law, &(Budget){}, NEW_ARRAY(arena, int64_t, law->variable_count));
}

static Json types_of(const Registry *registry, Arena *scratch, const Certificate *model,
                     uint32_t size) {
  Arena *arena = &registry->call->arena;
  Budget budget = {.tick_limit = TICKS_PER_SECOND / 10};
  uint8_t *standings = NEW_ARRAY(scratch, uint8_t, registry->named.count);
  kernel_survey(&(Check){scratch, &budget, NULL}, model, registry->named.items,
                registry->named.count, standings);
  Json types = json_array();
  json_push(arena, &types, json_string(model->kind->name));
  int cancellations = 0;
  for (size_t i = 0; i < registry->named.count; i++)
    if (standings[i] == LAW_HOLDS || (registry->named.items[i].premise_count &&
                                      table_obeys(scratch, model, &registry->named.items[i]))) {
      json_push(arena, &types, json_string(named_laws[i].name));
      cancellations += registry->named.items[i].premise_count > 0;
    }
  if (cancellations == 2 && size != UINT32_MAX)
    json_push(arena, &types, json_string("quasigroup"));
  return types;
}

static void enter(void *context, const BookEntry *entry, const void *, Arena *scratch) {
  Registry *registry = context;
  Arena *arena = &registry->call->arena;
  const CertificateKind *kind = certificate_kind_named(entry->evidence_kind);
  const char *fault;
  const Evidence *evidence =
      kind && kernel_can_survey(kind)
          ? entry_evidence(session_book(registry->call->session), scratch, entry, &fault)
          : NULL;
  const Certificate *found = evidence ? evidence_certificate(evidence) : NULL;
  if (!found || !signature_is_magma(found->claim.signature))
    return;
  const ModelName name = model_name(scratch, found);
  bool is_new;
  map_insert(arena, &registry->seen, KEY_OF(name), &is_new);
  const Certificate *model =
      is_new ? certificate_copy(arena, certificate_narrow(scratch, found, 0)) : NULL;
  if (model)
    vec_push(arena, registry->structures,
             (Structure){model, text_of(cid_short(arena, &evidence_record(evidence)->cid)),
                         model_size(model), text_copy(arena, form_of(scratch, model)),
                         types_of(registry, scratch, model, model_size(model))});
}

bool structures_of_book(Call *call, Structures *structures) {
  Diagnostics diagnostics = {.arena = &call->arena};
  Registry registry = {call, .structures = structures};
  Signature signature = {};
  for (const NamedLaw *named = named_laws; named->name; named++) {
    vec_push(&call->arena, &registry.named, (Law){});
    law_read(&(LawReader){&call->arena, &signature, &diagnostics}, text_of(named->law), 0,
             &vec_last(&registry.named));
  }
  const BookWalk walk = {session_book(call->session),
                         {CLAIM_IMPLICATION, .primitive = true},
                         1,
                         &call->cancelled,
                         &registry,
                         .deliver = enter};
  return book_walk(&walk, &diagnostics) || call_fail_with(call, &diagnostics);
}

Json structure_transfers(Arena *arena, const Structure *structure) {
  Json transfers = json_array();
  json_push(arena, &transfers, json_string("any law"));
  if (structure->model->kind->mirror)
    json_push(arena, &transfers, json_string("duals"));
  if (structure->size != UINT32_MAX)
    json_push(arena, &transfers, json_string("finite questions"));
  return transfers;
}
