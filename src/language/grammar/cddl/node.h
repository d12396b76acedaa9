// The types and groups of CDDL, as one tree. Private to this folder.
#pragma once

#include "language/grammar/cddl/cddl.h"
#include "language/grammar/pattern.h"
#include "language/grammar/text/text_grammar.h"

typedef enum {
  CDDL_CHOICE,    // of types
  CDDL_NAME,      // with its generic arguments; only before linking
  CDDL_REFERENCE, // to `target`; only after it
  CDDL_VALUE,
  CDDL_RANGE,
  CDDL_CONTROL, // a target and a controller
  CDDL_MAP,
  CDDL_ARRAY,
  CDDL_UNWRAP,
  CDDL_VALUES_OF, // &group
  CDDL_TAG,       // its content, and a type for its number if it has one
  CDDL_MAJOR,     // #major.info
  // Groups
  CDDL_GROUP_CHOICE,
  CDDL_SEQUENCE,
  CDDL_ENTRY, // a type or a group, and a key if it has one
} CddlKind;

typedef enum {
  CONTROL_SIZE,
  CONTROL_BITS,
  CONTROL_REGEXP,
  CONTROL_CBOR,
  CONTROL_CBORSEQ,
  CONTROL_WITHIN,
  CONTROL_AND,
  CONTROL_LT,
  CONTROL_LE,
  CONTROL_GT,
  CONTROL_GE,
  CONTROL_EQ,
  CONTROL_NE,
  CONTROL_DEFAULT,
  CONTROL_ABNF,
  CONTROL_ABNFB,
  CONTROL_FEATURE,
  // These compute a value.
  CONTROL_PLUS,
  CONTROL_CAT,
  CONTROL_DET,
} Control;

#define UNSTATED UINT64_MAX

typedef VEC(Cddl *) Cddls;

struct Cddl {
  CddlKind kind;
  Place place;
  Text text; // as it was written
  Cddls parts;
  Cddl *target;
  Json value; // a literal, whose numbers say whether they are integers or floats
  uint64_t major, info;
  uint64_t least, most; // occurrences
  bool is_cut, excludes_end;
  Control control;
  const Pattern *pattern;
  const TextGrammar *abnf;
};

typedef struct {
  Text name;
  VEC(Text) parameters;
  Cddl *body;
  bool is_assigned, is_standard;
} CddlRule;

typedef struct {
  Map by_name;
  VEC(CddlRule *) all;
} CddlRules;

static inline bool cddl_is_group(const Cddl *node) {
  return node->kind >= CDDL_GROUP_CHOICE;
}

// What a linked node stands for, past references and unwrapping.
static inline const Cddl *cddl_meaning(const Cddl *node) {
  while (node->target)
    node = node->target;
  return node;
}

// Adds the rules of a source. Those of the prelude yield to any that are there already.
bool cddl_read(Compilation *compilation, const GrammarSource *source, bool is_prelude,
               CddlRules *rules);
// Takes a number, a text string or a byte string. False, with no failure, if none comes next.
bool cddl_read_literal(Compilation *compilation, const GrammarSource *source, Scanner *scanner,
                       Json *value);
bool cddl_read_count(Scanner *scanner, uint64_t *count);
// Turns .plus, .cat or .det of two literals into the result. False if they are of the wrong kinds.
bool cddl_compute(Arena *arena, Control control, const Json *left, const Json *right, Json *result);
// The bytes of a text string or a byte string; NULL data for any other value.
Text cddl_string_bytes(Arena *arena, const Json *value);
