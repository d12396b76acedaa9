// Reads a text grammar. PEG, ABNF and EBNF all write a rule as a name and a choice of sequences of
// terms, so one reader does that, and a Notation says how each spells the rest.
#pragma once

#include "language/grammar/scanner.h"
#include "language/grammar/text/rules.h"

typedef struct Notation Notation;

typedef struct {
  const Notation *notation;
  Rules *rules;
  const GrammarSource *source;
  Scanner scanner;
  size_t depth;
} RuleReader;

// The start of a rule: its name and the sign that follows.
typedef struct {
  Text name;
  bool extends; // adds choices to a rule, as ABNF's =/ does
} RuleHead;

struct Notation {
  const char *choice_sign;
  const char *rule_example; // for the message when no rule starts where one should
  bool allows_empty_choice;
  void (*skip_space)(Scanner *scanner);                // comments too
  bool (*scan_head)(Scanner *scanner, RuleHead *head); // may move the cursor when it fails
  const Expression *(*read_term)(RuleReader *reader);  // NULL after reporting a mistake
};

extern const Notation abnf_notation, ebnf_notation, peg_notation;

// Adds every rule of `source` to `rules`.
bool notation_read(const Notation *notation, const GrammarSource *source, Rules *rules);

// The same for a source that starts with one bare expression, which becomes the first rule.
bool notation_read_embedded(const Notation *notation, const GrammarSource *source, Rules *rules);

// For the notations' own use. Each function that returns an expression returns NULL on a mistake.

Place reader_place(const RuleReader *reader);

// Reports that `expected` should stand at the cursor.
const Expression *reader_expected(RuleReader *reader, const char *expected);

// A choice of sequences, then the `closer` of the bracket that has just been taken.
const Expression *reader_group(RuleReader *reader, const char *closer);

// Applies a ?, * or + that follows `term`.
const Expression *reader_suffix(RuleReader *reader, const Expression *term);

// Takes one character of a string or class as the notation writes it. Returns SCAN_END if it
// cannot.
typedef int32_t CharacterReader(Scanner *scanner);

// A string, from its opening quote, which the cursor is at.
const Expression *reader_string(RuleReader *reader, CharacterReader *read, bool ignores_case);

// A class such as [^a-z_], after its opening bracket.
const Expression *reader_class(RuleReader *reader, CharacterReader *read);
