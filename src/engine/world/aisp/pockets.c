// Signals from words, a model or the caller, and pockets as JSON.
#include "engine/world/aisp/pockets.h"

#include <math.h>

#include "engine/world/aisp/model.h"
#include "engine/world/bundle_file.h"
#include "engine/world/session.h"
#include "language/aisp/parse.h"
#include "language/aisp/read.h"
#include "language/aisp/validate.h"

const Option signal_options[] = {
    {"vector", LAWBOOK_OPTION_INPUT, "FILE",
     .help = "V_H as a JSON array, or as a row of 768 float32 for each document in FILE.f32"},
    {"maker", LAWBOOK_OPTION_TEXT, "NAME", "what made that vector; others' are never compared",
     .fallback = "caller"},
    {},
};

static Text floats_of(const Json *array, Diagnostics *diagnostics) {
  float *floats = NEW_ARRAY(diagnostics->arena, float, json_length(array));
  size_t count = 0;
  for (double number; json_as_real(json_at(array, count), &number);)
    floats[count++] = (float)number;
  if (count && count == json_length(array))
    return (Text){(const char *)floats, count * sizeof *floats};
  if (array)
    diagnose_error(diagnostics, "vector", NO_SPAN, "a vector is an array of numbers");
  return (Text){};
}

static void unmap(void *file) {
  file_unmap(file);
}

static void read_vectors(SignalSource *source, const char *name, Diagnostics *diagnostics) {
  Call *call = source->call;
  Text text;
  if (text_ends_with(text_of(name), ".f32")) {
    MappedFile *file = NEW(&call->arena, MappedFile);
    if (call_map(call, &call->arena, name, file, diagnostics))
      call_defer(call, unmap, file);
    source->rows = file->bytes;
    source->width = SEMANTIC_SIZE;
  } else if (call_read_text(call, &call->arena, name, &text, diagnostics)) {
    source->rows = floats_of(json_read(&call->arena, text, diagnostics), diagnostics);
    source->width = source->rows.size / sizeof(float);
    diagnostics_locate(diagnostics, name, text, 1);
  }
}

bool signal_source_open(Call *call, SignalSource *source) {
  Diagnostics diagnostics = {.arena = &call->arena};
  *source = (SignalSource){call, .maker = TEXT(WORDS_MAKER)};
  if (call_has(call, "vector")) {
    source->maker = text_format(&call->arena, "vector %s", call_text(call, "maker"));
    read_vectors(source, call_text(call, "vector"), &diagnostics);
  } else if (call_has(call, "endpoint") || call_has(call, "model")) {
    source->model = call_model(call);
    if (!source->model)
      return false;
    source->maker = text_format(&call->arena, "model %s", call_text(call, "model"));
  }
  return !diagnostics_error(&diagnostics) || call_fail_with(call, &diagnostics);
}

// Sets V_H, unless it is hashed from words.
static bool take_vector(SignalSource *source, Text text, float *semantic,
                        Diagnostics *diagnostics) {
  if (!source->model && !source->width)
    return true;
  Text row = text_slice(source->rows, 0, source->width * sizeof(float));
  source->rows = text_from(source->rows, row.size);
  if (source->model)
    row = floats_of(model_embed(source->model, call_text(source->call, "model"), text, diagnostics),
                    diagnostics);
  if (diagnostics_error(diagnostics))
    return false;
  if (row.size < source->width * sizeof(float)) {
    diagnose_error(diagnostics, "vector", NO_SPAN, "there are more documents than vectors");
    return false;
  }
  signal_take_vector(semantic, (const float *)row.data, row.size / sizeof(float));
  if (fabsf(semantic_dot(semantic, semantic) - 1) < 0.5F)
    return true;
  diagnose_error(diagnostics, "vector", NO_SPAN, "the vector is zero, or is not finite");
  return false;
}

bool target_read(SignalSource *source, const char *query, Target *target) {
  Call *call = source->call;
  Arena *arena = &call->arena;
  Diagnostics diagnostics = {.arena = arena};
  Text text = text_of(query);
  const bool is_file =
      strcmp(query, "-") == 0 || (strchr(query, '.') && call_has_file(call, query));
  if (is_file && !call_read_text(call, arena, query, &text, &diagnostics))
    return call_fail_with(call, &diagnostics);
  *target = (Target){signal_new(arena), .maker = text_hash(source->maker)};
  if (aisp_has_header_line(text))
    signal_hash_document(target->signal, aisp_parse(arena, text, &(Diagnostics){.arena = arena}));
  if (!text_is(source->maker, WORDS_MAKER))
    return take_vector(source, text, target->signal->semantic, &diagnostics) ||
           call_fail_with(call, &diagnostics);
  target->keywords = keywords_of(arena, text);
  signal_hash_keywords(target->signal->semantic, target->keywords.items, target->keywords.count);
  return target->keywords.count || call_fail(call, "the query has no word to search for");
}

bool pocket_keep(SignalSource *source, const AispDocument *document, Nucleus nucleus, PocketId *id,
                 Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  Book *book = session_book(source->call->session);
  nucleus.definition = text_trim(aisp_span_text(document, document->span));
  PocketHeader *header = pocket_header_new(arena, document, source->maker);
  // The vector is taken first, so that an invalid document does not shift the rows of the rest.
  Diagnostics of_vector = {.arena = arena};
  take_vector(source, nucleus.definition, header->signal.semantic, &of_vector);
  VEC_EACH (fault, of_vector.list)
    vec_push(arena, &diagnostics->list, *fault);
  if (!book_folder(book))
    diagnose_error(diagnostics, "book", NO_SPAN, "pockets need a book, and --no-book was given");
  aisp_validate(document, &(AispRules){}, diagnostics);
  const SigningKey *key =
      diagnostics_error(diagnostics) ? NULL : keyring_key(book_keyring(book), diagnostics);
  if (key)
    *id = pocket_put(book, arena, key, &nucleus, header);
  return key;
}

bool call_pocket_ids(Call *call, PocketIds *ids) {
  Diagnostics diagnostics = {.arena = &call->arena};
  PocketId id;
  VEC_EACH (digits, call->arguments)
    if (pocket_identify(session_book(call->session), text_of(*digits), &id, &diagnostics))
      vec_push(&call->arena, ids, id);
  return !diagnostics_error(&diagnostics) || call_fail_with(call, &diagnostics);
}

Json pocket_to_json(Arena *arena, const Pocket *pocket) {
  Json json = json_object();
  json_set(arena, &json, "pocket", json_text(pocket_id_text(arena, pocket->id)));
  json_set(arena, &json, "name", json_string(pocket->header->name));
  json_set(arena, &json, "confidence", json_real(arena, membrane_confidence(&pocket->membrane)));
  json_set(arena, &json, "risk",
           json_real(arena, membrane_risk(&pocket->membrane, pocket->header)));
  json_set(arena, &json, "uses", json_integer(arena, pocket->membrane.uses));
  json_set(arena, &json, "quarantined", json_boolean(pocket->membrane.is_quarantined));
  return json;
}
