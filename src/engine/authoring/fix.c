// The recoveries of the guide's ⟦Χ⟧, and its density optimiser. Each proposes edits, which are kept
// only if the document then says the same.
#include "engine/authoring/edit.h"
#include "language/aisp/glyph.h"

typedef struct {
  Arena *arena;
  const AispDocument *document;
  const Repairs *repairs;
  Edits edits;
} Mending;

static void replace(Mending *mending, uint32_t start, uint32_t end, const char *replacement) {
  edit_add(mending->arena, &mending->edits, (AispSpan){start, end}, text_of(replacement));
}

static uint32_t offset_of(const Mending *mending, const char *part) {
  return (uint32_t)(part - mending->document->source.data);
}

static void close_blocks(Mending *mending) {
  AISP_EACH_BLOCK (block, mending->document)
    if (block->body != AISP_BODY_BARE && !block->closed)
      replace(mending, block->span.end, block->span.end,
              block->body == AISP_BODY_BRACES ? "\n}" : "\n⟩");
}

static void add_header(Mending *mending) {
  if (!mending->document->header.present)
    replace(
        mending, 0, 0,
        text_format(mending->arena, "𝔸5.1.%s@%s\n", mending->repairs->name, mending->repairs->date)
            .data);
}

static void restyle_comments(Mending *mending) {
  for (const AispComment *comment = mending->document->comments;
       comment && comment < mending->document->comments + mending->document->comment_count;
       comment++)
    if (comment->kind == AISP_COMMENT_FOREIGN)
      replace(mending, comment->span.start,
              comment->span.start +
                  (mending->document->source.data[comment->span.start] == '#' ? 1 : 2),
              ";;");
}

static void mend_tags(Mending *mending) {
  AISP_EACH_BLOCK (block, mending->document)
    if (aisp_block_is_tagged(block) && aisp_intended_tag(block->tag))
      replace(mending, offset_of(mending, block->tag.data),
              offset_of(mending, block->tag.data + block->tag.size), aisp_intended_tag(block->tag));
}

static void mend_lookalikes(Mending *mending) {
  for (size_t i = 0; i < mending->document->lookalike_count; i++) {
    const AispSpan span = mending->document->lookalikes[i];
    uint32_t width;
    const char *intended =
        aisp_intended_glyph(aisp_decode(mending->document->source.data + span.start, &width));
    if (intended && span.start + width == span.end)
      replace(mending, span.start, span.end, intended);
  }
}

static void bracket_evidence(Mending *mending) {
  AISP_EACH_BLOCK (block, mending->document) {
    if (block->kind != AISP_BLOCK_EVIDENCE || block->body != AISP_BODY_BRACES || !block->closed)
      continue;
    const AispSpan inside = block_inside(mending->document, block);
    replace(mending, inside.start - 1, inside.start, "⟨");
    replace(mending, inside.end, block->span.end, "⟩");
  }
}

static void add_blocks(Mending *mending) {
  const uint32_t end = mending->document->span.end;
  const bool ends_line = text_ends_with(mending->document->source, "\n");
  for (size_t i = 0; i < AISP_REQUIRED_BLOCKS; i++) {
    const AispBlockKind kind = aisp_required_blocks[i];
    if (!aisp_has_block(mending->document, kind))
      replace(mending, end, end,
              text_format(mending->arena, "%s⟦%s⟧%s%s", ends_line ? "" : "\n", aisp_block_tag(kind),
                          kind == AISP_BLOCK_EVIDENCE ? "⟨⟩" : "{}", ends_line ? "\n" : "")
                  .data);
  }
}

// Each block moves with the comments above it. Those that have no fixed place follow their
// neighbour.
static void order_blocks(Mending *mending) {
  const AispDocument *document = mending->document;
  Buffer by_kind[AISP_BLOCK_EVIDENCE + 1] = {};
  uint32_t first = UINT32_MAX, at = document->header.span.end;
  AispBlockKind place = 0, highest = 0;
  bool is_ordered = true;
  AISP_EACH_BLOCK (block, document) {
    const Text after = text_from(document->source, block->span.end),
               line = text_slice(after, 0, text_find(after, "\n"));
    const uint32_t end =
        block->span.end + (uint32_t)(text_starts_with(text_trim(line), ";;") ? line.size : 0);
    if (block->kind != AISP_BLOCK_PRELUDE) {
      place = block->kind <= AISP_BLOCK_EVIDENCE ? block->kind
              : block->kind == AISP_BLOCK_STRAY  ? place
                                                 : MIN(place, AISP_BLOCK_ERRORS);
      is_ordered &= place >= highest;
      highest = MAX(highest, place);
      first = MIN(first, at);
      by_kind[place].arena = mending->arena;
      buffer_add_string(&by_kind[place], "\n\n");
      buffer_add(&by_kind[place], text_trim(text_slice(document->source, at, end)));
    }
    at = end;
  }
  for (size_t kind = 0; !is_ordered && kind < COUNT_OF(by_kind); kind++)
    edit_add(mending->arena, &mending->edits, (AispSpan){first, at},
             (Text){by_kind[kind].data, by_kind[kind].size});
}

static void densify_node(Mending *mending, const AispNode *node) {
  const char *glyph = aisp_operators[node->op].glyph;
  for (size_t i = 0; i < node->count; i++) {
    const Text between =
        i && node->kind == AISP_INFIX
            ? text_trim(text_slice(mending->document->source, node->children[i - 1]->span.end,
                                   node->children[i]->span.start))
            : (Text){};
    if (between.size > 1 && between.size <= strlen("<=>") && strchr("<>=-:&|!", *between.data) &&
        glyph && (unsigned char)*glyph > '~')
      replace(mending, offset_of(mending, between.data),
              offset_of(mending, between.data + between.size), glyph);
    densify_node(mending, node->children[i]);
  }
}

static void densify(Mending *mending) {
  AISP_EACH_BLOCK (block, mending->document)
    AISP_EACH_STATEMENT (statement, block)
      densify_node(mending, statement->node);
}

static const struct {
  void (*propose)(Mending *mending);
  const char *done;
} recoveries[] = {
    {close_blocks, "closed a block"},
    {add_header, "added the header"},
    {restyle_comments, "rewrote comments with ;;"},
    {mend_tags, "wrote a block's tag in Greek"},
    {mend_lookalikes, "replaced look-alike symbols"},
    {bracket_evidence, "put the evidence in ⟨⟩"},
    {add_blocks, "added the missing blocks, empty"},
    {order_blocks, "put the blocks in order"},
    {densify, "wrote operators as AISP's symbols"},
};

static size_t error_count(const Parsed *parsed) {
  size_t count = 0;
  VEC_EACH (diagnostic, parsed->diagnostics.list)
    count += diagnostic->severity == SEVERITY_ERROR;
  return count;
}

Text aisp_fix(Arena *arena, Text source, Repairs *repairs) {
  Parsed parsed = parse_text(arena, source);
  // A recovery may make room for an earlier one, so they go round until none applies.
  for (size_t next = 0, idle = 0;
       idle < COUNT_OF(recoveries) && repairs->done.count < 4 * COUNT_OF(recoveries);
       next = (next + 1) % COUNT_OF(recoveries)) {
    Mending mending = {arena, parsed.document, .repairs = repairs};
    recoveries[next].propose(&mending);
    const Parsed mended =
        mending.edits.count
            ? parse_text(arena, edits_apply(arena, parsed.document->source, mending.edits))
            : parsed;
    const bool is_kept = mending.edits.count && error_count(&mended) <= error_count(&parsed) &&
                         documents_say_the_same(arena, parsed.document, mended.document);
    idle = is_kept ? 0 : idle + 1;
    if (is_kept) {
      parsed = mended;
      vec_push(arena, &repairs->done, recoveries[next].done);
    }
  }
  return parsed.document->source;
}
