// lawbook export: entries, or the whole book, as a bundle or as Lean.
#include "engine/world/transfer/export.h"
#include "engine/api/operation.h"

const Operation export_operation = {
    .about = {"export", "[ID | 'HYPOTHESIS => GOAL']... [FILE.proof]",
              "write entries, or the whole book, as a signed bundle",
              "Without an ID or a claim, writes the whole book, with its reviews, pockets and "
              "advice; the book may be in use meanwhile. The signing key is never written.",
              .served = true},
    .most_arguments = ANY_NUMBER,
    .options = {export_options},
    .run = export_book,
};
