// Making evidence and its witness, and looking into it.
#include "verify/boundary/door.h"
#include "verify/witness/memento.h"

Ruling ruling_refuse(BodyClaim *claim, RefusalReason reason, const char *format, ...) {
  const StatedClaim *stated = body_claim_state(claim);
  va_list arguments;
  va_start(arguments, format);
  const Text message = text_vformat(stated->arena, format, arguments);
  va_end(arguments);
  return (Ruling){.reason = reason, .message = message.data, .claim = stated};
}

static Ruling refuse_to_record(BodyClaim *claim, const char *fault) {
  const bool is_grammar = text_is(body_claim_state(claim)->kind, CLAIM_GRAMMAR);
  return ruling_refuse(claim, is_grammar ? REFUSAL_PARSER_REFUSED : REFUSAL_VERIFIER_UNDECIDED,
                       "the claim cannot be recorded: %s", fault);
}

bool door_admits(BodyClaim *claim, Ruling *refusal) {
  const StatedClaim *stated = body_claim_state(claim);
  if (stated->fault) {
    *refusal = refuse_to_record(claim, stated->fault);
    return false;
  }
  const char *objection = policy_objection(stated->arena, stated->policy, &stated->dossier,
                                           dossier_root(&stated->dossier), stated->verifier);
  if (objection)
    *refusal = ruling_refuse(claim, REFUSAL_POLICY_REJECTED, "%s", objection);
  return !objection;
}

static Json witness_of(const StatedClaim *claim, const Exhibit *record) {
  Arena *arena = claim->arena;
  Json witness = record_new(arena, KIND_WITNESS);
  json_set(arena, &witness, "claimBodyCid", cid_json(arena, &dossier_root(&claim->dossier)->cid));
  json_set(arena, &witness, "claimKind", json_text(claim->kind));
  json_set(arena, &witness, "result", json_boolean(true));
  json_set(arena, &witness, "verifierCid", cid_json(arena, &claim->verifier->cid));
  json_set(arena, &witness, "policyCid", cid_json(arena, &claim->policy->record->cid));
  json_set(arena, &witness, "evidenceRootCid", cid_json(arena, &record->cid));
  json_set(arena, &witness, "inputCids", stated_claim_inputs(claim, record));
  return witness;
}

static Ruling discharge(BodyClaim *claim, Json findings, Evidence evidence) {
  Ruling refusal;
  if (!door_admits(claim, &refusal))
    return refusal;
  const StatedClaim *stated = body_claim_state(claim);
  const char *fault = NULL;
  evidence.record = exhibit_record(stated->arena, findings, &fault);
  const Exhibit *witness =
      fault ? NULL : exhibit_record(stated->arena, witness_of(stated, evidence.record), &fault);
  if (!witness)
    return refuse_to_record(claim, fault);
  evidence.dossier = stated_claim_dossier(stated, witness, evidence.record);
  return (Ruling){arena_copy(stated->arena, &evidence, sizeof evidence), .claim = stated};
}

Ruling door_witness(BodyClaim *claim, TerminalForm form, Json findings) {
  json_set(body_claim_state(claim)->arena, &findings, "terminalForm",
           json_string(terminal_form_name(form)));
  return discharge(claim, findings, (Evidence){.form = form});
}

Ruling door_witness_certificate(BodyClaim *claim, const Certificate *certificate, Json written) {
  return discharge(claim, written,
                   (Evidence){.certificate = certificate, .form = certificate->kind->form});
}

const Dossier *evidence_dossier(const Evidence *evidence) {
  return &evidence->dossier;
}

Dossier evidence_sign(Arena *arena, const Evidence *evidence, const SigningKey *key) {
  const Exhibit *witness = dossier_root(&evidence->dossier);
  if (witness->seal)
    return evidence->dossier;
  return dossier_replace(arena, &evidence->dossier, memento_seal(arena, witness, key));
}

const Evidence *evidence_detach(Arena *arena, const Evidence *evidence) {
  Evidence *detached = arena_copy(arena, evidence, sizeof *evidence);
  detached->dossier = dossier_detach(arena, &evidence->dossier);
  return detached;
}

const Exhibit *evidence_record(const Evidence *evidence) {
  return evidence->record;
}

const Certificate *evidence_certificate(const Evidence *evidence) {
  return evidence->certificate;
}

TerminalForm evidence_form(const Evidence *evidence) {
  return evidence->form;
}

bool evidence_is_vouched(const Evidence *evidence) {
  return evidence->is_vouched;
}
