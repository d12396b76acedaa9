// The outline of a document: its header, and where each block starts and ends.
#include "language/aisp/parse.h"

#include "language/aisp/parser.h"
#include "support/base/limits.h"

// How far the document reaches, and what it holds up to there.
typedef struct {
  uint32_t end;
  size_t comments;
  size_t lookalikes;
  AispTally tally;
} Progress;

typedef struct {
  AispParser parser;
  AispLexer lexer;
  AispToken next;
  AispExtent extent;
  Progress taken; // up to the last part that was finished
  bool abandoned;
  VEC(AispToken) tokens; // of the current block
  VEC(uint32_t) open;    // the places among them of the brackets still open
  size_t open_like_body; // how many of those are of the kind that opened the block
  VEC(AispBlock) blocks;
  VEC(AispComment) comments;
  VEC(AispSpan) lookalikes;
} Outline;

static void advance(Outline *outline) {
  static const AispCommentKind kinds[] = {[AISP_TOKEN_COMMENT] = AISP_COMMENT_NATIVE,
                                          [AISP_TOKEN_FOREIGN_COMMENT] = AISP_COMMENT_FOREIGN,
                                          [AISP_TOKEN_BANNER] = AISP_COMMENT_BANNER};
  AispToken *next = &outline->next;
  Arena *arena = outline->parser.arena;
  for (aisp_next_token(&outline->lexer, next); aisp_is_comment(next);
       aisp_next_token(&outline->lexer, next))
    vec_push(arena, &outline->comments, (AispComment){kinds[next->kind], next->span});
  if (next->lookalike)
    vec_push(arena, &outline->lookalikes, next->span);
}

// Counts the document as reaching to the end of the token in hand.
static void keep_progress(Outline *outline) {
  outline->taken = (Progress){outline->next.span.end, outline->comments.count,
                              outline->lookalikes.count, outline->lexer.tally};
}

static Text next_text(const Outline *outline) {
  return aisp_token_text(&outline->parser, &outline->next);
}

// Round and square brackets close each other, as intervals.
static bool closes(AispBracket open, AispBracket close) {
  return open == close || (open <= AISP_BRACKET_SQUARE && close <= AISP_BRACKET_SQUARE);
}

// A bracket of the block's own kind closes whatever was left open inside it, so that a cut-off
// line cannot cost the block its end.
static void pair_closer(Outline *outline, AispBracket body) {
  const bool strong = outline->next.bracket == body;
  while (outline->open.count > 0) {
    const uint32_t place = vec_last(&outline->open);
    const bool paired = closes(outline->tokens.items[place].bracket, outline->next.bracket);
    outline->open.count -= paired || strong;
    if (paired) {
      outline->tokens.items[place].partner = (uint32_t)outline->tokens.count - place;
      outline->open_like_body -= strong;
    }
    if (paired || !strong)
      return;
  }
}

static void take_token(Outline *outline, AispBracket body) {
  Arena *arena = outline->parser.arena;
  if (outline->next.kind == AISP_TOKEN_OPEN) {
    vec_push(arena, &outline->open, (uint32_t)outline->tokens.count);
    outline->open_like_body += outline->next.bracket == body;
    if (outline->open.count > LIMIT_NESTING) {
      aisp_report_nesting(outline->parser.diagnostics, outline->next.span);
      outline->abandoned = true;
      outline->lexer.position = outline->lexer.end;
    }
  } else if (outline->next.kind == AISP_TOKEN_CLOSE) {
    pair_closer(outline, body);
  }
  vec_push(NULL, &outline->tokens, outline->next);
  advance(outline);
}

static void finish_block(Outline *outline, AispBlock *block) {
  aisp_parse_statements(&outline->parser, outline->tokens.items,
                        outline->abandoned ? 0 : outline->tokens.count, block);
  vec_push(outline->parser.arena, &outline->blocks, *block);
  outline->tokens.count = outline->open.count = outline->open_like_body = 0;
}

static bool at_document_end(const Outline *outline) {
  return outline->next.kind == AISP_TOKEN_END || outline->next.kind == AISP_TOKEN_HEADER;
}

static bool tag_has_body(const Outline *outline) {
  AispLexer ahead = outline->lexer;
  AispToken token;
  aisp_next_token(&ahead, &token);
  return token.kind == AISP_TOKEN_OPEN &&
         (token.bracket == AISP_BRACKET_BRACE || token.bracket == AISP_BRACKET_ANGLE);
}

static uint32_t indentation(const Outline *outline) {
  return outline->next.span.start - outline->lexer.line_start;
}

// Inside a block a tag is an ordinary name, unless it opens a body no further in than that block.
static bool at_sibling(const Outline *outline, uint32_t block_indentation) {
  if (outline->next.gap < AISP_GAP_LINE || indentation(outline) > block_indentation)
    return false;
  return outline->next.kind == AISP_TOKEN_HEADER ||
         (outline->next.kind == AISP_TOKEN_TAG && tag_has_body(outline));
}

static void report_unclosed(Outline *outline, const AispBlock *block, AispBracket body) {
  const char *closer = body == AISP_BRACKET_BRACE ? "}" : "⟩";
  const Text opener = text_slice((Text){outline->parser.text, block->opener.end},
                                 block->opener.start, block->opener.end);
  const bool inner = outline->open_like_body > 0;
  diagnose_error(outline->parser.diagnostics, "syntax", aisp_place(block->opener),
                 "the block %.*s is never closed", TEXT_ARGS(opener))
      ->hint = text_format(outline->parser.arena, "end it with %s, and check that %s", closer,
                           inner ? "the brackets inside it are closed"
                                 : "no bracket, quote or comment inside it has taken that")
                   .data;
}

static void take_body(Outline *outline, AispBlock *block, uint32_t block_indentation) {
  const AispBracket body = outline->next.bracket;
  const AispToken *next = &outline->next;
  block->body = body == AISP_BRACKET_BRACE ? AISP_BODY_BRACES : AISP_BODY_ANGLES;
  block->span.end = next->span.end;
  for (advance(outline); next->kind != AISP_TOKEN_END && !at_sibling(outline, block_indentation);) {
    block->span.end = next->span.end;
    block->closed =
        next->kind == AISP_TOKEN_CLOSE && next->bracket == body && outline->open_like_body == 0;
    if (block->closed) {
      keep_progress(outline);
      advance(outline);
      return;
    }
    take_token(outline, body);
  }
  outline->taken.end = block->span.end;
  if (!outline->abandoned)
    report_unclosed(outline, block, body);
}

static void check_loose_token(Outline *outline) {
  const AispToken *next = &outline->next;
  Diagnostics *diagnostics = outline->parser.diagnostics;
  if (next->kind == AISP_TOKEN_CLOSE && outline->open.count == 0 &&
      (next->bracket == AISP_BRACKET_BRACE || next->bracket == AISP_BRACKET_ANGLE))
    diagnose_error(diagnostics, "syntax", aisp_place(next->span), "this bracket closes nothing")
        ->hint = "remove it, or the one that closed the block too early";
  if (next->kind == AISP_TOKEN_UNKNOWN && text_is(next_text(outline), "⟦"))
    diagnose_error(diagnostics, "syntax", aisp_place(next->span), "this ⟦ has no ⟧")->hint =
        "a block is written ⟦Ω:Name⟧{ … }";
}

static bool at_block(const Outline *outline) {
  return outline->next.kind == AISP_TOKEN_TAG &&
         (outline->next.gap >= AISP_GAP_LINE || outline->tokens.count == 0 ||
          tag_has_body(outline));
}

static bool at_prose(const Outline *outline) {
  return outline->extent == AISP_UNTIL_PROSE && outline->next.gap >= AISP_GAP_LINE &&
         outline->open.count == 0 && (unsigned char)next_text(outline).data[0] < 0x80 &&
         !text_is(next_text(outline), "CTX") && !text_is(next_text(outline), "REF");
}

// Takes the text up to the next block.
static void take_loose(Outline *outline, AispBlock *block) {
  block->body = AISP_BODY_BARE;
  while (!at_document_end(outline) && !at_block(outline) &&
         !(block->kind == AISP_BLOCK_PRELUDE && at_prose(outline))) {
    check_loose_token(outline);
    block->span.end = outline->next.span.end;
    keep_progress(outline);
    take_token(outline, AISP_BRACKET_NONE);
  }
}

static AispBlockKind kind_of_tag(Text tag) {
  for (AispBlockKind kind = 0; aisp_block_tag(kind); kind++)
    if (text_is(tag, aisp_block_tag(kind)))
      return kind;
  const char *intended = aisp_intended_tag(tag);
  return intended ? kind_of_tag(text_of(intended)) : AISP_BLOCK_UNLISTED;
}

static void parse_block(Outline *outline) {
  const Text opener = next_text(outline);
  const Text inner = text_slice(opener, strlen("⟦"), opener.size - strlen("⟧"));
  const size_t colon = text_find(inner, ":");
  AispBlock block = {.tag = text_trim(text_slice(inner, 0, colon)),
                     .name = text_trim(text_from(inner, colon + 1)),
                     .span = outline->next.span,
                     .opener = outline->next.span};
  block.kind = kind_of_tag(block.tag);
  const uint32_t block_indentation = indentation(outline);
  keep_progress(outline);
  advance(outline);
  const AispToken *next = &outline->next;
  if (next->kind == AISP_TOKEN_OPEN &&
      (next->bracket == AISP_BRACKET_BRACE || next->bracket == AISP_BRACKET_ANGLE)) {
    take_body(outline, &block, block_indentation);
  } else {
    diagnose_error(outline->parser.diagnostics, "syntax", aisp_place(block.opener),
                   "the block %.*s has no body in brackets", TEXT_ARGS(opener))
        ->hint = block.kind == AISP_BLOCK_EVIDENCE ? "put its claims between ⟨ and ⟩"
                                                   : "put its statements between { and }";
    take_loose(outline, &block);
  }
  finish_block(outline, &block);
}

static void parse_loose(Outline *outline, AispBlockKind kind) {
  AispBlock block = {.kind = kind, .closed = true, .span = outline->next.span};
  take_loose(outline, &block);
  if (outline->tokens.count > 0)
    finish_block(outline, &block);
}

static size_t count_digits(Text text, size_t from) {
  size_t at = from;
  while (at < text.size && text.data[at] >= '0' && text.data[at] <= '9')
    at++;
  return at - from;
}

static bool is_date(Text text) {
  static const char form[] = "0000-00-00";
  bool matches = text.size == strlen(form);
  for (size_t i = 0; matches && i < text.size; i++)
    matches = form[i] == '-' ? text.data[i] == '-' : count_digits(text, i) > 0;
  return matches;
}

static AispHeader parse_header(Text text, AispSpan span) {
  const AispHeader odd = {.present = true, .span = span};
  const Text rest = text_from(text, strlen("𝔸"));
  const size_t major = count_digits(rest, 0);
  const size_t version = major + 1 + count_digits(rest, major + 1);
  const size_t at = text_find(rest, "@");
  if (major == 0 || version == major + 1 || version + 1 >= at || rest.data[major] != '.' ||
      rest.data[version] != '.' || !is_date(text_from(rest, at + 1)))
    return odd;
  return (AispHeader){true, span, text_slice(rest, 0, version), text_slice(rest, version + 1, at),
                      text_from(rest, at + 1)};
}

static Outline outline_of(Arena *arena, Text source, AispSpan span, Diagnostics *diagnostics) {
  enum {
    USUAL_TOKENS = 128
  };
  Outline outline = {.parser = {.arena = arena, .text = source.data, .diagnostics = diagnostics},
                     .lexer = aisp_lexer(source, span),
                     .taken = {.end = span.start}};
  vec_reserve(NULL, &outline.tokens, USUAL_TOKENS); // on the heap, where growing leaves no copy
  advance(&outline);
  return outline;
}

AispDocument *aisp_parse_first(Arena *arena, Text source, AispSpan span, AispExtent extent,
                               Diagnostics *diagnostics) {
  AispDocument *document = NEW(arena, AispDocument);
  Outline outline = outline_of(arena, source, span, diagnostics);
  outline.extent = extent;
  if (outline.next.kind == AISP_TOKEN_HEADER) {
    document->header = parse_header(next_text(&outline), outline.next.span);
    keep_progress(&outline);
    advance(&outline);
  }
  parse_loose(&outline, AISP_BLOCK_PRELUDE);
  while (!at_document_end(&outline) && (at_block(&outline) || extent == AISP_UNTIL_HEADER))
    if (at_block(&outline))
      parse_block(&outline);
    else
      parse_loose(&outline, AISP_BLOCK_STRAY);
  const bool cut_short = outline.blocks.count > 0 && !vec_last(&outline.blocks).closed;
  if (extent == AISP_UNTIL_HEADER || cut_short || outline.abandoned) {
    keep_progress(&outline);
    const bool another = outline.next.kind == AISP_TOKEN_HEADER;
    outline.taken.end = another ? outline.lexer.line_start : span.end;
    outline.taken.tally.tokens -= another;
  }
  vec_free(&outline.tokens);
  document->source = source;
  document->span = (AispSpan){span.start, outline.taken.end};
  document->line = 1;
  // The lists are never NULL, so that they can be walked by pointer.
  vec_reserve(arena, &outline.blocks, 1);
  vec_reserve(arena, &outline.comments, 1);
  document->blocks = outline.blocks.items;
  document->block_count = outline.blocks.count;
  document->comments = outline.comments.items;
  document->comment_count = outline.taken.comments;
  document->lookalikes = outline.lookalikes.items;
  document->lookalike_count = outline.taken.lookalikes;
  document->tally = outline.taken.tally;
  return document;
}

const AispDocument *aisp_parse(Arena *arena, Text source, Diagnostics *diagnostics) {
  const AispDocument *document = aisp_parse_first(
      arena, source, (AispSpan){0, (uint32_t)source.size}, AISP_UNTIL_HEADER, diagnostics);
  if (document->span.end < source.size)
    diagnose_error(diagnostics, "syntax", (Span){document->span.end, strlen("𝔸")},
                   "a second document starts here")
        ->hint = "give one document at a time";
  return document;
}

const AispNode *aisp_atom_expression(Arena *arena, const AispDocument *document,
                                     const AispNode *atom) {
  Diagnostics ignored = {.arena = arena};
  const AispDocument *reading =
      aisp_parse_first(arena, document->source, atom->span, AISP_UNTIL_HEADER, &ignored);
  if (reading->block_count != 1 || reading->blocks->count != 1)
    return NULL;
  const AispNode *node = reading->blocks->statements->node;
  return node->kind == AISP_INFIX ? node : NULL;
}
