// The syntax of CDDL. A type in brackets reads as a group of one entry, which is then that type.
#include <ctype.h>

#include "language/grammar/cddl/node.h"

enum {
  MAJOR_TAG = 6
};

typedef struct {
  Compilation *compilation;
  const GrammarSource *source;
  Scanner scanner;
  size_t end; // of the last token
  size_t depth;
} Reader;

static Cddl *read_type(Reader *reader, Cddl *first);
static Cddl *read_operation(Reader *reader);
static Cddl *read_entry(Reader *reader);

static Place here(const Reader *reader) {
  return (Place){reader->source, reader->scanner.at};
}

static void end_token(Reader *reader) {
  reader->end = reader->scanner.at;
  while (scan_while(&reader->scanner, isspace), scan_peek(&reader->scanner) == ';')
    scan_line(&reader->scanner);
}

static bool take(Reader *reader, const char *token) {
  const bool is_there = scan_literal(&reader->scanner, token);
  if (is_there)
    end_token(reader);
  return is_there;
}

static bool is_reading(const Reader *reader) {
  return compile_ok(reader->compilation);
}

static void expect(Reader *reader, const char *token) {
  if (is_reading(reader) && !take(reader, token))
    compile_expected(reader->compilation, here(reader), token);
}

static Cddl *begin(const Reader *reader, CddlKind kind, Place place) {
  Cddl *node = NEW(reader->compilation->arena, Cddl);
  *node = (Cddl){kind, place, .major = UNSTATED, .info = UNSTATED, .least = 1, .most = 1};
  return node;
}

static Cddl *finish(const Reader *reader, Cddl *node) {
  node->text = text_slice(reader->source->text, node->place.offset, reader->end);
  return node;
}

static void add(const Reader *reader, Cddl *node, Cddl *part) {
  vec_push(reader->compilation->arena, &node->parts, part);
}

static Cddl *around(const Reader *reader, CddlKind kind, Cddl *first) {
  Cddl *node = begin(reader, kind, first->place);
  add(reader, node, first);
  return node;
}

static Cddl *simplified(const Reader *reader, Cddl *node) {
  return node->parts.count == 1 ? node->parts.items[0] : finish(reader, node);
}

static int is_name_part(int byte) {
  return isalnum(byte) || byte == '@' || byte == '_' || byte == '$' || byte == '-' || byte == '.';
}

static Text read_name(Reader *reader) {
  const int first = scan_peek(&reader->scanner);
  Text name = isdigit(first) || first == '-' || first == '.'
                  ? (Text){}
                  : scan_while(&reader->scanner, is_name_part);
  for (; text_ends_with(name, ".") || text_ends_with(name, "-"); name.size--)
    reader->scanner.at--;
  if (!name.size && is_reading(reader))
    compile_expected(reader->compilation, here(reader), "a name or a type");
  end_token(reader);
  return name;
}

static bool take_arguments(Reader *reader) {
  return reader->end == reader->scanner.at && take(reader, "<");
}

static Cddl *read_group(Reader *reader, const char *closer) {
  Cddl *choice = begin(reader, CDDL_GROUP_CHOICE, here(reader));
  do {
    Cddl *sequence = begin(reader, CDDL_SEQUENCE, here(reader));
    while (is_reading(reader) && scan_peek(&reader->scanner) != SCAN_END &&
           !scan_sees(&reader->scanner, closer) && !scan_sees(&reader->scanner, "//")) {
      add(reader, sequence, read_entry(reader));
      take(reader, ",");
    }
    add(reader, choice, simplified(reader, sequence));
  } while (is_reading(reader) && take(reader, "//"));
  choice = simplified(reader, choice);
  expect(reader, closer);
  return choice;
}

static Cddl *read_major(Reader *reader, Cddl *node) {
  Scanner *scanner = &reader->scanner;
  Cddl *number = NULL;
  node->kind = CDDL_MAJOR;
  if (scan_digits(scanner, DECIMAL, 1, &node->major) && scan_literal(scanner, ".")) {
    if (node->major == MAJOR_TAG && take(reader, "<")) {
      number = read_type(reader, NULL);
      expect(reader, ">");
    } else if (!cddl_read_count(scanner, &node->info)) {
      compile_expected(reader->compilation, here(reader), "a number");
    }
  }
  if (node->major == MAJOR_TAG && take(reader, "(")) {
    node->kind = CDDL_TAG;
    add(reader, node, read_type(reader, NULL));
    if (number)
      add(reader, node, number);
    expect(reader, ")");
  } else {
    end_token(reader);
  }
  return finish(reader, node);
}

static Cddl *read_operand(Reader *reader);

static Cddl *read_unbracketed(Reader *reader, Cddl *node) {
  const int first = scan_peek(&reader->scanner);
  if (take(reader, "{") || take(reader, "[")) {
    node->kind = first == '{' ? CDDL_MAP : CDDL_ARRAY;
    add(reader, node, read_group(reader, first == '{' ? "}" : "]"));
  } else if (take(reader, "~") || take(reader, "&")) {
    node->kind = first == '~' ? CDDL_UNWRAP : CDDL_VALUES_OF;
    add(reader, node, read_operand(reader));
  } else if (scan_literal(&reader->scanner, "#")) {
    return read_major(reader, node);
  } else if (cddl_read_literal(reader->compilation, reader->source, &reader->scanner,
                               &node->value)) {
    end_token(reader);
  } else {
    node->kind = CDDL_NAME;
    node->value = json_text(read_name(reader));
    if (take_arguments(reader)) {
      do
        add(reader, node, read_operation(reader));
      while (is_reading(reader) && take(reader, ","));
      expect(reader, ">");
    }
  }
  return finish(reader, node);
}

static Cddl *read_operand(Reader *reader) {
  Cddl *node = begin(reader, CDDL_VALUE, here(reader));
  budget_hold(reader->compilation->budget, reader->compilation->arena->bytes);
  if (!is_reading(reader) || !compile_may_nest(reader->compilation, reader->depth, here(reader)))
    return node;
  reader->depth++;
  node = take(reader, "(") ? read_group(reader, ")") : read_unbracketed(reader, node);
  reader->depth--;
  return node;
}

static Control read_control(Reader *reader) {
  static const char *const names[] = {
      "size", "bits", "regexp", "cbor",    "cborseq", "within", "and",     "lt",   "le",  "gt",
      "ge",   "eq",   "ne",     "default", "abnf",    "abnfb",  "feature", "plus", "cat", "det"};
  const Place place = here(reader);
  const Text name = read_name(reader);
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (text_is(name, names[i]))
      return (Control)i;
  compile_fail(reader->compilation, GRAMMAR_UNSUPPORTED, place,
               "the control .%.*s is in neither RFC 8610 nor RFC 9165", TEXT_ARGS(name));
  return CONTROL_AND;
}

static Cddl *read_operation(Reader *reader) {
  Cddl *left = read_operand(reader);
  if (!is_reading(reader) || scan_peek(&reader->scanner) != '.')
    return left;
  Cddl *node = around(reader, CDDL_RANGE, left);
  node->excludes_end = take(reader, "...");
  if (!node->excludes_end && !take(reader, "..") && take(reader, ".")) {
    node->kind = CDDL_CONTROL;
    node->control = read_control(reader);
  }
  add(reader, node, read_operand(reader));
  return finish(reader, node);
}

static Cddl *read_type(Reader *reader, Cddl *first) {
  Cddl *choice = around(reader, CDDL_CHOICE, first ? first : read_operation(reader));
  while (is_reading(reader) && !scan_sees(&reader->scanner, "//") && take(reader, "/"))
    add(reader, choice, read_operation(reader));
  return simplified(reader, choice);
}

static void read_occurrence(Reader *reader, Cddl *entry) {
  Scanner ahead = reader->scanner;
  uint64_t least;
  if (!cddl_read_count(&ahead, &least))
    least = 0;
  if (take(reader, "?")) {
    entry->least = 0;
  } else if (take(reader, "+")) {
    entry->most = UNSTATED;
  } else if (scan_literal(&ahead, "*")) {
    entry->least = least;
    if (!cddl_read_count(&ahead, &entry->most))
      entry->most = UNSTATED;
    reader->scanner = ahead;
    end_token(reader);
  }
}

static Cddl *read_entry(Reader *reader) {
  Cddl *entry = begin(reader, CDDL_ENTRY, here(reader));
  read_occurrence(reader, entry);
  Cddl *first = read_operation(reader);
  const bool is_word =
      first->kind == CDDL_VALUE || (first->kind == CDDL_NAME && !first->parts.count);
  if (is_word && take(reader, ":")) {
    first->kind = CDDL_VALUE;
    entry->is_cut = true;
  } else if ((entry->is_cut = take(reader, "^"))) {
    expect(reader, "=>");
  } else if (!take(reader, "=>")) {
    add(reader, entry, read_type(reader, first));
    return entry->least == 1 && entry->most == 1 ? entry->parts.items[0] : finish(reader, entry);
  }
  add(reader, entry, read_type(reader, NULL));
  add(reader, entry, first);
  return finish(reader, entry);
}

static void define(Reader *reader, CddlRules *rules, CddlRule given, CddlKind extension) {
  Arena *arena = reader->compilation->arena;
  MapValue *slot = map_insert(arena, &rules->by_name, given.name, NULL);
  CddlRule *rule = slot->pointer;
  if (!rule) {
    slot->pointer = arena_copy(arena, &given, sizeof given);
    vec_push(arena, &rules->all, slot->pointer);
  } else if (!given.is_assigned || !rule->is_assigned) {
    if (rule->body->kind != extension)
      rule->body = around(
          reader, given.is_assigned && cddl_is_group(rule->body) ? CDDL_GROUP_CHOICE : extension,
          rule->body);
    add(reader, rule->body, given.body);
    rule->body->text = given.name;
    rule->is_assigned |= given.is_assigned;
  } else if (!given.is_standard && !text_equal(rule->body->text, given.body->text)) {
    compile_fail(reader->compilation, GRAMMAR_REFUSED, given.body->place,
                 "%.*s is defined twice; /= adds a choice", TEXT_ARGS(given.name));
  }
}

bool cddl_read(Compilation *compilation, const GrammarSource *source, bool is_prelude,
               CddlRules *rules) {
  Reader reader = {compilation, source, .scanner = source_scanner(source)};
  if (!compile_accept_source(compilation, source))
    return false;
  for (end_token(&reader); is_reading(&reader) && scan_peek(&reader.scanner) != SCAN_END;) {
    CddlRule rule = {.name = read_name(&reader), .is_standard = is_prelude};
    if (take_arguments(&reader)) {
      do
        vec_push(compilation->arena, &rule.parameters, read_name(&reader));
      while (is_reading(&reader) && take(&reader, ","));
      expect(&reader, ">");
    }
    const bool adds_group = take(&reader, "//=");
    if ((rule.is_assigned = !adds_group && !take(&reader, "/=")))
      expect(&reader, "=");
    rule.body = read_entry(&reader);
    if (is_reading(&reader))
      define(&reader, rules, rule, adds_group ? CDDL_GROUP_CHOICE : CDDL_CHOICE);
  }
  return is_reading(&reader);
}
