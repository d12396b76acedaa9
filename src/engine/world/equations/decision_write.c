// Decisions as JSON fields and as text.
#include "engine/world/equations/decision_write.h"

#include "engine/report/lean.h"
#include "language/algebra/notation.h"
#include "language/algebra/numbering.h"
#include "verify/kernel/kernel.h"

Text answer_label(const Answer *answer) {
  const Text label = text_copy(answer->diagnostics.arena, answer->id.text);
  for (char *at = (char *)label.data; at < label.data + label.size; at++)
    *at = (unsigned char)*at < ' ' ? ' ' : *at;
  return label;
}

static Text claim_text(Arena *arena, const Claim *claim) {
  Buffer out = {.arena = arena};
  claim_write(&out, claim);
  return buffer_text(&out);
}

// A stored model may name the goal's variables otherwise, so it is turned on the claim as asked.
static const Certificate *shown_certificate(Arena *arena, const Decision *decision) {
  if (decision->basis == BASIS_VERIFIED)
    return decision->certificate;
  Budget budget = {.tick_limit = TICKS_PER_SECOND};
  const Certificate *asked =
      kernel_retarget(&(Check){arena, &budget, NULL}, decision->certificate, &decision->claim);
  return asked ? asked : decision->certificate;
}

static const char *form_name(const Decision *decision) {
  if (decision->verdict == VERDICT_OPEN)
    return decision->episode.obstructions.count ? terminal_form_name(FORM_NAMED_OBSTRUCTION) : NULL;
  // Among finite algebras, the obstruction to a finite countermodel is the proof.
  return terminal_form_name(decision->verdict == VERDICT_TRUE ? FORM_VERIFIED_PROOF
                                                              : evidence_form(decision->evidence));
}

static const char *open_reason(Arena *arena, const Decision *decision) {
  return decision->limit ? text_format(arena, "the search was ended by %s", decision->limit).data
                         : "every route that applies was exhausted";
}

void decision_detail(const Decision *decision, bool brief, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  const Evidences obstructions = decision->episode.obstructions;
  const Evidence *evidence =
      decision->evidence || !obstructions.count ? decision->evidence : obstructions.items[0];
  answer->basis = decision->basis;
  answer->terminal_form = form_name(decision);
  answer->certificate = evidence ? cid_text(arena, &evidence_record(evidence)->cid).data : NULL;
  answer_set(answer, "claim", json_text(claim_text(arena, &decision->claim)));
  if (decision->finite)
    answer_set(answer, "scope", json_string("finite"));
  answer_set(answer, "kind",
             json_string(!evidence ? NULL
                         : evidence_certificate(evidence)
                             ? evidence_certificate(evidence)->kind->name
                             : "lean"));
  if (decision->searched_below) {
    answer_set(answer, "searched_below", json_integer(arena, decision->searched_below));
    answer_set(answer, "excluded_size", json_integer(arena, decision->excluded_size));
  }
  answer_set(answer, "route", json_string(decision->route));
  answer_set(answer, "seconds", json_real(arena, decision->seconds));
  answer_set(answer, "ticks", json_integer(arena, (int64_t)decision->episode.ticks));
  if (!decision->evidence) {
    answer_set(answer, "reason", json_string(open_reason(arena, decision)));
    diagnose_warning(&answer->diagnostics, decision->limit ? "limit" : "exhausted", NO_SPAN, "%s",
                     open_reason(arena, decision));
    return;
  }
  if (evidence_is_vouched(evidence))
    answer_set(answer, "vouched", json_boolean(true));
  const Certificate *shown = brief ? NULL : shown_certificate(arena, decision);
  if (shown && shown->kind->detail)
    shown->kind->detail(arena, shown, &answer->details);
}

static void write_law(Buffer *out, const char *role, const Signature *signature, const Law *law) {
  buffer_printf(out, "  %-12s", role);
  law_write(out, signature, law);
  const int64_t number = law_number(signature, law);
  if (number)
    buffer_printf(out, "  [E%lld]", (long long)number);
  buffer_add_byte(out, '\n');
}

static void write_claim(Buffer *out, const Claim *claim) {
  for (size_t i = 0; i < claim->hypothesis_count; i++)
    write_law(out,
              i                             ? ""
              : claim->hypothesis_count > 1 ? "Hypotheses"
                                            : "Hypothesis",
              claim->signature, &claim->hypotheses[i]);
  write_law(out, "Goal", claim->signature, claim->goals);
}

static void write_outcome(Buffer *out, Arena *arena, const Decision *decision) {
  if (decision->evidence)
    buffer_printf(out, "%s %s, %s (%s, ", form_name(decision),
                  cid_short(arena, &evidence_record(decision->evidence)->cid),
                  decision->basis == BASIS_VERIFIED ? "verified" : "remembered", decision->route);
  else
    buffer_printf(out, "%s (", open_reason(arena, decision));
  if (decision->seconds < 1)
    buffer_printf(out, "%.1f ms)\n", decision->seconds * 1000);
  else
    buffer_printf(out, "%.1f s)\n", decision->seconds);
}

static void write_reasons(Buffer *out, Arena *arena, const Decision *decision) {
  if (!decision->evidence) {
    VEC_EACH (obstruction, decision->episode.obstructions) {
      const Certificate *certificate = evidence_certificate(*obstruction);
      buffer_printf(out, "\n  %s %s\n", terminal_form_name(FORM_NAMED_OBSTRUCTION),
                    cid_short(arena, &evidence_record(*obstruction)->cid));
      if (certificate->claim.goal_count == 1)
        certificate->kind->describe(out, certificate);
    }
    return;
  }
  const Certificate *shown = shown_certificate(arena, decision);
  if (!shown) {
    buffer_add_string(out, "\n  Lean's kernel checked the proposer's proof.\n");
    return;
  }
  const Text stored = claim_text(arena, &shown->claim);
  if (!text_equal(stored, claim_text(arena, &decision->claim)))
    buffer_printf(out, "  %-12s%s\n", "Known as", stored.data);
  buffer_add_byte(out, '\n');
  shown->kind->describe(out, shown);
  if (decision->searched_below > 1)
    buffer_printf(
        out,
        "  A complete search found none below size %u; the kernel confirmed that up to size %u.\n",
        decision->searched_below, decision->excluded_size);
}

void decision_describe(const Decision *decision, bool brief, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  Buffer *out = &answer->text;
  buffer_printf(out, "%s: %s%s%s", answer_label(answer).data, verdict_name(decision->verdict),
                decision->finite ? " among finite algebras" : "", brief ? ": " : "\n");
  if (!brief) {
    write_claim(out, &decision->claim);
    write_reasons(out, arena, decision);
    buffer_add_string(out, "\n  ");
  }
  write_outcome(out, arena, decision);
}

void decision_write_sair(const Decision *decision, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  Text code = {};
  const char *fault = decision->certificate
                          ? lean_sair_code(arena, &decision->claim, decision->certificate, &code)
                      : decision->evidence ? "its proof is the proposer's own Lean"
                                           : open_reason(arena, decision);
  if (fault) {
    diagnose_warning(&answer->diagnostics, "sair", NO_SPAN, "%s has no line: %s",
                     answer_label(answer).data, fault);
    return;
  }
  Json line = json_object();
  json_set(arena, &line, "id", answer->id);
  json_set(arena, &line, "verdict", json_string(verdict_name(decision->verdict)));
  json_set(arena, &line, "code", json_text(code));
  json_write(&answer->text, &line);
  buffer_add_byte(&answer->text, '\n');
}
