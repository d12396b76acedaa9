// The syntax tree of an AISP document.
//
// A tree lives in the arena that parsed it, and its texts point into the source, which must
// outlive it. Spans are byte offsets into the whole file, also for a document inside Markdown.
// No expression is taller than the nesting limit, so a walk may recurse.
#pragma once

#include "language/aisp/operator.h"
#include "support/base/diagnostic.h"

typedef struct {
  uint32_t start;
  uint32_t end;
} AispSpan;

typedef enum {
  // Leaves. `text` is the spelling.
  AISP_NAME,   // x, x', V_H, ℕ, ⊤, ⊥, ∅, ◊⁺, ⟦Ω⟧
  AISP_NUMBER, // 42, 0.02, 1e-9, ¾; never signed
  AISP_STRING, // with its quotes; see aisp_string_value
  AISP_ATOM,   // a bare slug, path, date, hash, version or quantity; see aisp_atom_expression
  AISP_SYMBOL, // an operator that is mentioned and not applied, as in {∧,∨}; has `op`
  AISP_OPAQUE, // a whole statement that is no expression

  // Operators. `op` says which, and `text` is how it was spelled.
  AISP_PREFIX,  // ¬a, -a, ⊢a, ∴a, ≥¾, and a quantifier with no body: ∃user(id)
  AISP_POSTFIX, // T?, T*, 30%, x²
  AISP_INFIX,   // two operands, or more where one left-associative operator repeats: a∧b∧c

  // Application. The first child is what is applied, and the rest are the arguments.
  AISP_CALL,    // f(a,b)
  AISP_INDEX,   // a[i], ℝ[0,1], case[…]
  AISP_GENERIC, // List⟨T⟩
  AISP_APPLY,   // juxtaposition: Vec n T, Name{…}, □P
  AISP_MEMBER,  // a.b: one child, and `text` is the field

  // Brackets. The children are the items.
  AISP_SET,           // {a,b}; a record when its items are name:value or name≜value
  AISP_TUPLE,         // ⟨a,b⟩, (a,b) and (); a record likewise
  AISP_LIST,          // [a,b]
  AISP_INTERVAL,      // (a,b] or [a,b): `text` is the opening bracket
  AISP_COMPREHENSION, // {x∈S|P,Q}: the pattern, then the conditions
  AISP_ENCLOSED,      // |a|, ‖a‖, ⌈a⌉, ⌊a⌋, ⟪a⟫: `text` is the opening bracket
  AISP_SEQUENCE,      // a whole statement of items between commas: x,y:ℤ or A,B⊢C

  // `op` is ∀ ∃ ∃! ∄ λ Π or Σ. The children are AISP_BINDINGs, and the body last.
  AISP_BINDER,
  // One or more AISP_NAMEs. Unless `op` is AISP_OP_NONE the last child is their domain, and `op`
  // relates each name to it: x,y∈S (AISP_OP_IN), x:T (AISP_OP_COLON), ε>0 (AISP_OP_GREATER).
  AISP_BINDING,
  AISP_LET,  // let pattern=value in body: those three
  AISP_IF,   // condition, consequence and, if written, alternative
  AISP_RULE, // a rule bar: the premises above it, and the conclusion last
} AispKind;

typedef struct AispNode AispNode;
struct AispNode {
  AispKind kind;
  AispOperator op;
  AispSpan span; // includes parentheses around it
  Text text;
  const AispNode *const *children;
  uint32_t count;
  uint16_t height;
  bool parenthesised;
  // A comparison whose first operand is the comparison before it: a≤b<c means a≤b ∧ b<c.
  bool chained;
};

typedef struct {
  const AispNode *node;
  AispSpan span; // with its label and ∎, without the semicolon
  Text name;     // of `name≜…` or `name≔…`, even when the statement is opaque; else empty
  Text label;    // of a rule, without brackets: ax-header; else empty
} AispStatement;

typedef enum {
  AISP_BLOCK_FOUNDATION, // Ω
  AISP_BLOCK_TYPES,      // Σ
  AISP_BLOCK_RULES,      // Γ
  AISP_BLOCK_FUNCTIONS,  // Λ
  AISP_BLOCK_ERRORS,     // Χ
  AISP_BLOCK_EVIDENCE,   // Ε
  AISP_BLOCK_CATEGORIES, // ℭ
  AISP_BLOCK_ROSETTA,    // ℜ
  AISP_BLOCK_THEOREMS,   // Θ
  AISP_BLOCK_INTENTS,    // ℑ
  AISP_BLOCK_UNLISTED,   // any other tag: ⟦Refs⟧
  AISP_BLOCK_PRELUDE,    // no block: the γ, ρ and ⊢ lines before the first one
  AISP_BLOCK_STRAY,      // no block: text between or after blocks
} AispBlockKind;

typedef enum {
  AISP_BODY_BRACES,
  AISP_BODY_ANGLES,
  AISP_BODY_BARE, // no brackets: a fault in a block, and normal outside one
} AispBody;

typedef struct {
  AispBlockKind kind;
  AispBody body;
  bool closed;
  Text tag;  // as written: Ω
  Text name; // Foundation; may be empty
  AispSpan span;
  AispSpan opener; // ⟦Ω:Foundation⟧
  const AispStatement *statements;
  size_t count;
} AispBlock;

typedef enum {
  AISP_COMMENT_NATIVE,  // ;; …
  AISP_COMMENT_FOREIGN, // # … or // …
  AISP_COMMENT_BANNER,  // ⦗Title⦘ and decorative lines
} AispCommentKind;

typedef struct {
  AispCommentKind kind;
  AispSpan span;
} AispComment;

// 𝔸5.1.name@2026-01-09. The parts are empty unless the header has that form.
typedef struct {
  bool present;
  AispSpan span;
  Text version;
  Text name;
  Text date;
} AispHeader;

// The operators that the score δ counts, grouped as the reference validator reports them.
typedef enum {
  AISP_SCORE_NONE,
  AISP_SCORE_DEFINITION,
  AISP_SCORE_ASSIGNMENT,
  AISP_SCORE_QUANTIFIER,
  AISP_SCORE_LAMBDA,
  AISP_SCORE_IMPLICATION,
  AISP_SCORE_SET,
  AISP_SCORE_COUNT,
} AispScore;

// What the lexer counted outside comments and strings.
typedef struct {
  uint32_t tokens;
  uint32_t alphabet; // tokens of 𝔄
  uint32_t scored[AISP_SCORE_COUNT];
} AispTally;

typedef struct {
  Text source;   // the whole file
  AispSpan span; // starts at the start of a line
  size_t line;   // the number of that line
  AispHeader header;
  const AispBlock *blocks; // in source order
  size_t block_count;
  const AispComment *comments; // in source order
  size_t comment_count;
  const AispSpan *lookalikes; // tokens with a character that passes for another
  size_t lookalike_count;
  AispTally tally;
} AispDocument;

static inline Span aisp_place(AispSpan span) {
  return (Span){span.start, span.end - span.start};
}

// diagnostics_locate, in time that depends on the document alone and not on its file.
void aisp_locate(const AispDocument *document, const char *file, Diagnostics *diagnostics);

// Visit each block of a document, and each statement of a block, through a pointer.
// NOLINTBEGIN(bugprone-macro-parentheses): declarators
#define AISP_EACH_BLOCK(block, document)                                                           \
  for (const AispBlock *block = (document)->blocks;                                                \
       block < (document)->blocks + (document)->block_count; block++)
#define AISP_EACH_STATEMENT(statement, block)                                                      \
  for (const AispStatement *statement = (block)->statements;                                       \
       statement < (block)->statements + (block)->count; statement++)
// NOLINTEND(bugprone-macro-parentheses)

Text aisp_span_text(const AispDocument *document, AispSpan span);

// The characters that a string literal stands for.
Text aisp_string_value(Arena *arena, const AispNode *string);

// The value of a statement `name≜value` or `name≔value`, or NULL if it is none or is opaque.
const AispNode *aisp_defined_value(const AispStatement *statement);

// The first statement in a block that defines `name`, or NULL.
const AispStatement *aisp_find_definition(const AispDocument *document, Text name);

bool aisp_is_infix(const AispNode *node, AispOperator op);

// Whether the two say the same, whatever their layout and their operators' spellings.
bool aisp_nodes_equal(const AispNode *a, const AispNode *b);
bool aisp_statements_equal(const AispStatement *a, const AispStatement *b);

// The letter of a listed block, such as "Ω"; NULL for the other kinds.
const char *aisp_block_tag(AispBlockKind kind);

// False for the prelude and for stray text.
bool aisp_block_is_tagged(const AispBlock *block);
