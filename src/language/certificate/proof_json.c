// The stored form of a proof.
#include "language/algebra/codec.h"
#include "language/certificate/proof_forms.h"
#include "support/base/limits.h"

static const char citation_letters[] = {
    [CITES_HYPOTHESIS] = 'h', [CITES_LEMMA] = 'l', [CITES_PREMISE] = 'p'};

static Json write_chain(Arena *arena, Chain chain);

static Json write_step(Arena *arena, const Step *step) {
  Buffer citation = {.arena = arena};
  buffer_add_string(&citation, step->reversed ? "-" : "");
  buffer_add_byte(&citation, citation_letters[step->cites]);
  buffer_add_integer(&citation, step->index);
  Json json = json_array(), path = json_array(), values = json_array(), premises = json_array();
  for (uint32_t i = 0; i < step->path_length; i++)
    json_push(arena, &path, json_integer(arena, step->path[i]));
  for (uint32_t i = 0; i < step->value_count; i++)
    json_push(arena, &values, term_to_json(arena, step->values[i]));
  for (uint32_t i = 0; i < step->premise_count; i++)
    json_push(arena, &premises, write_chain(arena, step->premises[i]));
  json_push(arena, &json, json_text(buffer_text(&citation)));
  json_push(arena, &json, path);
  json_push(arena, &json, values);
  if (step->premise_count > 0)
    json_push(arena, &json, premises);
  return json;
}

static Json write_chain(Arena *arena, Chain chain) {
  Json json = json_array();
  for (uint32_t i = 0; i < chain.count; i++)
    json_push(arena, &json, write_step(arena, &chain.steps[i]));
  return json;
}

static Json write_lemma(Arena *arena, const Lemma *lemma) {
  Json json = json_array();
  json_push(arena, &json, law_to_json(arena, &lemma->law));
  json_push(arena, &json, write_chain(arena, lemma->chain));
  if (lemma->inversion) {
    Json inversion = json_array();
    json_push(arena, &inversion, term_to_json(arena, lemma->inversion->outer));
    json_push(arena, &inversion, term_to_json(arena, lemma->inversion->inner));
    json_push(arena, &inversion, json_integer(arena, lemma->inversion->variable));
    json_push(arena, &json, inversion);
  }
  return json;
}

Json proof_write(Arena *arena, const Certificate *certificate) {
  const Proof *proof = certificate->body;
  Json json = json_object(), lemmas = json_array(), goals = json_array();
  for (size_t i = 0; i < proof->lemma_count; i++)
    json_push(arena, &lemmas, write_lemma(arena, &proof->lemmas[i]));
  for (size_t i = 0; i < certificate->claim.goal_count; i++)
    json_push(arena, &goals, write_chain(arena, proof->goals[i]));
  json_set(arena, &json, "lemmas", lemmas);
  json_set(arena, &json, "goals", goals);
  return json;
}

typedef struct {
  Arena *arena;
  const Signature *signature;
} Reader;

static bool read_place(const Json *json, uint32_t *place) {
  int64_t value;
  if (!json_as_integer(json, &value) || value < 0 || value > UINT32_MAX)
    return false;
  *place = (uint32_t)value;
  return true;
}

static bool read_citation(Text text, Step *step) {
  step->reversed = text_starts_with(text, "-");
  text = text_from(text, step->reversed);
  const char *letter =
      text.size > 0 ? memchr(citation_letters, text.data[0], sizeof citation_letters) : NULL;
  int64_t index;
  if (!letter || !text_to_integer(text_from(text, 1), &index) || index < 0 || index > UINT32_MAX)
    return false;
  step->cites = (Citation)(letter - citation_letters);
  step->index = (uint32_t)index;
  return true;
}

static const Chain *read_chains(const Reader *reader, const Json *json);

static bool read_step(const Reader *reader, const Json *json, Step *step) {
  const Json *path = json_at(json, 1), *values = json_at(json, 2), *premises = json_at(json, 3);
  if (!read_citation(json_as_text(json_at(json, 0)), step) || !json_is(path, JSON_ARRAY) ||
      path->count > LIMIT_NESTING || !json_is(values, JSON_ARRAY) || json_at(json, 4))
    return false;
  uint32_t *places = NEW_ARRAY(reader->arena, uint32_t, path->count);
  for (uint32_t i = 0; i < path->count; i++)
    if (!read_place(&path->items[i], &places[i]))
      return false;
  const Term **terms = NEW_ARRAY(reader->arena, const Term *, values->count);
  for (uint32_t i = 0; i < values->count; i++)
    if (!(terms[i] = term_from_json(reader->arena, reader->signature, &values->items[i])))
      return false;
  step->path = places;
  step->path_length = path->count;
  step->values = terms;
  step->value_count = values->count;
  step->premise_count = (uint32_t)json_length(premises);
  step->premises = premises ? read_chains(reader, premises) : NULL;
  return !premises || step->premises;
}

static bool read_chain(const Reader *reader, const Json *json, Chain *chain) {
  if (!json_is(json, JSON_ARRAY))
    return false;
  Step *steps = NEW_ARRAY(reader->arena, Step, json->count);
  for (uint32_t i = 0; i < json->count; i++)
    if (!read_step(reader, &json->items[i], &steps[i]))
      return false;
  *chain = (Chain){steps, json->count};
  return true;
}

static const Chain *read_chains(const Reader *reader, const Json *json) {
  Chain *chains = NEW_ARRAY(reader->arena, Chain, json_length(json));
  for (size_t i = 0; i < json_length(json); i++)
    if (!read_chain(reader, json_at(json, i), &chains[i]))
      return NULL;
  return json_is(json, JSON_ARRAY) ? chains : NULL;
}

static const Inversion *read_inversion(const Reader *reader, const Json *json) {
  Inversion *inversion = NEW(reader->arena, Inversion);
  inversion->outer = term_from_json(reader->arena, reader->signature, json_at(json, 0));
  inversion->inner = term_from_json(reader->arena, reader->signature, json_at(json, 1));
  const bool whole = inversion->outer && inversion->inner &&
                     read_place(json_at(json, 2), &inversion->variable) && !json_at(json, 3);
  return whole ? inversion : NULL;
}

static bool read_lemma(const Reader *reader, const Json *json, Lemma *lemma) {
  const Json *inversion = json_at(json, 2);
  lemma->inversion = inversion ? read_inversion(reader, inversion) : NULL;
  return law_from_json(reader->arena, reader->signature, json_at(json, 0), &lemma->law) &&
         read_chain(reader, json_at(json, 1), &lemma->chain) && (!inversion || lemma->inversion) &&
         !json_at(json, 3);
}

const void *proof_read(Arena *arena, const Claim *claim, const Json *json) {
  const Reader reader = {arena, claim->signature};
  const Json *written = json_get(json, "lemmas"), *goals = json_get(json, "goals");
  if (!json_is(written, JSON_ARRAY) || json_length(goals) != claim->goal_count)
    return NULL;
  Lemma *lemmas = NEW_ARRAY(arena, Lemma, written->count);
  for (uint32_t i = 0; i < written->count; i++)
    if (!read_lemma(&reader, &written->items[i], &lemmas[i]))
      return NULL;
  const Proof proof = {lemmas, written->count, read_chains(&reader, goals)};
  return proof.goals ? arena_copy(arena, &proof, sizeof proof) : NULL;
}
