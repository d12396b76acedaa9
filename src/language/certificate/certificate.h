// A certificate: a claim, and the data that should settle each of its goals. It is only data, and
// proves nothing until the kernel has checked it.
#pragma once

#include "language/algebra/law.h"
#include "support/json/json.h"

// What a valid certificate says of every one of its goals.
typedef enum {
  CONCLUDES_TRUE,
  CONCLUDES_FALSE,
  CONCLUDES_OBSTRUCTED, // some way of refuting it cannot work; the goal stays open
} Conclusion;

typedef enum {
  FORM_VERIFIED_PROOF,
  FORM_FINITE_COUNTERMODEL,
  FORM_NAMED_OBSTRUCTION,
} TerminalForm;

typedef struct CertificateKind CertificateKind;

typedef struct {
  const CertificateKind *kind;
  Claim claim;
  const void *body; // of the type that the kind's header declares
} Certificate;

// One kind of certificate, defined by a file NAME_kind.c. Results live in the given arena, and may
// borrow from the arguments.
struct CertificateKind {
  const char *name;
  Conclusion conclusion;
  TerminalForm form;

  // The body as JSON, whose numbers are integers within ±(2^53 − 1).
  Json (*write)(Arena *arena, const Certificate *certificate);
  // The body that `json` holds, or NULL if it is malformed. The input is not trusted, and the body
  // borrows nothing from it.
  const void *(*read)(Arena *arena, const Claim *claim, const Json *json);
  // Explains a valid certificate of one goal to a person, in whole lines indented by two spaces.
  void (*describe)(Buffer *out, const Certificate *certificate);

  // The rest may be NULL.

  // The body for the goals at these places alone, in this order; there may be none. Without it,
  // the same body serves.
  const void *(*narrow)(Arena *arena, const Certificate *certificate, const size_t *goals,
                        size_t count);
  // The body for the mirrored claim.
  const void *(*mirror)(Arena *arena, const Certificate *certificate);
  // Adds the fields of a JSON answer, such as `table` or `proof`, for a certificate of one goal.
  void (*detail)(Arena *arena, const Certificate *certificate, Json *answer);
};

const CertificateKind *certificate_kind_named(Text name); // or NULL
const char *conclusion_name(Conclusion conclusion);
const char *terminal_form_name(TerminalForm form);

// {"kind", "claim", "body"}
Json certificate_to_json(Arena *arena, const Certificate *certificate);
// NULL, with a `certificate` error, if it is malformed.
const Certificate *certificate_from_json(Arena *arena, const Json *json, Diagnostics *diagnostics);

const Certificate *certificate_new(Arena *arena, const CertificateKind *kind, Claim claim,
                                   const void *body);
// A copy that borrows nothing, or NULL if the certificate is past the limits of the stored form.
const Certificate *certificate_copy(Arena *arena, const Certificate *certificate);
const Certificate *certificate_select(Arena *arena, const Certificate *certificate,
                                      const size_t *goals, size_t count);
const Certificate *certificate_narrow(Arena *arena, const Certificate *certificate, size_t goal);
// NULL if the kind has no `mirror`.
const Certificate *certificate_mirror(Arena *arena, const Certificate *certificate);
