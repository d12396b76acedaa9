// Private to the boundary. A door is a file here that runs one verifier, and calls door_witness
// only if that verifier accepted the exact claim.
#pragma once

#include "verify/boundary/evidence.h"

struct Evidence {
  Dossier dossier;
  const Exhibit *record;
  const Certificate *certificate;
  TerminalForm form;
  bool is_vouched;
};

// Whether the claim's policy accepts what the claim names. If not, `*refusal` says why.
// door_witness asks too; ask first to spare the work.
bool door_admits(BodyClaim *claim, Ruling *refusal);

// Makes the evidence and its witness. `findings` is the evidence record: start it with record_new,
// and add what the verifier found, but no times or paths, so that a replay gives the same CID.
// It gains the field `terminalForm`. A claim that the policy objects to is refused.
Ruling door_witness(BodyClaim *claim, TerminalForm form, Json findings);

// The same for a certificate, which is its own evidence record.
Ruling door_witness_certificate(BodyClaim *claim, const Certificate *certificate, Json written);
