// The key file, and the file of trusted signers.
#include "verify/witness/keyring.h"

#include "support/base/limits.h"
#include "support/base/utf8.h"
#include "support/os/draft.h"
#include "support/os/file.h"
#include "verify/witness/printable.h"

#include <libgen.h>
#include <pthread.h>
#include <sodium.h>

enum {
  LARGEST_KEY_FILE = 4096
};

typedef struct {
  bool is_loaded;
  SigningKey key;
} HeldKey;

struct Keyring {
  Arena arena;
  const char *folder;
  const char *folder_key_file;
  const char *signers_file;
  const char *given; // a path or the key itself, or NULL
  pthread_mutex_t lock;
  HeldKey given_key;
  HeldKey folder_key; // without a folder, the one that lasts as long as the keyring
};

static const char *environment(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

const char *keyring_home(Arena *arena, const char *given) {
  const char *folder = given && *given ? given : environment("LAWBOOK_HOME");
  if (folder)
    return text_copy(arena, text_of(folder)).data;
  // The XDG specification says to ignore a relative path.
  const char *data = environment("XDG_DATA_HOME"), *home = environment("HOME");
  if (data && *data == '/')
    return text_format(arena, "%s/lawbook", data).data;
  return text_format(arena, "%s/.local/share/lawbook", home ? home : ".").data;
}

Keyring *keyring_open(const char *folder, const char *key_file) {
  Keyring *keyring = heap_allocate(1, sizeof *keyring);
  Arena *arena = &keyring->arena;
  if (folder) {
    keyring->folder = text_copy(arena, text_of(folder)).data;
    keyring->folder_key_file = text_format(arena, "%s/signing.key", folder).data;
    keyring->signers_file = text_format(arena, "%s/trusted-signers", folder).data;
  }
  const char *given = key_file ? key_file : environment("LAWBOOK_KEY");
  keyring->given = given ? text_copy(arena, text_of(given)).data : NULL;
  pthread_mutex_init(&keyring->lock, NULL);
  return keyring;
}

void keyring_close(Keyring *keyring) {
  signing_key_wipe(&keyring->given_key.key);
  signing_key_wipe(&keyring->folder_key.key);
  pthread_mutex_destroy(&keyring->lock);
  arena_free(&keyring->arena);
  free(keyring);
}

// Keys

static bool parse_key(Text text, const char *source, SigningKey *key, Diagnostics *diagnostics) {
  if (utf8_accept(&text, diagnostics) && signing_key_parse(text, key))
    return true;
  diagnose_error(diagnostics, "key", NO_SPAN, "%s holds no signing key", source)->hint =
      "a key is one line that starts with " SECRET_KEY_SCHEME "; `lawbook key new FILE` makes one";
  return false;
}

bool key_file_read(const char *path, SigningKey *key, Diagnostics *diagnostics) {
  Arena scratch = {};
  Text text = {};
  const bool is_read = file_read(&scratch, path, LARGEST_KEY_FILE, &text, diagnostics) &&
                       parse_key(text, path, key, diagnostics);
  if (text.data)
    sodium_memzero((void *)text.data, text.size);
  arena_free(&scratch);
  return is_read;
}

static bool write_new_key(const char *path, Diagnostics *diagnostics) {
  Draft *draft = draft_open(path, DRAFT_PRIVATE, diagnostics);
  if (!draft)
    return false;
  SigningKey key;
  signing_key_generate(&key);
  char line[LARGEST_KEY_FILE];
  Buffer text = {.data = line, .capacity = sizeof line};
  signing_key_write(&text, &key);
  draft_add(draft, buffer_text(&text));
  sodium_memzero(line, sizeof line);
  signing_key_wipe(&key);
  return draft_commit(draft, diagnostics);
}

bool key_file_ensure(const char *path, Diagnostics *diagnostics) {
  if (file_exists(path))
    return true;
  char *copy = arena_copy(diagnostics->arena, path, strlen(path) + 1);
  const int lock = folder_lock(dirname(copy), diagnostics);
  if (lock < 0)
    return false;
  const bool exists = file_exists(path) || write_new_key(path, diagnostics);
  folder_unlock(lock);
  return exists;
}

static bool is_key_itself(const char *given) {
  return text_contains(text_of(given), SECRET_KEY_SCHEME);
}

static bool read_given_key(const char *given, SigningKey *key, Diagnostics *diagnostics) {
  if (is_key_itself(given))
    return parse_key(text_of(given), "$LAWBOOK_KEY", key, diagnostics);
  if (file_exists(given))
    return key_file_read(given, key, diagnostics);
  // The name is not repeated: it may be a secret that lost its prefix.
  diagnose_error(diagnostics, "key", NO_SPAN, "the file named by --key or $LAWBOOK_KEY is missing")
      ->hint = "`lawbook key new FILE` makes one";
  return false;
}

static bool read_folder_key(const Keyring *keyring, SigningKey *key, Diagnostics *diagnostics) {
  if (!keyring->folder)
    signing_key_generate(key);
  return !keyring->folder || (key_file_ensure(keyring->folder_key_file, diagnostics) &&
                              key_file_read(keyring->folder_key_file, key, diagnostics));
}

static const SigningKey *load(Keyring *keyring, HeldKey *held, Diagnostics *diagnostics) {
  pthread_mutex_lock(&keyring->lock);
  if (!held->is_loaded)
    held->is_loaded = held == &keyring->given_key
                          ? read_given_key(keyring->given, &held->key, diagnostics)
                          : read_folder_key(keyring, &held->key, diagnostics);
  const SigningKey *key = held->is_loaded ? &held->key : NULL;
  pthread_mutex_unlock(&keyring->lock);
  return key;
}

const SigningKey *keyring_key(Keyring *keyring, Diagnostics *diagnostics) {
  return load(keyring, keyring->given ? &keyring->given_key : &keyring->folder_key, diagnostics);
}

const char *keyring_key_file(const Keyring *keyring) {
  if (!keyring->given)
    return keyring->folder_key_file;
  return is_key_itself(keyring->given) ? NULL : keyring->given;
}

static bool holds(Keyring *keyring, HeldKey *held, const PublicKey *wanted) {
  Arena scratch = {};
  const SigningKey *key = load(keyring, held, &(Diagnostics){.arena = &scratch});
  arena_free(&scratch);
  return key && public_key_equal(&key->public_key, wanted);
}

bool keyring_owns(Keyring *keyring, const PublicKey *key) {
  if (keyring->given && holds(keyring, &keyring->given_key, key))
    return true;
  return (!keyring->folder || file_exists(keyring->folder_key_file)) &&
         holds(keyring, &keyring->folder_key, key);
}

// Trusted signers: a key on each line, then an optional name. A line may be a # comment.

bool signer_key_read(const char *typed, PublicKey *key, Diagnostics *diagnostics) {
  if (public_key_parse(text_trim(text_of(typed)), key))
    return true;
  diagnose_error(diagnostics, "key", NO_SPAN, "%s",
                 is_key_itself(typed) ? "that is a secret key; a signer is named by its public key"
                                      : "a signer is named by ed25519: and 44 characters of base64")
      ->hint = "`lawbook key` prints the public key, and `lawbook verify` names a bundle's signer";
  return false;
}

static bool read_signers_file(const Keyring *keyring, Arena *arena, Text *text,
                              Diagnostics *diagnostics) {
  *text = (Text){};
  return !keyring->folder || !file_exists(keyring->signers_file) ||
         (file_read(arena, keyring->signers_file, LIMIT_DOCUMENT_BYTES, text, diagnostics) &&
          utf8_accept(text, diagnostics));
}

static bool parse_signer(Text line, Signer *signer) {
  line = text_trim(line);
  const size_t end = MIN(text_find(line, " "), text_find(line, "\t"));
  signer->name = text_trim(text_from(line, end));
  return public_key_parse(text_slice(line, 0, end), &signer->key);
}

bool keyring_signers(const Keyring *keyring, Arena *arena, Signers *signers,
                     Diagnostics *diagnostics) {
  Text rest, line;
  bool is_clean = read_signers_file(keyring, arena, &rest, diagnostics);
  for (size_t number = 1; text_split(&rest, '\n', &line); number++) {
    Signer signer;
    if (parse_signer(line, &signer)) {
      vec_push(arena, signers, signer);
    } else if (text_trim(line).size && !text_starts_with(text_trim(line), "#")) {
      diagnose_error(diagnostics, "key", NO_SPAN, "line %zu of %s does not start with a public key",
                     number, keyring->signers_file);
      is_clean = false;
    }
  }
  return is_clean;
}

// Takes out the lines with this key, and appends `added`.
static bool edit_signers(const Keyring *keyring, const PublicKey *key, Text added,
                         Diagnostics *diagnostics) {
  if (!keyring->folder) {
    diagnose_error(diagnostics, "key", NO_SPAN,
                   "trusted signers are kept in a book: drop --no-book");
    return false;
  }
  const int lock = folder_lock(keyring->folder, diagnostics);
  if (lock < 0)
    return false;
  Text rest, line;
  Buffer edited = {.arena = diagnostics->arena};
  const bool is_read = read_signers_file(keyring, diagnostics->arena, &rest, diagnostics);
  for (Signer signer; text_split(&rest, '\n', &line);)
    if (!parse_signer(line, &signer) || !public_key_equal(&signer.key, key))
      buffer_printf(&edited, "%.*s\n", TEXT_ARGS(line));
  buffer_add(&edited, added);
  const bool done = is_read && file_write(keyring->signers_file, buffer_text(&edited), diagnostics);
  folder_unlock(lock);
  return done;
}

bool keyring_trust(const Keyring *keyring, const Signer *signer, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  const Text line = text_format(arena, "%s%s%s\n", public_key_text(arena, &signer->key).data,
                                signer->name.size ? " " : "", printable(arena, signer->name));
  return edit_signers(keyring, &signer->key, line, diagnostics);
}

bool keyring_distrust(const Keyring *keyring, const PublicKey *key, Diagnostics *diagnostics) {
  return edit_signers(keyring, key, (Text){}, diagnostics);
}
