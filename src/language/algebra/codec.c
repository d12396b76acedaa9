// The stored forms of terms, laws and claims.
#include "language/algebra/codec.h"

#include "support/base/limits.h"

enum {
  LETTERS = 26,
  DIGITS = 10
};

static void write_symbol(Buffer *out, uint32_t index) {
  if (index >= LETTERS)
    write_symbol(out, index / LETTERS);
  buffer_add_byte(out, (char)('a' + index % LETTERS));
}

static void write_term(Buffer *out, const Term *term) {
  if (term->is_variable)
    buffer_add_integer(out, term->index);
  else
    write_symbol(out, term->index);
  for (uint32_t i = 0; i < term->arity; i++) {
    buffer_add_byte(out, ' ');
    write_term(out, term->arguments[i]);
  }
}

Json term_to_json(Arena *arena, const Term *term) {
  Buffer out = {.arena = arena};
  write_term(&out, term);
  return json_text(buffer_text(&out));
}

// Reads a number whose digits are the `base` characters from `zero` on.
static bool read_index(Text token, char zero, uint32_t base, uint32_t *index) {
  *index = 0;
  for (size_t i = 0; i < token.size; i++) {
    const uint32_t digit = (uint32_t)(token.data[i] - zero);
    if (digit >= base || (*index = *index * base + digit) >= LARGEST_STORED_TERM)
      return false;
  }
  return token.size > 0;
}

static const Term *read_term(Arena *arena, const Signature *signature, Text *rest, int depth) {
  Text token;
  uint32_t index;
  if (depth > LIMIT_NESTING || !text_split(rest, ' ', &token))
    return NULL;
  if (read_index(token, '0', DIGITS, &index))
    return term_variable(arena, index);
  if (!read_index(token, 'a', LETTERS, &index) || index >= signature->count)
    return NULL;
  const uint32_t arity = signature->items[index].arity;
  const Term *few[2];
  const Term **arguments = arity <= COUNT_OF(few) ? few : NEW_ARRAY(arena, const Term *, arity);
  for (uint32_t i = 0; i < arity; i++)
    if (!(arguments[i] = read_term(arena, signature, rest, depth + 1)))
      return NULL;
  return term_apply(arena, index, arity, arguments);
}

const Term *term_from_json(Arena *arena, const Signature *signature, const Json *json) {
  Text rest = json_as_text(json);
  const Term *term = read_term(arena, signature, &rest, 0);
  return term && rest.size == 0 && term->size <= LARGEST_STORED_TERM ? term : NULL;
}

static void push_equation(Arena *arena, Json *array, Equation equation) {
  json_push(arena, array, term_to_json(arena, equation.left));
  json_push(arena, array, term_to_json(arena, equation.right));
}

Json law_to_json(Arena *arena, const Law *law) {
  Json json = json_array();
  for (uint32_t i = 0; i < law->premise_count; i++)
    push_equation(arena, &json, law->premises[i]);
  if (law_is_denial(law))
    json_push(arena, &json, (Json){});
  else
    push_equation(arena, &json, law->conclusion);
  return json;
}

bool law_from_json(Arena *arena, const Signature *signature, const Json *json, Law *law) {
  const size_t length = json_length(json), count = length / 2;
  const bool is_denial = length % 2 == 1;
  if (length == 0 || (is_denial && !json_is(json_at(json, length - 1), JSON_NULL)))
    return false;
  Equation *equations = NEW_ARRAY(arena, Equation, count + 1);
  *law = (Law){.premises = equations, .premise_count = (uint32_t)count - !is_denial};
  for (size_t i = 0; i < count; i++) {
    const Term *left = term_from_json(arena, signature, json_at(json, 2 * i));
    const Term *right = term_from_json(arena, signature, json_at(json, 2 * i + 1));
    if (!left || !right)
      return false;
    const Law equation = law_of_equation(left, right);
    equations[i] = equation.conclusion;
    law->variable_count = MAX(law->variable_count, equation.variable_count);
  }
  law->conclusion = equations[law->premise_count];
  return true;
}

Json signature_to_json(Arena *arena, const Signature *signature) {
  Json json = json_array();
  VEC_EACH (symbol, *signature) {
    Json pair = json_array();
    json_push(arena, &pair, json_string(symbol->name));
    json_push(arena, &pair, json_integer(arena, symbol->arity));
    json_push(arena, &json, pair);
  }
  return json;
}

const Signature *signature_from_json(Arena *arena, const Json *json) {
  if (!json_is(json, JSON_ARRAY) || json->count > LIMIT_LAW_SYMBOLS)
    return NULL;
  Signature *signature = NEW(arena, Signature);
  for (uint32_t i = 0; i < json->count; i++) {
    const Text name = json_as_text(json_at(&json->items[i], 0));
    int64_t arity;
    if (name.size == 0 || memchr(name.data, '\0', name.size) ||
        !json_as_integer(json_at(&json->items[i], 1), &arity) || arity < 0 ||
        arity > LIMIT_LAW_SYMBOLS || signature_add(arena, signature, name, (uint32_t)arity) != i)
      return NULL;
  }
  return signature;
}

static Json laws_to_json(Arena *arena, const Law *laws, size_t count) {
  Json json = json_array();
  for (size_t i = 0; i < count; i++)
    json_push(arena, &json, law_to_json(arena, &laws[i]));
  return json;
}

static const Law *laws_from_json(Arena *arena, const Signature *signature, const Json *json,
                                 size_t *count) {
  *count = json_length(json);
  Law *laws = NEW_ARRAY(arena, Law, *count);
  for (size_t i = 0; i < *count; i++)
    if (!law_from_json(arena, signature, json_at(json, i), &laws[i]))
      return NULL;
  return json_is(json, JSON_ARRAY) ? laws : NULL;
}

Json claim_to_json(Arena *arena, const Claim *claim) {
  Json json = json_object();
  json_set(arena, &json, "signature", signature_to_json(arena, claim->signature));
  json_set(arena, &json, "hypotheses",
           laws_to_json(arena, claim->hypotheses, claim->hypothesis_count));
  json_set(arena, &json, "goals", laws_to_json(arena, claim->goals, claim->goal_count));
  return json;
}

bool claim_from_json(Arena *arena, const Json *json, Claim *claim) {
  const Signature *signature = signature_from_json(arena, json_get(json, "signature"));
  if (!signature)
    return false;
  claim->signature = signature;
  claim->hypotheses =
      laws_from_json(arena, signature, json_get(json, "hypotheses"), &claim->hypothesis_count);
  claim->goals = laws_from_json(arena, signature, json_get(json, "goals"), &claim->goal_count);
  return claim->hypotheses && claim->goals && claim->goal_count > 0;
}
