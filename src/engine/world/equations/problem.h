// A problem is a claim as a person or a program stated it. A statement is that text, cut from its
// file but not read yet, so that statements can be read on many threads.
#pragma once

#include "language/algebra/law.h"
#include "language/algebra/theory/theory_file.h"
#include "support/json/json.h"

typedef enum {
  STATED_AS_LINE,   // HYPOTHESIS; HYPOTHESIS => GOAL
  STATED_AS_JSON,   // an object
  STATED_AS_FIELDS, // an object that is read already: an item of an array, or a row of a table
  STATED_AS_CLAIM,  // a problem of a theory file, which is read already
  STATED_AS_FAULT,  // nothing; the diagnostics say why
} StatementForm;

typedef struct {
  StatementForm form;
  const char *file; // "" for the command line
  Text source;
  size_t line;   // on which `source` starts
  size_t column; // the characters of that line before it
  // For STATED_AS_FIELDS. An offset here, less `origin`, is one in `source`.
  const Json *fields;
  size_t origin;
  const TheoryProblem *theory; // for STATED_AS_CLAIM
} Statement;

typedef struct {
  Json id;
  Claim claim; // of one goal
  Laws hints;
  bool asks_satisfiability;
} Problem;

// `constants` holds names, apart by commas or spaces. The problem has an id even if it has an
// error.
bool problem_read(Arena *arena, const Statement *statement, Text constants, Problem *problem,
                  Diagnostics *diagnostics);

// Whether a table's column or an object's field of this name gives the goal.
bool problem_names_goal(Text field);

// A law, and where it stands.
typedef struct {
  Text text;
  size_t offset;
  Text escaped; // the JSON string's own spelling from `offset` on, if it is one
} LawText;

typedef VEC(LawText) LawTexts;

// Reads laws over one signature, whose symbols are in an order that does not depend on theirs.
// NULL on an error.
const Law *laws_read(Arena *arena, LawTexts texts, Text constants, Signature *signature,
                     Diagnostics *diagnostics);
// Cuts off a comment that starts with #, % or //.
Text without_comment(Text line);
