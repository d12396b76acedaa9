// The outline that a document must have, and the severity of each fault.
#include "language/aisp/validate.h"

#include "language/aisp/lint.h"

static const char *const pedantic_codes[] = {"header-form", "block-order",   "block-unlisted",
                                             "stray-text",  "comment-style", "evidence-brackets"};
static const char *const malforming_codes[] = {"limit", "syntax", "header-missing",
                                               "block-missing"};

static bool is_among(const char *code, const char *const *codes, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (strcmp(code, codes[i]) == 0)
      return true;
  return false;
}

static Span start_of(const AispDocument *document) {
  if (document->header.present)
    return aisp_place(document->header.span);
  return (Span){document->block_count ? document->blocks->span.start : document->span.start, 1};
}

static void check_header(const AispDocument *document, Diagnostics *diagnostics) {
  if (!document->header.present)
    diagnose_error(diagnostics, "header-missing", start_of(document),
                   "the document does not start with a header")
        ->hint = "start it with 𝔸5.1.name@YYYY-MM-DD, or check blocks alone with --fragment";
  else if (document->header.date.size == 0)
    diagnose_warning(diagnostics, "header-form", start_of(document), "the header has an odd form")
        ->hint = "write it as 𝔸5.1.name@YYYY-MM-DD";
}

static void check_required(const AispDocument *document, Diagnostics *diagnostics) {
  Buffer missing = {.arena = diagnostics->arena};
  size_t count = 0;
  for (size_t i = 0; i < AISP_REQUIRED_BLOCKS; i++)
    if (!aisp_has_block(document, aisp_required_blocks[i]))
      buffer_printf(&missing, "%s⟦%s⟧", count++ ? ", " : "",
                    aisp_block_tag(aisp_required_blocks[i]));
  if (count > 0)
    diagnose_error(diagnostics, "block-missing", start_of(document),
                   "the document lacks the block%s %s", plural(count), buffer_text(&missing).data)
        ->hint = "a document needs ⟦Ω⟧{…} ⟦Σ⟧{…} ⟦Γ⟧{…} ⟦Λ⟧{…} and ⟦Ε⟧⟨…⟩";
}

// The blocks ℭ, ℜ, Θ and ℑ have no fixed place, except before the evidence.
static void check_order(const AispDocument *document, Diagnostics *diagnostics) {
  const AispBlock *previous = NULL;
  AISP_EACH_BLOCK (block, document) {
    const bool placed = block->kind <= AISP_BLOCK_EVIDENCE;
    const bool after_evidence = previous && previous->kind == AISP_BLOCK_EVIDENCE &&
                                block->kind != AISP_BLOCK_EVIDENCE && aisp_block_is_tagged(block);
    if (after_evidence || (placed && previous && block->kind < previous->kind))
      diagnose_warning(diagnostics, "block-order", aisp_place(block->opener),
                       "⟦%.*s⟧ comes after ⟦%.*s⟧", TEXT_ARGS(block->tag), TEXT_ARGS(previous->tag))
          ->hint = "the order is Ω Σ Γ Λ Χ Ε; `lawbook aisp fix` restores it";
    previous = placed ? block : previous;
  }
}

static void check_prelude(const AispBlock *block, Diagnostics *diagnostics) {
  AISP_EACH_STATEMENT (statement, block) {
    const AispNode *node = statement->node;
    const bool claim = node->kind == AISP_SEQUENCE ? node->children[0]->op == AISP_OP_PROVES
                                                   : node->op == AISP_OP_PROVES;
    if (!claim && !text_is(statement->name, "γ") && !text_is(statement->name, "ρ")) {
      diagnose_warning(diagnostics, "stray-text", aisp_place(statement->span),
                       "this stands before the first block")
          ->hint = "only γ≔, ρ≔ and ⊢ lines belong here";
      return;
    }
  }
}

static void check_block(const AispBlock *block, Diagnostics *diagnostics) {
  const Span opener = aisp_place(block->opener);
  if (block->kind == AISP_BLOCK_PRELUDE)
    check_prelude(block, diagnostics);
  else if (block->kind == AISP_BLOCK_STRAY && block->count > 0)
    diagnose_warning(diagnostics, "stray-text", aisp_place(block->span), "this is in no block")
        ->hint = "move it into a block, or make it a ;; comment";
  else if (block->kind == AISP_BLOCK_UNLISTED)
    diagnose_warning(diagnostics, "block-unlisted", opener, "⟦%.*s⟧ is not a block of AISP",
                     TEXT_ARGS(block->tag))
        ->hint = "the blocks are Ω Σ Γ Λ Χ Ε ℭ ℜ Θ ℑ";
  else if (block->kind == AISP_BLOCK_EVIDENCE && block->body == AISP_BODY_BRACES)
    diagnose_warning(diagnostics, "evidence-brackets", opener, "the evidence stands in braces")
        ->hint = "write ⟦Ε⟧⟨…⟩; `lawbook aisp fix` does";
}

static void check_comments(const AispDocument *document, Diagnostics *diagnostics) {
  for (size_t i = 0; i < document->comment_count; i++) {
    if (document->comments[i].kind == AISP_COMMENT_FOREIGN) {
      diagnose_warning(diagnostics, "comment-style", aisp_place(document->comments[i].span),
                       "AISP's comments start with ;;")
          ->hint = "`lawbook aisp fix` rewrites this one and any that follow";
      return;
    }
  }
}

static void check_tier(const AispDocument *document, const AispRules *rules,
                       const AispValidation *validation, Diagnostics *diagnostics) {
  const AispTier least = MAX(rules->least_tier, rules->fragment ? AISP_REJECT : AISP_BRONZE);
  const AispTierInfo *tier = &aisp_tiers[validation->tier], *needed = &aisp_tiers[least];
  if (validation->tier < least)
    diagnose_error(diagnostics, "tier", start_of(document),
                   "the tier is %s %s (density %.2f), and %s %s needs %.2f", tier->glyph,
                   tier->name, validation->score, needed->glyph, needed->name,
                   needed->least_density)
        ->hint = "`lawbook aisp debug` shows what was counted";
}

static void set_severities(const AispRules *rules, Diagnostics *diagnostics) {
  size_t kept = 0;
  VEC_EACH (diagnostic, diagnostics->list) {
    const char *code = diagnostic->code;
    if (is_among(code, rules->denied.items, rules->denied.count) ||
        (rules->pedantic && is_among(code, pedantic_codes, COUNT_OF(pedantic_codes))) ||
        (rules->true_evidence && strcmp(code, "evidence") == 0))
      diagnostic->severity = SEVERITY_ERROR;
    if (!is_among(code, rules->allowed.items, rules->allowed.count))
      diagnostics->list.items[kept++] = *diagnostic;
  }
  diagnostics->list.count = kept;
}

static bool has_code(const Diagnostics *diagnostics, const char *const *codes, size_t count) {
  VEC_EACH (diagnostic, diagnostics->list)
    if (diagnostic->severity == SEVERITY_ERROR && is_among(diagnostic->code, codes, count))
      return true;
  return false;
}

static void check_outline(const AispDocument *document, const AispRules *rules,
                          Diagnostics *diagnostics) {
  // A document that passed a limit was not read to its end.
  const bool whole = !has_code(diagnostics, (const char *[]){"limit"}, 1);
  if (!rules->fragment)
    check_header(document, diagnostics);
  if (!rules->fragment && whole)
    check_required(document, diagnostics);
  check_order(document, diagnostics);
  AISP_EACH_BLOCK (block, document)
    if (block->kind != AISP_BLOCK_PRELUDE || document->header.present)
      check_block(block, diagnostics);
  check_comments(document, diagnostics);
}

AispValidation aisp_validate(const AispDocument *document, const AispRules *rules,
                             Diagnostics *diagnostics) {
  check_outline(document, rules, diagnostics);
  set_severities(rules, diagnostics);
  AispValidation validation = {
      .well_formed = !has_code(diagnostics, malforming_codes, COUNT_OF(malforming_codes)),
      .measure = aisp_measure(document)};
  validation.score = rules->paper_density ? validation.measure.density : validation.measure.delta;
  validation.tier = validation.well_formed ? aisp_tier_of(validation.score) : AISP_REJECT;

  const bool measured = validation.well_formed && !rules->fragment;
  const AispFacts facts = {validation.score, validation.measure.completeness};
  validation.claims = aisp_check_evidence(document, measured ? &facts : NULL, diagnostics);
  if (validation.well_formed)
    check_tier(document, rules, &validation, diagnostics);
  aisp_check_drift(document, diagnostics);
  aisp_check_wrapped_english(document, diagnostics);
  aisp_check_lookalikes(document, diagnostics);
  if (rules->vocabulary)
    aisp_check_token_splits(document, rules->vocabulary, diagnostics);
  set_severities(rules, diagnostics);
  validation.valid = !diagnostics_error(diagnostics);
  return validation;
}
