// The ways of deriving an answer, cheapest first, and the models that a call has loaded.
#include "engine/world/equations/recall.h"

#include "engine/world/equations/episode.h"
#include "support/base/map.h"
#include "verify/kernel/kernel.h"

enum {
  SMALL_MODELS = 48,
  MOST_MODELS = 20000,
  MOST_SIGNATURES = 256,
};

// A list only grows, and its arena keeps the items that it outgrows, so a copy stays valid.
typedef struct {
  const Signature *signature;
  KnownModels lists[RECALL_THOROUGHLY + 1];
  bool is_loaded[RECALL_THOROUGHLY + 1];
} Collection;

struct Recall {
  Book *book;
  pthread_mutex_t lock; // guards the rest
  Arena arena;
  VEC(Collection) collections;
  Map noted;
};

Recall *recall_open(Book *book) {
  Recall *recall = heap_allocate(1, sizeof *recall);
  *recall = (Recall){book, .lock = PTHREAD_MUTEX_INITIALIZER};
  return recall;
}

void recall_close(Recall *recall) {
  arena_free(&recall->arena);
  free(recall);
}

static Collection *collection_of(Recall *recall, const Signature *signature) {
  VEC_EACH (collection, recall->collections)
    if (signature_equal(collection->signature, signature))
      return collection;
  if (recall->collections.count == MOST_SIGNATURES)
    return NULL;
  Signature *copy = NEW(&recall->arena, Signature);
  *copy = signature_copy(&recall->arena, signature);
  vec_push(&recall->arena, &recall->collections, (Collection){.signature = copy});
  return &vec_last(&recall->collections);
}

static KnownModels models_of(Recall *recall, const Signature *signature, RecallDepth depth,
                             Diagnostics *diagnostics) {
  pthread_mutex_lock(&recall->lock);
  Collection *collection = collection_of(recall, signature);
  if (collection && !collection->is_loaded[depth]) {
    known_models_list(recall->book, &recall->arena, signature,
                      depth == RECALL_QUICKLY ? SMALL_MODELS : MOST_MODELS,
                      &collection->lists[depth], diagnostics);
    collection->is_loaded[depth] = true;
  }
  const KnownModels models = collection ? collection->lists[depth] : (KnownModels){};
  pthread_mutex_unlock(&recall->lock);
  return models;
}

KnownModels recall_models(Recall *recall, const Signature *signature, Diagnostics *diagnostics) {
  return models_of(recall, signature, RECALL_QUICKLY, diagnostics);
}

void recall_note(Recall *recall, Arena *scratch, const Certificate *certificate) {
  if (!kernel_can_survey(certificate->kind) || !book_folder(recall->book))
    return;
  const ModelName name = model_name(scratch, certificate);
  pthread_mutex_lock(&recall->lock);
  bool is_new = !map_find(&recall->noted, KEY_OF(name));
  if (is_new && recall->noted.count < MOST_MODELS) {
    map_insert(&recall->arena, &recall->noted, KEY_OF(name), NULL);
    Collection *collection = collection_of(recall, certificate->claim.signature);
    const Certificate *copy = certificate_copy(&recall->arena, certificate);
    if (copy && collection && collection->is_loaded[RECALL_THOROUGHLY])
      vec_push(&recall->arena, &collection->lists[RECALL_THOROUGHLY], copy);
  }
  pthread_mutex_unlock(&recall->lock);
  if (is_new)
    known_model_put(recall->book, scratch, &name, certificate);
}

// A map leaves a list of the models that refute something for each of its laws.
static const Certificate *derive_from_map(Deriver *deriver, const Claim *claim) {
  if (claim->hypothesis_count != 1)
    return NULL;
  const ModelNames names =
      known_models_of_law(deriver->book, deriver->arena,
                          law_key(claim->signature, claim->hypotheses), deriver->diagnostics);
  const Certificate *found = NULL;
  for (size_t i = 0; i < names.count && !found; i++) {
    const Certificate *model =
        known_model_get(deriver->book, deriver->arena, &names.items[i], deriver->diagnostics);
    found = derive_from_models(deriver, claim, &model, model != NULL);
  }
  return found || names.count == 0 ? found : derive_by_contraposition(deriver, claim);
}

typedef struct {
  RecallDepth depth;
  const Certificate *(*derive)(Deriver *deriver,
                               const Claim *claim); // NULL: from that depth's models
} Way;

static const Way ways[] = {
    {RECALL_QUICKLY, derive_by_duality},
    {RECALL_QUICKLY, NULL},
    {RECALL_QUICKLY, derive_by_transitivity},
    {RECALL_QUICKLY, derive_from_map},
    {RECALL_THOROUGHLY, NULL},
    {RECALL_THOROUGHLY, derive_by_contraposition},
};

const Evidence *recall_derived(Recall *recall, Deriver *deriver, const Claim *claim, bool finite,
                               RecallDepth depth) {
  for (const Way *way = ways; book_folder(recall->book) && way < ways + COUNT_OF(ways); way++) {
    if (way->depth != depth)
      continue;
    const KnownModels models =
        way->derive ? (KnownModels){}
                    : models_of(recall, claim->signature, depth, deriver->diagnostics);
    const Certificate *found = way->derive
                                   ? way->derive(deriver, claim)
                                   : derive_from_models(deriver, claim, models.items, models.count);
    const Evidence *evidence = found && certificate_answers(found, finite)
                                   ? certify(deriver->arena, found, deriver->diagnostics)
                                   : NULL;
    if (evidence)
      return evidence;
  }
  return NULL;
}
