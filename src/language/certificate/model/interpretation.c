// Evaluating terms at one assignment, and writing assignments down.
#include "language/certificate/model/interpretation.h"

#include "language/algebra/notation.h"

#define LARGEST_STORED_INTEGER ((INT64_C(1) << 53) - 1)

bool signature_is_interpretable(const Signature *signature) {
  VEC_EACH (symbol, *signature)
    if (symbol->arity > LARGEST_ARITY)
      return false;
  return true;
}

bool term_value(const Interpretation *meaning, const Term *term, Assignment values,
                int64_t *value) {
  if (term->is_variable) {
    *value = values[term->index];
    return true;
  }
  int64_t arguments[LARGEST_ARITY];
  for (uint32_t i = 0; i < term->arity; i++)
    if (!term_value(meaning, term->arguments[i], values, &arguments[i]))
      return false;
  return meaning->apply(meaning->model, term->index, term->arity, arguments, value);
}

static bool sides_compare(const Interpretation *meaning, Equation equation, Assignment values,
                          bool equal) {
  int64_t left, right;
  return term_value(meaning, equation.left, values, &left) &&
         term_value(meaning, equation.right, values, &right) && (left == right) == equal;
}

bool law_fails_at(const Interpretation *meaning, const Law *law, Assignment values) {
  for (uint32_t i = 0; i < law->premise_count; i++)
    if (!sides_compare(meaning, law->premises[i], values, true))
      return false;
  return law_is_denial(law) || sides_compare(meaning, law->conclusion, values, false);
}

bool integer_from_json(const Json *json, int64_t least, int64_t most, int64_t *value) {
  return json_as_integer(json, value) && least <= *value && *value <= most;
}

Json assignments_to_json(Arena *arena, const Claim *claim, const Assignment *assignments) {
  Json all = json_array();
  for (size_t goal = 0; goal < claim->goal_count; goal++) {
    Json values = json_array();
    for (uint32_t i = 0; i < claim->goals[goal].variable_count; i++)
      json_push(arena, &values, json_integer(arena, assignments[goal][i]));
    json_push(arena, &all, values);
  }
  return all;
}

const Assignment *assignments_from_json(Arena *arena, const Claim *claim, const Json *json) {
  if (json_length(json) != claim->goal_count)
    return NULL;
  Assignment *assignments = NEW_ARRAY(arena, Assignment, claim->goal_count);
  for (size_t goal = 0; goal < claim->goal_count; goal++) {
    const Json *written = json_at(json, goal);
    const uint32_t count = claim->goals[goal].variable_count;
    if (!json_is(written, JSON_ARRAY) || json_length(written) != count)
      return NULL;
    int64_t *values = NEW_ARRAY(arena, int64_t, count);
    for (uint32_t i = 0; i < count; i++)
      if (!integer_from_json(json_at(written, i), -LARGEST_STORED_INTEGER, LARGEST_STORED_INTEGER,
                             &values[i]))
        return NULL;
    assignments[goal] = values;
  }
  return assignments;
}

const Assignment *assignments_narrow(Arena *arena, const Assignment *assignments,
                                     const size_t *goals, size_t count) {
  Assignment *kept = NEW_ARRAY(arena, Assignment, count);
  for (size_t i = 0; i < count; i++)
    kept[i] = assignments[goals[i]];
  return kept;
}

static void write_variable(Buffer *out, const Signature *signature, const Law *law,
                           uint32_t index) {
  if (law->variable_names)
    buffer_add_string(out, law->variable_names[index]);
  else
    variable_write(out, signature, index);
}

static void write_side(Buffer *out, const Interpretation *meaning, const Signature *signature,
                       const Law *law, const Term *side, Assignment values) {
  int64_t value = 0;
  term_value(meaning, side, values, &value);
  term_write(out, signature, law->variable_names, side);
  buffer_add_string(out, " is ");
  buffer_add_integer(out, value);
}

void failure_write(Buffer *out, const Interpretation *meaning, const Signature *signature,
                   const Law *law, Assignment values) {
  if (law_is_denial(law) && law->premise_count == 0) {
    buffer_add_string(out, "So the hypotheses are consistent.\n");
    return;
  }
  for (uint32_t i = 0; i < law->variable_count; i++) {
    buffer_add_string(out, i ? ", " : "At ");
    write_variable(out, signature, law, i);
    buffer_add_string(out, " = ");
    buffer_add_integer(out, values[i]);
  }
  buffer_add_string(out, law->variable_count ? ": " : "Here ");
  if (law_is_denial(law)) {
    buffer_add_string(out, "what the law denies is so");
  } else {
    buffer_add_string(out, law->premise_count ? "the premises hold and " : "");
    write_side(out, meaning, signature, law, law->conclusion.left, values);
    buffer_add_string(out, ", but ");
    write_side(out, meaning, signature, law, law->conclusion.right, values);
  }
  buffer_add_string(out, ".\n");
}

Json assignment_to_object(Arena *arena, const Signature *signature, const Law *law,
                          Assignment values) {
  Json object = json_object();
  for (uint32_t i = 0; i < law->variable_count; i++) {
    Buffer name = {.arena = arena};
    write_variable(&name, signature, law, i);
    json_add(arena, &object, buffer_text(&name), json_integer(arena, values[i]));
  }
  return object;
}
