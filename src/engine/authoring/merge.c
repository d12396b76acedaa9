// Block composition.
#include "engine/authoring/edit.h"
#include "support/base/map.h"

typedef struct {
  const AispBlock *first;
  Text opener;
  Buffer body;
} Joined;

typedef struct {
  const AispStatement *statement;
  size_t document;
} Definer;

typedef struct {
  Arena *arena;
  const char *const *names;
  Diagnostics *diagnostics;
  VEC(Joined *) blocks;
  Map by_title, statements, definers;
} Merger;

static Joined *joined_for(Merger *merger, const AispDocument *document, const AispBlock *block) {
  const bool is_one = block->kind == AISP_BLOCK_EVIDENCE || !aisp_block_is_tagged(block);
  const Text title =
      text_format(merger->arena, "%d %.*s:%.*s", block->kind,
                  TEXT_ARGS(block->kind == AISP_BLOCK_UNLISTED ? block->tag : (Text){}),
                  TEXT_ARGS(is_one ? (Text){} : block->name));
  MapValue *slot = map_insert(merger->arena, &merger->by_title, title, NULL);
  if (!slot->pointer) {
    slot->pointer = arena_copy(
        merger->arena,
        &(Joined){block, aisp_span_text(document, block->opener), {.arena = merger->arena}},
        sizeof(Joined));
    vec_push(merger->arena, &merger->blocks, slot->pointer);
  }
  return slot->pointer;
}

// Whether an earlier document has said it, or has given that measure or context.
static bool is_redundant(Merger *merger, const AispDocument *document, size_t index,
                         const AispBlock *block, const AispStatement *statement) {
  const bool is_meta = block->kind == AISP_BLOCK_EVIDENCE || block->kind == AISP_BLOCK_PRELUDE;
  const Text text = aisp_span_text(document, statement->span);
  bool is_new;
  MapValue *said =
      map_insert(merger->arena, &merger->statements,
                 text_format(merger->arena, "%d %.*s", block->kind,
                             TEXT_ARGS(is_meta && statement->name.size ? statement->name : text)),
                 &is_new);
  if (!is_new && said->number != index)
    return true;
  said->number = index;
  MapValue *slot = statement->name.size && !is_meta
                       ? map_insert(merger->arena, &merger->definers, statement->name, NULL)
                       : &(MapValue){};
  const Definer *earlier = slot->constant;
  if (!earlier)
    slot->constant = arena_copy(merger->arena, &(Definer){statement, index}, sizeof(Definer));
  if (!earlier || earlier->document == index)
    return false;
  if (aisp_nodes_equal(earlier->statement->node, statement->node))
    return true;
  diagnose_error(merger->diagnostics, "clash", aisp_place(statement->span),
                 "%.*s is defined otherwise in %s", TEXT_ARGS(statement->name),
                 merger->names[earlier->document]);
  return false;
}

static void take_block(Merger *merger, const AispDocument *document, size_t index,
                       const AispBlock *block) {
  Buffer *body = &joined_for(merger, document, block)->body;
  const AispSpan inside = block_inside(document, block);
  uint32_t at = inside.start;
  buffer_add_string(body, block->kind == AISP_BLOCK_PRELUDE ? "\n" : "\n\n");
  AISP_EACH_STATEMENT (statement, block) {
    if (!is_redundant(merger, document, index, block, statement))
      continue;
    buffer_add(body, text_slice(document->source, at, statement->span.start));
    at = statement->span.end;
    at += at < inside.end &&
          (document->source.data[at] == ';' || document->source.data[at] == ',') &&
          !text_starts_with(text_from(document->source, at), ";;");
  }
  buffer_add(body, text_slice(document->source, at, inside.end));
}

static void take_document(Merger *merger, const AispDocument *document, size_t index) {
  size_t comment = 0;
  AISP_EACH_BLOCK (block, document) {
    for (; comment < document->comment_count &&
           document->comments[comment].span.start < block->span.end;
         comment++)
      if (document->comments[comment].span.start < block->span.start)
        buffer_printf(&joined_for(merger, document, block)->body, "\n%.*s",
                      TEXT_ARGS(aisp_span_text(document, document->comments[comment].span)));
    take_block(merger, document, index, block);
  }
  aisp_locate(document, merger->names[index], merger->diagnostics);
}

Text aisp_merge(Arena *arena, const AispDocument *const *documents, const char *const *names,
                size_t count, Diagnostics *diagnostics) {
  Merger merger = {arena, names, .diagnostics = diagnostics};
  Buffer out = {.arena = arena};
  for (size_t i = 0; i < count; i++)
    take_document(&merger, documents[i], i);
  buffer_add(&out, aisp_span_text(documents[0], documents[0]->header.span));
  for (int rank = -1; rank <= AISP_BLOCK_STRAY + 1; rank++)
    VEC_EACH (each, merger.blocks) {
      Joined *joined = *each;
      const bool is_tagged = aisp_block_is_tagged(joined->first),
                 is_evidence = joined->first->kind == AISP_BLOCK_EVIDENCE;
      if (block_rank(joined->first) == rank)
        buffer_printf(&out, "\n%.*s%s%.*s\n%s", TEXT_ARGS(is_tagged ? joined->opener : (Text){}),
                      !is_tagged    ? ""
                      : is_evidence ? "⟨\n"
                                    : "{\n",
                      TEXT_ARGS(text_trim(buffer_text(&joined->body))),
                      !is_tagged    ? ""
                      : is_evidence ? "⟩"
                                    : "}");
    }
  return aisp_format(arena, aisp_stamp(arena, buffer_text(&out)));
}
