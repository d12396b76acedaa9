// The stored and the readable forms of a convergent rewrite system.
#include "language/algebra/codec.h"
#include "language/algebra/notation.h"
#include "language/certificate/convergent.h"
#include "support/base/limits.h"

static const char *const order_names[] = {[KNUTH_BENDIX_ORDER] = "Knuth-Bendix",
                                          [LEXICOGRAPHIC_PATH_ORDER] = "lexicographic path"};

static void add_fresh_symbol(Arena *arena, Signature *signature, Text name, uint32_t arity) {
  while (signature_find(signature, name, arity) != SIZE_MAX)
    name = text_format(arena, "%.*s_", TEXT_ARGS(name));
  signature_add(arena, signature, name, arity);
}

const Signature *convergent_signature(Arena *arena, const Signature *claimed,
                                      const uint32_t *arities, size_t count) {
  Signature signature = signature_copy(arena, claimed);
  add_fresh_symbol(arena, &signature, TEXT("⊥"), 0);
  for (size_t i = 0; i < count; i++)
    add_fresh_symbol(arena, &signature, text_format(arena, "f%zu", i + 1), arities[i]);
  return arena_copy(arena, &signature, sizeof signature);
}

static Json write_model(Arena *arena, const Certificate *certificate) {
  const ConvergentModel *model = certificate->body;
  Json arities = json_array(), precedence = json_array(), weights = json_array();
  Json equations = json_array(), values = json_array(), json = json_object();
  for (size_t i = 0; i < model->signature->count; i++) {
    if (i > certificate->claim.signature->count)
      json_push(arena, &arities, json_integer(arena, model->signature->items[i].arity));
    json_push(arena, &precedence, json_integer(arena, model->order.ranks[i].precedence));
    json_push(arena, &weights, json_integer(arena, model->order.ranks[i].weight));
  }
  for (size_t i = 0; i < model->equation_count; i++)
    json_push(arena, &equations, law_to_json(arena, &model->equations[i]));
  for (size_t i = 0; i < certificate->claim.goal_count; i++)
    json_push(arena, &values, law_to_json(arena, &(Law){.conclusion = model->values[i]}));
  json_set(arena, &json, "new_symbols", arities);
  json_set(arena, &json, "order", json_string(order_names[model->order.kind]));
  json_set(arena, &json, "right_to_left", json_boolean(model->order.right_to_left));
  json_set(arena, &json, "precedence", precedence);
  json_set(arena, &json, "weights", weights);
  json_set(arena, &json, "equations", equations);
  json_set(arena, &json, "values", values);
  return json;
}

// The numbers of an array, each at most `most`; or NULL.
static const uint32_t *read_numbers(Arena *arena, const Json *json, int64_t most) {
  uint32_t *numbers = NEW_ARRAY(arena, uint32_t, json_length(json));
  for (size_t i = 0; i < json_length(json); i++) {
    int64_t number;
    if (!json_as_integer(json_at(json, i), &number) || number < 0 || number > most)
      return NULL;
    numbers[i] = (uint32_t)number;
  }
  return json_is(json, JSON_ARRAY) ? numbers : NULL;
}

static bool read_order(Arena *arena, const Json *json, size_t symbol_count, TermOrder *order) {
  const Json *precedence = json_get(json, "precedence"), *weights = json_get(json, "weights");
  const Json *direction = json_get(json, "right_to_left");
  const Text name = json_as_text(json_get(json, "order"));
  const uint32_t *places = read_numbers(arena, precedence, UINT32_MAX);
  const uint32_t *sizes = read_numbers(arena, weights, HEAVIEST_SYMBOL);
  order->kind = text_is(name, order_names[KNUTH_BENDIX_ORDER]) ? KNUTH_BENDIX_ORDER
                                                               : LEXICOGRAPHIC_PATH_ORDER;
  if (!places || !sizes || precedence->count != symbol_count || weights->count != symbol_count ||
      !json_is(direction, JSON_BOOLEAN) || !text_is(name, order_names[order->kind]))
    return false;
  SymbolRank *ranks = NEW_ARRAY(arena, SymbolRank, symbol_count);
  for (size_t i = 0; i < symbol_count; i++)
    ranks[i] = (SymbolRank){places[i], sizes[i]};
  order->ranks = ranks;
  order->right_to_left = direction->boolean;
  return true;
}

// Laws without premises; or NULL.
static const Law *read_laws(Arena *arena, const Signature *signature, const Json *json) {
  Law *laws = NEW_ARRAY(arena, Law, json_length(json));
  for (size_t i = 0; i < json_length(json); i++)
    if (!law_from_json(arena, signature, json_at(json, i), &laws[i]) || laws[i].premise_count > 0)
      return NULL;
  return json_is(json, JSON_ARRAY) ? laws : NULL;
}

static const void *read_model(Arena *arena, const Claim *claim, const Json *json) {
  const Json *new_symbols = json_get(json, "new_symbols");
  const uint32_t *arities = read_numbers(arena, new_symbols, LIMIT_LAW_SYMBOLS);
  if (!arities || new_symbols->count > LIMIT_LAW_SYMBOLS)
    return NULL;
  ConvergentModel *model = NEW(arena, ConvergentModel);
  model->signature = convergent_signature(arena, claim->signature, arities, new_symbols->count);
  model->equations = read_laws(arena, model->signature, json_get(json, "equations"));
  model->equation_count = json_length(json_get(json, "equations"));
  const Law *written = read_laws(arena, model->signature, json_get(json, "values"));
  if (!model->equations || !written || json_length(json_get(json, "values")) != claim->goal_count ||
      !read_order(arena, json, model->signature->count, &model->order))
    return NULL;
  Equation *values = NEW_ARRAY(arena, Equation, claim->goal_count);
  for (size_t i = 0; i < claim->goal_count; i++)
    values[i] = written[i].conclusion;
  model->values = values;
  return model;
}

static void describe_order(Buffer *out, const ConvergentModel *model) {
  const size_t count = model->signature->count;
  buffer_printf(out, "  Order: %s, arguments from the %s, with ", order_names[model->order.kind],
                model->order.right_to_left ? "right" : "left");
  for (size_t precedence = 0; precedence < count; precedence++) {
    size_t symbol = 0;
    while (model->order.ranks[symbol].precedence != precedence)
      symbol++;
    buffer_printf(out, "%s%s", precedence ? " < " : "", model->signature->items[symbol].name);
    if (model->order.kind == KNUTH_BENDIX_ORDER && model->order.ranks[symbol].weight > 1)
      buffer_printf(out, " (weight %u)", model->order.ranks[symbol].weight);
  }
  buffer_add_byte(out, '\n');
}

static void describe(Buffer *out, const Certificate *certificate) {
  const ConvergentModel *model = certificate->body;
  const Law *goal = certificate->claim.goals;
  buffer_add_string(out,
                    "  A model of normal forms. Its elements are the terms that these convergent\n"
                    "  equations cannot make smaller, and its operations rewrite their results:\n");
  for (size_t i = 0; i < model->equation_count; i++) {
    buffer_add_string(out, "    ");
    law_write(out, model->signature, &model->equations[i]);
    buffer_add_byte(out, '\n');
  }
  describe_order(out, model);
  if (law_is_denial(goal))
    return;
  buffer_add_string(out, "  The goal's sides have the values ");
  term_write(out, model->signature, goal->variable_names, model->values->left);
  buffer_add_string(out, " and ");
  term_write(out, model->signature, goal->variable_names, model->values->right);
  if (goal->variable_count > 0)
    buffer_printf(out, ", with %s for its first variable%s",
                  model->signature->items[certificate->claim.signature->count].name,
                  goal->variable_count > 1 ? " and generators for the rest" : "");
  buffer_add_string(out, ".\n");
}

static void detail(Arena *arena, const Certificate *certificate, Json *answer) {
  const ConvergentModel *model = certificate->body;
  Json equations = json_array();
  for (size_t i = 0; i < model->equation_count; i++)
    json_push(arena, &equations,
              json_text(law_text(arena, model->signature, &model->equations[i])));
  json_set(arena, answer, "rewrite_system", equations);
}

static const void *narrow(Arena *arena, const Certificate *certificate, const size_t *goals,
                          size_t count) {
  ConvergentModel *model = arena_copy(arena, certificate->body, sizeof *model);
  Equation *values = NEW_ARRAY(arena, Equation, count);
  for (size_t i = 0; i < count; i++)
    values[i] = model->values[goals[i]];
  model->values = values;
  return model;
}

static const void *mirror(Arena *arena, const Certificate *certificate) {
  ConvergentModel *model = arena_copy(arena, certificate->body, sizeof *model);
  Law *equations = NEW_ARRAY(arena, Law, model->equation_count);
  for (size_t i = 0; i < model->equation_count; i++)
    equations[i] = law_mirror(arena, &model->equations[i]);
  Equation *values = NEW_ARRAY(arena, Equation, certificate->claim.goal_count);
  for (size_t i = 0; i < certificate->claim.goal_count; i++)
    values[i] = law_mirror(arena, &(Law){.conclusion = model->values[i]}).conclusion;
  model->order.right_to_left ^= true;
  model->equations = equations;
  model->values = values;
  return model;
}

const CertificateKind convergent_kind = {
    .name = "convergent",
    .conclusion = CONCLUDES_FALSE,
    .form = FORM_VERIFIED_PROOF,
    .write = write_model,
    .read = read_model,
    .describe = describe,
    .narrow = narrow,
    .mirror = mirror,
    .detail = detail,
};
