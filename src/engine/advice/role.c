// Counting subterms up to renaming, and filling them into the usual properties of operations.
#include "engine/advice/role.h"

#include "language/algebra/notation.h"

enum {
  LARGEST_ROLE = 9 // symbols and variables
};

// `f` stands for the role.
static const struct {
  uint32_t arity;
  const char *property, *law;
} properties[] = {
    {1, "is constant", "f(x) = f(y)"},
    {1, "is the identity", "f(x) = x"},
    {1, "is an involution", "f(f(x)) = x"},
    {1, "is a retraction", "f(f(x)) = f(x)"},
    {1, "is a homomorphism", "f(x*y) = f(x)*f(y)"},
    {1, "gives idempotents", "f(x)*f(x) = f(x)"},
    {1, "gives left identities", "f(x)*y = y"},
    {1, "gives right identities", "y*f(x) = y"},
    {2, "is its first argument", "f(x,y) = x"},
    {2, "is its second argument", "f(x,y) = y"},
    {2, "ignores its first argument", "f(x,y) = f(z,y)"},
    {2, "ignores its second argument", "f(x,y) = f(x,z)"},
    {2, "is commutative", "f(x,y) = f(y,x)"},
    {2, "is associative", "f(x,f(y,z)) = f(f(x,y),z)"},
    {2, "is idempotent", "f(x,x) = x"},
    {2, "divides on the left", "x*f(x,y) = y"},
    {2, "divides on the right", "f(x,y)*y = x"},
};

static void number_variables(Arena *arena, const Term *term, const Term **values, uint32_t *count) {
  if (term->is_variable && !values[term->index])
    values[term->index] = term_variable(arena, (*count)++);
  for (uint32_t i = 0; i < term->arity; i++)
    number_variables(arena, term->arguments[i], values, count);
}

static void observe(Arena *arena, Roles *roles, const Signature *signature, const Term *term) {
  for (uint32_t i = 0; i < term->arity; i++)
    observe(arena, roles, signature, term->arguments[i]);
  if (term->is_variable || term->size > LARGEST_ROLE)
    return;
  const Term **values = NEW_ARRAY(arena, const Term *, term_variable_bound(term));
  uint32_t count = 0;
  number_variables(arena, term, values, &count);
  if (count > 2 || (term->depth == 1 && count == term->arity))
    return;
  const Term *definition = term_substitute(arena, term, values);
  Buffer key = {.arena = arena};
  term_write(&key, signature, NULL, definition);
  MapValue *place = map_insert(arena, &roles->places, buffer_text(&key), NULL);
  if (!place->number) {
    vec_push(arena, &roles->list, (Role){.definition = term_copy(arena, definition)});
    place->number = roles->list.count;
  }
  roles->list.items[place->number - 1].occurrences++;
}

void roles_observe(Arena *arena, Roles *roles, const Signature *signature, const Law *law) {
  if (law_is_denial(law))
    return;
  observe(arena, roles, signature, law->conclusion.left);
  observe(arena, roles, signature, law->conclusion.right);
}

static int by_occurrences(const void *a, const void *b) {
  const Role *left = a, *right = b;
  if (left->occurrences != right->occurrences)
    return left->occurrences < right->occurrences ? 1 : -1;
  return (int)left->definition->size - (int)right->definition->size;
}

void roles_sort(Roles *roles) {
  vec_sort(&roles->list, by_occurrences);
}

// Symbol 0 is the magma's, and any other is the role.
static const Term *unfold(Arena *arena, const Term *term, const Term *definition) {
  if (term->is_variable)
    return term;
  const Term *arguments[2] = {};
  for (uint32_t i = 0; i < term->arity; i++)
    arguments[i] = unfold(arena, term->arguments[i], definition);
  return term->index == 0 ? term_apply(arena, 0, 2, arguments)
                          : term_substitute(arena, definition, arguments);
}

Conjectures role_conjectures(Arena *arena, const Role *role) {
  Conjectures conjectures = {};
  for (size_t i = 0; i < COUNT_OF(properties); i++) {
    Signature signature = signature_copy(arena, &magma_signature);
    Law law;
    if (properties[i].arity == term_variable_bound(role->definition) &&
        law_read(&(LawReader){arena, &signature, &(Diagnostics){.arena = arena}},
                 text_of(properties[i].law), 0, &law))
      vec_push(
          arena, &conjectures,
          (Conjecture){properties[i].property,
                       law_of_equation(unfold(arena, law.conclusion.left, role->definition),
                                       unfold(arena, law.conclusion.right, role->definition))});
  }
  return conjectures;
}
