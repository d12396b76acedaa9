// The kernel decides whether a certificate settles its claim. It shares no code with any search,
// does no I/O, and charges all its work to a budget.
#pragma once

#include "language/certificate/certificate.h"
#include "support/base/budget.h"

// The state of one check. Start from `{.arena, .budget}`.
typedef struct {
  Arena *arena; // scratch
  Budget *budget;
  const char *fault; // why the certificate was not accepted
} Check;

typedef enum {
  LAW_UNJUDGED,
  LAW_HOLDS,
  LAW_FAILS
} Standing;

// The checker of one kind of certificate, defined by a file NAME_checker.c.
typedef struct {
  const CertificateKind *kind;
  // True only if the body shows the kind's conclusion for every goal.
  bool (*check)(Check *check, const Certificate *certificate);

  // These two are for a model in which any law can be evaluated, and may be NULL. They take a
  // certificate that passed `check`, and laws over its signature.

  // Judges each law in the model, exactly. A law that would cost too much stays LAW_UNJUDGED.
  // `standings` holds a Standing for each law; only those that are LAW_UNJUDGED are looked at.
  void (*survey)(Check *check, const Certificate *model, const Law *laws, size_t count,
                 uint8_t *standings);
  // A body, in the check's arena, that offers the same model against another claim, whose laws the
  // survey judged. NULL if a goal holds there. The result must be checked like any other.
  const void *(*retarget)(Check *check, const Certificate *model, const Claim *claim);
} Checker;

// Records the first fault, and returns false.
bool check_fails(Check *check, const char *format, ...) PRINTF_LIKE(2, 3);
// Spends ticks, and fails the check once its budget or its memory has run out.
bool check_spend(Check *check, uint64_t ticks);

bool kernel_check(Check *check, const Certificate *certificate);

bool kernel_can_survey(const CertificateKind *kind);
void kernel_survey(Check *check, const Certificate *model, const Law *laws, size_t count,
                   uint8_t *standings);
// An unchecked certificate against `claim` from the same model, or NULL if it does not refute it.
const Certificate *kernel_retarget(Check *check, const Certificate *model, const Claim *claim);
