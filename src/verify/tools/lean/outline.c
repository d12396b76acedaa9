// A scanner for the words of a Lean source, and the few commands that an outline needs.
#include "verify/tools/lean/outline.h"

#include "support/base/buffer.h"
#include "support/base/limits.h"
#include "support/base/utf8.h"

#include <ctype.h>

typedef struct {
  Text source;
  size_t offset;
  size_t line;
} Scanner;

static const char *const declaring_words[] = {
    "theorem",   "lemma", "def",       "abbrev", "instance",
    "structure", "class", "inductive", "opaque", "axiom",
};

static Text rest_of(const Scanner *scanner) {
  return text_from(scanner->source, scanner->offset);
}

static void advance(Scanner *scanner, size_t bytes) {
  for (; bytes && scanner->offset < scanner->source.size; bytes--)
    scanner->line += scanner->source.data[scanner->offset++] == '\n';
}

static bool take(Scanner *scanner, const char *text) {
  const bool found = text_starts_with(rest_of(scanner), text);
  if (found)
    advance(scanner, strlen(text));
  return found;
}

static void skip_block_comment(Scanner *scanner) {
  for (size_t depth = 1; depth && rest_of(scanner).size;) {
    if (take(scanner, "/-"))
      depth++;
    else if (take(scanner, "-/"))
      depth--;
    else
      advance(scanner, 1);
  }
}

static void skip_blanks(Scanner *scanner) {
  while (rest_of(scanner).size) {
    if (take(scanner, "--"))
      advance(scanner, text_find(rest_of(scanner), "\n"));
    else if (take(scanner, "/-"))
      skip_block_comment(scanner);
    else if (isspace((unsigned char)*rest_of(scanner).data))
      advance(scanner, 1);
    else
      return;
  }
}

// Lean's letters beyond ASCII: Greek less λ, Π and Σ, letter-like symbols, and subscripts.
static bool is_letter(int32_t character) {
  static const int32_t ranges[][2] = {
      {'a', 'z'},       {'A', 'Z'},       {'_', '_'},       {0xC0, 0xD6},     {0xD8, 0xF6},
      {0xF8, 0x17F},    {0x391, 0x39F},   {0x3A1, 0x3A1},   {0x3A4, 0x3BA},   {0x3BC, 0x3FB},
      {0x1D62, 0x1D6A}, {0x1F00, 0x1FFE}, {0x2080, 0x209C}, {0x2100, 0x214F}, {0x1D49C, 0x1D59F},
  };
  for (size_t i = 0; i < COUNT_OF(ranges); i++)
    if (character >= ranges[i][0] && character <= ranges[i][1])
      return true;
  return false;
}

// The length of the name, with its dots, at the start of the text.
static size_t name_length(Text text) {
  size_t length = 0;
  for (size_t next = 0; next < text.size; length = next) {
    if (text_starts_with(text_from(text, next), "«")) {
      next = MIN(text.size, next + text_find(text_from(text, next), "»") + strlen("»"));
      continue;
    }
    const int32_t character = utf8_next(text, &next);
    const bool continues = character > 0 && character < 0x80 && strchr("0123456789'!?.", character);
    if (!is_letter(character) && !(length && continues))
      break;
  }
  return length - (length && text.data[length - 1] == '.');
}

// A name, a string or one other byte. Empty at the end.
static Text next_token(Scanner *scanner) {
  skip_blanks(scanner);
  const size_t start = scanner->offset;
  const size_t length = name_length(rest_of(scanner));
  if (length) {
    advance(scanner, length);
  } else if (take(scanner, "\"")) {
    while (rest_of(scanner).size && !take(scanner, "\""))
      advance(scanner, *rest_of(scanner).data == '\\' ? 2 : 1);
  } else if (!take(scanner, "'\"'") && !take(scanner, "'\\\"'")) {
    advance(scanner, 1);
  }
  return text_slice(scanner->source, start, scanner->offset);
}

LeanNames lean_outline_imports(Arena *arena, Text source) {
  Scanner scanner = {source, 0, 1};
  LeanNames imports = {};
  for (;;) {
    Text token = next_token(&scanner);
    if (text_is(token, "import")) {
      token = next_token(&scanner);
      token = text_is(token, "all") ? next_token(&scanner) : token;
      if (name_length(token))
        vec_push(arena, &imports, token);
    } else if (!text_is(token, "module") && !text_is(token, "prelude") &&
               !text_is(token, "public") && !text_is(token, "meta")) {
      return imports;
    }
  }
}

static bool declares(Text word) {
  for (size_t i = 0; i < COUNT_OF(declaring_words); i++)
    if (text_is(word, declaring_words[i]))
      return true;
  return false;
}

// The name that follows on this line, or nothing.
static Text take_name(Scanner *scanner) {
  Scanner ahead = *scanner;
  const Text token = next_token(&ahead);
  if (ahead.line != scanner->line || !name_length(token) || declares(token))
    return (Text){};
  *scanner = ahead;
  return token;
}

typedef struct {
  Arena *arena;
  Scanner scanner;
  LeanNames scopes; // the namespace that is open in each
  LeanHeadings headings;
  bool in_declaration;
} Outliner;

static Text open_space(const Outliner *outliner) {
  return outliner->scopes.count ? vec_last(&outliner->scopes) : (Text){};
}

static Text qualify(const Outliner *outliner, Text name) {
  const Text space = open_space(outliner);
  if (text_starts_with(name, "_root_."))
    return text_from(name, strlen("_root_."));
  if (!space.size || space.size > LIMIT_NESTING)
    return name;
  return text_format(outliner->arena, "%.*s.%.*s", TEXT_ARGS(space), TEXT_ARGS(name));
}

static void open_scopes(Outliner *outliner, Text name, bool is_namespace) {
  if (!name.size)
    vec_push(outliner->arena, &outliner->scopes, open_space(outliner));
  for (Text part; text_split(&name, '.', &part);)
    vec_push(outliner->arena, &outliner->scopes,
             is_namespace ? qualify(outliner, part) : open_space(outliner));
}

static void close_scopes(Outliner *outliner, Text name) {
  size_t count = !name.size;
  for (Text part; text_split(&name, '.', &part);)
    count++;
  outliner->scopes.count -= MIN(count, outliner->scopes.count);
}

static void begin_declaration(Outliner *outliner, Text kind) {
  const Text name = take_name(&outliner->scanner);
  outliner->in_declaration = name.size;
  if (name.size)
    vec_push(outliner->arena, &outliner->headings,
             (LeanHeading){qualify(outliner, name), kind, open_space(outliner),
                           .line = outliner->scanner.line});
}

LeanHeadings lean_outline_headings(Arena *arena, Text source) {
  Outliner outliner = {arena, .scanner = {source, 0, 1}};
  for (Text token, last = {}; (token = next_token(&outliner.scanner)).size; last = token) {
    if (text_is(last, ".") || text_is(last, "`") || text_is(last, "[") ||
        text_is(last, "deriving")) {
      // A field, a quoted name or an attribute, even if it is spelt like a keyword.
    } else if (declares(token)) {
      begin_declaration(&outliner, token);
      continue;
    } else if (text_is(token, "namespace") || text_is(token, "section")) {
      open_scopes(&outliner, take_name(&outliner.scanner), text_is(token, "namespace"));
      outliner.in_declaration = false;
    } else if (text_is(token, "mutual")) {
      open_scopes(&outliner, (Text){}, false);
    } else if (text_is(token, "end")) {
      close_scopes(&outliner, take_name(&outliner.scanner));
      outliner.in_declaration = false;
    } else if (text_is(token, "example")) {
      outliner.in_declaration = false;
    }
    if (outliner.in_declaration && name_length(token))
      vec_push(arena, &vec_last(&outliner.headings).mentions, token);
  }
  return outliner.headings;
}
