// A user's own key and the signers that they trust: two small files in the book's folder.
// Nothing is read or made before it is needed. Many threads may share a keyring.
#pragma once

#include "support/base/diagnostic.h"
#include "verify/witness/key.h"

typedef struct Keyring Keyring;

// `given`, else $LAWBOOK_HOME, else lawbook under the XDG data folder.
const char *keyring_home(Arena *arena, const char *given);

// `folder` is NULL when there is no book. `key_file` is NULL for $LAWBOOK_KEY (a path, or the key
// itself), else the folder's key, else one that lasts as long as the keyring.
Keyring *keyring_open(const char *folder, const char *key_file);
void keyring_close(Keyring *keyring);

// The signing key, owned by the keyring. The folder's key is made on first use. NULL on an error.
const SigningKey *keyring_key(Keyring *keyring, Diagnostics *diagnostics);
// Where that key is kept, or NULL if in no file.
const char *keyring_key_file(const Keyring *keyring);
// Whether it is the signing key or the folder's own. Makes no key.
bool keyring_owns(Keyring *keyring, const PublicKey *key);
// Makes a key that only its owner can read, unless the file exists.
bool key_file_ensure(const char *path, Diagnostics *diagnostics);
bool key_file_read(const char *path, SigningKey *key, Diagnostics *diagnostics);

typedef struct {
  PublicKey key;
  Text name; // may be empty
} Signer;

typedef VEC(Signer) Signers;

// A public key as a person typed it, or a `key` error.
bool signer_key_read(const char *typed, PublicKey *key, Diagnostics *diagnostics);
// Appends the trusted signers, as the file lists them now.
bool keyring_signers(const Keyring *keyring, Arena *arena, Signers *signers,
                     Diagnostics *diagnostics);
// Adds a signer, or renames one.
bool keyring_trust(const Keyring *keyring, const Signer *signer, Diagnostics *diagnostics);
// Removes a signer, if it is there.
bool keyring_distrust(const Keyring *keyring, const PublicKey *key, Diagnostics *diagnostics);
