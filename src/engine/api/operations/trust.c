// lawbook trust: the signers whose word counts.
#include "engine/api/operation.h"
#include "engine/world/session.h"
#include "verify/witness/printable.h"

static void list(Call *call, const Signers *signers) {
  Arena *arena = &call->arena;
  VEC_EACH (signer, *signers) {
    const Text key = public_key_text(arena, &signer->key);
    Json json = json_object();
    json_set(arena, &json, "key", json_text(key));
    json_set(arena, &json, "name", json_text(signer->name));
    if (call->json)
      call_print_json(call, &json);
    else
      call_printf(call, "%s  %s\n", key.data, printable(arena, signer->name));
  }
  if (!signers->count)
    call_note(call, "No signer is trusted but your own key.");
}

static void add(Call *call, Keyring *keyring, Diagnostics *diagnostics) {
  Signer signer = {.name = text_of(call->arguments.count > 2 ? call->arguments.items[2] : "")};
  if (signer_key_read(call->arguments.items[1], &signer.key, diagnostics) &&
      keyring_trust(keyring, &signer, diagnostics))
    call_note(call, "What this key signs now counts without being checked again.");
}

static void distrust(Call *call, Keyring *keyring, const Signers *signers,
                     Diagnostics *diagnostics) {
  const char *named = call->arguments.items[1];
  size_t removed = 0;
  VEC_EACH (signer, *signers)
    if (text_is(signer->name, named) || text_is(public_key_text(&call->arena, &signer->key), named))
      removed += keyring_distrust(keyring, &signer->key, diagnostics);
  if (removed)
    call_note(call, "All that rested on this signer's word is open again.");
  else
    diagnose_error(diagnostics, "key", NO_SPAN, "%s is not a trusted signer", named);
}

static void run(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  Keyring *keyring = session_keyring(call->session);
  const size_t count = call->arguments.count;
  const Text action = text_of(count ? call->arguments.items[0] : "list");
  Signers signers = {};
  keyring_signers(keyring, &call->arena, &signers, &diagnostics);
  if (text_is(action, "list") && count <= 1)
    list(call, &signers);
  else if (text_is(action, "add") && count >= 2)
    add(call, keyring, &diagnostics);
  else if (text_is(action, "remove") && count == 2)
    distrust(call, keyring, &signers, &diagnostics);
  else
    call_fail(call, "usage: lawbook trust [list | add KEY [NAME] | remove KEY|NAME]");
  if (diagnostics_error(&diagnostics))
    call_fail_with(call, &diagnostics);
}

const Operation trust_operation = {
    .about = {"trust", "[list | add KEY [NAME] | remove KEY|NAME]",
              .summary = "list, add and remove trusted signers"},
    .most_arguments = 3,
    .run = run,
};
