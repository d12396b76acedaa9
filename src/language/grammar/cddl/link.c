// Linking: names become references, generics are instantiated, and constants are computed.
#include "language/grammar/cddl/node.h"
#include "support/base/resource.h"

enum {
  TICKS_PER_NODE = 20,
  MOST_INSTANCES = 100000 // of generic rules, which can grow without end
};

typedef struct {
  const CddlRule *rule;
  Cddls arguments;
  Cddl *reference;
} Instance;

typedef struct {
  Compilation *compilation;
  Arena *arena;
  CddlRules rules;
  Map references; // by rule and arguments
  VEC(Instance) instances;
  Cddls nodes;
  Map finished; // by node: false while it is under way
  bool is_needed;
} Linker;

static Cddl *copy_of(Linker *linker, const Cddl *node, CddlKind kind) {
  Cddl *copy = arena_copy(linker->arena, node, sizeof *node);
  copy->kind = kind;
  copy->parts = (Cddls){};
  vec_push(linker->arena, &linker->nodes, copy);
  compile_spend(linker->compilation, TICKS_PER_NODE);
  budget_hold(linker->compilation->budget, linker->arena->bytes);
  return copy;
}

static bool refuse(Linker *linker, const Cddl *node, const char *problem) {
  return compile_fail(linker->compilation, GRAMMAR_REFUSED, node->place, "%s %s",
                      text_in_brief(linker->arena, node->text), problem);
}

static Cddl *instantiate(Linker *linker, const CddlRule *rule, Cddls arguments, const Cddl *use) {
  Buffer key = {.arena = linker->arena};
  buffer_add(&key, KEY_OF(rule));
  buffer_add(&key, (Text){(const char *)arguments.items, arguments.count * sizeof(Cddl *)});
  MapValue *slot = map_insert(linker->arena, &linker->references, buffer_text(&key), NULL);
  if (slot->pointer)
    return slot->pointer;
  Cddl *reference = slot->pointer = copy_of(linker, use, CDDL_REFERENCE);
  if (!arguments.count)
    reference->text = rule->name;
  if (arguments.count != rule->parameters.count)
    refuse(linker, use, "has another number of generic arguments than its rule");
  else if (linker->instances.count > linker->rules.all.count + MOST_INSTANCES)
    refuse(linker, use, "expands without end");
  vec_push(linker->arena, &linker->instances, (Instance){rule, arguments, reference});
  return reference;
}

static Cddl *link_node(Linker *linker, const Cddl *node, const Instance *within) {
  Cddls parts = {};
  VEC_EACH (part, node->parts)
    vec_push(linker->arena, &parts, link_node(linker, *part, within));
  if (node->kind != CDDL_NAME) {
    Cddl *copy = copy_of(linker, node, node->kind);
    copy->parts = parts;
    return copy;
  }
  const Text name = node->value.text;
  for (size_t i = 0; i < within->arguments.count; i++)
    if (text_equal(name, within->rule->parameters.items[i]))
      return within->arguments.items[i];
  const MapValue *rule = map_find(&linker->rules.by_name, name);
  if (rule)
    return instantiate(linker, rule->constant, parts, node);
  // A socket that nothing was plugged into is an empty choice.
  if (!text_starts_with(name, "$"))
    compile_lacks_rule(linker->compilation, name, node->place, linker->is_needed);
  return copy_of(linker, node, text_starts_with(name, "$$") ? CDDL_GROUP_CHOICE : CDDL_CHOICE);
}

static void link_instances(Linker *linker, size_t from) {
  for (size_t i = from; i < linker->instances.count && compile_ok(linker->compilation); i++) {
    const Instance instance = linker->instances.items[i];
    instance.reference->target = link_node(linker, instance.rule->body, &instance);
  }
}

static bool finish_control(Linker *linker, Cddl *node) {
  const Cddl *left = cddl_meaning(node->parts.items[0]),
             *right = cddl_meaning(node->parts.items[1]);
  const Json none = {}, *controller = right->kind == CDDL_VALUE ? &right->value : &none;
  const Text text = cddl_string_bytes(linker->arena, controller);
  if (node->control >= CONTROL_PLUS) {
    node->kind = CDDL_VALUE;
    return (left->kind == CDDL_VALUE &&
            cddl_compute(linker->arena, node->control, &left->value, controller, &node->value) &&
            budget_hold(linker->compilation->budget, linker->arena->bytes)) ||
           refuse(linker, node, "needs two numbers, or two strings");
  }
  if (node->control >= CONTROL_LT && node->control <= CONTROL_GE)
    return controller->kind == JSON_NUMBER ||
           refuse(linker, node, "needs a number to compare with");
  if (node->control != CONTROL_REGEXP && node->control != CONTROL_ABNF &&
      node->control != CONTROL_ABNFB)
    return true;
  if (!text.data)
    return refuse(linker, node, "needs a string after its control");
  if (node->control == CONTROL_REGEXP)
    return (node->pattern = pattern_compile(linker->compilation, text, PATTERN_XSD, node->place));
  const GrammarSource source = {"the text of an .abnf control", text};
  return (node->abnf = text_grammar_embed(linker->compilation,
                                          arena_copy(linker->arena, &source, sizeof source)));
}

static bool is_number(const Cddl *node) {
  return cddl_meaning(node)->kind == CDDL_VALUE && cddl_meaning(node)->value.kind == JSON_NUMBER;
}

static bool finish_own(Linker *linker, Cddl *node) {
  const Cddl *first = node->parts.count ? cddl_meaning(node->parts.items[0]) : NULL;
  switch (node->kind) {
  case CDDL_CONTROL:
    return finish_control(linker, node);
  case CDDL_RANGE:
    return (is_number(first) && is_number(node->parts.items[1]) &&
            first->value.cbor == cddl_meaning(node->parts.items[1])->value.cbor) ||
           refuse(linker, node, "needs two integers, or two floats");
  case CDDL_UNWRAP:
    if (first->kind != CDDL_MAP && first->kind != CDDL_ARRAY && first->kind != CDDL_TAG)
      return refuse(linker, node, "unwraps what is no map, array or tag");
    node->target = first->parts.items[0];
    return true;
  default:
    return true;
  }
}

// Finishes first all that a node needs before it has taken any part of a value.
static bool finish_node(Linker *linker, Cddl *node, size_t depth) {
  bool is_new;
  if (map_insert(linker->arena, &linker->finished, KEY_OF(node), &is_new)->number)
    return true;
  if (!is_new)
    return refuse(linker, node, "refers to itself without end");
  if (!compile_may_nest(linker->compilation, depth, node->place))
    return false;
  const bool needs_parts = node->kind == CDDL_CHOICE || node->kind == CDDL_RANGE ||
                           node->kind == CDDL_CONTROL || node->kind == CDDL_UNWRAP;
  const bool embeds = node->kind == CDDL_CONTROL &&
                      (node->control == CONTROL_CBOR || node->control == CONTROL_CBORSEQ);
  for (size_t i = 0; needs_parts && i < node->parts.count - embeds; i++)
    if (!finish_node(linker, node->parts.items[i], depth + 1))
      return false;
  if (!(embeds || finish_own(linker, node)) ||
      (node->target && !finish_node(linker, node->target, depth + 1)))
    return false;
  map_find(&linker->finished, KEY_OF(node))->number = true;
  return true;
}

const Cddl *cddl_compile(Compilation *compilation) {
  const GrammarOptions *options = compilation->options;
  Linker linker = {compilation, compilation->arena, .is_needed = true};
  GrammarSource *prelude = NEW(linker.arena, GrammarSource);
  *prelude = (GrammarSource){"prelude.cddl", resource_named("prelude.cddl")};
  for (size_t i = 0; i < options->source_count; i++)
    if (!cddl_read(compilation, &options->sources[i], false, &linker.rules))
      return NULL;
  const size_t own_count = linker.rules.all.count;
  cddl_read(compilation, prelude, true, &linker.rules);
  const MapValue *start =
      map_find(&linker.rules.by_name,
               options->start ? text_of(options->start) : linker.rules.all.items[0]->name);
  if (!start || !own_count) {
    compile_lacks_start(compilation, options->start);
    return NULL;
  }
  const CddlRule *rule = start->constant;
  const Cddl *root = instantiate(&linker, rule, (Cddls){}, rule->body);
  link_instances(&linker, 0);
  const size_t needed = linker.instances.count;
  for (size_t i = 0; i < linker.nodes.count && compile_ok(compilation); i++)
    finish_node(&linker, linker.nodes.items[i], 0);
  if (compile_ok(compilation) && cddl_is_group(cddl_meaning(root)))
    refuse(&linker, root, "is a group, and the start rule must be a type");
  linker.is_needed = false;
  for (size_t i = 0; i < own_count; i++)
    if (!linker.rules.all.items[i]->parameters.count)
      instantiate(&linker, linker.rules.all.items[i], (Cddls){}, linker.rules.all.items[i]->body);
  link_instances(&linker, needed);
  return compile_ok(compilation) ? root : NULL;
}
