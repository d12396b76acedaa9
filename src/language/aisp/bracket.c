// What stands in brackets: groups, tuples, sets, comprehensions, lists and intervals.
#include "language/aisp/parser.h"

static bool push_separated(AispParser *parser, const AispToken *open) {
  const bool bare = open == parser->bare_list && open->bracket != AISP_BRACKET_ROUND;
  const bool round = open->bracket == AISP_BRACKET_ROUND;
  while (parser->at < parser->end) {
    const AispNode *item = bare ? aisp_parse_bare_value(parser) : NULL;
    if (!item)
      item = aisp_parse_expression(parser, round ? AISP_LEVEL_DEFINITION : AISP_LEVEL_STATEMENT);
    if (!aisp_push(parser, item))
      return false;
    const AispToken *next = aisp_current(parser);
    if (next->kind == AISP_TOKEN_COMMA || next->kind == AISP_TOKEN_SEMICOLON)
      parser->at++;
    else if (next->kind != AISP_TOKEN_END && (round || next->gap < AISP_GAP_LINE))
      return false;
  }
  return true;
}

bool aisp_push_items(AispParser *parser) {
  const AispToken *open = parser->at;
  if (open->partner == 0)
    return false;
  const AispToken *outer_end = parser->end;
  const bool outer_bars = parser->in_bars;
  parser->at++;
  parser->end = open + open->partner;
  parser->in_bars = false;
  const bool parsed = push_separated(parser, open);
  parser->end = outer_end;
  parser->in_bars = outer_bars;
  parser->at += parsed;
  return parsed;
}

// x|P states a condition, where a|b and a|b|c list alternatives.
static bool states_condition(const AispNode *node) {
  if (!aisp_is_infix(node, AISP_OP_BAR) || node->parenthesised)
    return false;
  const AispNode *right = node->children[1];
  return right->count > 0 && !aisp_is_infix(right, AISP_OP_BAR);
}

// Splits the first item of a set, x∈S|P or x:T|P, into the pattern and the first condition.
static bool split_comprehension(AispParser *parser, size_t mark) {
  const AispNode *first = parser->pending.items[mark];
  const bool only = parser->pending.count == mark + 1;
  const AispNode *bar = only && aisp_is_infix(first, AISP_OP_COLON) ? first->children[1] : first;
  if (!states_condition(bar))
    return false;
  const AispNode *pattern = bar->children[0];
  if (bar != first) {
    const AispNode **sides = arena_reserve(parser->arena, 2 * sizeof(AispNode *));
    sides[0] = first->children[0];
    sides[1] = pattern;
    AispNode *typed = arena_reserve(parser->arena, sizeof(AispNode));
    *typed = *first;
    typed->children = sides;
    typed->span.end = pattern->span.end;
    pattern = typed;
  }
  aisp_push(parser, first);
  const AispNode **items = parser->pending.items;
  for (size_t i = parser->pending.count - 1; i > mark + 1; i--)
    items[i] = items[i - 1];
  items[mark] = pattern;
  items[mark + 1] = bar->children[1];
  return true;
}

static AispKind bracket_kind(AispParser *parser, const AispToken *open, size_t mark) {
  if (open[open->partner].bracket != open->bracket)
    return AISP_INTERVAL;
  switch (open->bracket) {
  case AISP_BRACKET_BRACE:
    return parser->pending.count > mark && split_comprehension(parser, mark) ? AISP_COMPREHENSION
                                                                             : AISP_SET;
  case AISP_BRACKET_SQUARE:
    return AISP_LIST;
  case AISP_BRACKET_ROUND:
  case AISP_BRACKET_ANGLE:
    return AISP_TUPLE;
  default:
    return AISP_ENCLOSED;
  }
}

AispNode *aisp_parse_brackets(AispParser *parser) {
  const AispToken *open = parser->at;
  const size_t mark = parser->pending.count;
  if (!aisp_push_items(parser))
    return NULL;
  const size_t count = parser->pending.count - mark;
  const AispKind kind = bracket_kind(parser, open, mark);
  if (kind == AISP_ENCLOSED && count == 0) { // the guide names its tier function ⌈⌉
    parser->at = open;
    return aisp_leaf(parser, AISP_NAME, open + 1);
  }
  if ((kind == AISP_INTERVAL && count != 2) || (kind == AISP_ENCLOSED && count != 1)) {
    parser->at--;
    return NULL;
  }
  if (kind == AISP_TUPLE && open->bracket == AISP_BRACKET_ROUND && count == 1) {
    AispNode *group = arena_reserve(parser->arena, sizeof(AispNode));
    *group = *parser->pending.items[--parser->pending.count];
    group->span = (AispSpan){open->span.start, parser->at[-1].span.end};
    group->parenthesised = true;
    return group;
  }
  return aisp_branch(parser, kind, open, open->span.start, mark);
}
