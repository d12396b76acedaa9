// A proof for people: each lemma and the goal as a chain of equations, with a reason on each line.
#include "language/algebra/notation.h"
#include "language/certificate/proof_forms.h"
#include "support/base/utf8.h"

enum {
  INDENT = 4,
  // Reasons line up after the terms of a chain, but no further right than this.
  WIDEST_ALIGNED_TERM = 64,
};

typedef struct {
  Arena *arena;
  Buffer *out;
  const Certificate *certificate;
  const Law *shown;
} Page;

static Text term_text(const Page *page, const Term *term) {
  Buffer text = {.arena = page->arena};
  term_write(&text, page->certificate->claim.signature,
             page->shown->variable_count > 0 ? page->shown->variable_names : NULL, term);
  return buffer_text(&text);
}

static void write_citation(const Page *page, const Step *step) {
  if (step->cites == CITES_HYPOTHESIS && page->certificate->claim.hypothesis_count == 1)
    buffer_add_string(page->out, "the hypothesis");
  else
    buffer_printf(page->out, "%s %u",
                  step->cites == CITES_LEMMA     ? "lemma"
                  : step->cites == CITES_PREMISE ? "premise"
                                                 : "hypothesis",
                  step->index + 1);
}

static void write_chain(const Page *page, Equation ends, Chain chain, size_t indent);

static void write_reason(const Page *page, const Step *step, const Law *cited, size_t indent) {
  buffer_add_string(page->out, "by ");
  write_citation(page, step);
  buffer_add_string(page->out, cited->premise_count > 0 ? ", because\n" : "\n");
  for (uint32_t i = 0; i < cited->premise_count; i++) {
    if (i > 0)
      buffer_printf(page->out, "%*sand\n", (int)indent + 2, "");
    write_chain(page, step_instance(page->arena, step, cited->premises[i]), step->premises[i],
                indent + INDENT);
  }
}

static void write_chain(const Page *page, Equation ends, Chain chain, size_t indent) {
  const Proof *proof = page->certificate->body;
  Law *cited = NEW_ARRAY(page->arena, Law, chain.count);
  Text *lines = NEW_ARRAY(page->arena, Text, chain.count);
  size_t width = 0;
  const Term *term = ends.left;
  for (uint32_t i = 0; i < chain.count; i++) {
    step_cited_law(page->certificate, proof->lemma_count, page->shown, &chain.steps[i], &cited[i]);
    if (law_is_denial(&cited[i])) {
      buffer_printf(page->out, "%*sa contradiction, ", (int)indent, "");
      write_reason(page, &chain.steps[i], &cited[i], indent);
      return;
    }
    term = step_apply(page->arena, &chain.steps[i], cited[i].conclusion, term);
    lines[i] = term_text(page, term);
    width = MAX(width, MIN(utf8_width(lines[i]), WIDEST_ALIGNED_TERM));
  }
  buffer_printf(page->out, "%*s  %s\n", (int)indent, "", term_text(page, ends.left).data);
  for (uint32_t i = 0; i < chain.count; i++) {
    const size_t padding = width - MIN(width, utf8_width(lines[i]));
    buffer_printf(page->out, "%*s= %s%*s   ", (int)indent, "", lines[i].data, (int)padding, "");
    write_reason(page, &chain.steps[i], &cited[i], indent);
  }
}

static void write_lemma(Page page, const Lemma *lemma, size_t number) {
  page.shown = &lemma->law;
  buffer_printf(page.out, "  Lemma %zu: ", number);
  law_write(page.out, page.certificate->claim.signature, &lemma->law);
  buffer_add_byte(page.out, '\n');
  const Equation ends = lemma_chain_ends(page.arena, lemma);
  if (lemma->inversion)
    buffer_printf(
        page.out, "    In a finite carrier the map from %s to %s is onto, as it is one-to-one:\n",
        term_text(&page, ends.right).data, term_text(&page, lemma->inversion->inner).data);
  write_chain(&page, ends, lemma->chain, INDENT);
}

void proof_describe(Buffer *out, const Certificate *certificate) {
  const Proof *proof = certificate->body;
  Arena scratch = {};
  const Page page = {&scratch, out, certificate, certificate->claim.goals};
  for (size_t i = 0; i < proof->lemma_count; i++) {
    write_lemma(page, &proof->lemmas[i], i + 1);
    arena_reset(&scratch);
  }
  buffer_add_string(out, "  Goal: ");
  law_write(out, certificate->claim.signature, page.shown);
  buffer_add_byte(out, '\n');
  write_chain(&page, page.shown->conclusion, proof->goals[0], INDENT);
  arena_free(&scratch);
}

void proof_detail(Arena *arena, const Certificate *certificate, Json *answer) {
  const Proof *proof = certificate->body;
  Json json = json_object(), lemmas = json_array();
  for (size_t i = 0; i < proof->lemma_count; i++)
    json_push(arena, &lemmas,
              json_text(law_text(arena, certificate->claim.signature, &proof->lemmas[i].law)));
  json_set(arena, &json, "lemmas", lemmas);
  json_set(arena, &json, "steps", json_integer(arena, (int64_t)proof_step_count(proof, 1)));
  json_set(arena, answer, "proof", json);
}
