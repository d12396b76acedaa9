// A stand-alone file of theorems.
#include "engine/report/lean.h"

#include "engine/report/lean/document.h"
#include "engine/report/lean/phrase.h"

#include <inttypes.h>

// Lean takes thousands of small theorems about twice as fast when it makes no task of each.
static const char preamble[] =
    "/- Written by Lawbook. It needs Lean 4, and no library. -/\n" LEAN_OPTIONS
    "set_option Elab.async false\n"
    "\n"
    "class Magma (G : Type) where\n"
    "  op : G → G → G\n"
    "\n"
    "infix:65 \" ◇ \" => Magma.op\n";

struct LeanFile {
  Arena arena;
  Arena scratch;
  LeanDocument document;
  Map names; // of theorems, to how often each was wanted
};

LeanFile *lean_file_new(void) {
  LeanFile *file = heap_allocate(1, sizeof *file);
  file->document = (LeanDocument){.arena = &file->arena, .space = "Lawbook"};
  buffer_add_string(&file->document.text, preamble);
  return file;
}

void lean_file_free(LeanFile *file) {
  if (!file)
    return;
  buffer_free(&file->document.text);
  arena_free(&file->scratch);
  arena_free(&file->arena);
  free(file);
}

static const char *name_theorem(LeanFile *file, Text id) {
  Buffer name = {.arena = &file->scratch};
  buffer_add_string(&name, "problem_");
  lean_identifier(&name, id);
  const uint64_t uses = ++map_insert(&file->arena, &file->names, buffer_text(&name), NULL)->number;
  if (uses > 1)
    buffer_printf(&name, "'%" PRIu64, uses);
  return buffer_text(&name).data;
}

static const char *add_theorem(LeanFile *file, Text id, const Claim *claim, Stance stance,
                               const char *proof) {
  const char *name = name_theorem(file, id);
  buffer_printf(&file->document.text, "\ntheorem %s : %s :=\n  %s\n", name,
                lean_statement(&file->scratch, claim, stance).data, proof);
  return name;
}

const char *lean_file_add(LeanFile *file, Text id, const Claim *claim,
                          const Certificate *certificate) {
  arena_reset(&file->scratch);
  const Text proof = lean_statement_proof(&file->document, &file->scratch, claim, certificate);
  if (!proof.data)
    return file->document.fault;
  add_theorem(file, id, claim, lean_stance(certificate), proof.data);
  return NULL;
}

const char *lean_file_add_skeleton(LeanFile *file, Text id, const Claim *claim, Stance stance) {
  arena_reset(&file->scratch);
  return add_theorem(file, id, claim, stance, "sorry");
}

Text lean_file_text(LeanFile *file) {
  return buffer_text(&file->document.text);
}
