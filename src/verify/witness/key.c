// Keys and signatures, through libsodium.
#include "verify/witness/key.h"

#include <sodium.h>
#include <stdlib.h>

#define PUBLIC_SCHEME "ed25519:"

static_assert(PUBLIC_KEY_BYTES == crypto_sign_PUBLICKEYBYTES &&
                  SECRET_KEY_BYTES == crypto_sign_SECRETKEYBYTES &&
                  SIGNATURE_BYTES == crypto_sign_BYTES,
              "the sizes are Ed25519's");

// libsodium asks for this before any other use. It fails only if a mutex does.
static void start_sodium(void) {
  if (sodium_init() < 0)
    abort();
}

static const unsigned char *bytes_of(Text text) {
  return (const unsigned char *)text.data;
}

void base64_write(Buffer *out, Text bytes) {
  const size_t size = sodium_base64_encoded_len(bytes.size, sodium_base64_VARIANT_ORIGINAL);
  sodium_bin2base64(buffer_reserve(out, size), size, bytes_of(bytes), bytes.size,
                    sodium_base64_VARIANT_ORIGINAL);
  out->size += size - 1;
}

static bool decode(Text encoded, uint8_t *bytes, size_t room, size_t *size) {
  return encoded.data && sodium_base642bin(bytes, room, encoded.data, encoded.size, NULL, size,
                                           NULL, sodium_base64_VARIANT_ORIGINAL) == 0;
}

bool base64_read(Arena *arena, Text encoded, Text *bytes) {
  const size_t room = encoded.size / 4 * 3;
  uint8_t *decoded = arena_allocate(arena, room + 1, 1);
  bytes->data = (const char *)decoded;
  return decode(encoded, decoded, room, &bytes->size);
}

static bool parse(Text text, const char *scheme, uint8_t *bytes, size_t wanted) {
  size_t size;
  return text_starts_with(text, scheme) &&
         decode(text_from(text, strlen(scheme)), bytes, wanted, &size) && size == wanted;
}

static Text format(Buffer *out, const char *scheme, const uint8_t *bytes, size_t size) {
  buffer_add_string(out, scheme);
  base64_write(out, (Text){(const char *)bytes, size});
  return buffer_text(out);
}

void signing_key_generate(SigningKey *key) {
  start_sodium();
  crypto_sign_keypair(key->public_key.bytes, key->secret);
}

bool signing_key_parse(Text text, SigningKey *key) {
  start_sodium();
  uint8_t seed[crypto_sign_SEEDBYTES];
  const bool parsed = parse(text_trim(text), SECRET_KEY_SCHEME, seed, sizeof seed);
  if (parsed)
    crypto_sign_seed_keypair(key->public_key.bytes, key->secret, seed);
  sodium_memzero(seed, sizeof seed);
  return parsed;
}

void signing_key_write(Buffer *out, const SigningKey *key) {
  uint8_t seed[crypto_sign_SEEDBYTES];
  crypto_sign_ed25519_sk_to_seed(seed, key->secret);
  format(out, SECRET_KEY_SCHEME, seed, sizeof seed);
  buffer_add_byte(out, '\n');
  sodium_memzero(seed, sizeof seed);
}

void signing_key_wipe(SigningKey *key) {
  sodium_memzero(key, sizeof *key);
}

KeySignature key_sign(const SigningKey *key, Text message) {
  KeySignature signature;
  crypto_sign_detached(signature.bytes, NULL, bytes_of(message), message.size, key->secret);
  return signature;
}

bool key_verify(const PublicKey *key, const KeySignature *signature, Text message) {
  start_sodium();
  return !crypto_sign_verify_detached(signature->bytes, bytes_of(message), message.size,
                                      key->bytes);
}

bool public_key_parse(Text text, PublicKey *key) {
  return parse(text, PUBLIC_SCHEME, key->bytes, PUBLIC_KEY_BYTES);
}

Text public_key_text(Arena *arena, const PublicKey *key) {
  return format(&(Buffer){.arena = arena}, PUBLIC_SCHEME, key->bytes, PUBLIC_KEY_BYTES);
}

bool key_signature_parse(Text text, KeySignature *signature) {
  return parse(text, PUBLIC_SCHEME, signature->bytes, SIGNATURE_BYTES);
}

Text key_signature_text(Arena *arena, const KeySignature *signature) {
  return format(&(Buffer){.arena = arena}, PUBLIC_SCHEME, signature->bytes, SIGNATURE_BYTES);
}
