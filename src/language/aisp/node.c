// Builds the parser's nodes, and holds them under the nesting limit.
#include "language/aisp/parser.h"
#include "support/base/limits.h"

void aisp_report_nesting(Diagnostics *diagnostics, AispSpan span) {
  diagnose_error(diagnostics, "limit", aisp_place(span), "nesting is deeper than the limit of %d",
                 LIMIT_NESTING)
      ->hint = "close the brackets, or split the statement";
}

bool aisp_push(AispParser *parser, const AispNode *child) {
  if (child)
    vec_push(parser->arena, &parser->pending, child);
  return child != NULL;
}

AispNode *aisp_leaf(AispParser *parser, AispKind kind, const AispToken *last) {
  const AispSpan span = {parser->at->span.start, last->span.end};
  AispNode *node = arena_reserve(parser->arena, sizeof(AispNode));
  *node = (AispNode){.kind = kind,
                     .op = kind == AISP_SYMBOL ? last->op : AISP_OP_NONE,
                     .span = span,
                     .text = {parser->text + span.start, span.end - span.start}};
  parser->at = last + 1;
  return node;
}

AispNode *aisp_branch(AispParser *parser, AispKind kind, const AispToken *head, uint32_t start,
                      size_t mark) {
  const size_t count = parser->pending.count - mark;
  const AispNode **children = arena_reserve(parser->arena, count * sizeof(AispNode *));
  unsigned height = 0;
  for (size_t i = 0; i < count; i++) {
    children[i] = parser->pending.items[mark + i];
    height = children[i]->height >= height ? children[i]->height + 1U : height;
  }
  parser->pending.count = mark;
  if (height > LIMIT_NESTING) {
    parser->too_deep = true;
    return NULL;
  }
  AispNode *node = arena_reserve(parser->arena, sizeof(AispNode));
  *node = (AispNode){.kind = kind,
                     .op = head ? head->op : AISP_OP_NONE,
                     .span = {start, parser->at[-1].span.end},
                     .text = head ? aisp_token_text(parser, head) : (Text){parser->text, 0},
                     .children = children,
                     .count = (uint32_t)count,
                     .height = (uint16_t)height};
  return node;
}
