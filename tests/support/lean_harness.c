// Runs Lean on what the writers wrote.
#include "tests/support/lean_harness.h"

#include "engine/report/lean.h"
#include "support/os/path.h"
#include "verify/tools/lean/toolchain.h"

const char *require_lean(void) {
  const LeanToolchain *toolchain = lean_toolchain_find(test_arena(), (Text){}, test_diagnostics());
  if (toolchain)
    return path_join(test_arena(), toolchain->prefix, "bin/lean");
  print_message("Lean is not installed\n");
  skip();
  return NULL;
}

void assert_lean_compiles(Text text, const char *theorems) {
  const char *lean = require_lean();
  Buffer source = {.arena = test_arena()};
  buffer_add(&source, text);
  Text names = text_of(theorems);
  for (Text name; text_split(&names, ' ', &name);)
    buffer_printf(&source, "\n#print axioms %.*s\n", TEXT_ARGS(name));
  const Run run = run_program(buffer_text(&source).data, (const char *[]){lean, "--stdin", NULL});
  assert_status(run, 0);
  Text rest = text_of(run.out);
  for (Text line; text_split(&rest, '\n', &line);) {
    Text axioms = text_slice(line, text_find(line, "[") + 1, line.size - 1);
    if (!text_starts_with(line, "'"))
      fail_msg("Lean says: %s", run.out);
    for (Text axiom; text_split(&axioms, ',', &axiom);)
      assert_contains("propext Classical.choice Quot.sound",
                      text_copy(test_arena(), text_trim(axiom)).data);
  }
}

void assert_lean_accepts(const Certificate *const *certificates, size_t count) {
  require_lean();
  LeanFile *file = lean_file_new();
  Buffer theorems = {.arena = test_arena()};
  for (size_t i = 0; i < count; i++) {
    const Text id = text_format(test_arena(), "%zu", i);
    const char *fault = lean_file_add(file, id, &certificates[i]->claim, certificates[i]);
    if (fault)
      fail_msg("certificate %zu cannot be written: %s", i, fault);
    buffer_printf(&theorems, "problem_%zu ", i);
  }
  const Text text = text_copy(test_arena(), lean_file_text(file));
  lean_file_free(file);
  assert_lean_compiles(text, buffer_text(&theorems).data);
}
