// From a statement to a claim.
#include "engine/world/equations/problem.h"

#include "language/algebra/notation.h"
#include "support/base/utf8.h"

// The first of each list that a problem has is taken, so a law's text outranks its number.
static const char *const hypothesis_fields[] = {"equation1", "hypothesis", "hypotheses", "axioms",
                                                "eq1",       "eq1_id",     NULL};
static const char *const goal_fields[] = {"equation2", "goal", "conclusion", "eq2", "eq2_id", NULL};

bool problem_names_goal(Text field) {
  const char *const *name = goal_fields;
  while (*name && !text_is(field, *name))
    name++;
  return *name;
}

Text without_comment(Text line) {
  return text_slice(line, 0,
                    MIN(MIN(text_find(line, "#"), text_find(line, "%")), text_find(line, "//")));
}

static void declare_constants(Arena *arena, Signature *signature, Text names) {
  for (Text part; text_split(&names, ',', &part);)
    for (Text name; text_split(&part, ' ', &name);)
      if (name.size)
        signature_add(arena, signature, name, 0);
}

// How far into a JSON string's spelling its first `count` bytes reach.
static size_t escaped_length(LawText law, size_t count) {
  size_t at = 0;
  for (size_t read = 0; read < MIN(count, law.text.size);) {
    const Text rest = text_from(law.escaped, at);
    const size_t start = read;
    const bool is_pair = utf8_next(law.text, &read) > UINT16_MAX;
    if (text_starts_with(rest, "\\u"))
      at += strlen("\\u0000") << is_pair;
    else
      at += text_starts_with(rest, "\\") ? 2 : read - start;
  }
  return at;
}

static bool read_law(const LawReader *reader, LawText text, Law *law) {
  if (law_read(reader, text.text, 0, law))
    return true;
  Span *span = &vec_last(&reader->diagnostics->list).span;
  if (text.escaped.size) {
    const size_t start = escaped_length(text, span->offset);
    *span = (Span){start, escaped_length(text, span->offset + span->size) - start};
  }
  span->offset += text.offset;
  return false;
}

static int by_arity_and_name(const void *left, const void *right) {
  const Symbol *a = left, *b = right;
  return a->arity != b->arity ? (a->arity < b->arity ? 1 : -1) : strcmp(a->name, b->name);
}

const Law *laws_read(Arena *arena, LawTexts texts, Text constants, Signature *signature,
                     Diagnostics *diagnostics) {
  Law *laws = NEW_ARRAY(arena, Law, texts.count);
  const LawReader reader = {arena, signature, diagnostics};
  declare_constants(arena, signature, constants);
  bool whole = true;
  for (size_t i = 0; i < texts.count; i++)
    whole &= read_law(&reader, texts.items[i], &laws[i]);
  // With the symbols known and sorted, a second reading gives them their final places.
  vec_sort(signature, by_arity_and_name);
  for (size_t i = 0; whole && signature->count > 1 && i < texts.count; i++)
    whole = read_law(&reader, texts.items[i], &laws[i]);
  if (signature->count == 0)
    *signature = magma_signature;
  return whole ? laws : NULL;
}

typedef struct {
  Arena *arena;
  const Statement *statement;
  Diagnostics *diagnostics;
  LawTexts laws; // the goal is last
  Buffer constants;
} Reading;

static void add_laws(Reading *reading, LawText list) {
  const size_t start = list.offset;
  Text rest = list.text;
  for (Text piece; text_split(&rest, ';', &piece);) {
    const size_t before = (size_t)(piece.data - list.text.data);
    const size_t skipped = list.escaped.size ? escaped_length(list, before) : before;
    if (text_trim(piece).size)
      vec_push(reading->arena, &reading->laws,
               (LawText){piece, start + skipped, text_from(list.escaped, skipped)});
  }
}

static bool take_line(Reading *reading) {
  static const char *const arrows[] = {"=>", "⇒", "⟹", "⊨", "⊢"};
  const Text line = without_comment(reading->statement->source);
  for (size_t i = 0; i < COUNT_OF(arrows); i++) {
    const size_t at = text_find(line, arrows[i]), end = at + strlen(arrows[i]);
    if (at == line.size)
      continue;
    add_laws(reading, (LawText){.text = text_slice(line, 0, at)});
    vec_push(reading->arena, &reading->laws, (LawText){text_from(line, end), .offset = end});
    return true;
  }
  diagnose_error(reading->diagnostics, "syntax", (Span){0, line.size}, "this problem has no `=>`")
      ->hint = "write HYPOTHESIS => GOAL, with `;` between hypotheses";
  return false;
}

static Span span_of(const Reading *reading, const Json *value) {
  return (Span){value->offset - reading->statement->origin, 1};
}

static bool take_value(Reading *reading, const Json *value, bool may_be_several) {
  const size_t offset = span_of(reading, value).offset;
  if (value->kind == JSON_ARRAY && may_be_several) {
    bool whole = true;
    for (size_t i = 0; i < value->count; i++)
      whole &= take_value(reading, &value->items[i], false);
    return whole;
  }
  if (value->kind != JSON_STRING && value->kind != JSON_NUMBER) {
    diagnose_error(reading->diagnostics, "problem", span_of(reading, value),
                   "a law is a string or a number");
    return false;
  }
  const Text spelling = text_from(reading->statement->source, offset);
  const bool quoted = text_starts_with(spelling, "\"");
  const LawText law = {value->text, offset + quoted, quoted ? text_from(spelling, 1) : (Text){}};
  if (may_be_several && text_trim(law.text).size)
    add_laws(reading, law);
  else
    vec_push(reading->arena, &reading->laws, law);
  return true;
}

static bool take_field(Reading *reading, const Json *fields, const char *const *names) {
  for (const char *const *name = names; *name; name++) {
    const Json *value = json_get(fields, *name);
    if (value && value->kind != JSON_NULL)
      return take_value(reading, value, names == hypothesis_fields);
  }
  diagnose_error(reading->diagnostics, "problem", span_of(reading, fields),
                 "this problem has no `%s` or `%s`", names[0], names[1]);
  return false;
}

static bool take_fields(Reading *reading, const Json *fields, Problem *problem) {
  const Json *id = json_get(fields, "id"), *constants = json_get(fields, "constants");
  if (json_is(id, JSON_STRING) || json_is(id, JSON_NUMBER))
    problem->id = *id;
  for (size_t i = 0; i <= json_length(constants); i++) {
    const Text names = json_as_text(i ? json_at(constants, i - 1) : constants);
    buffer_add_byte(&reading->constants, ',');
    buffer_add(&reading->constants, names);
  }
  return take_field(reading, fields, hypothesis_fields) && take_field(reading, fields, goal_fields);
}

static bool take_statement(Reading *reading, Problem *problem) {
  const Statement *statement = reading->statement;
  if (statement->form == STATED_AS_FIELDS)
    return take_fields(reading, statement->fields, problem);
  if (statement->form == STATED_AS_FAULT ||
      !utf8_accept(&(Text){statement->source.data, statement->source.size}, reading->diagnostics))
    return false;
  if (statement->form == STATED_AS_LINE)
    return take_line(reading);
  const Json *fields = json_read(reading->arena, statement->source, reading->diagnostics);
  return fields && take_fields(reading, fields, problem);
}

static Text default_id(Arena *arena, const Statement *statement) {
  if (!*statement->file)
    return statement->source;
  if (statement->line == 0)
    return text_of(statement->file);
  if (statement->column == 0)
    return text_format(arena, "%s:%zu", statement->file, statement->line);
  return text_format(arena, "%s:%zu:%zu", statement->file, statement->line, statement->column + 1);
}

bool problem_read(Arena *arena, const Statement *statement, Text constants, Problem *problem,
                  Diagnostics *diagnostics) {
  *problem = (Problem){};
  if (statement->form == STATED_AS_CLAIM) {
    const TheoryProblem *read = statement->theory;
    *problem = (Problem){json_text(default_id(arena, statement)), read->claim, read->hints,
                         !read->has_conjecture};
    return true;
  }
  Reading reading = {arena, statement, diagnostics, .constants = {.arena = arena}};
  buffer_add(&reading.constants, constants);
  Signature *signature = NEW(arena, Signature);
  const Law *laws =
      take_statement(&reading, problem)
          ? laws_read(arena, reading.laws, buffer_text(&reading.constants), signature, diagnostics)
          : NULL;
  if (problem->id.kind == JSON_NULL)
    problem->id = json_text(default_id(arena, statement));
  if (laws) {
    const size_t last = reading.laws.count - 1;
    problem->claim = (Claim){signature, laws, last, laws + last, 1};
    return true;
  }
  diagnostics_locate(diagnostics, statement->file, statement->source, statement->line);
  VEC_EACH (diagnostic, diagnostics->list)
    if (diagnostic->line == statement->line)
      diagnostic->column += statement->column;
  return false;
}
