// Chains on demand, by breadth-first search over the book's edges and their duals.
#include "remember/book/derive.h"

#include "language/certificate/chain.h"
#include "remember/book/edge.h"
#include "support/base/map.h"
#include "verify/kernel/kernel.h"

enum {
  // A law that implies everything has thousands of edges, so a first search looks at only a few.
  FEW_EDGES = 48,
  MOST_LAWS = 200000,
  MODEL_TICKS = 2000000,
};

typedef struct Node Node;
struct Node {
  uint64_t law;
  uint64_t mirrored_law;
  const Node *previous; // towards the root
  ClaimKey edge;        // between the two
  bool edge_is_mirrored;
};

// The laws that can be reached from a root, along the edges or against them.
typedef struct {
  Deriver *deriver;
  EdgeDirection direction;
  size_t most_edges;  // at each law
  const Map *targets; // or NULL

  Map reached;
  VEC(const Node *) nodes;
  size_t expanded;
  const Node *meeting; // a law that is among the targets
  bool skipped_edges;

  bool is_mirrored; // of the edges that are being visited
  size_t edge_count;
} Cone;

static const Node *reached_at(const Map *reached, uint64_t law) {
  const MapValue *found = map_find(reached, KEY_OF(law));
  return found ? found->constant : NULL;
}

static void reach(Cone *cone, Node node) {
  Arena *arena = cone->deriver->arena;
  bool added;
  MapValue *slot = map_insert(arena, &cone->reached, KEY_OF(node.law), &added);
  if (!added)
    return;
  slot->constant = arena_copy(arena, &node, sizeof node);
  vec_push(arena, &cone->nodes, slot->constant);
  if (cone->targets && reached_at(cone->targets, node.law))
    cone->meeting = slot->constant;
}

static Cone cone_at(Deriver *deriver, const Signature *signature, const Law *root,
                    EdgeDirection direction, size_t most_edges) {
  Cone cone = {deriver, direction, .most_edges = most_edges};
  const LawName name = law_name(deriver->arena, signature, root);
  reach(&cone, (Node){name.plain, .mirrored_law = name.mirrored});
  return cone;
}

static bool follow_edge(void *context, const BookEdge *edge) {
  Cone *cone = context;
  const LawName end = cone->direction == EDGES_FROM ? edge->goal : edge->hypothesis;
  const uint64_t ends[] = {end.plain, end.mirrored};
  reach(cone, (Node){ends[cone->is_mirrored], ends[!cone->is_mirrored],
                     cone->nodes.items[cone->expanded], edge->key, cone->is_mirrored});
  const bool has_room = ++cone->edge_count < cone->most_edges;
  cone->skipped_edges |= !has_room;
  return has_room && !cone->meeting;
}

static size_t frontier(const Cone *cone) {
  return cone->nodes.count < MOST_LAWS ? cone->nodes.count - cone->expanded : 0;
}

static void expand(Cone *cone) {
  const Node *node = cone->nodes.items[cone->expanded];
  for (int mirrored = 0; mirrored < 2 && !cone->meeting; mirrored++) {
    cone->is_mirrored = mirrored;
    cone->edge_count = 0;
    book_edges(cone->deriver->book, mirrored ? node->mirrored_law : node->law, cone->direction,
               CONCLUDES_TRUE, follow_edge, cone, cone->deriver->diagnostics);
  }
  cone->expanded++;
}

static const Certificate *recall_goal(Deriver *deriver, ClaimKey key) {
  size_t goal;
  const Evidence *evidence =
      book_recall(deriver->book, deriver->arena, key, &goal, deriver->diagnostics);
  if (!evidence)
    return NULL;
  vec_push(deriver->arena, &deriver->sources, evidence_record(evidence)->cid);
  return certificate_narrow(deriver->arena, evidence_certificate(evidence), goal);
}

typedef VEC(Link) Links;

static void add_links(Deriver *deriver, Links *links, Path path, bool mirrored) {
  for (size_t i = 0; i < path.count; i++)
    vec_push(deriver->arena, links,
             (Link){path.links[i].certificate, path.links[i].mirrored != mirrored});
}

// Appends the links of a proof, which are its own if it is a chain.
static bool add_proof(Deriver *deriver, Links *links, const Certificate *proof, bool mirrored) {
  if (!proof || proof->kind->conclusion != CONCLUDES_TRUE)
    return false;
  const Path itself = {&(Link){proof, false}, 1};
  add_links(deriver, links,
            proof->kind == &chain_kind ? ((const ChainBody *)proof->body)->forward : itself,
            mirrored);
  return true;
}

// Appends the links between the cone's root and the node, in the direction of implication.
static bool add_path(const Cone *cone, const Node *node, Links *links) {
  Deriver *deriver = cone->deriver;
  VEC(const Node *) steps = {};
  for (; node->previous; node = node->previous)
    vec_push(deriver->arena, &steps, node);
  for (size_t i = 0; i < steps.count; i++) {
    const Node *step = steps.items[cone->direction == EDGES_FROM ? steps.count - 1 - i : i];
    if (!add_proof(deriver, links, recall_goal(deriver, step->edge), step->edge_is_mirrored))
      return false;
  }
  return true;
}

static const Certificate *chain_of(Deriver *deriver, const Claim *claim, ChainBody chain) {
  return certificate_new(deriver->arena,
                         chain.refutation.certificate ? &counter_chain_kind : &chain_kind, *claim,
                         arena_copy(deriver->arena, &chain, sizeof chain));
}

// `forward` leads from the refutation's hypothesis to the claim's, and `onward` from the claim's
// goal to its goal.
static const Certificate *extend_refutation(Deriver *deriver, const Claim *claim, Links forward,
                                            Link refutation, Links onward) {
  if (!refutation.certificate || refutation.certificate->kind->conclusion != CONCLUDES_FALSE)
    return NULL;
  Links whole = {};
  if (refutation.certificate->kind == &counter_chain_kind) {
    const ChainBody *inner = refutation.certificate->body;
    add_links(deriver, &whole, inner->forward, refutation.mirrored);
    add_links(deriver, &onward, inner->onward, refutation.mirrored);
    refutation =
        (Link){inner->refutation.certificate, inner->refutation.mirrored != refutation.mirrored};
  }
  add_links(deriver, &whole, (Path){forward.items, forward.count}, false);
  return chain_of(
      deriver, claim,
      (ChainBody){{whole.items, whole.count}, refutation, {onward.items, onward.count}});
}

// A certificate of the claim, from one of its dual.
static const Certificate *reflect(Deriver *deriver, const Claim *claim, const Certificate *dual) {
  const Certificate *mirrored = certificate_mirror(deriver->arena, dual);
  Links links = {};
  if (mirrored)
    return mirrored;
  if (add_proof(deriver, &links, dual, true))
    return chain_of(deriver, claim, (ChainBody){.forward = {links.items, links.count}});
  return extend_refutation(deriver, claim, links, (Link){dual, true}, links);
}

const Evidence *derive_find(Deriver *deriver, const Claim *claim, size_t *goal) {
  const Evidence *evidence =
      book_recall(deriver->book, deriver->arena, claim_key(claim, 0), goal, deriver->diagnostics);
  if (!evidence)
    return NULL;
  const Claim stored = claim_narrow(&evidence_certificate(evidence)->claim, *goal);
  return claim_variant(deriver->arena, &stored, claim) ? evidence : NULL;
}

const Certificate *derive_by_duality(Deriver *deriver, const Claim *claim) {
  deriver->sources.count = 0;
  const Claim dual = claim_mirror(deriver->arena, claim);
  const Certificate *found = recall_goal(deriver, claim_key(&dual, 0));
  return found && claim_variant(deriver->arena, &found->claim, &dual)
             ? reflect(deriver, claim, found)
             : NULL;
}

static const Certificate *meet(Deriver *deriver, const Claim *claim, size_t most_edges,
                               bool *skipped_edges) {
  Cone weaker = cone_at(deriver, claim->signature, claim->hypotheses, EDGES_FROM, most_edges);
  Cone stronger = cone_at(deriver, claim->signature, claim->goals, EDGES_TO, most_edges);
  weaker.targets = &stronger.reached;
  stronger.targets = &weaker.reached;
  // A cone that skipped edges proves nothing by running dry, so the other goes on.
  while (!weaker.meeting && !stronger.meeting &&
         (frontier(&weaker) || (weaker.skipped_edges && frontier(&stronger))) &&
         (frontier(&stronger) || stronger.skipped_edges))
    expand(frontier(&stronger) == 0 ||
                   (frontier(&weaker) && frontier(&weaker) <= frontier(&stronger))
               ? &weaker
               : &stronger);
  *skipped_edges = weaker.skipped_edges && stronger.skipped_edges;
  const Node *meeting = weaker.meeting ? weaker.meeting : stronger.meeting;
  Links links = {};
  if (!meeting || !add_path(&weaker, reached_at(&weaker.reached, meeting->law), &links) ||
      !add_path(&stronger, reached_at(&stronger.reached, meeting->law), &links))
    return NULL;
  return chain_of(deriver, claim, (ChainBody){.forward = {links.items, links.count}});
}

const Certificate *derive_by_transitivity(Deriver *deriver, const Claim *claim) {
  deriver->sources.count = 0;
  if (claim->hypothesis_count != 1)
    return NULL;
  bool skipped_edges;
  const Certificate *chain = meet(deriver, claim, FEW_EDGES, &skipped_edges);
  return chain || !skipped_edges ? chain : meet(deriver, claim, SIZE_MAX, &skipped_edges);
}

typedef struct {
  const Cone *stronger;
  bool is_mirrored;
  const Node *hypothesis; // of the refutation that was found
  ClaimKey key;
} Hunt;

static bool try_refutation(void *context, const BookEdge *edge) {
  Hunt *hunt = context;
  hunt->hypothesis =
      reached_at(&hunt->stronger->reached,
                 hunt->is_mirrored ? edge->hypothesis.mirrored : edge->hypothesis.plain);
  hunt->key = edge->key;
  return !hunt->hypothesis;
}

const Certificate *derive_by_contraposition(Deriver *deriver, const Claim *claim) {
  deriver->sources.count = 0;
  if (claim->hypothesis_count != 1)
    return NULL;
  Cone stronger = cone_at(deriver, claim->signature, claim->hypotheses, EDGES_TO, SIZE_MAX);
  Cone weaker = cone_at(deriver, claim->signature, claim->goals, EDGES_FROM, SIZE_MAX);
  // The nearest laws are the likeliest, so the cones grow in steps.
  for (size_t breadth = 0; breadth == 0 || frontier(&stronger) || frontier(&weaker);
       breadth = 4 * breadth + 1) {
    while (frontier(&stronger) && stronger.expanded <= breadth)
      expand(&stronger);
    while (frontier(&weaker) && weaker.expanded <= breadth)
      expand(&weaker);
    for (size_t i = 0; i < 2 * weaker.nodes.count; i++) {
      const Node *goal = weaker.nodes.items[i / 2];
      Hunt hunt = {&stronger, .is_mirrored = i % 2};
      book_edges(deriver->book, hunt.is_mirrored ? goal->mirrored_law : goal->law, EDGES_TO,
                 CONCLUDES_FALSE, try_refutation, &hunt, deriver->diagnostics);
      Links forward = {}, onward = {};
      if (hunt.hypothesis && add_path(&stronger, hunt.hypothesis, &forward) &&
          add_path(&weaker, goal, &onward))
        return extend_refutation(deriver, claim, forward,
                                 (Link){recall_goal(deriver, hunt.key), hunt.is_mirrored}, onward);
    }
  }
  return NULL;
}

const Certificate *derive_from_models(Deriver *deriver, const Claim *claim,
                                      const Certificate *const *models, size_t count) {
  const Claim claims[] = {*claim, count ? claim_mirror(deriver->arena, claim) : *claim};
  Arena scratch = {};
  const Certificate *found = NULL;
  for (size_t i = 0; i < 2 * count && !found; i++) {
    const Certificate *model = models[i / 2];
    Budget budget = {.tick_limit = MODEL_TICKS};
    arena_reset(&scratch);
    found = kernel_retarget(&(Check){&scratch, &budget, NULL}, model, &claims[i % 2]);
    deriver->sources.count = 0;
    if (found && recall_goal(deriver, claim_key(&model->claim, 0)))
      found = certificate_copy(deriver->arena, found);
    else
      found = NULL;
    if (found && i % 2)
      found = reflect(deriver, claim, found);
  }
  arena_free(&scratch);
  return found;
}
