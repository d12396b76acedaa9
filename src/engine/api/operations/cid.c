// lawbook cid: the content identifier of a file.
#include "verify/witness/cid.h"
#include "engine/api/operation.h"
#include "verify/witness/canonical.h"

static bool canonicalise(Arena *arena, Text *bytes, Diagnostics *diagnostics) {
  const Json *json = json_read(arena, *bytes, diagnostics);
  Buffer canonical = {.arena = arena};
  const char *held = json ? canonical_write(&canonical, json) : NULL;
  if (held)
    diagnose_error(diagnostics, "canonical", NO_SPAN, "a record cannot hold %s", held);
  if (json && !held)
    *bytes = buffer_text(&canonical);
  return json && !held;
}

static void run(Call *call) {
  Arena arena = {};
  VEC_EACH (name, call->arguments) {
    Diagnostics diagnostics = {.arena = &arena};
    Text bytes = {};
    if (call_read(call, &arena, *name, &bytes, &diagnostics) &&
        (!call_has(call, "record") || canonicalise(&arena, &bytes, &diagnostics))) {
      const Cid cid = cid_of(bytes);
      Json json = json_object();
      json_set(&arena, &json, "id", json_string(*name));
      json_set(&arena, &json, "cid", cid_json(&arena, &cid));
      if (call->json)
        call_print_json(call, &json);
      else
        call_printf(call, "%s\n", cid_text(&arena, &cid).data);
    } else {
      diagnostics_locate(&diagnostics, *name, bytes, 1);
      call_fail_with(call, &diagnostics);
    }
    arena_reset(&arena);
  }
  arena_free(&arena);
}

static const Option options[] = {
    {"record", LAWBOOK_OPTION_FLAG, .help = "hash canonical JSON, not the raw bytes"},
    {},
};

const Operation cid_operation = {
    .about = {"cid", "FILE...",
              .summary = "print a file's content identifier, as a policy pins it"},
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .run = run,
};
