// Each stated limit, just below and just above.
#include "support/base/limits.h"
#include "support/os/file.h"
#include "tests/support/harness.h"

static const char *nested(const char *before, const char *open, const char *core, const char *close,
                          const char *after, size_t depth) {
  Buffer out = {.arena = test_arena()};
  buffer_add_string(&out, before);
  for (size_t i = 0; i < 2 * depth + 1; i++)
    buffer_add_string(&out, i < depth ? open : i == depth ? core : close);
  buffer_add_string(&out, after);
  return buffer_text(&out).data;
}

TEST(every_parser_takes_deep_nesting_and_refuses_deeper) {
  const char *any = scratch_file("any.json", "true");
  static const struct {
    const char *file, *command, *before, *open, *core, *close, *after;
    bool is_grammar, needs_grammar;
  } cases[] = {
      {"a.json", "check", "", "[", "1", "]", "", .needs_grammar = true},
      {"a.yaml", "check", "", "[", "1", "]", "", .needs_grammar = true},
      {"a.cbor", "check", "", "\x81", "\x01", "", "", .needs_grammar = true},
      {"a.txt", "decide", "x*y = x => x = ", "(", "x", "*y)", "", .is_grammar = false},
      {"a.p", "decide", "cnf(a, axiom, f(X) = X).\ncnf(g, negated_conjecture, a != ", "f(", "a",
       ")", ").", .is_grammar = false},
      {"a.aisp", "aisp", "𝔸5.1.a@2027-01-04\n⟦Ω⟧{a≜", "f(", "1", ")", "}⟦Σ⟧{}⟦Γ⟧{}⟦Λ⟧{}⟦Ε⟧⟨⟩",
       .is_grammar = false},
      {"a.smt2", "check", "(assert ", "(and ", "false", " true)", ")(check-sat)",
       .is_grammar = false},
      {"a.cddl", "check", "a = ", "[", "int", "]", "", .is_grammar = true},
      {"a.abnf", "check", "a = ", "(", "DIGIT", ")", "\n", .is_grammar = true},
      {"a.ebnf", "check", "a ::= ", "(", "'x'", ")", "", .is_grammar = true},
      {"a.peg", "check", "a <- ", "(", "'x'", ")", "", .is_grammar = true},
  };
  for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
    const typeof(*cases) *it = &cases[i / 2];
    const char *file =
        scratch_file(it->file, nested(it->before, it->open, it->core, it->close, it->after,
                                      LIMIT_NESTING + (i % 2 ? 10 : -10)));
    const Run run = it->is_grammar
                        ? LAWBOOK("check", "--grammar", file)
                        : LAWBOOK(it->command, file, it->needs_grammar ? "--grammar" : NULL, any);
    if (i % 2 ? !run.status || run.status > 3 || !strstr(run.err, "limit") : run.status != 0)
      fail_msg("%s, %s the limit: exit code %d\n%.500s", it->file, i % 2 ? "above" : "below",
               run.status, run.err);
  }
}

static void write_product(Buffer *out, size_t leaves) {
  if (leaves == 1) {
    buffer_add_byte(out, 'x');
    return;
  }
  buffer_add_byte(out, '(');
  write_product(out, leaves / 2);
  buffer_add_byte(out, '*');
  write_product(out, leaves - leaves / 2);
  buffer_add_byte(out, ')');
}

TEST(a_law_may_have_ten_thousand_symbols) {
  for (size_t leaves = LIMIT_LAW_SYMBOLS / 2; leaves <= LIMIT_LAW_SYMBOLS / 2 + 1; leaves++) {
    Buffer law = {.arena = test_arena()};
    buffer_add_string(&law, "x = ");
    write_product(&law, leaves);
    assert_status(LAWBOOK("decide", "x*y = y*x", buffer_text(&law).data, "--brief"),
                  2 * leaves > LIMIT_LAW_SYMBOLS ? 2 : 0);
  }
}

TEST(a_document_may_have_64_mebibytes) {
  const char *path = scratch_path("large.json"), *any = scratch_file("any.json", "true");
  Buffer text = {};
  buffer_add_repeated(&text, ' ', LIMIT_DOCUMENT_BYTES - 1);
  buffer_add_string(&text, "1");
  assert_true(file_write(path, buffer_text(&text), test_diagnostics()));
  assert_status(LAWBOOK("check", path, "--grammar", any), 0);
  buffer_add_string(&text, "1");
  assert_true(file_write(path, buffer_text(&text), test_diagnostics()));
  assert_contains(LAWBOOK("check", path, "--grammar", any).err, "64 MiB");
  buffer_free(&text);
}
