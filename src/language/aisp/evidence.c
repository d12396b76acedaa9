// The claims of ⟦Ε⟧ that can be measured: δ, φ, τ and ⊢wf.
#include "language/aisp/evidence.h"

#define DENSITY_TOLERANCE 0.005 // δ is written with two decimals
#define STAMP_HINT "`lawbook aisp stamp` writes the measured values"

typedef struct {
  const AispFacts *facts;
  Diagnostics *diagnostics;
  Span place;
} Judge;

static bool gives_value(const AispNode *node) {
  return node->kind == AISP_INFIX &&
         (node->op == AISP_OP_DEFINE || node->op == AISP_OP_ASSIGN || node->op == AISP_OP_EQUAL ||
          node->op == AISP_OP_IDENTICAL || node->op == AISP_OP_COLON);
}

// ⊢τ≜◊ claims what τ≜◊ does.
static const AispNode *claimed(const AispStatement *statement) {
  const AispNode *node = statement->node;
  return node->kind == AISP_PREFIX && node->op == AISP_OP_PROVES ? node->children[0] : node;
}

AispClaimTopic aisp_claim_topic(const AispStatement *statement) {
  const AispNode *node = claimed(statement);
  const bool named = gives_value(node) && node->children[0]->kind == AISP_NAME;
  const Text name = named ? node->children[0]->text : statement->name;
  if (text_is(name, "δ"))
    return AISP_ABOUT_DENSITY;
  if (text_is(name, "φ") || text_is(name, "ϕ"))
    return AISP_ABOUT_COMPLETENESS;
  return text_is(name, "τ") ? AISP_ABOUT_TIER : AISP_ABOUT_OTHER;
}

static AispClaimStatus out_of_range(const Judge *judge, const char *rule) {
  diagnose_warning(judge->diagnostics, "evidence", judge->place, "%s", rule)->hint = STAMP_HINT;
  return AISP_CLAIM_REFUTED;
}

static bool within_tier(const Judge *judge, AispTier claimed_tier) {
  const AispTier measured = aisp_tier_of(judge->facts->density);
  if (claimed_tier > measured)
    diagnose_warning(judge->diagnostics, "evidence", judge->place,
                     "this claims %s %s, but the document measures %s %s (δ is %.2f)",
                     aisp_tiers[claimed_tier].glyph, aisp_tiers[claimed_tier].name,
                     aisp_tiers[measured].glyph, aisp_tiers[measured].name, judge->facts->density)
        ->hint = STAMP_HINT;
  return claimed_tier <= measured;
}

static AispClaimStatus stale(const Judge *judge, const char *name, double measured, int decimals) {
  diagnose_warning(judge->diagnostics, "evidence-stale", judge->place, "%s measures %.*f", name,
                   decimals, measured)
      ->hint = STAMP_HINT;
  return AISP_CLAIM_REFUTED;
}

static AispClaimStatus judge_density(const Judge *judge, const AispNode *value) {
  double density;
  if (!value || !aisp_number_value(value, &density) || density < 0 || density > 1)
    return out_of_range(judge, "δ must be a number from 0 to 1");
  if (!judge->facts)
    return AISP_CLAIM_UNCHECKED;
  if (!within_tier(judge, aisp_tier_of(density)))
    return AISP_CLAIM_REFUTED;
  const double measured = judge->facts->density;
  if (MAX(density - measured, measured - density) < DENSITY_TOLERANCE)
    return AISP_CLAIM_VERIFIED;
  return stale(judge, "δ", measured, 2);
}

static AispClaimStatus judge_completeness(const Judge *judge, const AispNode *value) {
  double completeness;
  if (value && value->kind == AISP_POSTFIX && value->op == AISP_OP_MODULO)
    value = value->children[0];
  if (!value || !aisp_number_value(value, &completeness) || completeness < 0 || completeness > 100)
    return out_of_range(judge, "φ must be a number from 0 to 100");
  if (!judge->facts)
    return AISP_CLAIM_UNCHECKED;
  return completeness == judge->facts->completeness
             ? AISP_CLAIM_VERIFIED
             : stale(judge, "φ", judge->facts->completeness, 0);
}

// By the rule [sub], a document also has each tier below its own.
static AispClaimStatus judge_tier(const Judge *judge, const AispNode *value) {
  AispTier tier;
  Text name = value && value->count == 0 ? value->text : (Text){};
  if (value && value->kind == AISP_STRING)
    name = aisp_string_value(judge->diagnostics->arena, value);
  if (!aisp_tier_named(name, &tier))
    return out_of_range(judge, "τ must be one of ◊⁺⁺ ◊⁺ ◊ ◊⁻ ⊘");
  if (!judge->facts)
    return AISP_CLAIM_UNCHECKED;
  return within_tier(judge, tier) ? AISP_CLAIM_VERIFIED : AISP_CLAIM_REFUTED;
}

static AispClaimStatus judge_claim(const Judge *judge, const AispStatement *statement) {
  const AispNode *node = claimed(statement);
  const AispNode *value = gives_value(node) ? node->children[1] : NULL;
  switch (aisp_claim_topic(statement)) {
  case AISP_ABOUT_DENSITY:
    return judge_density(judge, value);
  case AISP_ABOUT_COMPLETENESS:
    return judge_completeness(judge, value);
  case AISP_ABOUT_TIER:
    return judge_tier(judge, value);
  default:
    return judge->facts && node->kind == AISP_NAME && text_is(node->text, "wf")
               ? AISP_CLAIM_VERIFIED
               : AISP_CLAIM_UNCHECKED;
  }
}

AispClaims aisp_check_evidence(const AispDocument *document, const AispFacts *facts,
                               Diagnostics *diagnostics) {
  AispClaims claims = {};
  AISP_EACH_BLOCK (block, document) {
    if (block->kind != AISP_BLOCK_EVIDENCE)
      continue;
    AISP_EACH_STATEMENT (statement, block) {
      const Judge judge = {facts, diagnostics, aisp_place(statement->span)};
      vec_push(diagnostics->arena, &claims, (AispClaim){statement, judge_claim(&judge, statement)});
    }
  }
  return claims;
}

const char *aisp_claim_status_name(AispClaimStatus status) {
  static const char *const names[] = {[AISP_CLAIM_UNCHECKED] = "unchecked",
                                      [AISP_CLAIM_VERIFIED] = "verified",
                                      [AISP_CLAIM_REFUTED] = "refuted"};
  return names[status];
}
