// The obstruction that no finite countermodel exists: a proof that may use the carrier's
// finiteness.
#include "language/certificate/proof_forms.h"

static void describe(Buffer *out, const Certificate *certificate) {
  buffer_add_string(out,
                    "  No finite countermodel exists: the goal holds in every finite model.\n");
  proof_describe(out, certificate);
}

const CertificateKind finite_proof_kind = {
    .name = "no-finite-countermodel",
    .conclusion = CONCLUDES_OBSTRUCTED,
    .form = FORM_NAMED_OBSTRUCTION,
    .write = proof_write,
    .read = proof_read,
    .describe = describe,
    .narrow = proof_narrow,
    .mirror = proof_mirror,
    .detail = proof_detail,
};
