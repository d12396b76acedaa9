// One document's edits of another.
#include "engine/authoring/edit.h"

typedef struct {
  Arena *arena;
  const AispDocument *edit, *target;
  Diagnostics *diagnostics;
  Edits edits;
} Amendment;

// A definition is named by its name alone, and any statement by itself.
static bool is_meant(const AispStatement *asked, const AispStatement *found, bool replaces) {
  const Text name = replaces                         ? asked->name
                    : asked->node->kind == AISP_NAME ? asked->node->text
                                                     : (Text){};
  return (name.size && text_equal(name, found->name)) ||
         (!replaces && aisp_nodes_equal(asked->node, found->node));
}

static void change(Amendment *amendment, AispBlockKind kind, const AispStatement *asked,
                   bool replaces) {
  const size_t before = amendment->edits.count;
  AISP_EACH_BLOCK (block, amendment->target)
    AISP_EACH_STATEMENT (found, block)
      if (block->kind == kind && is_meant(asked, found, replaces))
        edit_add(amendment->arena, &amendment->edits, found->span,
                 replaces ? aisp_span_text(amendment->edit, asked->span) : TEXT(" "));
  if (amendment->edits.count == before)
    diagnose_error(amendment->diagnostics, "edit", aisp_place(asked->span),
                   "the document has no such %s in a block of this kind",
                   replaces ? "definition" : "statement");
}

static void add(Amendment *amendment, const AispBlock *asked) {
  const AispBlock *home = NULL, *last = NULL;
  AISP_EACH_BLOCK (block, amendment->target) {
    home = block->kind == asked->kind && block->body == AISP_BODY_BRACES ? block : home;
    last = block_rank(block) < block_rank(asked) ? block : last;
  }
  const Text body =
      text_trim(aisp_span_text(amendment->edit, block_inside(amendment->edit, asked)));
  const uint32_t at = home   ? block_inside(amendment->target, home).end
                      : last ? last->span.end
                             : amendment->target->header.span.end;
  edit_add(amendment->arena, &amendment->edits, (AispSpan){at, at},
           home ? text_format(amendment->arena, "\n  %.*s\n", TEXT_ARGS(body))
                : text_format(amendment->arena, "\n⟦%.*s⟧{\n  %.*s\n}", TEXT_ARGS(asked->tag),
                              TEXT_ARGS(body)));
}

Text aisp_amend(Arena *arena, const AispDocument *edit, const AispDocument *target,
                Diagnostics *diagnostics) {
  Amendment amendment = {arena, edit, target, .diagnostics = diagnostics};
  AISP_EACH_BLOCK (block, edit) {
    const bool replaces = text_is(block->name, "Replace");
    if (text_is(block->name, "Add") && block->count)
      add(&amendment, block);
    for (size_t i = 0; (replaces || text_is(block->name, "Remove")) && i < block->count; i++)
      change(&amendment, block->kind, &block->statements[i], replaces);
  }
  if (!amendment.edits.count && !diagnostics_error(diagnostics))
    diagnose_error(diagnostics, "edit", NO_SPAN, "this asks for no change")->hint =
        "put statements in blocks such as ⟦Σ:Replace⟧, ⟦Γ:Add⟧ or ⟦Λ:Remove⟧";
  return diagnostics_error(diagnostics) ? (Text){}
                                        : edits_apply(arena, target->source, amendment.edits);
}
