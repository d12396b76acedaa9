// Certificates for tests, found by the real routes.
#pragma once

#include "language/certificate/certificate.h"
#include "tests/support/harness.h"

bool kernel_accepts(const Certificate *certificate);
// The certificate itself; the test fails unless the kernel accepts it.
const Certificate *checked(const Certificate *certificate);
// The first proposal of the routes whose names start with `route`, or NULL.
const Certificate *proposed_by(const char *route, const Claim *claim, uint64_t ticks);
// The same for a claim's text; the test fails unless there is one that the kernel accepts.
const Certificate *found_by(const char *route, const char *claim);
// Whether one numbered law of order 4 implies another, by the outside data.
bool known_to_imply(int64_t hypothesis, int64_t goal);
