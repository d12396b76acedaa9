// Tokenizers' vocabularies, in the forms in which they are published.
#include "language/aisp/vocabulary.h"

#include "language/aisp/alphabet.h"
#include "language/aisp/lexer.h"
#include "support/base/map.h"
#include "support/base/utf8.h"
#include "support/json/json.h"

#include <sodium.h>

struct AispVocabulary {
  Map tokens;
};

static void add(Arena *arena, AispVocabulary *vocabulary, Text token) {
  if (token.size)
    map_insert(arena, &vocabulary->tokens, token, NULL);
}

// An object from token to id or, for a unigram model, a list of pairs of token and score.
static bool add_json(Arena *arena, AispVocabulary *vocabulary, Text text,
                     Diagnostics *diagnostics) {
  const Json *root = json_read(arena, text, diagnostics);
  const Json *inner = json_get(json_get(root, "model"), "vocab");
  const Json *tokens = inner ? inner : root;
  for (uint32_t i = 0; json_is(tokens, JSON_OBJECT) && i < tokens->count; i++)
    add(arena, vocabulary, tokens->members[i].key);
  for (size_t i = 0; i < json_length(tokens); i++) {
    const Json *entry = json_at(tokens, i);
    add(arena, vocabulary, json_as_text(json_is(entry, JSON_ARRAY) ? json_at(entry, 0) : entry));
  }
  return root != NULL;
}

// A line of tiktoken is the token in base 64, a space and its rank.
static Text token_of_line(Arena *arena, Text line) {
  line.size -= text_ends_with(line, "\r");
  const size_t space = text_find(line, " ");
  unsigned char *bytes = arena_reserve(arena, space + 1);
  size_t size;
  int64_t rank;
  if (text_to_integer(text_from(line, space + 1), &rank) &&
      sodium_base642bin(bytes, space, line.data, space, NULL, &size, NULL,
                        sodium_base64_VARIANT_ORIGINAL) == 0)
    return (Text){(const char *)bytes, size};
  return text_slice(line, 0, text_find(line, "\t"));
}

const AispVocabulary *aisp_read_vocabulary(Arena *arena, Text text, Diagnostics *diagnostics) {
  AispVocabulary *vocabulary = NEW(arena, AispVocabulary);
  const Text trimmed = text_trim(text);
  const bool json = (text_starts_with(trimmed, "{") && text_ends_with(trimmed, "}")) ||
                    (text_starts_with(trimmed, "[\"") && text_ends_with(trimmed, "]"));
  if (json && !add_json(arena, vocabulary, text, diagnostics))
    return NULL;
  for (Text line; !json && text_split(&text, '\n', &line);)
    add(arena, vocabulary, token_of_line(arena, line));
  if (vocabulary->tokens.count > 0)
    return vocabulary;
  diagnose_error(diagnostics, "syntax", NO_SPAN, "the vocabulary holds no token");
  return NULL;
}

// Byte-level BPE writes each byte as a visible character: the 68 bytes that have none in Latin-1
// take, in order, the characters from U+0100 on.
static int32_t visible_byte(unsigned char byte) {
  enum {
    FIRST_SPARE = 0x100,
    DELETE = 0x7F,
    NO_BREAK_SPACE = 0xA0,
    SOFT_HYPHEN = 0xAD,
    LAST_SPARE = 0x143
  };
  if (byte <= ' ')
    return FIRST_SPARE + byte;
  if (byte >= DELETE && byte <= NO_BREAK_SPACE)
    return FIRST_SPARE + ' ' + 1 + (byte - DELETE);
  return byte == SOFT_HYPHEN ? LAST_SPARE : byte;
}

static bool is_one_token(Arena *arena, const AispVocabulary *vocabulary, Text symbol) {
  const bool byte_level =
      map_find(&vocabulary->tokens, TEXT("Ġ")) && map_find(&vocabulary->tokens, TEXT("Ā"));
  Buffer written = {.arena = arena};
  for (size_t i = 0; byte_level && i < symbol.size; i++)
    utf8_add(&written, visible_byte((unsigned char)symbol.data[i]));
  return map_find(&vocabulary->tokens, byte_level ? buffer_text(&written) : symbol) != NULL;
}

void aisp_check_token_splits(const AispDocument *document, const AispVocabulary *vocabulary,
                             Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  AispLexer lexer = aisp_lexer(document->source, document->span);
  Map seen = {};
  AispToken token;
  for (aisp_next_token(&lexer, &token); token.kind != AISP_TOKEN_END;
       aisp_next_token(&lexer, &token)) {
    Text symbol = aisp_span_text(document, token.span);
    if ((unsigned char)symbol.data[0] < 0x80 || aisp_is_comment(&token))
      continue;
    if (token.kind == AISP_TOKEN_HEADER || token.kind == AISP_TOKEN_TAG)
      symbol = token.kind == AISP_TOKEN_TAG ? TEXT("⟦") : TEXT("𝔸");
    bool added;
    map_insert(arena, &seen, symbol, &added);
    if (added && aisp_find_symbol(symbol) && !is_one_token(arena, vocabulary, symbol))
      diagnose_warning(diagnostics, "token-split", (Span){token.span.start, symbol.size},
                       "%.*s is not one token of this vocabulary", TEXT_ARGS(symbol))
          ->hint = "the model reads it in pieces, wherever it stands";
  }
}
