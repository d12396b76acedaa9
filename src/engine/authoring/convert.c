// Sentences in, a document out.
#include "engine/authoring/convert.h"

#include <ctype.h>

#include "engine/authoring/edit.h"
#include "engine/authoring/rosetta.h"
#include "support/base/map.h"
#include "support/base/words.h"

// A line break ends a sentence unless the next line plainly goes on with it.
static size_t sentence_length(Text rest) {
  int depth = 0;
  bool is_quoted = false;
  for (size_t i = 0; i < rest.size; i++) {
    const char byte = rest.data[i];
    const Text after = text_slice(rest, i + 1, i + 1 + strlen("const "));
    const bool is_last = !after.size || isspace((unsigned char)*after.data);
    const bool goes_on = after.size &&
                         (*after.data == ' ' || islower((unsigned char)*after.data)) &&
                         !text_starts_with(after, "const ") && !text_starts_with(after, "let ");
    is_quoted = byte != '\n' && is_quoted != (byte == '"');
    depth += is_quoted ? 0 : (byte == '{') - (byte == '}');
    if (!is_quoted &&
        ((byte == '\n' && (text_starts_with(after, "\n") || text_starts_with(after, "\r\n") ||
                           (depth <= 0 && !goes_on))) ||
         (depth <= 0 && is_last && strchr(".;?!}", byte))))
      return i + 1;
  }
  return rest.size;
}

static const AispNode *only_statement(Arena *arena, Text text) {
  const Parsed parsed = parse_text(arena, text_format(arena, "⟦Γ⟧{\n%.*s\n}", TEXT_ARGS(text)));
  const AispDocument *document = parsed.document;
  const bool is_one = !parsed.diagnostics.list.count && !document->comment_count &&
                      document->block_count == 1 && document->blocks->count == 1;
  return is_one && document->blocks->statements->node->kind != AISP_OPAQUE
             ? document->blocks->statements->node
             : NULL;
}

static uint64_t numbers_digest(Arena *arena, Text text) {
  const Words words = words_in(arena, text);
  Map seen = {};
  uint64_t digest = 0;
  VEC_EACH (word, words) {
    bool is_new = isdigit((unsigned char)*word->folded.data);
    if (is_new && (map_insert(arena, &seen, word->folded, &is_new), is_new))
      digest += text_hash(word->folded);
  }
  return digest;
}

bool statement_may_translate(Arena *arena, Text statement, Text sentence) {
  return only_statement(arena, statement) &&
         numbers_digest(arena, statement) == numbers_digest(arena, sentence);
}

Phrases convert_phrases(Arena *arena, Text text) {
  Phrases phrases = {};
  for (size_t length; (text = text_trim(text)).size; text = text_from(text, length)) {
    length = sentence_length(text);
    const Text sentence = text_trim(text_slice(text, 0, length));
    const Text statement =
        rosetta_translate(arena, text_from(sentence, text_starts_with(sentence, "- ") ||
                                                         text_starts_with(sentence, "* ")));
    vec_push(arena, &phrases,
             (Phrase){sentence,
                      statement.data && statement_may_translate(arena, statement, sentence)
                          ? statement
                          : (Text){},
                      false});
  }
  return phrases;
}

double convert_confidence(Phrases phrases) {
  size_t all = 0, translated = 0;
  VEC_EACH (phrase, phrases) {
    all += phrase->sentence.size;
    translated += phrase->statement.data && !phrase->is_by_model ? phrase->sentence.size : 0;
  }
  return all ? (double)translated / (double)all : 0;
}

static AispBlockKind home_of(Arena *arena, const Phrase *phrase) {
  const AispNode *node = phrase->statement.data ? only_statement(arena, phrase->statement) : NULL;
  if (!node)
    return AISP_BLOCK_FOUNDATION;
  const AispNode *value = aisp_is_infix(node, AISP_OP_DEFINE) ? node->children[1] : node;
  return value->op == AISP_OP_LAMBDA                           ? AISP_BLOCK_FUNCTIONS
         : value != node || aisp_is_infix(node, AISP_OP_COLON) ? AISP_BLOCK_TYPES
                                                               : AISP_BLOCK_RULES;
}

static void write_comment(Buffer *out, const char *label, Text text) {
  buffer_printf(out, "  ;; %s: ", label);
  for (size_t i = 0; i < text.size; i++)
    buffer_add_byte(out, (unsigned char)text.data[i] < ' ' ? ' ' : text.data[i]);
  buffer_add_byte(out, '\n');
}

Text convert_document(Arena *arena, Phrases phrases, const char *name, const char *date) {
  static const char *const titles[] = {"Foundation", "Types", "Rules", "Functions"};
  Buffer blocks[COUNT_OF(titles)] = {}, out = {.arena = arena};
  VEC_EACH (phrase, phrases) {
    Buffer *block = &blocks[home_of(arena, phrase)];
    block->arena = arena;
    if (!phrase->statement.data || phrase->is_by_model)
      write_comment(block, phrase->is_by_model ? "by a model, from" : "untranslated",
                    phrase->sentence);
    if (phrase->statement.data)
      buffer_printf(block, "  %.*s;\n", TEXT_ARGS(phrase->statement));
  }
  buffer_printf(&out, "𝔸5.1.%s@%s\nγ≔converted\n", name, date);
  for (size_t i = 0; i < COUNT_OF(titles); i++)
    buffer_printf(&out, "⟦%s:%s⟧{\n%.*s}\n", aisp_block_tag((AispBlockKind)i), titles[i],
                  (int)blocks[i].size, blocks[i].size ? blocks[i].data : "");
  return aisp_format(arena, aisp_stamp(arena, buffer_text(&out)));
}
