// Symbols get names of our own, since in AISP most signs already have a meaning.
#include "engine/report/aisp_proof.h"

#include "language/algebra/notation.h"
#include "language/certificate/proof.h"

static Signature renamed(Arena *arena, const Signature *signature) {
  Signature safe = signature_copy(arena, signature);
  for (size_t i = 0; i < safe.count; i++)
    safe.items[i].name =
        signature_is_magma(signature)
            ? MAGMA_SYMBOL
            : text_format(arena, "%c%zu", safe.items[i].arity ? 'f' : 'c', i + 1).data;
  return safe;
}

static void write_equation(Buffer *out, const Signature *signature, Equation equation) {
  term_write(out, signature, NULL, equation.left);
  buffer_add_string(out, " ≡ ");
  term_write(out, signature, NULL, equation.right);
}

static void write_law(Buffer *out, const char *mark, const Signature *signature, const Law *law) {
  buffer_printf(out, "  %s", mark);
  for (uint32_t i = 0; i < law->variable_count; i++) {
    buffer_add_string(out, i ? "," : "∀");
    variable_write(out, signature, i);
  }
  buffer_add_string(out, law->variable_count ? ":G: " : "");
  buffer_add_string(out, law_is_denial(law) ? "¬(" : "");
  for (uint32_t i = 0; i < law->premise_count; i++) {
    write_equation(out, signature, law->premises[i]);
    buffer_add_string(out, i + 1 < law->premise_count ? " ∧ " : law_is_denial(law) ? "" : " ⇒ ");
  }
  if (law_is_denial(law))
    buffer_add_string(out, law->premise_count ? ")" : "⊤)");
  else
    write_equation(out, signature, law->conclusion);
  buffer_add_byte(out, '\n');
}

static void write_signature(Buffer *out, const Signature *safe, const Signature *own) {
  for (size_t i = 0; !signature_is_magma(safe) && i < safe->count; i++) {
    buffer_printf(out, "  %s:", safe->items[i].name);
    for (uint32_t j = 0; j < safe->items[i].arity; j++)
      buffer_add_string(out, j + 1 < safe->items[i].arity ? "G×" : "G→");
    buffer_printf(out, "G  ;; %.*s\n", (int)strcspn(own->items[i].name, "\r\n"),
                  own->items[i].name);
  }
}

void aisp_write_proof(Buffer *out, const char *date, const Claim *claim,
                      const Certificate *certificate) {
  Arena arena = {};
  const Signature safe = renamed(&arena, claim->signature);
  const bool is_proved = certificate && certificate->kind->conclusion == CONCLUDES_TRUE;
  buffer_printf(out, "𝔸5.1.implication@%s\nγ≔lawbook.decide\n⟦Ω:Hypotheses⟧{\n", date);
  for (size_t i = 0; i < claim->hypothesis_count; i++)
    write_law(out, "", &safe, &claim->hypotheses[i]);
  buffer_add_string(out, "}\n⟦Σ:Signature⟧{\n");
  write_signature(out, &safe, claim->signature);
  buffer_add_string(out, "}\n⟦Γ:Rules⟧{}\n⟦Λ:Functions⟧{}\n⟦Θ:Proof⟧{\n");
  const Proof *proof =
      is_proved && certificate->kind == &proof_kind ? certificate->body : &(Proof){};
  for (size_t i = 0; i < proof->lemma_count; i++)
    write_law(out, "∴", &safe, &proof->lemmas[i].law);
  write_law(out,
            is_proved ? "∴"
            : certificate && certificate->kind->conclusion == CONCLUDES_FALSE
                ? ";; does not follow: "
                : ";; not proved: ",
            &safe, claim->goals);
  buffer_add_string(out, "}\n⟦Ε⟧⟨⊢wf⟩\n");
  arena_free(&arena);
}
