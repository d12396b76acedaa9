// Certificates as Lean 4, in its core library alone. Each theorem states the claim as it was asked;
// its certificate may be about any variant of that claim (see claim_variant). Claims have one goal.
// Nothing here checks a certificate: pass only those that the kernel accepted.
#pragma once

#include "language/certificate/certificate.h"

// What a theorem says of its claim.
typedef enum {
  STANCE_HOLDS,
  STANCE_HOLDS_IF_FINITE,
  STANCE_FAILS,
} Stance;

// One stand-alone file, which keeps no pointer to what is added. One thread uses it at a time.
typedef struct LeanFile LeanFile;

LeanFile *lean_file_new(void);
void lean_file_free(LeanFile *file);

// Adds a theorem, named after `id`, with what the certificate shows of the claim. Returns NULL, or
// else why the certificate cannot be written; the reason lasts until the next call.
const char *lean_file_add(LeanFile *file, Text id, const Claim *claim,
                          const Certificate *certificate);
// Adds a statement with `sorry` for a proof. Returns the theorem's name, which lasts until the next
// call.
const char *lean_file_add_skeleton(LeanFile *file, Text id, const Claim *claim, Stance stance);
// Valid until the file next changes.
Text lean_file_text(LeanFile *file);

// The `code` of an answer for the SAIR judge, within its rules on size and words. Returns NULL, or
// else why there is none.
const char *lean_sair_code(Arena *arena, const Claim *claim, const Certificate *certificate,
                           Text *code);
