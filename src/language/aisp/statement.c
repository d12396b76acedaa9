// Cuts a block's tokens into statements, and gathers those around a rule bar into a rule.
#include "language/aisp/parser.h"

// What a statement has shown so far, outside brackets.
typedef struct {
  bool binder;
  bool definition;
  bool proof; // π:… runs to its ∎, over semicolons
} Seen;

static bool starts_definition(const AispParser *parser, const AispToken *token) {
  return token->kind == AISP_TOKEN_NAME && aisp_token_at(parser, token + 1)->op == AISP_OP_DEFINE;
}

// Whether the last token of a line needs the next line.
static bool is_pending(const AispParser *parser, const AispToken *last, Seen seen) {
  switch (last->kind) {
  case AISP_TOKEN_COMMA:
    return true;
  case AISP_TOKEN_DOT:
    return seen.binder;
  case AISP_TOKEN_OPERATOR:
    break;
  default:
    return aisp_is_continuing_keyword(parser, last);
  }
  // Next to its operand, each of these may end an expression: |x|, T?, T*, 30%, 97×.
  const bool may_end = last->op == AISP_OP_BAR || last->op == AISP_OP_OPTIONAL ||
                       last->op == AISP_OP_MODULO || last->op == AISP_OP_CROSS ||
                       text_is(aisp_token_text(parser, last), "*");
  if (may_end && last->gap == AISP_GAP_NONE)
    return false;
  return last->op == AISP_OP_COLON || aisp_operators[last->op].level == AISP_LEVEL_IMPLICATION ||
         !starts_definition(parser, last + 1);
}

// Whether the first token of a line carries on the line before.
static bool carries_on(const AispParser *parser, const AispToken *first) {
  if (first->kind != AISP_TOKEN_OPERATOR)
    return aisp_is_continuing_keyword(parser, first) && !starts_definition(parser, first);
  const AispToken *next = aisp_token_at(parser, first + 1);
  if (next->op == AISP_OP_COLON || next->op == AISP_OP_DEFINE || next->op == AISP_OP_ASSIGN)
    return false;
  switch (first->op) {
  case AISP_OP_BAR:
    return next->gap != AISP_GAP_NONE;
  case AISP_OP_MINUS:
  case AISP_OP_OTHER_SUM:
  case AISP_OP_OTHER_PRODUCT:
    return false;
  default:
    return aisp_operators[first->op].level > AISP_LEVEL_ANNOTATION;
  }
}

static bool ends_operand(const AispToken *token) {
  return token->kind != AISP_TOKEN_OPERATOR && token->kind != AISP_TOKEN_BINDER &&
         token->kind != AISP_TOKEN_DOT && token->kind != AISP_TOKEN_COMMA;
}

static bool ends_before(const AispParser *parser, const AispToken *token, Seen seen) {
  if (token->kind == AISP_TOKEN_RULE_BAR)
    return true;
  if (token->gap >= AISP_GAP_LINE)
    return !is_pending(parser, token - 1, seen) && !carries_on(parser, token);
  if (token->kind == AISP_TOKEN_SEMICOLON)
    return !seen.proof || token[-1].kind == AISP_TOKEN_QED;
  if (!seen.definition || seen.binder)
    return false;
  // δ≜0.8, τ≜◊ and δ≜0.8 τ≜◊ are two statements each.
  if (token->kind == AISP_TOKEN_COMMA)
    return starts_definition(parser, aisp_token_at(parser, token + 1));
  return token->gap != AISP_GAP_NONE && ends_operand(token - 1) && starts_definition(parser, token);
}

static const AispToken *statement_end(const AispParser *parser, const AispToken *first,
                                      AispBlockKind block) {
  Seen seen = {.proof = block == AISP_BLOCK_THEOREMS && aisp_is_word(parser, first, "π")};
  const AispToken *token = first;
  do {
    seen.binder |= token->kind == AISP_TOKEN_BINDER || aisp_is_word(parser, token, "let");
    seen.definition |= token->op == AISP_OP_DEFINE;
    token = aisp_skip(token);
  } while (token < parser->end && !ends_before(parser, token, seen));
  return token;
}

// Premises stand side by side above a bar, two spaces apart or more.
static const AispToken *premise_end(const AispToken *first, const AispToken *end) {
  const AispToken *token = aisp_skip(first);
  for (; token < end; token = aisp_skip(token)) {
    const bool starts = token->kind != AISP_TOKEN_OPERATOR || token->op == AISP_OP_NOT ||
                        token->op == AISP_OP_PROVES;
    if (token->gap == AISP_GAP_WIDE && starts && ends_operand(token - 1))
      break;
  }
  return token;
}

// Finds the [label] that ends a rule on one line: a ⊢ b [name].
static const AispToken *label_start(const AispToken *first, const AispToken *end) {
  if (end[-1].bracket != AISP_BRACKET_SQUARE)
    return end;
  bool judgement = false;
  const AispToken *last = first;
  for (; aisp_skip(last) < end; last = aisp_skip(last))
    judgement |= last->op == AISP_OP_PROVES;
  const bool labelled = last > first && last->partner > 0 && ends_operand(last - 1) &&
                        last->gap >= (judgement ? AISP_GAP_SPACE : AISP_GAP_WIDE);
  return labelled ? last : end;
}

static const AispNode *parse_sequence(AispParser *parser) {
  const AispNode *first = aisp_parse_expression(parser, AISP_LEVEL_STATEMENT);
  if (!first || aisp_current(parser)->kind != AISP_TOKEN_COMMA)
    return first;
  aisp_push(parser, first);
  while (aisp_current(parser)->kind == AISP_TOKEN_COMMA) {
    parser->at++;
    if (!aisp_push(parser, aisp_parse_expression(parser, AISP_LEVEL_STATEMENT)))
      return NULL;
  }
  return aisp_branch(parser, AISP_SEQUENCE, NULL, first->span.start, 0);
}

static const AispNode *opaque_node(AispParser *parser, AispSpan span) {
  AispNode *node = arena_reserve(parser->arena, sizeof(AispNode));
  *node = (AispNode){.kind = AISP_OPAQUE,
                     .span = span,
                     .text = {parser->text + span.start, span.end - span.start}};
  return node;
}

// ≜≜≜ earns density and says nothing.
static bool defines_nothing(const AispToken *first, const AispToken *end) {
  bool defines = false;
  while (first < end && (first->kind == AISP_TOKEN_OPERATOR || first->kind == AISP_TOKEN_BINDER)) {
    defines |= first->op == AISP_OP_DEFINE || first->op == AISP_OP_ASSIGN;
    first++;
  }
  return first == end && defines;
}

static void warn_opaque(AispParser *parser, AispSpan span, const char *cause, const char *hint) {
  diagnose_warning(parser->diagnostics, "opaque", aisp_place(span),
                   "%s, so the statement is kept as text", cause)
      ->hint = hint;
}

static void report_opaque(AispParser *parser, const AispToken *end, AispSpan span) {
  const AispToken *at = parser->at;
  if (parser->too_deep)
    aisp_report_nesting(parser->diagnostics, span);
  else if (defines_nothing(parser->first, end))
    diagnose_error(parser->diagnostics, "syntax", aisp_place(span), "this defines nothing")->hint =
        "write a statement, such as name≜value";
  else if (at >= end)
    warn_opaque(parser, end[-1].span, "the expression breaks off here", "finish it");
  else if (at->kind == AISP_TOKEN_OPEN && at->partner == 0)
    warn_opaque(parser, at->span, "this bracket is never closed", "close it");
  else
    warn_opaque(parser, (AispSpan){at->span.start, span.end}, "this is no expression",
                "write it in symbols, quote it, or make it a ;; comment");
}

static AispStatement parse_statement(AispParser *parser, const AispToken *first,
                                     const AispToken *end) {
  AispStatement statement = {.span = {first->span.start, end[-1].span.end}};
  const AispToken *block_end = parser->end;
  const AispToken *label = label_start(first, end);
  if (label < end)
    statement.label = (Text){parser->text + label->span.end, end[-1].span.start - label->span.end};
  if (end - first > 1 && first->kind == AISP_TOKEN_NAME &&
      (first[1].op == AISP_OP_DEFINE || first[1].op == AISP_OP_ASSIGN))
    statement.name = aisp_token_text(parser, first);
  parser->first = parser->at = first;
  parser->end = label - (label - first > 1 && label[-1].kind == AISP_TOKEN_QED);
  parser->pending.count = 0;
  parser->bare_list = NULL;
  parser->too_deep = false;
  statement.node = parse_sequence(parser);
  if (!statement.node || parser->at != parser->end || statement.node->kind == AISP_SYMBOL) {
    report_opaque(parser, end, statement.span);
    statement.node = opaque_node(parser, statement.span);
  }
  parser->end = block_end;
  return statement;
}

static Text bar_label(Text bar) {
  const char *open = memchr(bar.data, '[', bar.size);
  if (!open || bar.data[bar.size - 1] != ']')
    return (Text){bar.data, 0};
  return (Text){open + 1, (size_t)(bar.data + bar.size - open) - 2};
}

// Replaces the statements from `premises` on, the last being the conclusion, with one rule.
static void gather_rule(AispParser *parser, size_t premises, const AispToken *bar) {
  const AispStatement *parts = parser->statements.items + premises;
  const size_t count = parser->statements.count - premises;
  AispStatement rule = {
      .span = {count > 1 ? parts[0].span.start : bar->span.start, parts[count - 1].span.end},
      .label = bar_label(aisp_token_text(parser, bar))};
  bool opaque = false;
  parser->pending.count = 0;
  for (size_t i = 0; i < count; i++) {
    opaque |= parts[i].node->kind == AISP_OPAQUE;
    aisp_push(parser, parts[i].node);
  }
  rule.node = opaque ? NULL : aisp_branch(parser, AISP_RULE, NULL, rule.span.start, 0);
  if (!rule.node) {
    rule.node = opaque_node(parser, rule.span);
    if (!opaque)
      aisp_report_nesting(parser->diagnostics, rule.span);
  }
  parser->statements.count = premises;
  vec_push(parser->arena, &parser->statements, rule);
}

void aisp_parse_statements(AispParser *parser, const AispToken *tokens, size_t count,
                           AispBlock *block) {
  const AispToken *bar = NULL;
  size_t premises = 0; // the first statement that a rule bar would take
  parser->statements.count = 0;
  parser->end = tokens + count;
  for (const AispToken *token = tokens; token < parser->end;) {
    if (token->gap == AISP_GAP_PARAGRAPH && !bar)
      premises = parser->statements.count;
    if (token->kind == AISP_TOKEN_SEMICOLON || token->kind == AISP_TOKEN_COMMA ||
        token->kind == AISP_TOKEN_RULE_BAR) {
      bar = token->kind == AISP_TOKEN_RULE_BAR ? token : bar;
      token++;
      continue;
    }
    const AispToken *end = statement_end(parser, token, block->kind);
    const bool above_bar = !bar && aisp_token_at(parser, end)->kind == AISP_TOKEN_RULE_BAR;
    while (token < end) {
      const AispToken *part_end = above_bar ? premise_end(token, end) : end;
      const AispStatement statement = parse_statement(parser, token, part_end);
      vec_push(parser->arena, &parser->statements, statement);
      premises = statement.name.size > 0 && !bar ? parser->statements.count : premises;
      token = part_end;
    }
    if (bar) {
      gather_rule(parser, premises, bar);
      premises = parser->statements.count;
      bar = NULL;
    }
  }
  block->count = parser->statements.count;
  block->statements =
      arena_copy(parser->arena, parser->statements.items, block->count * sizeof(AispStatement));
}
