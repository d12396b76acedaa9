// Answers for the judge of the SAIR contest on equational theories.
#include "engine/report/lean.h"

#include "engine/report/lean/document.h"

enum {
  MOST_BYTES_IF_TRUE = 100000,
  MOST_BYTES_IF_FALSE = 20000
};

static const char *const forbidden_words[] = {
    "sorry",  "admit",  "macro",  "syntax",     "elab",    "notation", "infix",
    "prefix", "unsafe", "extern", "initialize", "run_cmd", "#eval",
};

// The judge counts bytes, so comments and blank lines go.
static Text condense(Arena *arena, Text text) {
  Buffer out = {.arena = arena};
  bool in_comment = false;
  for (Text line; text_split(&text, '\n', &line);) {
    const Text words = text_trim(line);
    in_comment |= text_starts_with(words, "/-");
    if (!in_comment && words.size && !text_starts_with(words, "--"))
      buffer_printf(&out, "%.*s\n", TEXT_ARGS(line));
    in_comment &= !text_ends_with(words, "-/");
  }
  return buffer_text(&out);
}

const char *lean_sair_code(Arena *arena, const Claim *claim, const Certificate *certificate,
                           Text *code) {
  if (!claim_is_magma(claim) || claim->hypothesis_count != 1)
    return "the judge takes only an implication between two laws of magmas";
  if (certificate->kind->conclusion == CONCLUDES_OBSTRUCTED)
    return "the judge asks about all magmas, not only the finite ones";
  // The judge lets `submission` itself mention few names, but any that are below it.
  LeanDocument document = {.arena = arena, .space = "submission", .text = {.arena = arena}};
  buffer_add_string(&document.text, "import JudgeProblem\n" LEAN_OPTIONS);
  const Text proof = lean_statement_proof(&document, arena, claim, certificate);
  if (!proof.data)
    return document.fault;
  buffer_printf(&document.text,
                "theorem submission.answer : Goal :=\n  %s\n"
                "def submission : Goal := submission.answer\n",
                proof.data);
  *code = condense(arena, buffer_text(&document.text));
  for (size_t i = 0; i < COUNT_OF(forbidden_words); i++)
    if (text_contains(*code, forbidden_words[i]))
      return text_format(arena, "the judge forbids the word '%s'", forbidden_words[i]).data;
  const size_t limit =
      certificate->kind->conclusion == CONCLUDES_TRUE ? MOST_BYTES_IF_TRUE : MOST_BYTES_IF_FALSE;
  if (code->size <= limit)
    return NULL;
  return text_format(arena, "its Lean has %zu bytes, and the judge takes %zu", code->size, limit)
      .data;
}
