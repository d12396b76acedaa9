// Tree magmas as JSON, and in words.
#include "language/certificate/tree.h"

#include "language/algebra/notation.h"

static size_t derivation_count(const TreeMagma *magma, const Claim *claim) {
  return magma->lemmas.count + claim->hypothesis_count + claim->goal_count;
}

static Json write_tree(Arena *arena, const Certificate *certificate) {
  const TreeMagma *magma = certificate->body;
  Json rules = json_array();
  VEC_EACH (rule, magma->rules) {
    Json json = json_object();
    json_set(arena, &json, "left", json_integer(arena, rule->left));
    json_set(arena, &json, "right", json_integer(arena, rule->right));
    json_set(arena, &json, "result", json_integer(arena, rule->result));
    json_set(arena, &json, "named", json_boolean(rule->named));
    json_set(arena, &json, "conditions", atoms_to_json(arena, rule->conditions));
    json_push(arena, &rules, json);
  }
  Json lemmas = json_array();
  VEC_EACH (lemma, magma->lemmas) {
    Json json = json_object();
    json_set(arena, &json, "premises", atoms_to_json(arena, lemma->premises));
    json_set(arena, &json, "left", json_integer(arena, lemma->left));
    json_set(arena, &json, "right", json_integer(arena, lemma->right));
    json_set(arena, &json, "measure", json_integer(arena, lemma->measure));
    json_push(arena, &lemmas, json);
  }
  Json json = json_object();
  json_set(arena, &json, "mirrored", json_boolean(magma->mirrored));
  json_set(arena, &json, "rules", rules);
  json_set(arena, &json, "lemmas", lemmas);
  json_set(
      arena, &json, "derivations",
      derivations_to_json(arena, magma->derivations, derivation_count(magma, &certificate->claim)));
  return json;
}

static bool read_flag(const Json *object, const char *key, bool *flag) {
  const Json *json = json_get(object, key);
  if (!json_is(json, JSON_BOOLEAN))
    return false;
  *flag = json->boolean;
  return true;
}

static bool read_rule(Arena *arena, const Json *json, TreeRule *rule) {
  return variable_from_json(json_get(json, "left"), &rule->left) &&
         variable_from_json(json_get(json, "right"), &rule->right) &&
         variable_from_json(json_get(json, "result"), &rule->result) &&
         read_flag(json, "named", &rule->named) &&
         atoms_from_json(arena, json_get(json, "conditions"), TREE_CONDITIONS, &rule->conditions);
}

static bool read_lemma(Arena *arena, const Json *json, TreeLemma *lemma) {
  return atoms_from_json(arena, json_get(json, "premises"), TREE_CONDITIONS, &lemma->premises) &&
         variable_from_json(json_get(json, "left"), &lemma->left) &&
         variable_from_json(json_get(json, "right"), &lemma->right) &&
         variable_from_json(json_get(json, "measure"), &lemma->measure);
}

static const void *read_tree(Arena *arena, const Claim *claim, const Json *json) {
  TreeMagma *magma = NEW(arena, TreeMagma);
  const Json *rules = json_get(json, "rules");
  const Json *lemmas = json_get(json, "lemmas");
  if (!read_flag(json, "mirrored", &magma->mirrored) || !json_is(rules, JSON_ARRAY) ||
      !json_is(lemmas, JSON_ARRAY) || rules->count > TREE_MOST_RULES ||
      lemmas->count > TREE_MOST_LEMMAS)
    return NULL;
  for (size_t i = 0; i < rules->count; i++) {
    TreeRule rule;
    if (!read_rule(arena, json_at(rules, i), &rule))
      return NULL;
    vec_push(arena, &magma->rules, rule);
  }
  for (size_t i = 0; i < lemmas->count; i++) {
    TreeLemma lemma;
    if (!read_lemma(arena, json_at(lemmas, i), &lemma))
      return NULL;
    vec_push(arena, &magma->lemmas, lemma);
  }
  magma->derivations =
      derivations_from_json(arena, json_get(json, "derivations"), derivation_count(magma, claim));
  return magma->derivations ? magma : NULL;
}

static const void *narrow_tree(Arena *arena, const Certificate *certificate, const size_t *goals,
                               size_t count) {
  TreeMagma *magma = arena_copy(arena, certificate->body, sizeof *magma);
  size_t shared = magma->lemmas.count + certificate->claim.hypothesis_count;
  Derivation *kept = NEW_ARRAY(arena, Derivation, shared + count);
  for (size_t i = 0; i < shared + count; i++)
    kept[i] = magma->derivations[i < shared ? i : shared + goals[i - shared]];
  magma->derivations = kept;
  return magma;
}

static const void *mirror_tree(Arena *arena, const Certificate *certificate) {
  TreeMagma *magma = arena_copy(arena, certificate->body, sizeof *magma);
  magma->mirrored = !magma->mirrored;
  return magma;
}

enum {
  LONGEST_PATTERN = 40 // symbols; a longer one is written as a condition
};

// Writes a rule with its pairs, names and zeros in the place of their variables.
typedef struct {
  Buffer *out;
  const Signature *signature;
  bool mirrored;
  const Atom *shape[ATOM_VARIABLES]; // the condition that is written for the variable, or NULL
  uint64_t parts[ATOM_VARIABLES];    // the variables within that shape
  size_t inner_symbols[ATOM_VARIABLES];
  uint32_t letter[ATOM_VARIABLES]; // from 1, by first appearance
  uint32_t letter_count;
} RuleWriter;

static bool is_shape(const Atom *atom) {
  return atom->predicate == PREDICATE_PAIR || atom->predicate == PREDICATE_NAME ||
         atom->predicate == PREDICATE_ZERO;
}

static uint8_t value_of(const Atom *atom) {
  return atom->at[predicate_arity(atom->predicate) - 1];
}

// Gives the atom's value this shape, once the shapes of its parts are known.
static void adopt_shape(RuleWriter *writer, const Atom *atom, uint64_t *waiting) {
  uint8_t value = value_of(atom);
  uint64_t parts = 0;
  size_t symbols = 0;
  for (size_t i = 0; i + 1 < predicate_arity(atom->predicate); i++) {
    parts |= writer->parts[atom->at[i]] | variable_bit(atom->at[i]);
    symbols += 1 + writer->inner_symbols[atom->at[i]];
  }
  if (!(*waiting >> value & 1) || parts & *waiting)
    return;
  *waiting &= ~variable_bit(value);
  if (symbols >= LONGEST_PATTERN)
    return;
  writer->shape[value] = atom;
  writer->parts[value] = parts;
  writer->inner_symbols[value] = symbols;
}

static void find_shapes(RuleWriter *writer, Atoms conditions) {
  uint64_t waiting = 0;
  VEC_EACH (atom, conditions)
    if (is_shape(atom))
      waiting |= variable_bit(value_of(atom));
  for (uint64_t before = 0; before != waiting;) {
    before = waiting;
    VEC_EACH (atom, conditions)
      if (is_shape(atom))
        adopt_shape(writer, atom, &waiting);
  }
}

static void write_element(RuleWriter *writer, uint8_t variable);

static void write_two(RuleWriter *writer, uint8_t first, const char *between, uint8_t second) {
  write_element(writer, first);
  buffer_add_string(writer->out, between);
  write_element(writer, second);
}

// The term that an atom says its value is.
static void write_term(RuleWriter *writer, const Atom *atom) {
  uint8_t first = atom->at[writer->mirrored];
  uint8_t second = atom->at[!writer->mirrored];
  if (atom->predicate == PREDICATE_ZERO) {
    buffer_add_string(writer->out, "0");
  } else if (atom->predicate == PREDICATE_NAME) {
    buffer_add_string(writer->out, "name(");
    write_element(writer, atom->at[0]);
    buffer_add_string(writer->out, ")");
  } else if (atom->predicate == PREDICATE_PAIR) {
    buffer_add_string(writer->out, "⟨");
    write_two(writer, first, ", ", second);
    buffer_add_string(writer->out, "⟩");
  } else {
    write_two(writer, first, " " MAGMA_SYMBOL " ", second);
  }
}

static void write_element(RuleWriter *writer, uint8_t variable) {
  if (writer->shape[variable]) {
    write_term(writer, writer->shape[variable]);
    return;
  }
  if (!writer->letter[variable])
    writer->letter[variable] = ++writer->letter_count;
  variable_write(writer->out, writer->signature, writer->letter[variable] - 1);
}

// Whether the comparison follows from the shapes, alone or with another comparison.
static bool goes_without_saying(const RuleWriter *writer, Atoms conditions, const Atom *atom) {
  uint8_t lower = atom->at[0];
  uint8_t upper = atom->at[1];
  if (writer->parts[upper] >> lower & 1)
    return true;
  VEC_EACH (other, conditions) {
    bool from_above = writer->parts[other->at[0]] >> lower & 1;
    bool to_part = writer->parts[upper] >> other->at[1] & 1;
    if (other->predicate == PREDICATE_BELOW && (from_above || to_part) &&
        (from_above || other->at[0] == lower) && (to_part || other->at[1] == upper))
      return true;
  }
  return false;
}

static void write_rule(RuleWriter *writer, const TreeRule *rule) {
  find_shapes(writer, rule->conditions);
  buffer_add_string(writer->out, "    ");
  write_term(writer, &ATOM(PRODUCT, rule->left, rule->right));
  buffer_add_string(writer->out, " = ");
  if (rule->named)
    write_term(writer, &ATOM(NAME, rule->result));
  else
    write_element(writer, rule->result);

  const char *separator = "  if ";
  VEC_EACH (atom, rule->conditions) {
    bool compares = atom_compares(*atom);
    if (compares ? goes_without_saying(writer, rule->conditions, atom)
                 : writer->shape[value_of(atom)] == atom)
      continue;
    buffer_add_string(writer->out, separator);
    separator = ", ";
    if (compares) {
      write_two(writer, atom->at[0], atom->predicate == PREDICATE_BELOW ? " < " : " ≤ ",
                atom->at[1]);
    } else {
      write_term(writer, atom);
      buffer_add_string(writer->out, " = ");
      write_element(writer, value_of(atom));
    }
  }
  buffer_add_byte(writer->out, '\n');
}

static void describe_tree(Buffer *out, const Certificate *certificate) {
  const TreeMagma *magma = certificate->body;
  buffer_add_string(out,
                    "  An infinite magma of binary trees. x " MAGMA_SYMBOL " y is the pair ⟨x, y⟩");
  buffer_add_string(out, magma->rules.count ? ", except that\n" : ".\n");
  VEC_EACH (rule, magma->rules) {
    RuleWriter writer = {
        .out = out, .signature = certificate->claim.signature, .mirrored = magma->mirrored};
    write_rule(&writer, rule);
  }
  if (magma->rules.count)
    buffer_add_string(out, "  A pair in a rule is one to which no rule applies. Pairs are ordered "
                           "by their greater part first.\n");
  buffer_add_string(out, "  The goal fails when its variables are distinct leaves.\n");
}

const CertificateKind tree_kind = {
    .name = "tree",
    .conclusion = CONCLUDES_FALSE,
    .form = FORM_VERIFIED_PROOF,
    .write = write_tree,
    .read = read_tree,
    .describe = describe_tree,
    .narrow = narrow_tree,
    .mirror = mirror_tree,
};
