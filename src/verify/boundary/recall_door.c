// Stored witnesses become evidence here, by their signatures.
#include "verify/boundary/recall_door.h"

#include "verify/boundary/door.h"
#include "verify/boundary/kernel_door.h"
#include "verify/witness/memento.h"

static const char *signature_fault(const Dossier *dossier) {
  VEC_EACH (exhibit, dossier->exhibits)
    if (exhibit_is_witness(*exhibit) && !memento_is_authentic(*exhibit))
      return "a witness's signature is wrong";
  return NULL;
}

static TerminalForm recorded_form(const Exhibit *record) {
  for (TerminalForm form = FORM_FINITE_COUNTERMODEL; form <= FORM_NAMED_OBSTRUCTION; form++)
    if (text_is(exhibit_text(record, "terminalForm"), terminal_form_name(form)))
      return form;
  return FORM_VERIFIED_PROOF;
}

static const char *recall_certificate(Arena *arena, Evidence *evidence) {
  const char *fault = NULL;
  if (evidence->is_vouched) {
    Budget budget = recheck_budget();
    Check check = {.arena = arena, .budget = &budget};
    const Evidence *checked = boundary_recheck(arena, &check, &evidence->dossier);
    evidence->certificate = checked ? checked->certificate : NULL;
    evidence->is_vouched = false;
    fault = check.fault;
  } else {
    evidence->certificate = dossier_certificate(arena, &evidence->dossier, &fault);
  }
  if (!evidence->certificate)
    return fault;
  evidence->form = evidence->certificate->kind->form;
  return NULL;
}

static const char *recall_word(Arena *arena, Evidence *evidence, const Trust *trust) {
  const Exhibit *untrusted = trust_gap(trust, &evidence->dossier);
  evidence->form = recorded_form(evidence->record);
  if (!untrusted)
    return NULL;
  return text_format(arena, "it rests on the word of %s, which is not a trusted signer",
                     public_key_text(arena, &untrusted->seal->signer).data)
      .data;
}

const Evidence *boundary_recall(Arena *arena, const Dossier *dossier, const Trust *trust,
                                const char **fault) {
  const Exhibit *witness = dossier_root(dossier);
  *fault = exhibit_is_witness(witness) ? dossier_fault(arena, dossier) : "it is not a witness";
  if (!*fault)
    *fault = signature_fault(dossier);
  if (*fault)
    return NULL;
  Evidence evidence = {*dossier, dossier_evidence(dossier),
                       .is_vouched = !keyring_owns(trust->keyring, &witness->seal->signer)};
  *fault = dossier_has_certificate(dossier) ? recall_certificate(arena, &evidence)
                                            : recall_word(arena, &evidence, trust);
  return *fault ? NULL : arena_copy(arena, &evidence, sizeof evidence);
}
