// Restates laws and applies theorems, up to variants.
#include "engine/report/lean/bridge.h"

#include "engine/report/lean/phrase.h"

Facts lean_hypotheses(Lean *lean, const Claim *claim) {
  Fact *facts = NEW_ARRAY(lean->arena, Fact, claim->hypothesis_count);
  for (size_t i = 0; i < claim->hypothesis_count; i++)
    facts[i] = (Fact){&claim->hypotheses[i], text_format(lean->arena, "h%zu", i + 1).data};
  return (Facts){facts, claim->hypothesis_count};
}

// The same way of writing, into a phrase of its own.
static Lean aside(const Lean *lean) {
  Lean phrase = *lean;
  phrase.out = NEW(lean->arena, Buffer);
  phrase.out->arena = lean->arena;
  return phrase;
}

static bool is_identity(const Law *from, const Law *to, const Term *const *renaming) {
  for (uint32_t i = 0; i < from->variable_count; i++)
    if (renaming[i] && renaming[i]->index != i)
      return false;
  return from->variable_count == to->variable_count;
}

static const char *rename_fact(Lean *lean, Fact fact, const Law *law, const Term *const *renaming,
                               bool swapped) {
  Lean phrase = aside(lean);
  lean_print(&phrase, "(");
  lean_introduce(&phrase, law);
  lean_print(&phrase, " %s%s", swapped ? "Eq.symm <| " : "", fact.proof);
  for (uint32_t i = 0; i < fact.law->variable_count; i++) {
    lean_print(&phrase, " %s", renaming[i] ? "" : lean->point);
    if (renaming[i])
      lean_term(&phrase, renaming[i]);
  }
  lean_numbered(&phrase, "p", law->premise_count);
  lean_print(&phrase, ")");
  return buffer_text(phrase.out).data;
}

const char *lean_restate(Lean *lean, Facts facts, const Law *law) {
  for (size_t i = 0; i < facts.count; i++) {
    const Fact fact = facts.items[i];
    const Term **renaming;
    bool swapped;
    if (!fact.proof)
      return NULL;
    if (law_variant(lean->arena, fact.law, law, &renaming, &swapped))
      return !swapped && is_identity(fact.law, law, renaming)
                 ? fact.proof
                 : rename_fact(lean, fact, law, renaming, swapped);
  }
  lean_refuse(lean, "the certificate is about another claim");
  return NULL;
}

void lean_operation(Lean *lean, size_t symbol, bool mirrored) {
  const uint32_t arity = lean->signature->items[symbol].arity;
  if (!mirrored || arity < 2) {
    lean_print(lean, " %s", lean->symbols[symbol]);
    return;
  }
  lean_print(lean, " (fun");
  lean_numbered(lean, "a", arity);
  lean_print(lean, " => %s", lean->symbols[symbol]);
  for (uint32_t argument = arity; argument; argument--)
    lean_print(lean, " a%u", argument);
  lean_print(lean, ")");
}

Fact lean_apply(Lean *lean, const char *theorem, const Claim *stated, bool mirrored, Facts facts) {
  Lean phrase = aside(lean);
  lean_print(&phrase, "(%s G %s", theorem, lean->point);
  for (size_t i = 0; i < lean->signature->count; i++)
    lean_operation(&phrase, i, mirrored);
  for (size_t i = 0; i < stated->hypothesis_count; i++) {
    const char *proof = lean_restate(lean, facts, &stated->hypotheses[i]);
    if (!proof)
      return (Fact){};
    lean_print(&phrase, " %s", proof);
  }
  lean_print(&phrase, ")");
  return (Fact){stated->goals, buffer_text(phrase.out).data};
}
