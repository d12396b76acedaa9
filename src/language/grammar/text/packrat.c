// A packrat parser with its own stack, so that a right-recursive list may be of any length.
//
// A rule's outcome is remembered when it was costly. A loop is remembered only where it crosses a
// multiple of CHECKPOINT_BYTES: two runs of one loop that ever meet stay together, so the later one
// finds the earlier one's outcome within that many bytes.
#include "language/grammar/text/packrat.h"

#include "language/grammar/memo.h"
#include "support/base/limits.h"

#define NO_MATCH SIZE_MAX

enum {
  CHECKPOINT_BYTES = 64,
  MOST_EXPECTED = 32,
  DEEPEST_DERIVATION = 8 * LIMIT_NESTING, // counting expressions as well as rules
};

// An expression that waits for one of its parts.
typedef struct {
  const Expression *expression;
  size_t start;
  size_t reached; // a loop: the end of its last turn
  uint64_t count; // parts tried, or turns taken
  uint64_t mark;  // a rule: the ticks at its start; a loop: its first checkpoint
} Frame;

// What to match next at `at` or, with no expression, the end of what was matched.
typedef struct {
  const Expression *expression;
  size_t at;
} Step;

typedef struct {
  Letters letters;
  Matching *matching;
  Arena *arena;
  VEC(Frame) frames;
  VEC(size_t) checkpoints;
  Memo memo;
  size_t negations; // failures inside a !predicate are no expectations
  Parse parse;
} Packrat;

static Step finished(size_t end) {
  return (Step){NULL, end};
}

// Whether a failure here is as far on as any so far.
static bool is_furthest(Packrat *packrat, size_t at) {
  Parse *parse = &packrat->parse;
  if (packrat->negations || at < parse->offset)
    return false;
  if (at > parse->offset) {
    parse->offset = at;
    parse->expected.count = 0;
    parse->could_end = false;
  }
  return true;
}

static size_t match_set(Packrat *packrat, const CharacterSet *set, size_t at) {
  size_t end = at;
  if (at < packrat->letters.text.size &&
      character_set_has(set, letters_next(packrat->letters, &end)))
    return end;
  if (is_furthest(packrat, at) && packrat->parse.expected.count < MOST_EXPECTED)
    vec_push(packrat->arena, &packrat->parse.expected, set);
  return NO_MATCH;
}

static Step enter(Packrat *packrat, const Expression *expression, size_t at) {
  Frame frame = {.expression = expression, .start = at, .reached = at};
  const Expression *first = expression->parts.count ? expression->parts.items[0] : NULL;
  size_t end = at;
  switch (expression->kind) {
  case EXPRESSION_SET:
    return finished(match_set(packrat, expression->set, at));
  case EXPRESSION_RULE:
    if (memo_get(&packrat->memo, expression->rule, at, &end))
      return finished(end);
    frame.mark = packrat->matching->budget->ticks;
    first = expression->rule->body;
    break;
  case EXPRESSION_REPEAT:
    frame.mark = packrat->checkpoints.count;
    break;
  default:
    packrat->negations += expression->kind == EXPRESSION_NOT;
  }
  if (!first)
    return finished(at);
  if (packrat->frames.count == packrat->frames.capacity)
    budget_hold(packrat->matching->budget, packrat->arena->bytes);
  vec_push(packrat->arena, &packrat->frames, frame);
  return (Step){first, at};
}

static Step resume_loop(Packrat *packrat, Frame *frame, size_t end) {
  const Expression *loop = frame->expression;
  if (end != NO_MATCH) {
    const bool is_checkpoint =
        loop->most == UNBOUNDED && end / CHECKPOINT_BYTES != frame->reached / CHECKPOINT_BYTES;
    size_t known = end;
    const bool is_known = is_checkpoint && memo_get(&packrat->memo, loop, end, &known);
    frame->reached = is_known ? known : end;
    if (is_checkpoint && !is_known)
      vec_push(packrat->arena, &packrat->checkpoints, end);
    if (++frame->count < loop->most && !is_known)
      return (Step){loop->parts.items[0], end};
  }
  while (packrat->checkpoints.count > frame->mark)
    memo_put(&packrat->memo, packrat->arena, loop, vec_pop(&packrat->checkpoints), frame->reached);
  return finished(frame->count >= loop->least ? frame->reached : NO_MATCH);
}

static Step resume_negation(Packrat *packrat, const Frame *frame, size_t end) {
  packrat->negations--;
  if (end == NO_MATCH)
    return finished(frame->start);
  const Expression *part = frame->expression->parts.items[0];
  if (is_furthest(packrat, frame->start) && part->kind == EXPRESSION_SET)
    packrat->parse.could_end |= character_set_is_everything(part->set);
  return finished(NO_MATCH);
}

// Goes on with the innermost frame, whose part has ended at `end`.
static Step resume(Packrat *packrat, Frame *frame, size_t end) {
  const Expression *expression = frame->expression;
  switch (expression->kind) {
  case EXPRESSION_SEQUENCE:
    if (end != NO_MATCH && ++frame->count < expression->parts.count)
      return (Step){expression->parts.items[frame->count], end};
    return finished(end);
  case EXPRESSION_CHOICE:
    if (end == NO_MATCH && ++frame->count < expression->parts.count)
      return (Step){expression->parts.items[frame->count], frame->start};
    return finished(end);
  case EXPRESSION_RULE:
    if (packrat->matching->budget->ticks - frame->mark >= MEMO_WORTHWHILE &&
        budget_hold(packrat->matching->budget, packrat->arena->bytes))
      memo_put(&packrat->memo, packrat->arena, expression->rule, frame->start, end);
    return finished(end);
  case EXPRESSION_REPEAT:
    return resume_loop(packrat, frame, end);
  case EXPRESSION_NOT:
    return resume_negation(packrat, frame, end);
  default:
    return finished(end == NO_MATCH ? NO_MATCH : frame->start);
  }
}

// Where a match of the expression from `at` ends, or NO_MATCH.
static size_t match(Packrat *packrat, const Expression *expression, size_t at) {
  Step step = {expression, at};
  while (step.expression) {
    if (!matching_spend(packrat->matching, 1))
      return NO_MATCH;
    step = enter(packrat, step.expression, step.at);
    while (!step.expression && packrat->frames.count) {
      step = resume(packrat, &vec_last(&packrat->frames), step.at);
      packrat->frames.count -= !step.expression;
    }
  }
  return step.at;
}

// Retraces an expression that is known to match at `at`, and adds its rules after `*last`. The
// memo makes each question about a choice or a loop cheap.
static size_t derive(Packrat *packrat, const Expression *expression, size_t at,
                     const Derivation **last, size_t depth) {
  if (depth == DEEPEST_DERIVATION)
    parse_too_deep(packrat->matching);
  if (!matching_spend(packrat->matching, 1))
    return at;
  const Expression *const *parts = expression->parts.items;
  switch (expression->kind) {
  case EXPRESSION_RULE: {
    Derivation *node = NEW(packrat->arena, Derivation);
    *node = (Derivation){.rule = expression->rule, .start = at, .previous = *last};
    *last = node;
    budget_hold(packrat->matching->budget, packrat->arena->bytes);
    return node->end = derive(packrat, node->rule->body, at, &node->last_child, depth + 1);
  }
  case EXPRESSION_SEQUENCE:
    for (size_t i = 0; i < expression->parts.count; i++)
      at = derive(packrat, parts[i], at, last, depth + 1);
    return at;
  case EXPRESSION_CHOICE: {
    size_t i = 0;
    while (i + 1 < expression->parts.count && match(packrat, parts[i], at) == NO_MATCH)
      i++;
    return derive(packrat, parts[i], at, last, depth + 1);
  }
  case EXPRESSION_REPEAT:
    for (uint64_t i = 0; i < expression->most && match(packrat, parts[0], at) != NO_MATCH; i++)
      at = derive(packrat, parts[0], at, last, depth + 1);
    return at;
  default:
    return match(packrat, expression, at);
  }
}

Parse packrat_parse(const Rule *start, Letters letters, bool derives, Matching *matching,
                    Arena *arena) {
  Packrat packrat = {.letters = letters, .matching = matching, .arena = arena};
  const Expression whole = {.kind = EXPRESSION_RULE, .rule = (Rule *)start};
  const size_t end = match(&packrat, &whole, 0);
  packrat.parse.accepted = end == letters.text.size;
  if (end != NO_MATCH && is_furthest(&packrat, end))
    packrat.parse.could_end = true;
  if (packrat.parse.accepted && derives)
    derive(&packrat, &whole, 0, &packrat.parse.derivation, 0);
  return packrat.parse;
}
