// Ranking and weighing the symbols of a claim, and flattening its terms.
#include "propose/prove/alphabet.h"

#include "propose/prove/naming.h"
#include "support/base/random.h"

enum {
  HEAVIEST_RANDOM_WEIGHT = 4
};

Cell *flatten_term(const Alphabet *alphabet, const Term *term, VariableRole role, Cell *out) {
  if (term->is_variable) {
    *out = role == AS_VARIABLES ? variable_cell(term->index)
                                : (Cell){(int16_t)parameter_code(term->index), 1};
    return out + 1;
  }
  *out++ = (Cell){alphabet->codes[term->index], (uint16_t)term->size};
  for (uint32_t i = 0; i < term->arity; i++)
    out = flatten_term(alphabet, term->arguments[i], role, out);
  return out;
}

static Cell *flatten_sides(const Alphabet *alphabet, Equation sides, VariableRole role, Cell *out) {
  if (sides.left)
    return flatten_term(alphabet, sides.right, role, flatten_term(alphabet, sides.left, role, out));
  *out++ = (Cell){FALSITY, 1};
  *out++ = (Cell){BOTTOM, 1};
  return out;
}

Cell *flatten_law(const Alphabet *alphabet, Arena *arena, const Law *law, VariableRole role) {
  Cell *terms = flat_reserve(arena, law_size(law) + 2);
  Cell *out = flatten_sides(alphabet, law->conclusion, role, terms);
  for (uint32_t i = 0; i < law->premise_count; i++)
    out = flatten_sides(alphabet, law->premises[i], role, out);
  return terms;
}

typedef struct {
  uint32_t place;
  uint32_t tier; // constants, then symbols of several arguments, then those of one
  uint64_t frequency;
} Standing;

static int by_precedence(const void *left, const void *right) {
  const Standing *a = left, *b = right;
  if (a->tier != b->tier)
    return a->tier < b->tier ? -1 : 1;
  if (a->frequency != b->frequency)
    return a->frequency > b->frequency ? -1 : 1;
  return a->place < b->place ? -1 : 1;
}

static void count_symbols(const Term *term, Standing *standings) {
  if (!term->is_variable)
    standings[term->index].frequency++;
  for (uint32_t i = 0; i < term->arity; i++)
    count_symbols(term->arguments[i], standings);
}

// A rare symbol is often defined by the common ones, and ranking it higher unfolds it.
static void rank_signature(Alphabet *alphabet, Arena *arena, const Claim *claim, Random *shuffle) {
  const size_t count = claim->signature->count;
  Standing *standings = NEW_ARRAY(arena, Standing, count);
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t arity = claim->signature->items[i].arity;
    standings[i] = (Standing){i,
                              arity == 0             ? 0
                              : arity > 1 || shuffle ? 1
                                                     : 2,
                              shuffle ? random_below(shuffle, UINT32_MAX) : 0};
  }
  for (size_t i = 0; count > 1 && i < claim->hypothesis_count; i++) {
    if (!law_is_denial(&claim->hypotheses[i])) {
      count_symbols(claim->hypotheses[i].conclusion.left, standings);
      count_symbols(claim->hypotheses[i].conclusion.right, standings);
    }
  }
  qsort(standings, count, sizeof *standings, by_precedence);
  uint32_t *symbols = NEW_ARRAY(arena, uint32_t, count);
  int16_t *codes = NEW_ARRAY(arena, int16_t, count);
  for (size_t i = 0; i < count; i++) {
    symbols[i] = standings[i].place;
    codes[symbols[i]] = (int16_t)(alphabet->first_signed + (int)i);
  }
  alphabet->symbols = symbols;
  alphabet->codes = codes;
}

static const uint8_t *random_weights(const Alphabet *alphabet, Arena *arena, Random *random) {
  uint8_t *weights = arena_reserve(arena, alphabet->count);
  memset(weights, 1, alphabet->count);
  for (size_t code = (size_t)alphabet->first_defined; code < alphabet->count; code++)
    weights[code] = (uint8_t)(1 + random_below(random, HEAVIEST_RANDOM_WEIGHT));
  return weights;
}

static void define(Alphabet *alphabet, Arena *arena, Names names) {
  Definition *definitions = NEW_ARRAY(arena, Definition, names.count);
  for (size_t i = 0; i < names.count; i++) {
    const Name *name = &names.items[i];
    Cell *sides = flat_reserve(arena, name->body->size + name->arity + 1);
    Cell *out =
        flatten_term(alphabet, name->body, name->arity ? AS_VARIABLES : AS_PARAMETERS, sides);
    *out++ = (Cell){(int16_t)(alphabet->first_defined + (int)i), (uint16_t)(name->arity + 1)};
    for (uint32_t j = 0; j < name->arity; j++)
      *out++ = variable_cell(j);
    definitions[i] = (Definition){name->arity, sides};
  }
  alphabet->definitions = definitions;
}

bool alphabet_init(Alphabet *alphabet, Arena *arena, const Claim *claim, const Strategy *strategy) {
  uint32_t parameter_count = 1;
  for (size_t i = 0; i < claim->goal_count; i++)
    parameter_count = MAX(parameter_count, claim->goals[i].variable_count);
  for (size_t i = 0; i < claim->hypothesis_count; i++)
    if (claim->hypotheses[i].variable_count > FACT_VARIABLE_LIMIT)
      return false;
  const Names names = choose_names(arena, claim, strategy);
  const size_t count = (size_t)parameter_count + 1 + names.count + claim->signature->count;
  if (count > INT16_MAX)
    return false;
  *alphabet = (Alphabet){.parameter_count = parameter_count,
                         .first_defined = (int)parameter_count + 1,
                         .first_signed = (int)(count - claim->signature->count),
                         .count = count,
                         .order.kind = strategy->order};
  Random random = {strategy->shuffle};
  rank_signature(alphabet, arena, claim, strategy->shuffle ? &random : NULL);
  if (strategy->shuffle)
    alphabet->order.weights = random_weights(alphabet, arena, &random);
  define(alphabet, arena, names);
  return true;
}
