// Reads each statement out in English. Brackets are kept wherever they decide the meaning.
#include "engine/authoring/render.h"

#include <cmark.h>
#include <ctype.h>

typedef struct {
  Buffer out;
  const AispDocument *document;
} Reader;

static void say(Reader *reader, const AispNode *node);

static void say_words(Reader *reader, const char *words) {
  buffer_add_string(&reader->out, words);
}

static void say_operand(Reader *reader, const AispNode *node, AispLevel around) {
  const AispLevel level = node->kind == AISP_INFIX    ? aisp_operators[node->op].level
                          : node->kind >= AISP_BINDER ? AISP_LEVEL_IMPLICATION
                                                      : AISP_LEVEL_APPLICATION;
  // English has no precedence between "and", "or" and "if".
  const bool is_bracketed =
      level < AISP_LEVEL_APPLICATION &&
      (level <= around || (level <= AISP_LEVEL_AND && around >= AISP_LEVEL_OR));
  say_words(reader, is_bracketed ? "(" : "");
  say(reader, node);
  say_words(reader, is_bracketed ? ")" : "");
}

static void say_list(Reader *reader, const AispNode *node, size_t first, size_t end,
                     const char *opener, const char *closer) {
  say_words(reader, opener);
  for (size_t i = first; i < end; i++) {
    say_words(reader, i > first ? ", " : "");
    say(reader, node->children[i]);
  }
  say_words(reader, closer);
}

static void say_name(Reader *reader, Text name) {
  static const char *const names[][2] = {{"⊤", "true"},
                                         {"⊥", "false"},
                                         {"∅", "nothing"},
                                         {"ℕ", "the natural numbers"},
                                         {"ℤ", "the integers"},
                                         {"ℝ", "the real numbers"},
                                         {"ℚ", "the rational numbers"},
                                         {"𝔹", "the truth values"},
                                         {"𝕊", "the strings"},
                                         {"◊⁺⁺", "Platinum"},
                                         {"◊⁺", "Gold"},
                                         {"◊", "Silver"},
                                         {"◊⁻", "Bronze"}};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    name = text_is(name, names[i][0]) ? text_of(names[i][1]) : name;
  buffer_add(&reader->out, name);
}

static void say_operator(Reader *reader, const AispNode *node) {
  const char *words =
      node->op == AISP_OP_COLON ? node->kind == AISP_BINDING ? "of type" : "is of type"
      : node->op == AISP_OP_IN && node->kind == AISP_BINDING ? "in"
                                                             : aisp_operators[node->op].words;
  buffer_printf(&reader->out, " %.*s ", TEXT_ARGS(words ? text_of(words) : node->text));
}

static void say_infix(Reader *reader, const AispNode *node) {
  const AispLevel level = aisp_operators[node->op].level;
  const bool is_conditional = node->op == AISP_OP_IMPLIES && node->count == 2;
  const AispNode *first = node->children[0];
  say_words(reader, is_conditional ? "if " : "");
  if (node->chained) {
    say(reader, first);
    say_words(reader, ", and ");
    first = first->children[first->count - 1];
  }
  say_operand(reader, first, level);
  for (size_t i = 1; i < node->count; i++) {
    if (is_conditional)
      say_words(reader, ", then ");
    else
      say_operator(reader, node);
    say_operand(reader, node->children[i], level);
  }
}

static void say_binding(Reader *reader, const AispNode *node) {
  const size_t names = node->count - (node->op != AISP_OP_NONE);
  say_list(reader, node, 0, names, "", "");
  if (names == node->count)
    return;
  say_words(reader, node->op == AISP_OP_IN || node->op == AISP_OP_COLON ? "" : " that");
  say_operator(reader, node);
  say(reader, node->children[names]);
}

static void say(Reader *reader, const AispNode *node) {
  const char *words = aisp_operators[node->op].words;
  const AispNode *last = node->count ? node->children[node->count - 1] : NULL;
  if (node->kind == AISP_NAME) {
    say_name(reader, node->text);
  } else if (node->kind == AISP_INFIX && node->op != AISP_OP_SUBSCRIPT) {
    say_infix(reader, node);
  } else if (node->kind == AISP_PREFIX && words) {
    say_words(reader, node->op == AISP_OP_PROVES ? "it is claimed that" : words);
    say_words(reader, " ");
    say_operand(reader, last,
                node->op == AISP_OP_PROVES || node->op == AISP_OP_THEREFORE ? AISP_LEVEL_JUDGEMENT
                                                                            : AISP_LEVEL_POWER);
  } else if (node->kind == AISP_BINDER) {
    say_words(reader, words);
    say_list(reader, node, 0, node->count - 1, " ",
             node->op == AISP_OP_LAMBDA    ? " that gives "
             : node->op == AISP_OP_FOR_ALL ? ", "
             : node->op < AISP_OP_LAMBDA   ? " such that "
                                           : " of ");
    say(reader, last);
  } else if (node->kind == AISP_BINDING) {
    say_binding(reader, node);
  } else if (node->kind == AISP_RULE) {
    say_list(reader, node, 0, node->count - 1, node->count > 1 ? "from " : "",
             node->count > 1 ? " it follows that " : "");
    say(reader, last);
  } else if (node->kind == AISP_SET || node->kind == AISP_TUPLE) {
    say_list(reader, node, 0, node->count, node->kind == AISP_SET ? "the set {" : "(",
             node->kind == AISP_SET ? "}" : ")");
  } else if (node->kind == AISP_COMPREHENSION) {
    say_list(reader, node, 0, 1, "the set of those where ", "");
    say_list(reader, node, 1, node->count, " and ", "");
  } else if (node->kind == AISP_ENCLOSED && text_is(node->text, "|")) {
    say_words(reader, "the size of ");
    say_operand(reader, last, AISP_LEVEL_POWER);
  } else {
    buffer_add(&reader->out, aisp_span_text(reader->document, node->span));
  }
}

// On one line. In Markdown, no character of it is markup.
static void add_text(Buffer *out, Text text, RenderStyle style) {
  for (size_t i = 0; i < text.size; i++) {
    const unsigned char byte = (unsigned char)text.data[i];
    if (style != RENDER_ENGLISH && ispunct(byte) &&
        !(byte == ',' || (i && (byte == '.' || byte == '-')) || byte == '('))
      buffer_add_byte(out, '\\');
    buffer_add_byte(out, byte < ' ' ? ' ' : (char)byte);
  }
}

static void add_block(Buffer *out, const AispDocument *document, const AispBlock *block,
                      RenderStyle style) {
  static const char *const titles[] = {
      "Foundation",   "Types",    "Rules",   "Functions", "Errors",  "Evidence", "Categories",
      "Translations", "Theorems", "Intents", "Other",     "Context", "Other"};
  buffer_printf(out, "\n%s%s", style == RENDER_ENGLISH ? "" : "## ", titles[block->kind]);
  if (block->name.size && !text_is(block->name, titles[block->kind])) {
    buffer_add_string(out, ": ");
    add_text(out, block->name, style);
  }
  buffer_add_string(out, style == RENDER_ENGLISH ? "\n" : "\n\n");
  AISP_EACH_STATEMENT (statement, block) {
    Reader reader = {{.arena = out->arena}, document};
    say(&reader, statement->node);
    buffer_add_string(out, style == RENDER_ENGLISH ? "  " : "- ");
    add_text(out, buffer_text(&reader.out), style);
    buffer_add_string(out, ".\n");
  }
}

Text aisp_render(Arena *arena, const AispDocument *document, RenderStyle style) {
  Buffer out = {.arena = arena};
  buffer_add_string(&out, style == RENDER_ENGLISH ? "" : "# ");
  add_text(&out, document->header.name.size ? document->header.name : TEXT("Document"), style);
  buffer_add_string(&out, "\n\nThis is a derived view. Edit the AISP source, not this text.\n");
  AISP_EACH_BLOCK (block, document)
    if (block->count)
      add_block(&out, document, block, style);
  if (style != RENDER_HTML)
    return buffer_text(&out);
  char *body = cmark_markdown_to_html(out.data, out.size, CMARK_OPT_DEFAULT);
  const Text page = text_format(
      arena, "<!doctype html>\n<meta charset=\"utf-8\">\n<title>A derived view of AISP</title>\n%s",
      body);
  free(body);
  return page;
}
