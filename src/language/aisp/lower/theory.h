// What a document says, as ProofIR. Definitions are unfolded; names that nothing defines are
// uninterpreted symbols; the members of an enumeration are strings. docs/aisp.md has the rules.
#pragma once

#include "language/aisp/tree.h"
#include "language/logic/invariants.h"

typedef enum {
  AISP_ROLE_NONE, // context, evidence of form, or a note on a proof
  AISP_ROLE_DEFINITION,
  AISP_ROLE_DECLARATION, // its formula says that the name is of its type
  AISP_ROLE_RULE,
  AISP_ROLE_THEOREM, // of ⟦Θ⟧, or marked with ∴, or claimed in ⟦Ε⟧
} AispRole;

typedef struct {
  const AispStatement *statement;
  AispBlockKind block;
  AispRole role;
  const Expr
      *formula; // a definition's value; NULL for a type or a function, or if it does not lower
  const char *obstacle; // why it does not lower, or NULL
} AispMeaning;

typedef struct AispLowering AispLowering;

typedef struct {
  const AispDocument *document;
  VEC(AispMeaning) meanings; // one for each statement, in order
  Map declared;              // names to Sorts
  Map unread;                // the names in the statements that do not lower
  bool has_opaque_rule;
  AispLowering *lowering;
} AispTheory;

// `variables`, which may be NULL, has names that stand for given values even where the document
// defines them. A statement that breaks its own declarations is a `type` error.
const AispTheory *aisp_lower(Arena *arena, const AispDocument *document, const Map *variables,
                             Diagnostics *diagnostics);
// The definition of a name, or NULL.
const AispMeaning *aisp_meaning_of(const AispTheory *theory, Text name);
// Whether each item is `name:…` or `name≜…`.
bool aisp_is_record(const AispNode *node);
bool aisp_is_defined(const AispTheory *theory, Text name);
// Whether it is defined twice in different ways, and so stands for neither.
bool aisp_is_ambiguous(const AispTheory *theory, Text name);
// Whether a statement mentions the name, apart from defining it.
bool aisp_is_used(const AispTheory *theory, Text name);
// The formula that `value` is of the type. NULL if that is no type.
const Expr *aisp_lower_membership(const AispTheory *theory, const AispNode *type,
                                  const Expr *value);
// The node that a name stands for, through any number of definitions; any other node itself.
const AispNode *aisp_unfold(const AispTheory *theory, const AispNode *node);
// The formulas of the statements that have one of these roles, each as the bit 1 << role.
Exprs aisp_formulas(Arena *arena, const AispTheory *theory, unsigned roles);
// Whether it is a truth value by its form.
bool expr_is_formula(const Expr *expr);

// The rules of a text over `body`, which may be a document or bare statements. NULL on an error,
// which a statement that does not lower is.
const Invariants *aisp_invariants(Arena *arena, Text source, Diagnostics *diagnostics);
// A document's `key≜value` statements as one record. Bare words are strings, and ∅ is null.
Value aisp_record(Arena *arena, const AispDocument *document);
