// Ed25519 keys and signatures, and their text forms.
#pragma once

#include "support/base/buffer.h"

#define SECRET_KEY_SCHEME "ed25519-secret:"

enum {
  PUBLIC_KEY_BYTES = 32,
  SECRET_KEY_BYTES = 64,
  SIGNATURE_BYTES = 64
};

typedef struct {
  uint8_t bytes[PUBLIC_KEY_BYTES];
} PublicKey;

typedef struct {
  uint8_t bytes[SIGNATURE_BYTES];
} KeySignature;

typedef struct {
  PublicKey public_key;
  uint8_t secret[SECRET_KEY_BYTES];
} SigningKey;

void signing_key_generate(SigningKey *key);
// The text of a key file is SECRET_KEY_SCHEME, then the seed in base64.
bool signing_key_parse(Text text, SigningKey *key);
void signing_key_write(Buffer *out, const SigningKey *key);
void signing_key_wipe(SigningKey *key);

KeySignature key_sign(const SigningKey *key, Text message);
bool key_verify(const PublicKey *key, const KeySignature *signature, Text message);

// Both text forms are "ed25519:", then padded base64. The results end with a NUL.
bool public_key_parse(Text text, PublicKey *key);
Text public_key_text(Arena *arena, const PublicKey *key);
bool key_signature_parse(Text text, KeySignature *signature);
Text key_signature_text(Arena *arena, const KeySignature *signature);

static inline bool public_key_equal(const PublicKey *a, const PublicKey *b) {
  return memcmp(a, b, sizeof *a) == 0;
}

// Standard, padded base64. Reading takes nothing but what writing gives.
void base64_write(Buffer *out, Text bytes);
bool base64_read(Arena *arena, Text encoded, Text *bytes);
