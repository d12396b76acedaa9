// Chains as JSON and as text.
#include "language/certificate/chain.h"

#include "language/algebra/notation.h"
#include "language/algebra/numbering.h"

Claim link_claim(Arena *arena, Link link) {
  return link.mirrored ? claim_mirror(arena, &link.certificate->claim) : link.certificate->claim;
}

static Json write_link(Arena *arena, Link link) {
  Json json = certificate_to_json(arena, link.certificate);
  json_set(arena, &json, "mirrored", json_boolean(link.mirrored));
  return json;
}

static Json write_path(Arena *arena, Path path) {
  Json json = json_array();
  for (size_t i = 0; i < path.count; i++)
    json_push(arena, &json, write_link(arena, path.links[i]));
  return json;
}

static Json write_chain(Arena *arena, const Certificate *certificate) {
  const ChainBody *chain = certificate->body;
  Json json = json_object();
  json_set(arena, &json, "forward", write_path(arena, chain->forward));
  if (chain->refutation.certificate) {
    json_set(arena, &json, "refutation", write_link(arena, chain->refutation));
    json_set(arena, &json, "onward", write_path(arena, chain->onward));
  }
  return json;
}

static bool read_link(Arena *arena, const Json *json, Link *link) {
  const CertificateKind *kind = certificate_kind_named(json_as_text(json_get(json, "kind")));
  const Json *mirrored = json_get(json, "mirrored");
  if (kind == &chain_kind || kind == &counter_chain_kind || !json_is(mirrored, JSON_BOOLEAN))
    return false;
  *link =
      (Link){certificate_from_json(arena, json, &(Diagnostics){.arena = arena}), mirrored->boolean};
  return link->certificate != NULL;
}

static bool read_path(Arena *arena, const Json *json, Path *path) {
  Link *links = NEW_ARRAY(arena, Link, json_length(json));
  *path = (Path){links, json_length(json)};
  for (size_t i = 0; i < path->count; i++)
    if (!read_link(arena, json_at(json, i), &links[i]))
      return false;
  return json_is(json, JSON_ARRAY);
}

static const void *read_chain(Arena *arena, const Claim *, const Json *json) {
  ChainBody *chain = NEW(arena, ChainBody);
  const Json *refutation = json_get(json, "refutation");
  const bool whole = read_path(arena, json_get(json, "forward"), &chain->forward) &&
                     (!refutation || (read_link(arena, refutation, &chain->refutation) &&
                                      read_path(arena, json_get(json, "onward"), &chain->onward)));
  return whole ? chain : NULL;
}

static void write_law(Buffer *out, const Signature *signature, const Law *law) {
  law_write(out, signature, law);
  const int64_t number = law_number(signature, law);
  if (number)
    buffer_printf(out, "  [E%lld]", (long long)number);
}

static void describe_link(Buffer *out, Link link, size_t step) {
  Arena scratch = {};
  const Certificate *shown = link.mirrored ? certificate_mirror(&scratch, link.certificate) : NULL;
  const bool by_duality = link.mirrored && !shown;
  shown = shown ? shown : link.certificate;
  const Claim claim = link_claim(&scratch, link);
  buffer_printf(out, "\n  Step %zu. ", step);
  for (size_t i = 0; i < claim.hypothesis_count; i++) {
    write_law(out, claim.signature, &claim.hypotheses[i]);
    buffer_add_string(out, "\n          ");
  }
  buffer_add_string(out,
                    shown->kind->conclusion == CONCLUDES_TRUE ? "implies  " : "does not imply  ");
  write_law(out, claim.signature, claim.goals);
  buffer_add_string(out, by_duality ? "\n    by the mirror image of this:\n" : "\n");
  Buffer inner = {.arena = &scratch};
  shown->kind->describe(&inner, shown);
  for (Text rest = buffer_text(&inner), line; text_split(&rest, '\n', &line);)
    buffer_printf(out, "%s%.*s\n", line.size ? "  " : "", TEXT_ARGS(line));
  arena_free(&scratch);
}

static void describe_chain(Buffer *out, const Certificate *certificate) {
  const ChainBody *chain = certificate->body;
  size_t step = 0;
  if (chain->refutation.certificate) {
    buffer_add_string(out, "  The model of step 1 obeys the hypothesis and breaks the goal.\n");
    describe_link(out, chain->refutation, ++step);
  } else {
    buffer_printf(out, "  A chain of %zu known implication%s.\n", chain->forward.count,
                  plural(chain->forward.count));
  }
  for (size_t i = 0; i < chain->forward.count; i++)
    describe_link(out, chain->forward.links[i], ++step);
  for (size_t i = 0; i < chain->onward.count; i++)
    describe_link(out, chain->onward.links[i], ++step);
}

static void detail_link(Arena *arena, Json *steps, Link link) {
  const Claim claim = link_claim(arena, link);
  Buffer text = {.arena = arena};
  claim_write(&text, &claim);
  const Certificate *shown = link.mirrored ? certificate_mirror(arena, link.certificate) : NULL;
  Json step = json_object();
  json_set(arena, &step, "claim", json_text(buffer_text(&text)));
  json_set(arena, &step, "holds",
           json_boolean(link.certificate->kind->conclusion == CONCLUDES_TRUE));
  json_set(arena, &step, "mirrored", json_boolean(link.mirrored && !shown));
  shown = shown ? shown : link.certificate;
  if (shown->kind->detail)
    shown->kind->detail(arena, shown, &step);
  json_push(arena, steps, step);
}

static void detail_chain(Arena *arena, const Certificate *certificate, Json *answer) {
  const ChainBody *chain = certificate->body;
  Json steps = json_array();
  if (chain->refutation.certificate)
    detail_link(arena, &steps, chain->refutation);
  for (size_t i = 0; i < chain->forward.count; i++)
    detail_link(arena, &steps, chain->forward.links[i]);
  for (size_t i = 0; i < chain->onward.count; i++)
    detail_link(arena, &steps, chain->onward.links[i]);
  json_set(arena, answer, "chain", steps);
}

const CertificateKind chain_kind = {
    .name = "chain",
    .conclusion = CONCLUDES_TRUE,
    .form = FORM_VERIFIED_PROOF,
    .write = write_chain,
    .read = read_chain,
    .describe = describe_chain,
    .detail = detail_chain,
};

const CertificateKind counter_chain_kind = {
    .name = "counter-chain",
    .conclusion = CONCLUDES_FALSE,
    .form = FORM_VERIFIED_PROOF,
    .write = write_chain,
    .read = read_chain,
    .describe = describe_chain,
    .detail = detail_chain,
};
