// A sentence is read only if every word of it is accounted for.
#include "engine/advice/intake.h"

#include <ctype.h>

#include "language/algebra/law_names.h"
#include "language/algebra/notation.h"
#include "language/algebra/numbering.h"
#include "support/base/words.h"

enum {
  LONGEST_NAME = 3, // words
  LONGEST_SENTENCE = 2000,
};

typedef enum {
  WORD_FILLER,
  WORD_NOUN,  // a kind of structure
  WORD_PIVOT, // what follows is the goal
  WORD_COPULA,
  WORD_NOT,
  WORD_EXISTS,
  WORD_FINITE,
  WORD_TWO_SIDED,
} WordRole;

static const struct {
  WordRole role;
  const char *words;
  const char *laws; // names, with commas between them
} lexicon[] = {
    {WORD_FILLER,
     " , ? . ! : - a all also always an and any both do does each every identity if it law laws "
     "necessarily obey obeying obeys satisfies satisfy satisfying that the they true whether which "
     "with ",
     ""},
    {WORD_NOUN, " magma magmas operation operations ", ""},
    {WORD_NOUN, " groupoid groupoids ", ""},
    {WORD_NOUN, " semigroup semigroups ", "associative"},
    {WORD_NOUN, " band bands ", "associative,idempotent"},
    {WORD_NOUN, " semilattice semilattices ", "associative,idempotent,commutative"},
    {WORD_PIVOT, " entail entails force forces implies imply then ", ""},
    {WORD_COPULA, " are be is must ", ""},
    {WORD_NOT, " but not non ", ""},
    {WORD_EXISTS, " exist exists there some ", ""},
    {WORD_FINITE, " finite ", ""},
    {WORD_TWO_SIDED, " alternative alternativity ", "left alternative,right alternative"},
    {WORD_TWO_SIDED, " distributive distributivity ", "left distributive,right distributive"},
    {WORD_TWO_SIDED, " cancellative cancellation ", "left cancellative,right cancellative"},
};

typedef struct {
  Arena *arena;
  Segment *segment;
  Remarks laws;
  size_t before_pivot, before_negation, after_noun; // counts of laws, or SIZE_MAX
  bool is_negated;
} Sentence;

static void add_named(Sentence *sentence, Text names) {
  for (Text name; text_split(&names, ',', &name);)
    vec_push(sentence->arena, &sentence->laws, law_named(name)->law);
}

static void remark(Sentence *sentence, Text word, const char *reading) {
  vec_push(sentence->arena, &sentence->segment->ambiguities,
           text_format(sentence->arena, "'%.*s' %s", TEXT_ARGS(word), reading).data);
}

static bool take_word(Sentence *it, Text word) {
  const Text spaced = text_format(it->arena, " %.*s ", TEXT_ARGS(word));
  size_t entry = 0;
  while (entry < COUNT_OF(lexicon) && !strstr(lexicon[entry].words, spaced.data))
    entry++;
  if (entry == COUNT_OF(lexicon))
    return false;
  const WordRole role = lexicon[entry].role;
  if (role == WORD_PIVOT)
    it->before_pivot = it->laws.count;
  if (role == WORD_NOT)
    it->before_negation = MIN(it->before_negation, it->laws.count);
  it->is_negated |= role == WORD_NOT && !text_is(word, "but");
  it->segment->asks_for_counterexample |= role == WORD_EXISTS;
  it->segment->finite |= role == WORD_FINITE;
  add_named(it, text_of(lexicon[entry].laws));
  // "Every A magma with B is C" turns at its verb, and "Is every A magma C?" at its noun.
  if ((role == WORD_NOUN && it->after_noun == SIZE_MAX) ||
      (role == WORD_COPULA && it->after_noun != SIZE_MAX))
    it->after_noun = it->laws.count;
  if (role == WORD_TWO_SIDED)
    remark(it, word, "has a left and a right form; both were taken");
  if (text_starts_with(word, "groupoid"))
    remark(it, word, "was taken as a magma, not as a category");
  return true;
}

// How many words from `at` on are a law: its name, its number or its equation. 0 if none are.
static size_t take_law(Sentence *it, Words words, size_t at) {
  int64_t number;
  size_t end = at;
  while (end < words.count && !text_is(words.items[end].folded, ",") &&
         (words.items[end].is_mark ? !strchr("?.!", *words.items[end].folded.data)
                                   : words.items[end].folded.size == 1))
    end++;
  for (; end > at + 2; end--) {
    const Text last = words.items[end - 1].written, first = words.items[at].written;
    const Text text =
        text_copy(it->arena, (Text){first.data, (size_t)(last.data + last.size - first.data)});
    if (text_contains(text, "=") &&
        law_read(&(LawReader){it->arena, &(Signature){}, &(Diagnostics){.arena = it->arena}}, text,
                 0, &(Law){})) {
      vec_push(it->arena, &it->laws, text.data);
      return end - at;
    }
  }
  for (size_t count = MIN(LONGEST_NAME, words.count - at); count > 0; count--) {
    const Text last = words.items[at + count - 1].written, first = words.items[at].written;
    const Text name = {first.data, (size_t)(last.data + last.size - first.data)};
    if (law_named(name) ||
        (count == 1 && !isdigit((unsigned char)*name.data) && law_number_read(name, &number))) {
      vec_push(it->arena, &it->laws,
               law_named(name) ? law_named(name)->law : text_copy(it->arena, name).data);
      return count;
    }
  }
  return 0;
}

static void add_claims(Sentence *it, size_t hypotheses) {
  for (size_t goal = hypotheses; goal < it->laws.count; goal++) {
    Buffer claim = {.arena = it->arena};
    for (size_t i = 0; i < hypotheses; i++)
      buffer_printf(&claim, "%s%s", i ? "; " : "", it->laws.items[i]);
    buffer_printf(&claim, "%s => %s", hypotheses ? "" : "x = x", it->laws.items[goal]);
    vec_push(it->arena, &it->segment->claims, buffer_text(&claim).data);
  }
}

// What must be formalised by hand, or NULL.
static const char *read_sentence(Arena *arena, Segment *segment) {
  Sentence it = {arena, segment, .before_pivot = SIZE_MAX, .before_negation = SIZE_MAX,
                 .after_noun = SIZE_MAX};
  const Words words = words_in(arena, segment->text);
  if (words.count > LONGEST_SENTENCE)
    return "it is too long to be one claim; state that as laws";
  for (size_t at = 0, taken; at < words.count; at += MAX(taken, 1)) {
    taken = take_law(&it, words, at);
    if (!taken && !take_word(&it, words.items[at].folded))
      return text_format(arena,
                         "'%.*s' has no reading as a law; state the claim as laws, or in Lean",
                         TEXT_ARGS(words.items[at].written))
          .data;
  }
  if (it.is_negated != segment->asks_for_counterexample ||
      (it.is_negated && it.before_negation + 1 != it.laws.count))
    return "it is neither 'every A is B' nor 'some A is not B'; state it as one of those";
  size_t hypotheses = it.is_negated                 ? it.before_negation
                      : it.before_pivot != SIZE_MAX ? it.before_pivot
                                                    : it.after_noun;
  // In "Is every magma with A B?", nothing marks where the hypotheses end.
  const bool is_guess =
      hypotheses == it.after_noun && !it.is_negated && it.before_pivot == SIZE_MAX &&
      (text_contains(segment->text, " with ") || text_contains(segment->text, " satisf") ||
       text_contains(segment->text, " obey") || text_contains(segment->text, " that ") ||
       text_contains(segment->text, " which "));
  if (is_guess && hypotheses + 1 < it.laws.count) {
    hypotheses = it.laws.count - 1;
    vec_push(arena, &segment->ambiguities,
             "it is not marked where the hypotheses end; the last law was taken as the goal");
  }
  if (hypotheses >= it.laws.count)
    return "it does not say which law should follow from which";
  add_claims(&it, hypotheses);
  return NULL;
}

static const char *formal_world(Text text) {
  if (text_starts_with(text, "𝔸") || text_contains(text, "⟦"))
    return "aisp";
  if (text_starts_with(text, "(assert") || text_starts_with(text, "(declare-") ||
      text_starts_with(text, "(set-logic"))
    return "smt";
  const bool is_declaration = text_starts_with(text, "theorem ") ||
                              text_starts_with(text, "lemma ") ||
                              text_starts_with(text, "example ");
  return is_declaration && text_contains(text, ":") ? "lean" : NULL;
}

static void add_segment(Arena *arena, Segments *segments, Text text, size_t line) {
  Segment segment = {text_trim(text), line, .world = formal_world(text_trim(text))};
  if (!segment.text.size)
    return;
  segment.request = segment.world
                        ? "it is formal already; save it as a file, and run `lawbook check` on that"
                        : read_sentence(arena, &segment);
  segment.world = segment.world ? segment.world : segment.claims.count ? "equations" : "prose";
  vec_push(arena, segments, segment);
}

static bool ends_paragraph(Text rest) {
  const Text next = text_slice(rest, 1, 1 + text_find(text_from(rest, 1), "\n"));
  return *rest.data == '\n' && !text_trim(next).size;
}

Segments intake_read(Arena *arena, Text prose) {
  Segments segments = {};
  bool is_formal = false;
  for (size_t at = 0, start = 0, line = 1, first_line = 1; at < prose.size; at++) {
    const char character = prose.data[at];
    if (at == start && isspace((unsigned char)character)) {
      start++;
    } else {
      first_line = at == start ? line : first_line;
      is_formal =
          at == start
              ? formal_world(text_slice(
                    prose, at, at + MIN(200, text_find(text_slice(prose, at, at + 200), "\n")))) !=
                    NULL
              : is_formal;
      const bool is_last = at + 1 == prose.size;
      if (is_last || ends_paragraph(text_from(prose, at)) ||
          (!is_formal && (character == '.' || character == '?' || character == '!') &&
           isspace((unsigned char)prose.data[at + 1]))) {
        add_segment(arena, &segments, text_slice(prose, start, at + 1), first_line);
        start = at + 1;
      }
    }
    line += character == '\n';
  }
  return segments;
}
