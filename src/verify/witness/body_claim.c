// Building body-claims.
#include "verify/witness/body_claim.h"

struct BodyClaim {
  StatedClaim stated;
  bool is_stated;
  Json record;
  VEC(Cid) inputs;
  Exhibits exhibits; // the inputs, and all that required witnesses rest on
};

static void require(BodyClaim *claim, const Dossier *required) {
  if (!exhibit_is_witness(dossier_root(required)))
    claim->stated.fault = "only a witness can be required";
  body_claim_input(claim, NULL, dossier_root(required));
  VEC_EACH (exhibit, required->exhibits)
    exhibits_include(claim->stated.arena, &claim->exhibits, *exhibit);
}

BodyClaim *body_claim_new(Arena *arena, const ClaimTerms *terms, const char *claim_kind,
                          const char *record_kind) {
  BodyClaim *claim = NEW(arena, BodyClaim);
  claim->stated = (StatedClaim){arena, text_of(claim_kind),
                                .policy = terms ? terms->policy : policy_default(arena)};
  claim->record = record_new(arena, record_kind);
  body_claim_input(claim, "policyCid", claim->stated.policy->record);
  for (size_t i = 0; terms && i < terms->required.count; i++)
    require(claim, &terms->required.items[i]);
  return claim;
}

void body_claim_set(BodyClaim *claim, const char *field, Json value) {
  json_set(claim->stated.arena, &claim->record, field, value);
}

void body_claim_input(BodyClaim *claim, const char *field, const Exhibit *exhibit) {
  Arena *arena = claim->stated.arena;
  if (field)
    body_claim_set(claim, field, cid_json(arena, &exhibit->cid));
  vec_push(arena, &claim->inputs, exhibit->cid);
  exhibits_include(arena, &claim->exhibits, exhibit);
}

void body_claim_artifact(BodyClaim *claim, const char *field, Text bytes) {
  body_claim_input(claim, field, exhibit_artifact(claim->stated.arena, bytes));
}

static const Exhibit *add_record(BodyClaim *claim, const char *field, Json json) {
  const Exhibit *record = exhibit_record(claim->stated.arena, json, &claim->stated.fault);
  if (record)
    body_claim_input(claim, field, record);
  return record;
}

void body_claim_record(BodyClaim *claim, const char *field, Json record) {
  add_record(claim, field, record);
}

Json verifier_description(Arena *arena, const char *name, Text version) {
  Json description = record_new(arena, "VerifierDescription");
  json_set(arena, &description, "name", json_string(name));
  json_set(arena, &description, "version", json_text(version));
  return description;
}

void body_claim_verifier(BodyClaim *claim, Json description) {
  claim->stated.verifier = add_record(claim, NULL, description);
}

// Sorts the CIDs, and lists each once.
static Json input_list(Arena *arena, Cid *cids, size_t count) {
  qsort(cids, count, sizeof *cids, cid_compare);
  Json list = json_array();
  for (size_t i = 0; i < count; i++)
    if (i == 0 || !cid_equal(&cids[i - 1], &cids[i]))
      json_push(arena, &list, cid_json(arena, &cids[i]));
  return list;
}

const StatedClaim *body_claim_state(BodyClaim *claim) {
  StatedClaim *stated = &claim->stated;
  if (claim->is_stated)
    return stated;
  claim->is_stated = true;
  if (!stated->fault && !stated->verifier)
    stated->fault = "the claim names no verifier";
  body_claim_set(claim, "inputCids",
                 input_list(stated->arena, claim->inputs.items, claim->inputs.count));
  const Exhibit *record =
      stated->fault ? NULL : exhibit_record(stated->arena, claim->record, &stated->fault);
  if (record) {
    vec_push(stated->arena, &stated->dossier.exhibits, record);
    VEC_EACH (exhibit, claim->exhibits)
      vec_push(stated->arena, &stated->dossier.exhibits, *exhibit);
  }
  return stated;
}

// A grammar refusal has no verifierCid, but its claim has the verifier among its inputs: it is the
// description that no field of the claim names.
static const Exhibit *recorded_verifier(const Dossier *dossier, const Exhibit *claim) {
  const Exhibit *verifier = dossier_follow(dossier, dossier_root(dossier), "verifierCid");
  for (size_t i = 0; !verifier && i < claim->input_count; i++) {
    const Exhibit *input = dossier_find(dossier, &claim->inputs[i]);
    if (input && text_is(input->kind, "VerifierDescription") &&
        input != dossier_follow(dossier, claim, "parserCid") &&
        input != dossier_follow(dossier, claim, "invariantCheckerCid"))
      verifier = input;
  }
  return verifier;
}

BodyClaim *body_claim_restore(Arena *arena, const Dossier *dossier) {
  const Exhibit *root = dossier_root(dossier), *record = dossier_claim(dossier);
  const Exhibit *policy = dossier_follow(dossier, record, "policyCid");
  if (!policy || !policy->json)
    return NULL;
  BodyClaim *claim = NEW(arena, BodyClaim);
  claim->is_stated = true;
  StatedClaim *stated = &claim->stated;
  stated->arena = arena;
  stated->kind = text_is(root->kind, KIND_GRAMMAR_REFUSAL) ? TEXT(CLAIM_GRAMMAR)
                                                           : exhibit_text(root, "claimKind");
  stated->policy = policy_from_json(arena, policy->json, &(Diagnostics){.arena = arena});
  stated->verifier = recorded_verifier(dossier, record);
  vec_push(arena, &stated->dossier.exhibits, record);
  VEC_EACH (exhibit, dossier->exhibits)
    if (*exhibit != root && *exhibit != record)
      vec_push(arena, &stated->dossier.exhibits, *exhibit);
  return stated->policy && stated->verifier ? claim : NULL;
}

const Exhibit *body_claim_follow(BodyClaim *claim, const char *field) {
  const StatedClaim *stated = body_claim_state(claim);
  const Dossier *dossier = &stated->dossier;
  return stated->fault ? NULL : dossier_follow(dossier, dossier_root(dossier), field);
}

Json stated_claim_inputs(const StatedClaim *claim, const Exhibit *extra) {
  const Exhibit *record = dossier_root(&claim->dossier);
  size_t count = record->input_count;
  Cid *cids = arena_reserve(claim->arena, (count + 2) * sizeof *cids);
  memcpy(cids, record->inputs, count * sizeof *cids);
  cids[count++] = record->cid;
  if (extra)
    cids[count++] = extra->cid;
  return input_list(claim->arena, cids, count);
}

Dossier stated_claim_dossier(const StatedClaim *claim, const Exhibit *root, const Exhibit *extra) {
  Dossier dossier = {};
  vec_push(claim->arena, &dossier.exhibits, root);
  if (extra)
    vec_push(claim->arena, &dossier.exhibits, extra);
  VEC_EACH (exhibit, claim->dossier.exhibits)
    if (!extra || !cid_equal(&(*exhibit)->cid, &extra->cid))
      vec_push(claim->arena, &dossier.exhibits, *exhibit);
  return dossier;
}
