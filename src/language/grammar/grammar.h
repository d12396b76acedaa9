// Grammars: JSON Schema, CDDL, PEG, ABNF and EBNF. A grammar is compiled once, and then any number
// of threads may match subjects against it. Neither step does I/O, and both run under a budget.
#pragma once

#include "language/grammar/fault.h"
#include "support/json/json.h"

typedef enum {
  GRAMMAR_JSON_SCHEMA,
  GRAMMAR_CDDL,
  GRAMMAR_PEG,
  GRAMMAR_ABNF,
  GRAMMAR_EBNF,
  GRAMMAR_UNKNOWN,
} GrammarKind;

// As a claim's `grammarKind` spells it. Any other name is GRAMMAR_UNKNOWN.
GrammarKind grammar_kind_named(Text name);
// Whether it describes characters, as against values.
bool grammar_kind_is_textual(GrammarKind kind);

// How the bytes of a subject are read.
typedef enum {
  BODY_JSON,
  BODY_YAML, // each document of the stream must conform
  BODY_CBOR,
  BODY_TEXT,  // the characters of UTF-8
  BODY_BYTES, // each byte is a character
} BodyFormat;

typedef struct {
  const char *name; // for diagnostics
  Text text;
} GrammarSource;

// Finds a schema that another refers to. `beside` is where it would lie relative to the first
// source, or NULL. What `found` points to must outlive the grammar.
typedef bool GrammarResolver(void *context, const char *uri, const char *beside,
                             GrammarSource *found);

typedef struct {
  GrammarKind kind;
  // Read as one text. For JSON Schema, the first is the schema, and it may refer to the others.
  const GrammarSource *sources;
  size_t source_count;
  const char *start; // a rule, or the fragment of a subschema; NULL for the first
  bool builds_trees; // a text grammar yields parse trees
  bool draft7;       // the dialect of a schema that names none, in place of 2020-12
  bool asserts_formats;
  bool pedantic;            // what would be a warning about a schema or a format is an error
  GrammarResolver *resolve; // may be NULL
  void *resolve_context;
} GrammarOptions;

typedef struct Grammar Grammar;

// Sets `*grammar` only when it returns GRAMMAR_OK. The sources must outlive the grammar.
// Diagnostics come located.
GrammarFault grammar_compile(const GrammarOptions *options, Budget *budget,
                             Diagnostics *diagnostics, Grammar **grammar);
void grammar_free(Grammar *grammar);

typedef struct {
  GrammarFault fault;
  // If it conforms: an array of its documents or, for a grammar that builds trees, of its one tree.
  // A node of a tree is {"rule", "text", "start", "end", "children"}, and borrows the subject.
  Json bodies;
  const char *pointer; // the JSON Pointer of a value that was rejected, or NULL
} GrammarMatch;

// Allocates in the arena of `diagnostics`, whose spans are offsets in `subject`.
GrammarMatch grammar_match(const Grammar *grammar, Text subject, BodyFormat format, Budget *budget,
                           Diagnostics *diagnostics);
