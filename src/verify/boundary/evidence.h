// Evidence: the only thing that makes an answer true. Nothing outside this folder can make any.
// It lives in the arena of the door that it came through, and borrows what that door was given.
#pragma once

#include "language/certificate/certificate.h"
#include "verify/witness/refusal.h"

typedef struct Evidence Evidence;

// What a door says of a claim: evidence, or a refusal.
typedef struct {
  const Evidence *evidence; // NULL if it refused
  RefusalReason reason;
  const char *message;
  const StatedClaim *claim;
} Ruling;

// Refusing takes no proof, so anyone may.
Ruling ruling_refuse(BodyClaim *claim, RefusalReason reason, const char *format, ...)
    PRINTF_LIKE(3, 4);

// The witness, with all that it rests on. The witness has no seal until evidence_sign.
const Dossier *evidence_dossier(const Evidence *evidence);
// The same, with the witness signed by `key` unless it has its seal already.
Dossier evidence_sign(Arena *arena, const Evidence *evidence, const SigningKey *key);
// The same evidence, whose dossier leaves out the bytes of the subject.
const Evidence *evidence_detach(Arena *arena, const Evidence *evidence);

// The certificate, or the record that an outside verifier's door made. Its CID is an answer's
// `certificate`.
const Exhibit *evidence_record(const Evidence *evidence);
// NULL unless the claim is about equations.
const Certificate *evidence_certificate(const Evidence *evidence);
TerminalForm evidence_form(const Evidence *evidence);
// Whether it stands on another signer's word, and not on a check made under our own key.
bool evidence_is_vouched(const Evidence *evidence);
