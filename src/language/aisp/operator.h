// AISP's operators, and how tightly each binds. Several spellings may share one operator.
#pragma once

typedef enum {
  AISP_OP_NONE,

  AISP_OP_DEFINE,          // ≜
  AISP_OP_ASSIGN,          // ≔ :=
  AISP_OP_UPDATE,          // ←
  AISP_OP_INCREASE,        // +=
  AISP_OP_DECREASE,        // -=
  AISP_OP_PROVES,          // ⊢
  AISP_OP_MODELS,          // ⊨
  AISP_OP_NOT_PROVES,      // ⊬
  AISP_OP_NOT_MODELS,      // ⊭
  AISP_OP_THEREFORE,       // ∴
  AISP_OP_BECAUSE,         // ∵
  AISP_OP_COLON,           // :
  AISP_OP_BAR,             // | between alternatives
  AISP_OP_IMPLIES,         // ⇒ ⟹ =>
  AISP_OP_ARROW,           // → ->, an implication or a function type
  AISP_OP_IMPLIED_BY,      // ⇐
  AISP_OP_NOT_IMPLIES,     // ⇏
  AISP_OP_IFF,             // ⇔ ↔ ⟺ <=> <->
  AISP_OP_MAPS_TO,         // ↦
  AISP_OP_THEN,            // ≫
  AISP_OP_OR,              // ∨ ||
  AISP_OP_AND,             // ∧ &&
  AISP_OP_NOT,             // ¬
  AISP_OP_EQUAL,           // = ==
  AISP_OP_NOT_EQUAL,       // ≠ !=
  AISP_OP_IDENTICAL,       // ≡
  AISP_OP_NOT_IDENTICAL,   // ≢
  AISP_OP_LESS,            // <
  AISP_OP_AT_MOST,         // ≤ <=
  AISP_OP_GREATER,         // >
  AISP_OP_AT_LEAST,        // ≥ >=
  AISP_OP_IN,              // ∈
  AISP_OP_NOT_IN,          // ∉
  AISP_OP_CONTAINS,        // ∋
  AISP_OP_NOT_CONTAINS,    // ∌
  AISP_OP_SUBSET,          // ⊆
  AISP_OP_SUPERSET,        // ⊇
  AISP_OP_PROPER_SUBSET,   // ⊂
  AISP_OP_PROPER_SUPERSET, // ⊃
  AISP_OP_RELATION,        // any other relation, told apart by its text: ≈ ≻ ⊑ ⊣
  AISP_OP_RANGE,           // ..
  AISP_OP_PLUS,            // +
  AISP_OP_MINUS,           // - −
  AISP_OP_UNION,           // ∪
  AISP_OP_DIFFERENCE,      // ∖
  AISP_OP_CONCATENATE,     // ⧺ ++
  AISP_OP_OTHER_SUM,       // ⊕ ⊖ △ ±, told apart by their text
  AISP_OP_TIMES,           // * · ⋅
  AISP_OP_CROSS,           // ×, a product of numbers or of types
  AISP_OP_DIVIDE,          // / ÷
  AISP_OP_MODULO,          // % mod; as a postfix, per cent
  AISP_OP_INTERSECTION,    // ∩
  AISP_OP_OTHER_PRODUCT,   // ⊗ ⊙ ⊛ ◇ ⋄, told apart by their text
  AISP_OP_COMPOSE,         // ∘
  AISP_OP_POWER,           // ^
  AISP_OP_PROJECT,         // ↓
  AISP_OP_SUBSCRIPT,       // the _ of id_{…}: the second operand is the AISP_SET in braces
  AISP_OP_SUPERSCRIPT,     // postfix; its text is the raised characters: ² ⁺ ⁻¹ ⁿ
  AISP_OP_OPTIONAL,        // postfix ?

  AISP_OP_FOR_ALL,       // ∀
  AISP_OP_EXISTS,        // ∃
  AISP_OP_EXISTS_UNIQUE, // ∃!
  AISP_OP_EXISTS_NONE,   // ∄
  AISP_OP_LAMBDA,        // λ
  AISP_OP_PI,            // Π
  AISP_OP_SIGMA,         // Σ

  AISP_OP_COUNT,
} AispOperator;

// From loosest to tightest.
typedef enum {
  AISP_LEVEL_NONE, // never infix
  AISP_LEVEL_STATEMENT,
  AISP_LEVEL_DEFINITION,
  AISP_LEVEL_JUDGEMENT,
  AISP_LEVEL_ANNOTATION,
  AISP_LEVEL_ALTERNATIVE,
  AISP_LEVEL_IMPLICATION,
  AISP_LEVEL_SEQUENCE,
  AISP_LEVEL_OR,
  AISP_LEVEL_AND,
  AISP_LEVEL_UPDATE,
  AISP_LEVEL_COMPARISON,
  AISP_LEVEL_RANGE,
  AISP_LEVEL_SUM,
  AISP_LEVEL_PRODUCT,
  AISP_LEVEL_COMPOSITION,
  AISP_LEVEL_POWER,
  AISP_LEVEL_APPLICATION,
} AispLevel;

typedef enum {
  AISP_GROUPS_LEFT,
  AISP_GROUPS_RIGHT,
} AispGrouping;

typedef struct {
  const char *name;  // in the JSON form of a tree
  const char *glyph; // the preferred spelling; NULL where only the text tells operators apart
  const char *words; // how it reads in English; NULL where it is best left as a symbol
  AispLevel level;   // as an infix operator
  AispGrouping grouping;
} AispOperatorInfo;

extern const AispOperatorInfo aisp_operators[AISP_OP_COUNT];
