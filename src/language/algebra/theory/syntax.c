// Tokens, and precedence climbing.
#include "language/algebra/theory/syntax.h"

#include <ctype.h>

#include "support/base/limits.h"

enum {
  LOOSEST = 1000,
  QUANTIFIED = 750,
  OPERATION = 500,
};

typedef struct {
  Fixity fixity;
  int precedence;
} Operator;

typedef struct {
  Text text;
  bool is_quoted;
  size_t start, end;
} Token;

bool syntax_fail(SyntaxReader *reader, const char *code, size_t offset, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!reader->has_failed)
    diagnose_va(reader->diagnostics, SEVERITY_ERROR, code, (Span){offset, 1}, format, arguments);
  va_end(arguments);
  reader->has_failed = true;
  return false;
}

void syntax_declare(SyntaxReader *reader, Text name, Fixity fixity, int precedence) {
  const void *declared =
      fixity == FIXITY_ORDINARY
          ? NULL
          : arena_copy(reader->arena, &(Operator){fixity, precedence}, sizeof(Operator));
  if (fixity == FIXITY_PREFIX || fixity == FIXITY_ORDINARY)
    map_insert(reader->arena, &reader->before, name, NULL)->constant = declared;
  if (fixity != FIXITY_PREFIX)
    map_insert(reader->arena, &reader->after, name, NULL)->constant = declared;
}

void syntax_start(SyntaxReader *reader) {
  static const struct {
    TheoryDialect dialect;
    const char *names;
    Operator is;
  } defaults[] = {
      {DIALECT_TPTP, ":", {FIXITY_RIGHT, 900}},
      {DIALECT_TPTP, "<=> => <= <~> ~| ~&", {FIXITY_INFIX, 800}},
      {DIALECT_TPTP, "~", {FIXITY_PREFIX, QUANTIFIED}},
      {DIALECT_PROVER9, "#", {FIXITY_RIGHT, 810}},
      {DIALECT_PROVER9, "<-> -> <-", {FIXITY_INFIX, 800}},
      {DIALECT_PROVER9, "== < <= > >=", {FIXITY_INFIX, 700}},
      {DIALECT_PROVER9, "v", {FIXITY_INFIX, OPERATION}},
      {DIALECT_PROVER9, "'", {FIXITY_POSTFIX, 300}},
      {DIALECT_NONE, "|", {FIXITY_RIGHT, 790}},
      {DIALECT_NONE, "&", {FIXITY_RIGHT, 780}},
      {DIALECT_NONE, "= !=", {FIXITY_INFIX, 700}},
      {DIALECT_NONE, "+ * @ / \\ ^", {FIXITY_INFIX, OPERATION}},
      {DIALECT_NONE, "-", {FIXITY_PREFIX, 350}},
  };
  for (size_t i = 0; i < COUNT_OF(defaults); i++)
    for (Text rest = text_of(defaults[i].names), name; text_split(&rest, ' ', &name);)
      if (!defaults[i].dialect || defaults[i].dialect == reader->dialect)
        syntax_declare(reader, name, defaults[i].is.fixity, defaults[i].is.precedence);
}

static const Operator *operator_in(const Map *operators, Text name) {
  const MapValue *found = map_find(operators, name);
  return found ? found->constant : NULL;
}

static void skip_blanks(SyntaxReader *reader) {
  for (Text rest; (rest = text_from(reader->text, reader->at)).size;) {
    const char *closer = reader->dialect == DIALECT_PROVER9 && text_starts_with(rest, "%BEGIN")
                             ? "END%"
                         : *rest.data == '%'                                               ? "\n"
                         : reader->dialect == DIALECT_TPTP && text_starts_with(rest, "/*") ? "*/"
                                                                                           : NULL;
    if (!closer && !isspace((unsigned char)*rest.data))
      return;
    reader->at += closer ? MIN(text_find(rest, closer) + strlen(closer), rest.size) : 1;
  }
}

static bool is_word_byte(char byte) {
  return isalnum((unsigned char)byte) || byte == '_' || byte == '$';
}

// Of a run of signs, the longest start that is a known operator, or else the whole run.
static size_t sign_length(const SyntaxReader *reader, Text rest) {
  enum {
    LONGEST_RUN = 32
  };
  size_t run = 0;
  while (run < MIN(rest.size, LONGEST_RUN) && !is_word_byte(rest.data[run]) &&
         !isspace((unsigned char)rest.data[run]) &&
         !strchr(reader->dialect == DIALECT_TPTP ? "()[],.%\"'" : "()[],.%\"", rest.data[run]))
    run++;
  for (size_t length = run; length; length--)
    if (operator_in(&reader->after, text_slice(rest, 0, length)) ||
        operator_in(&reader->before, text_slice(rest, 0, length)))
      return length;
  return MAX(run, 1);
}

static Token peek(SyntaxReader *reader) {
  skip_blanks(reader);
  const Text rest = reader->has_failed ? (Text){} : text_from(reader->text, reader->at);
  size_t length = 0;
  if (rest.size && (*rest.data == '"' || (*rest.data == '\'' && reader->dialect == DIALECT_TPTP))) {
    for (length = 1; length < rest.size && rest.data[length] != *rest.data; length++)
      length += rest.data[length] == '\\' && reader->dialect == DIALECT_TPTP;
    if (length >= rest.size)
      syntax_fail(reader, "syntax", reader->at, "this quote is never closed");
    const bool is_object =
        *rest.data == '"' && reader->dialect == DIALECT_TPTP; // which keeps its quotes
    return (Token){text_slice(rest, !is_object, length + is_object), true, reader->at,
                   reader->at + length + 1};
  }
  while (length < rest.size && is_word_byte(rest.data[length]))
    length++;
  length = length || !rest.size ? length : sign_length(reader, rest);
  return (Token){text_slice(rest, 0, length), false, reader->at, reader->at + length};
}

static bool take(SyntaxReader *reader, const char *mark) {
  const Token token = peek(reader);
  const bool is_there = !token.is_quoted && text_is(token.text, mark);
  reader->at = is_there ? token.end : reader->at;
  return is_there;
}

static void expect(SyntaxReader *reader, const char *mark) {
  if (!take(reader, mark))
    syntax_fail(reader, "syntax", reader->at, "expected `%s`", mark);
}

static Syntax *node_of(SyntaxReader *reader, Token token) {
  reader->at = token.end;
  return arena_copy(reader->arena, &(Syntax){token.text, token.is_quoted, .offset = token.start},
                    sizeof(Syntax));
}

static Syntax *with_part(SyntaxReader *reader, Syntax *node, const Syntax *part) {
  vec_push(reader->arena, &node->parts, part);
  node->height = MAX(node->height, part->height + 1);
  if (node->height > LIMIT_NESTING)
    syntax_fail(reader, "limit", node->offset, "nested deeper than the limit of %d", LIMIT_NESTING);
  return node;
}

static const Syntax *read_within(SyntaxReader *reader, int most);

static Syntax *read_parts(SyntaxReader *reader, Syntax *node, const char *closer) {
  if (take(reader, closer))
    return node;
  do
    with_part(reader, node, read_within(reader, LOOSEST));
  while (take(reader, ","));
  expect(reader, closer);
  return node;
}

static const Syntax *read_quantified(SyntaxReader *reader, Syntax *node, bool is_universal) {
  Syntax variables = {};
  if (reader->dialect == DIALECT_TPTP) {
    expect(reader, "[");
    read_parts(reader, &variables, "]");
    expect(reader, ":");
  } else {
    with_part(reader, &variables, node_of(reader, peek(reader)));
  }
  node->name = is_universal ? TEXT("all") : TEXT("exists");
  const Syntax *body = read_within(reader, QUANTIFIED);
  while (variables.parts.count) {
    Syntax *bound = arena_copy(reader->arena, node, sizeof *node);
    body = with_part(reader, with_part(reader, bound, vec_pop(&variables.parts)), body);
  }
  return body;
}

static const Syntax *read_operand(SyntaxReader *reader) {
  const Token token = peek(reader);
  const bool is_tptp = reader->dialect == DIALECT_TPTP;
  if (take(reader, "(")) {
    const Syntax *inner = read_within(reader, LOOSEST);
    expect(reader, ")");
    return inner;
  }
  if (!token.is_quoted && (!token.text.size || strchr(")],.", *token.text.data)))
    syntax_fail(reader, "syntax", token.start, "expected a term");
  Syntax *node = node_of(reader, token);
  const Operator *prefix = token.is_quoted ? NULL : operator_in(&reader->before, token.text);
  const Text next = peek(reader).text;
  if (syntax_is(node, "[", 0))
    return read_parts(reader, node, "]");
  if (syntax_is(node, is_tptp ? "!" : "all", 0) || syntax_is(node, is_tptp ? "?" : "exists", 0))
    return read_quantified(reader, node, syntax_is(node, is_tptp ? "!" : "all", 0));
  if (prefix && next.size && !strchr(")],", *next.data))
    return with_part(reader, node, read_within(reader, prefix->precedence));
  return take(reader, "(") ? read_parts(reader, node, ")") : node;
}

static const Operator *following_operator(SyntaxReader *reader, Token token) {
  static const Operator twee_infix = {FIXITY_INFIX, OPERATION};
  const Operator *known = token.is_quoted ? NULL : operator_in(&reader->after, token.text);
  const bool is_sign = !token.is_quoted && token.text.size && !is_word_byte(*token.text.data) &&
                       !strchr("()[],.", *token.text.data);
  return known || reader->dialect != DIALECT_TPTP || !is_sign ? known : &twee_infix;
}

static const Syntax *read_within(SyntaxReader *reader, int most) {
  if (++reader->depth > LIMIT_NESTING)
    syntax_fail(reader, "limit", reader->at, "nested deeper than the limit of %d", LIMIT_NESTING);
  const Syntax *left = read_operand(reader);
  int last = 0; // the precedence of what `left` has become
  for (const Operator *next;
       (next = following_operator(reader, peek(reader))) && next->precedence <= most;
       last = next->precedence) {
    Syntax *node = with_part(reader, node_of(reader, peek(reader)), left);
    if (last == next->precedence && next->fixity == FIXITY_INFIX)
      syntax_fail(reader, "syntax", node->offset,
                  "this needs brackets: `%.*s` groups neither to the left nor to the right",
                  TEXT_ARGS(node->name));
    left = next->fixity == FIXITY_POSTFIX
               ? node
               : with_part(reader, node,
                           read_within(reader, next->precedence - (next->fixity != FIXITY_RIGHT)));
  }
  reader->depth--;
  return left;
}

const Syntax *syntax_next(SyntaxReader *reader) {
  if (peek(reader).end == reader->at)
    return NULL;
  const Syntax *sentence = read_within(reader, LOOSEST);
  expect(reader, ".");
  return reader->has_failed ? NULL : sentence;
}
