// Picks the reader and the parser for a text grammar, and turns a parse into a tree or a message.
#include "language/grammar/text/text_grammar.h"

#include "language/grammar/text/earley.h"
#include "language/grammar/text/notation.h"
#include "language/grammar/text/packrat.h"
#include "support/base/limits.h"
#include "support/base/resource.h"

// A node is an object and its array of children: two levels of a value.
enum {
  DEEPEST_TREE = LIMIT_NESTING / 2
};

struct TextGrammar {
  const Rule *start;
  const Network *network; // NULL for a PEG
  bool builds_trees;
};

// Defines those core rules of ABNF that the grammar uses and leaves undefined.
static void supply_core_rules(Rules *rules, const char *start) {
  GrammarSource *source = NEW(rules->compilation->arena, GrammarSource);
  *source = (GrammarSource){"core.abnf", resource_named("core.abnf")};
  Rules core = {.compilation = rules->compilation, .ignores_case = true};
  notation_read(&abnf_notation, source, &core);
  if (start)
    rules_mention(rules, text_of(start), (Place){});
  VEC_EACH (each, rules->all) {
    Rule *rule = *each;
    const Rule *standard = rule->body ? NULL : rules_mention(&core, rule->name, rule->place);
    if (standard && standard->body)
      *rule = (Rule){standard->name, standard->place, standard->body, .built_in = true};
  }
}

static const TextGrammar *finish(Rules *rules, GrammarKind kind, const char *start,
                                 bool builds_trees) {
  if (kind == GRAMMAR_ABNF)
    supply_core_rules(rules, start);
  if (!rules_link(rules, start))
    return NULL;
  TextGrammar *grammar = NEW(rules->compilation->arena, TextGrammar);
  *grammar = (TextGrammar){.start = rules->reachable.items[0], .builds_trees = builds_trees};
  if (kind == GRAMMAR_PEG)
    return packrat_check(rules) ? grammar : NULL;
  grammar->network = network_build(rules, builds_trees);
  return grammar->network ? grammar : NULL;
}

const TextGrammar *text_grammar_compile(Compilation *compilation) {
  static const Notation *const notations[] = {
      [GRAMMAR_PEG] = &peg_notation,
      [GRAMMAR_ABNF] = &abnf_notation,
      [GRAMMAR_EBNF] = &ebnf_notation,
  };
  const GrammarOptions *options = compilation->options;
  Rules rules = {.compilation = compilation, .ignores_case = options->kind == GRAMMAR_ABNF};
  for (size_t i = 0; i < options->source_count; i++)
    if (!notation_read(notations[options->kind], &options->sources[i], &rules))
      return NULL;
  return finish(&rules, options->kind, options->start, options->builds_trees);
}

const TextGrammar *text_grammar_embed(Compilation *compilation, const GrammarSource *source) {
  Rules rules = {.compilation = compilation, .ignores_case = true};
  if (!notation_read_embedded(&abnf_notation, source, &rules))
    return NULL;
  return finish(&rules, GRAMMAR_ABNF, NULL, false);
}

static Parse parse_in(Arena *scratch, const TextGrammar *grammar, Matching *matching,
                      Letters letters) {
  if (grammar->network)
    return earley_parse(grammar->network, letters, matching, scratch);
  return packrat_parse(grammar->start, letters, grammar->builds_trees, matching, scratch);
}

bool parse_too_deep(Matching *matching) {
  return matching_halt(matching, GRAMMAR_REFUSED,
                       "the parse tree nests deeper than the limit of %d rules", DEEPEST_TREE);
}

static Json tree_of(Matching *matching, Text text, const Derivation *node, size_t depth);

// Adds the nodes from `last` back to the first, in that order.
static void add_children(Matching *matching, Text text, const Derivation *last, size_t depth,
                         Json *children) {
  if (depth > DEEPEST_TREE && last)
    parse_too_deep(matching);
  for (const Derivation *node = last; node && matching_spend(matching, 1); node = node->previous)
    if (node->rule)
      json_push(matching->arena, children, tree_of(matching, text, node, depth));
    else
      add_children(matching, text, node->last_child, depth + 1, children);
}

static Json tree_of(Matching *matching, Text text, const Derivation *node, size_t depth) {
  Arena *arena = matching->arena;
  budget_hold(matching->budget, arena->bytes);
  Json children = json_array();
  add_children(matching, text, node->last_child, depth + 1, &children);
  for (size_t i = 0; i < children.count / 2; i++) {
    const Json later = children.items[i];
    children.items[i] = children.items[children.count - 1 - i];
    children.items[children.count - 1 - i] = later;
  }
  JsonMember members[] = {
      {TEXT("rule"), json_text(node->rule->name)},
      {TEXT("text"), json_text(text_slice(text, node->start, node->end))},
      {TEXT("start"), json_integer(arena, (int64_t)node->start)},
      {TEXT("end"), json_integer(arena, (int64_t)node->end)},
      {TEXT("children"), children},
  };
  for (size_t i = 0; i < COUNT_OF(members); i++)
    members[i].value.offset = (uint32_t)node->start;
  return (Json){.kind = JSON_OBJECT,
                .offset = (uint32_t)node->start,
                .members = arena_copy(arena, members, sizeof members),
                .count = COUNT_OF(members)};
}

// The ways in which an editor changes a file without showing it.
static const char *hint_for(const Parse *parse, const CharacterSet *expected, Text text) {
  const Text rest = text_from(text, parse->offset);
  if (parse->could_end && (text_is(rest, "\n") || text_is(rest, "\r\n")))
    return "it conforms but for its final line break; `--as lines` checks each line without one";
  if (parse->offset == 0 && text_starts_with(rest, BYTE_ORDER_MARK))
    return "the text starts with a byte order mark; save it without one";
  if (text_starts_with(rest, "\r\n") && character_set_has(expected, '\n'))
    return "the text ends its lines with CRLF, and the grammar with LF";
  if (text_starts_with(rest, "\n") && character_set_has(expected, '\r'))
    return "the text ends its lines with LF, and the grammar with CRLF";
  return NULL;
}

static void explain(Matching *matching, const Parse *parse, Letters letters) {
  const CharacterSet *expected =
      character_union(matching->arena, parse->expected.items, parse->expected.count);
  Buffer message = {.arena = matching->arena};
  buffer_add_string(&message, "expected ");
  character_set_write(&message, expected);
  if (parse->could_end)
    buffer_add_string(&message, expected->count ? " or the end" : "the end");
  else if (expected->count == 0)
    buffer_add_string(&message, "something that the grammar does not exclude");
  buffer_add_string(&message, ", but found ");
  size_t end = parse->offset;
  if (end < letters.text.size)
    character_write(&message, letters_next(letters, &end));
  else
    buffer_add_string(&message, "the end");
  diagnose_error(matching->diagnostics, grammar_fault_code(GRAMMAR_MISMATCH),
                 (Span){parse->offset, end - parse->offset}, "%s", buffer_text(&message).data)
      ->hint = hint_for(parse, expected, letters.text);
}

bool text_grammar_match(const TextGrammar *grammar, Matching *matching, Letters letters,
                        Json *tree) {
  Arena scratch = {};
  const Parse parse = parse_in(&scratch, grammar, matching, letters);
  const bool is_decided = matching_spend(matching, 0);
  if (is_decided && !parse.accepted)
    explain(matching, &parse, letters);
  else if (is_decided && grammar->builds_trees)
    *tree = tree_of(matching, letters.text, parse.derivation, 1);
  arena_free(&scratch);
  return parse.accepted;
}

bool text_grammar_accepts(const TextGrammar *grammar, Matching *matching, Letters letters) {
  Arena scratch = {};
  const bool accepted = parse_in(&scratch, grammar, matching, letters).accepted;
  arena_free(&scratch);
  return accepted;
}
