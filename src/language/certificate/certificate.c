// The table of certificate kinds, and what all of them share.
#include "language/certificate/certificate.h"

#include "language/algebra/codec.h"

#define ROW(kind) extern const CertificateKind kind;
#include "certificate_kinds.inc"
ROW(counter_chain_kind)
#undef ROW

static const CertificateKind *const kinds[] = {
#define ROW(kind) &(kind),
#include "certificate_kinds.inc" // NOLINT(readability-duplicate-include)
    ROW(counter_chain_kind)
#undef ROW
        NULL,
};

const CertificateKind *certificate_kind_named(Text name) {
  const CertificateKind *const *kind = kinds;
  while (*kind && !text_is(name, (*kind)->name))
    kind++;
  return *kind;
}

const char *conclusion_name(Conclusion conclusion) {
  static const char *const names[] = {[CONCLUDES_TRUE] = "true",
                                      [CONCLUDES_FALSE] = "false",
                                      [CONCLUDES_OBSTRUCTED] = "obstructed"};
  return names[conclusion];
}

const char *terminal_form_name(TerminalForm form) {
  static const char *const names[] = {
      [FORM_VERIFIED_PROOF] = "VERIFIED_PROOF",
      [FORM_FINITE_COUNTERMODEL] = "FINITE_COUNTERMODEL",
      [FORM_NAMED_OBSTRUCTION] = "NAMED_OBSTRUCTION",
  };
  return names[form];
}

const Certificate *certificate_new(Arena *arena, const CertificateKind *kind, Claim claim,
                                   const void *body) {
  return arena_copy(arena, &(Certificate){kind, claim, body}, sizeof(Certificate));
}

Json certificate_to_json(Arena *arena, const Certificate *certificate) {
  Json json = json_object();
  json_set(arena, &json, "kind", json_string(certificate->kind->name));
  json_set(arena, &json, "claim", claim_to_json(arena, &certificate->claim));
  json_set(arena, &json, "body", certificate->kind->write(arena, certificate));
  return json;
}

const Certificate *certificate_from_json(Arena *arena, const Json *json, Diagnostics *diagnostics) {
  const CertificateKind *kind = certificate_kind_named(json_as_text(json_get(json, "kind")));
  const Json *written = json_get(json, "body");
  Claim *claim = NEW(arena, Claim);
  const bool has_claim = kind && claim_from_json(arena, json_get(json, "claim"), claim);
  const void *body = has_claim && written ? kind->read(arena, claim, written) : NULL;
  if (body)
    return certificate_new(arena, kind, *claim, body);
  diagnose_error(diagnostics, "certificate", NO_SPAN, "the certificate's %s",
                 has_claim ? "body is malformed"
                 : kind    ? "claim is malformed"
                           : "kind is unknown");
  return NULL;
}

const Certificate *certificate_copy(Arena *arena, const Certificate *certificate) {
  Arena scratch = {};
  const Json json = certificate_to_json(&scratch, certificate);
  const Certificate *copy = certificate_from_json(arena, &json, &(Diagnostics){.arena = &scratch});
  arena_free(&scratch);
  return copy;
}

const Certificate *certificate_select(Arena *arena, const Certificate *certificate,
                                      const size_t *goals, size_t count) {
  const CertificateKind *kind = certificate->kind;
  const void *body =
      kind->narrow ? kind->narrow(arena, certificate, goals, count) : certificate->body;
  return certificate_new(arena, kind, claim_select(arena, &certificate->claim, goals, count), body);
}

const Certificate *certificate_narrow(Arena *arena, const Certificate *certificate, size_t goal) {
  return certificate_select(arena, certificate, &goal, 1);
}

const Certificate *certificate_mirror(Arena *arena, const Certificate *certificate) {
  const CertificateKind *kind = certificate->kind;
  if (!kind->mirror)
    return NULL;
  return certificate_new(arena, kind, claim_mirror(arena, &certificate->claim),
                         kind->mirror(arena, certificate));
}
