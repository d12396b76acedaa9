// lawbook decide: do these laws imply that one?
#include "engine/api/operation.h"
#include "engine/world/equations/batch.h"
#include "engine/world/equations/consult.h"

const Operation decide_operation = {
    .about =
        {"decide", "HYPOTHESIS... GOAL | FILE...", "prove or refute that some laws imply another",
         "A law is text, such as 'x = y*(x*y)', or a number, such as E43. A file holds problems as "
         "JSON, CSV, TPTP or Prover9 input, or as lines of 'HYPOTHESIS => GOAL'; - is standard "
         "input. "
         "A true or false answer comes with a checked certificate, which the book keeps.",
         .served = true, .is_slow = true},
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = {decide_options, consult_options},
    .run = decide_batch,
};
