// lawbook key: shows the public key, and makes a key file.
#include "engine/api/operation.h"
#include "engine/world/session.h"

static void print_key(Call *call, const PublicKey *key, const char *file) {
  const Text text = public_key_text(&call->arena, key);
  Json json = json_object();
  json_set(&call->arena, &json, "key", json_text(text));
  json_set(&call->arena, &json, "file", json_string(file));
  if (call->json)
    call_print_json(call, &json);
  else
    call_printf(call, "%s\n", text.data);
}

static void run(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  Keyring *keyring = session_keyring(call->session);
  if (call->arguments.count) {
    const char *path = call->arguments.items[0];
    SigningKey key;
    if (key_file_ensure(path, &diagnostics) && key_file_read(path, &key, &diagnostics))
      print_key(call, &key.public_key, path);
    signing_key_wipe(&key);
  } else {
    const SigningKey *key = keyring_key(keyring, &diagnostics);
    if (key)
      print_key(call, &key->public_key, keyring_key_file(keyring));
  }
  if (diagnostics_error(&diagnostics))
    call_fail_with(call, &diagnostics);
}

const Operation key_operation = {
    .about = {"key", "[FILE]", "print the public key that signs your witnesses",
              .description = "With FILE, prints that key's public half, and first makes the file "
                             "if there is none. Give it to --key or $LAWBOOK_KEY for a lasting "
                             "identity, as a CI job needs."},
    .most_arguments = 1,
    .run = run,
};
