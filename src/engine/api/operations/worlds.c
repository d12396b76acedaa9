// lawbook worlds: the kinds of claim, and the verifiers that are installed.
#include "engine/api/operation.h"
#include "engine/world/world.h"

static void run(Call *call) {
  Arena *arena = &call->arena;
  for (const World *const *each = worlds; *each; each++) {
    const World *world = *each;
    const char *note = "built in";
    const bool is_ready = !world->verifier || world->verifier(arena, &note);
    const char *const fields[][2] = {{"name", world->name},         {"parses", world->parses},
                                     {"files", world->extensions},  {"routes", world->routes},
                                     {"verifies", world->verifies}, {"verifier", note}};
    Json json = json_object();
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
      json_set(arena, &json, fields[i][0], json_string(fields[i][1]));
      if (!call->json && *fields[i][1])
        call_printf(call, i ? "  %-10s%s\n" : "%.0s%s\n", fields[i][0], fields[i][1]);
    }
    json_set(arena, &json, "installed", json_boolean(is_ready));
    if (call->json)
      call_print_json(call, &json);
  }
}

const Operation worlds_operation = {
    .about = {"worlds", "", "say what each kind of claim can parse, route and verify",
              .served = true},
    .run = run,
};
