// Prose has no verifier. `lawbook intake` routes what it can read to the other worlds.
#include "engine/world/world.h"

const World prose_world = {
    .name = "prose",
    .parses = "questions in English about laws, through `lawbook intake`",
    .routes = "each reading, to the world of equations",
    .verifies = "nothing: a sentence stays advisory",
    .extensions = "",
};
