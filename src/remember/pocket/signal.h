// The three signals by which a pocket is found: what it is about (V_H), how it is built (V_L), and
// what it guards against (V_S).
#pragma once

#include "language/aisp/tree.h"

enum {
  SEMANTIC_SIZE = 768,
  STRUCTURAL_SIZE = 512,
  SAFETY_SIZE = 256,
  SIGNAL_ALIGNMENT = 64,
};

// The maker of a V_H that is hashed from words. The number changes whenever the hashing does.
#define WORDS_MAKER "words-1"

// Books store these bytes.
typedef struct {
  alignas(SIGNAL_ALIGNMENT) float semantic[SEMANTIC_SIZE]; // of length 1, or zero
  int8_t structural[STRUCTURAL_SIZE];
  int8_t safety[SAFETY_SIZE];
} Signal;

typedef struct {
  uint32_t hash;
  Text word;
} Keyword;

typedef VEC(Keyword) Keywords; // distinct, in the order of their hashes

Signal *signal_new(Arena *arena);

// The words that say what a text is about, in lower case and in the singular.
Keywords keywords_of(Arena *arena, Text text);

// Each sets V_H. A longer vector is folded, which keeps cosines on average.
void signal_hash_keywords(float semantic[SEMANTIC_SIZE], const Keyword *keywords, size_t count);
void signal_take_vector(float semantic[SEMANTIC_SIZE], const float *vector, size_t count);

// Sets V_L and V_S.
void signal_hash_document(Signal *signal, const AispDocument *document);

float semantic_dot(const float *a, const float *b);

// Scales it to length 1 unless it is zero, and gives the length that it had.
float semantic_normalise(float *semantic);

// Takes away its component along an axis of length 1.
void semantic_remove(float *semantic, const float *axis);

double structural_cosine(const Signal *a, const Signal *b);

// The risk of a pocket that declares none: the fewer its constraints and error rules, the higher.
double signal_risk(const Signal *signal);
