// States claims about AISP, and witnesses those that the validator and the reasoner uphold.
#include "verify/boundary/aisp_door.h"

#include "verify/boundary/door.h"

static Json codes_json(Arena *arena, AispCodes codes) {
  Json list = json_array();
  VEC_EACH (code, codes)
    json_push(arena, &list, json_string(*code));
  return list;
}

static Text source_of(const AispDocument *document) {
  return aisp_span_text(document, document->span);
}

BodyClaim *aisp_claim(Arena *arena, const AispCase *asked) {
  const AispRules *rules = asked->rules;
  BodyClaim *claim =
      body_claim_new(arena, asked->terms, CLAIM_AISP_DOCUMENT, "AispDocumentBodyClaim");
  Json verifier = verifier_description(arena, "lawbook-aisp", TEXT("1"));
  json_set(arena, &verifier, "fragment", json_boolean(rules->fragment));
  json_set(arena, &verifier, "pedantic", json_boolean(rules->pedantic));
  json_set(arena, &verifier, "paperDensity", json_boolean(rules->paper_density));
  json_set(arena, &verifier, "leastTier", json_integer(arena, rules->least_tier));
  json_set(arena, &verifier, "allowed", codes_json(arena, rules->allowed));
  json_set(arena, &verifier, "denied", codes_json(arena, rules->denied));
  body_claim_verifier(claim, verifier);
  body_claim_artifact(claim, "subjectBodyCid", source_of(asked->document));
  if (asked->data.data)
    body_claim_artifact(claim, "dataCid", asked->data);
  if (asked->protocol) {
    body_claim_artifact(claim, "protocolCid", asked->protocol_source);
    body_claim_set(claim, "type", json_text(asked->type));
  }
  return claim;
}

static AispCodes codes_from(Arena *arena, const Json *list) {
  AispCodes codes = {};
  for (size_t i = 0; i < json_length(list); i++)
    vec_push(arena, &codes, text_copy(arena, json_as_text(json_at(list, i))).data);
  return codes;
}

AispRules aisp_recorded_rules(Arena *arena, BodyClaim *claim) {
  const Json *verifier = body_claim_state(claim)->verifier->json;
  int64_t tier = 0;
  json_as_integer(json_get(verifier, "leastTier"), &tier);
  return (AispRules){.fragment = json_is_true(json_get(verifier, "fragment")),
                     .pedantic = json_is_true(json_get(verifier, "pedantic")),
                     .paper_density = json_is_true(json_get(verifier, "paperDensity")),
                     .true_evidence = true,
                     .least_tier = (AispTier)MIN((uint64_t)tier, AISP_PLATINUM),
                     .allowed = codes_from(arena, json_get(verifier, "allowed")),
                     .denied = codes_from(arena, json_get(verifier, "denied"))};
}

static void append(Arena *arena, AispFindings *all, AispFindings more) {
  VEC_EACH (finding, more)
    vec_push(arena, all, *finding);
}

// The validator has the last word on the claims that it can measure.
static void merge_claims(Arena *arena, const AispDocument *document, AispReport *report) {
  AispFindings merged = {};
  Map reasoned = {};
  VEC_EACH (finding, report->findings)
    if (strcmp(finding->kind, "claim") == 0)
      map_insert(arena, &reasoned, KEY_OF(finding->statement), NULL)->constant = finding;
    else
      vec_push(arena, &merged, *finding);
  VEC_EACH (claim, report->validation.claims) {
    const MapValue *known = claim->status ? NULL : map_find(&reasoned, KEY_OF(claim->statement));
    vec_push(arena, &merged,
             known ? *(const AispFinding *)known->constant
                   : (AispFinding){"evidence", claim->statement,
                                   aisp_span_text(document, claim->statement->span), claim->status,
                                   .by = claim->status ? "measurement" : NULL});
  }
  report->findings = merged;
}

static void examine(Reasoner *reasoner, const AispCase *asked, AispReport *report,
                    Diagnostics *diagnostics) {
  Arena *arena = reasoner->arena;
  if (asked->protocol) {
    report->findings =
        aisp_check_record(arena, asked->protocol, asked->document, &reasoner->budget);
    return;
  }
  const AispTheory *theory = aisp_lower(arena, asked->document, NULL, diagnostics);
  VEC_EACH (meaning, theory->meanings) {
    report->meaningful += meaning->role != AISP_ROLE_NONE;
    report->lowered += meaning->role != AISP_ROLE_NONE && !meaning->obstacle;
  }
  report->findings = aisp_reason(reasoner, theory);
  const Json *data = asked->data.data ? json_read(arena, asked->data, diagnostics) : NULL;
  if (data)
    append(arena, &report->findings, aisp_check_data(arena, theory, data, &reasoner->budget));
}

static Json findings_record(Arena *arena, BodyClaim *claim, const AispReport *report) {
  Json record = record_new(arena, "AispFindings"), verified = json_array(),
       unchecked = json_array();
  VEC_EACH (finding, report->findings)
    if (finding->status != AISP_CLAIM_REFUTED)
      json_push(arena, finding->status ? &verified : &unchecked, json_text(finding->text));
  json_set(arena, &record, "claim",
           cid_json(arena, &dossier_root(&body_claim_state(claim)->dossier)->cid));
  json_set(arena, &record, "tier", json_string(aisp_tiers[report->validation.tier].name));
  json_set(arena, &record, "verified", verified);
  json_set(arena, &record, "unchecked", unchecked);
  return record;
}

Ruling aisp_door(Reasoner *reasoner, const AispCase *asked, AispReport *report,
                 Diagnostics *diagnostics) {
  Arena *arena = reasoner->arena;
  BodyClaim *claim = aisp_claim(arena, asked);
  *report = (AispReport){.validation = aisp_validate(asked->document, asked->rules, diagnostics)};
  Ruling refusal;
  if (!door_admits(claim, &refusal))
    return refusal;
  if (report->validation.well_formed)
    examine(reasoner, asked, report, diagnostics);
  merge_claims(arena, asked->document, report);
  const AispFinding *undecided = NULL;
  VEC_EACH (finding, report->findings) {
    if (finding->status == AISP_CLAIM_REFUTED && finding->detail)
      diagnose_error(diagnostics, finding->kind,
                     finding->statement ? aisp_place(finding->statement->span) : NO_SPAN,
                     "%.*s%s%s",
                     TEXT_ARGS(finding->statement && !asked->protocol ? (Text){} : finding->text),
                     finding->statement && !asked->protocol ? "" : ": ", finding->detail);
    undecided = finding->is_required && !finding->status ? finding : undecided;
  }
  const Diagnostic *error = diagnostics_error(diagnostics);
  if (error)
    return ruling_refuse(claim, REFUSAL_VERIFIER_REJECTED, "%s", error->message);
  if (undecided)
    return ruling_refuse(claim, REFUSAL_VERIFIER_UNDECIDED, "%.*s was not checked: %s",
                         TEXT_ARGS(undecided->text), undecided->detail);
  return door_witness(claim, FORM_VERIFIED_PROOF, findings_record(arena, claim, report));
}

Ruling binding_door(Reasoner *reasoner, const ClaimTerms *terms, const Hop *hop,
                    HopBinding *binding) {
  Arena *arena = reasoner->arena;
  *binding = aisp_bind(reasoner, hop);
  BodyClaim *claim = body_claim_new(arena, terms, CLAIM_AISP_BINDING, "AispBindingBodyClaim");
  body_claim_artifact(claim, "subjectBodyCid", source_of(hop->upstream));
  body_claim_artifact(claim, "downstreamCid", source_of(hop->downstream));
  body_claim_set(claim, "post", json_text(hop->post));
  body_claim_set(claim, "pre", json_text(hop->pre));
  body_claim_set(claim, "state", json_integer(arena, binding->state));
  body_claim_verifier(claim, verifier_description(arena, "lawbook-aisp", TEXT("1")));
  if (!binding->by)
    return ruling_refuse(
        claim, binding->is_unknown ? REFUSAL_VERIFIER_UNDECIDED : REFUSAL_VERIFIER_REJECTED, "%s",
        binding->reason);
  Json proof = record_new(arena, "AispBindingProof");
  json_set(arena, &proof, "claim",
           cid_json(arena, &dossier_root(&body_claim_state(claim)->dossier)->cid));
  json_set(arena, &proof, "by", json_string(binding->by));
  json_set(arena, &proof, "unsatisfiable",
           binding->script.data ? json_text(binding->script) : (Json){});
  return door_witness(claim, FORM_VERIFIED_PROOF, proof);
}
