// A document as data.
#include "language/aisp/lower/lowering.h"

static Value value_of(Arena *arena, const AispDocument *document, const AispNode *node);

typedef struct {
  VEC(Field) list;
  Map seen;
} Fields;

static void add_field(Arena *arena, Fields *fields, Text key, Value value) {
  bool is_new;
  MapValue *place = map_insert(arena, &fields->seen, key, &is_new);
  if (is_new) {
    place->number = fields->list.count;
    vec_push(arena, &fields->list, (Field){key, value});
  } else if (value_compare(fields->list.items[place->number].value, value) != 0) {
    // Neither may pass for the value.
    Value *both = arena_copy(arena, (Value[]){fields->list.items[place->number].value, value},
                             2 * sizeof value);
    Field *twice =
        arena_copy(arena, &(Field){TEXT("given twice"), value_list(arena, both, 2)}, sizeof *twice);
    fields->list.items[place->number].value = value_record(arena, twice, 1);
  }
}

static Value compound_of(Arena *arena, const AispDocument *document, const AispNode *node) {
  Fields fields = {};
  Value *items = NEW_ARRAY(arena, Value, node->count + 1);
  const bool is_named = aisp_is_record(node);
  for (size_t i = 0; i < node->count; i++) {
    const AispNode *item = node->children[i];
    if (is_named)
      add_field(arena, &fields, item->children[0]->text,
                value_of(arena, document, item->children[1]));
    else
      items[i] = value_of(arena, document, item);
  }
  return is_named ? value_record(arena, fields.list.items, fields.list.count)
                  : value_list(arena, items, node->count);
}

static Value value_of(Arena *arena, const AispDocument *document, const AispNode *node) {
  Text text = aisp_span_text(document, node->span);
  Number number;
  if (node->kind == AISP_SET || node->kind == AISP_TUPLE || node->kind == AISP_LIST)
    return compound_of(arena, document, node);
  if (node->kind == AISP_STRING)
    return value_string(aisp_string_value(arena, node));
  if (text_is(text, "∅"))
    return (Value){};
  if (text_is(text, "⊤") || text_is(text, "⊥"))
    return value_boolean(text_is(text, "⊤"));
  if (text_starts_with(text, "−"))
    text = text_format(arena, "-%.*s", TEXT_ARGS(text_from(text, strlen("−"))));
  const bool is_number =
      (node->kind == AISP_PREFIX ? node->children[0] : node)->kind == AISP_NUMBER;
  return is_number && number_read(arena, text, &number) ? value_number(number) : value_string(text);
}

Value aisp_record(Arena *arena, const AispDocument *document) {
  Fields fields = {};
  AISP_EACH_BLOCK (block, document)
    AISP_EACH_STATEMENT (statement, block) {
      if (!statement->name.size || block->kind == AISP_BLOCK_EVIDENCE ||
          !aisp_block_is_tagged(block))
        continue;
      const AispNode *value = aisp_defined_value(statement);
      const Text rest = text_from(aisp_span_text(document, statement->span), statement->name.size);
      add_field(arena, &fields, statement->name,
                value ? value_of(arena, document, value)
                      : value_string(text_trim(text_from(text_trim(rest), strlen("≜")))));
    }
  return value_record(arena, fields.list.items, fields.list.count);
}
