// A document's tree as JSON.
#include "language/aisp/tree_json.h"

static const char *const kind_names[] = {
    [AISP_NAME] = "name",
    [AISP_NUMBER] = "number",
    [AISP_STRING] = "string",
    [AISP_ATOM] = "atom",
    [AISP_SYMBOL] = "symbol",
    [AISP_OPAQUE] = "opaque",
    [AISP_PREFIX] = "prefix",
    [AISP_POSTFIX] = "postfix",
    [AISP_INFIX] = "infix",
    [AISP_CALL] = "call",
    [AISP_INDEX] = "index",
    [AISP_GENERIC] = "generic",
    [AISP_APPLY] = "apply",
    [AISP_MEMBER] = "member",
    [AISP_SET] = "set",
    [AISP_TUPLE] = "tuple",
    [AISP_LIST] = "list",
    [AISP_INTERVAL] = "interval",
    [AISP_COMPREHENSION] = "comprehension",
    [AISP_ENCLOSED] = "enclosed",
    [AISP_SEQUENCE] = "sequence",
    [AISP_BINDER] = "binder",
    [AISP_BINDING] = "binding",
    [AISP_LET] = "let",
    [AISP_IF] = "if",
    [AISP_RULE] = "rule",
};

static Json spanned(Arena *arena, AispSpan span) {
  Json pair = json_array(), object = json_object();
  json_push(arena, &pair, json_integer(arena, span.start));
  json_push(arena, &pair, json_integer(arena, span.end));
  json_set(arena, &object, "span", pair);
  return object;
}

static void set_unless_empty(Arena *arena, Json *object, const char *key, Text text) {
  if (text.size)
    json_set(arena, object, key, json_text(text));
}

static Json node_to_json(Arena *arena, const AispNode *node) {
  Json json = spanned(arena, node->span), children = json_array();
  json_set(arena, &json, "kind", json_string(kind_names[node->kind]));
  set_unless_empty(arena, &json, "operator", text_of(aisp_operators[node->op].name));
  set_unless_empty(arena, &json, "text", node->text);
  if (node->chained)
    json_set(arena, &json, "chained", json_boolean(true));
  for (uint32_t i = 0; i < node->count; i++)
    json_push(arena, &children, node_to_json(arena, node->children[i]));
  if (node->count)
    json_set(arena, &json, "children", children);
  return json;
}

static Json block_to_json(Arena *arena, const AispBlock *block) {
  Json json = spanned(arena, block->span), statements = json_array();
  const char *untagged = block->kind == AISP_BLOCK_PRELUDE ? "prelude" : "stray";
  json_set(arena, &json, "kind", json_string(aisp_block_is_tagged(block) ? "block" : untagged));
  set_unless_empty(arena, &json, "tag", block->tag);
  set_unless_empty(arena, &json, "name", block->name);
  AISP_EACH_STATEMENT (statement, block) {
    Json node = node_to_json(arena, statement->node);
    set_unless_empty(arena, &node, "label", statement->label);
    json_push(arena, &statements, node);
  }
  json_set(arena, &json, "statements", statements);
  return json;
}

static Json header_to_json(Arena *arena, const AispDocument *document) {
  const AispHeader *header = &document->header;
  Json json = spanned(arena, header->span);
  set_unless_empty(arena, &json, "text", aisp_span_text(document, header->span));
  set_unless_empty(arena, &json, "version", header->version);
  set_unless_empty(arena, &json, "name", header->name);
  set_unless_empty(arena, &json, "date", header->date);
  return header->present ? json : (Json){};
}

Json aisp_tree_to_json(Arena *arena, const AispDocument *document) {
  Json json = spanned(arena, document->span), blocks = json_array(), comments = json_array();
  json_set(arena, &json, "header", header_to_json(arena, document));
  AISP_EACH_BLOCK (block, document)
    json_push(arena, &blocks, block_to_json(arena, block));
  for (size_t i = 0; i < document->comment_count; i++) {
    const AispSpan span = document->comments[i].span;
    Json comment = spanned(arena, span);
    json_set(arena, &comment, "text", json_text(aisp_span_text(document, span)));
    json_push(arena, &comments, comment);
  }
  json_set(arena, &json, "blocks", blocks);
  json_set(arena, &json, "comments", comments);
  return json;
}
