// lawbook import: takes in bundles.
#include "engine/world/transfer/import.h"
#include "engine/api/operation.h"

const Operation import_operation = {
    .about = {"import", "FILE.proof...", "recheck the witnesses of a bundle, and keep them",
              .description =
                  "The kernel checks every certificate again, whoever signed it. What "
                  "it cannot check is kept only from a signer that `lawbook trust` lists."},
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = {import_options},
    .run = import_bundles,
};
