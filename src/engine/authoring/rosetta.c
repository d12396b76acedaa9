// The Rosetta rules, as a small grammar. A pattern's $-letters stand for a phrase of that class,
// and fill the $-digits of its result. A word that carries logic is never part of a name, so a
// sentence whose negation, scope or number the rules do not cover is left alone.
#include "engine/authoring/rosetta.h"

#include <ctype.h>

#include "support/base/buffer.h"
#include "support/base/map.h"
#include "support/base/vec.h"

enum {
  MOST_TOKENS = 80,
  MOST_SLOTS = 4,
  MOST_NAME_WORDS = 3
};

// S statement, E function, F formula, J junction, C conjunction, D disjunction, A atom, R relation,
// T term, M product, U simple term, B literal, L list, W parameters, Y type, N name, V variable, K
// kind of thing, P predicate of x, Q quality.
static const struct {
  char class;
  const char *pattern, *result;
} rules[] = {
    {'S', "const|let|var $N = $T", "$1≜$2"},
    {'S', "const|let|var $N = $E", "$1≜$2"},
    {'S', "define|let $N as|be $T", "$1≜$2"},
    {'S', "$N ?is|are defined as $T", "$1≜$2"},
    {'S', "$N is one of $L", "$1∈{$2}"},
    {'S', "$N maps $N to $N", "$1:$2→$3"},
    {'S', "$N is a function from $N to $N", "$1:$2→$3"},
    {'S', "function $N ( $W ) { return $T ?; }", "$1≜λ($2).$3"},
    {'S', "def $N ( $W ) : return $T", "$1≜λ($2).$3"},
    {'S', "$N is a|an $Y", "$1:$2"},
    {'S', "$E", "$1"},
    {'S', "$F", "$1"},
    {'E', "( $W ) => $T", "λ($1).$2"},
    {'E', "( $W ) => $F", "λ($1).$2"},
    {'E', "$V => $T", "λ$1.$2"},
    {'W', "$V , $W", "$1,$2"},
    {'W', "$V", "$1"},
    {'Y', "natural number", "ℕ"},
    {'Y', "integer", "ℤ"},
    {'Y', "?real number", "ℝ"},
    {'Y', "string", "𝕊"},
    {'Y', "boolean", "𝔹"},
    {'F', "for all|every|each $V in $U ,|: $F", "∀$1∈$2:$3"},
    {'F', "for all|every|each $V ,|: $F", "∀$1:$2"},
    {'F', "there exists|is ?a|an unique $V in $U such that $F", "∃!$1∈$2:$3"},
    {'F', "there exists|is exactly one $V in $U such that $F", "∃!$1∈$2:$3"},
    {'F', "?there exists ?a unique $V such that $F", "∃!$1:$2"},
    {'F', "there exists|is no $V in $U such that $F", "¬(∃$1∈$2:$3)"},
    {'F', "there exists|is ?a|an|some $V in $U such that $F", "∃$1∈$2:$3"},
    {'F', "there exists ?a|an|some $V such that $F", "∃$1:$2"},
    {'F', "not every|all $K $P", "¬(∀x∈$1:$2)"},
    {'F', "every|each|all $K $P", "∀x∈$1:$2"},
    {'F', "no $K $P", "∀x∈$1:¬($2)"},
    {'F', "some $K $P", "∃x∈$1:$2"},
    {'F', "$U . every ( ?( $V ?) => $F )", "∀$2∈$1:$3"},
    {'F', "$U . some ( ?( $V ?) => $F )", "∃$2∈$1:$3"},
    {'F', "if ( $J ) { $J ?; }", "$1⇒$2"},
    {'F', "if|when|whenever $J ?, then $J", "$1⇒$2"},
    {'F', "if|when|whenever $J , $J", "$1⇒$2"},
    {'F', "$A if and only if $A", "$1⇔$2"},
    {'F', "$A iff $A", "$1⇔$2"},
    {'F', "$A only if $A", "$1⇒$2"},
    {'F', "$A if|whenever $A", "$2⇒$1"},
    {'F', "$A unless $A", "¬($2)⇒$1"},
    {'F', "$J implies $J", "$1⇒$2"},
    {'F', "neither $A nor $A", "¬($1)∧¬($2)"},
    {'F', "$J", "$1"},
    {'J', "$C", "$1"},
    {'J', "$D", "$1"},
    {'C', "$A and|&& $C", "$1∧$2"},
    {'C', "$A", "$1"},
    {'D', "$A or||| $D", "$1∨$2"},
    {'D', "$A", "$1"},
    {'A', "( $F )", "($1)"},
    {'A', "not|! $U", "¬$1"},
    {'A', "! ( $F )", "¬($1)"},
    {'A', "$T ?must is|be|are between $U and $U inclusive", "($2≤$1∧$1≤$3)"},
    {'A', "$T $R $T", "$1$2$3"},
    {'A', "$T is|are not $R $T", "¬($1$2$3)"},
    {'A', "$T must not|never be $R $T", "¬($1$2$3)"},
    {'A', "$T ?must is|be|are $B", "$1=$2"},
    {'A', "$T is|are not $B", "$1≠$2"},
    {'A', "$T ?must is|be|are $Q", "$2($1)"},
    {'A', "$T is|are not|never $Q", "¬$2($1)"},
    {'A', "$T must not|never be $Q", "¬$2($1)"},
    {'A', "$T must have ?a|an $N", "has_$2($1)"},
    {'A', "$T has ?a|an $N", "has_$2($1)"},
    {'A', "$N ( $L )", "$1($2)"},
    {'A', "$V", "$1"},
    {'P', "?must is|be|are $Q", "$1(x)"},
    {'P', "?must has|have ?a|an $N", "has_$1(x)"},
    {'P', "?must is|be|are $R $T", "x$1$2"},
    {'P', "can|may|must $Q", "$0_$1(x)"},
    {'R', "?must ?is|be|are greater|more|larger than or equal to", "≥"},
    {'R', "?must ?is|be|are less|smaller than or equal to", "≤"},
    {'R', "?must ?is|be|are at least", "≥"},
    {'R', "?must ?is|be|are at most", "≤"},
    {'R', "?must ?is|be|are no more|greater than", "≤"},
    {'R', "?must ?is|be|are no less|fewer than", "≥"},
    {'R', "?must ?is|be|are greater|more|larger than", ">"},
    {'R', "?must ?is|be|are less|fewer|smaller than", "<"},
    {'R', "must|does not exceed", "≤"},
    {'R', "exceeds|>", ">"},
    {'R', "?must ?is|be|are equal to", "="},
    {'R', "equals|==|===|=", "="},
    {'R', "does|must not equal", "≠"},
    {'R', "!=|!==", "≠"},
    {'R', "?must ?is|be|are a subset of", "⊆"},
    {'R', "?must is|be|are in", "∈"},
    {'R', "belongs to", "∈"},
    {'R', "is|are not in", "∉"},
    {'R', "<", "<"},
    {'R', "<=", "≤"},
    {'R', ">=", "≥"},
    {'T', "$T +|plus $M", "$1+$2"},
    {'T', "$T -|minus $M", "$1−$2"},
    {'T', "$M", "$1"},
    {'M', "$M *|times $U", "$1·$2"},
    {'M', "$M / $U", "$1÷$2"},
    {'M', "$U", "$1"},
    {'U', "( $T )", "($1)"},
    {'U', "$B", "$1"},
    {'U', "[ $L ]", "[$1]"},
    {'U', "$N ( $L )", "$1($2)"},
    {'U', "$U . length", "|$1|"},
    {'U', "$U . $V", "$1.$2"},
    {'U', "?the length|size|number of $U", "|$1|"},
    {'U', "$N", "$1"},
    {'L', "$T ,|or $L", "$1,$2"},
    {'L', "$T , or $T", "$1,$2"},
    {'L', "$T", "$1"},
    {'B', "true", "⊤"},
    {'B', "false", "⊥"},
    {'B', "empty|null", "∅"},
};

static const char logical_words[] =
    " a all also always an and any are as at be been between both but by can cannot could do does "
    "each either else equal equals every exactly except"
    " exists false few for from has have if implies in inclusive is it its least less many may "
    "might more most must neither never no none nor not"
    " nothing of often on once one only or other out over per same shall should some such than "
    "that the their then there these they this those"
    " three to too true two under unique unless until usually was we were when whenever which will "
    "with within without would you zero"
    " four five six seven eight nine ten hundred thousand million twice half several almost nearly "
    "about rarely seldom hardly barely"
    " plus minus times nobody everyone everybody someone anyone everything something anything "
    "sometimes probably ";

typedef struct {
  Arena *arena;
  VEC(Text) tokens;
  Map memo;
} Translator;

static size_t token_length(Text rest) {
  static const char *const signs[] = {"===", "!==", "==", "!=", "<=", ">=", "=>", "&&", "||"};
  const unsigned char first = (unsigned char)*rest.data;
  size_t length = 1;
  if (first == '"')
    return MIN(text_find(text_from(rest, 1), "\"") + 2, rest.size);
  for (size_t i = 0; i < COUNT_OF(signs); i++)
    if (text_starts_with(rest, signs[i]))
      return strlen(signs[i]);
  // A hyphen or an apostrophe inside a word, and a comma or a point inside a number, belong to it.
  while ((isalnum(first) || first == '_') && length < rest.size &&
         (isalnum((unsigned char)rest.data[length]) || rest.data[length] == '_' ||
          (length + 1 < rest.size &&
           (isdigit(first)
                ? strchr(".,", rest.data[length]) && isdigit((unsigned char)rest.data[length + 1])
                : strchr("'-", rest.data[length]) && length > 1 &&
                      isalpha((unsigned char)rest.data[length + 1])))))
    length++;
  return length;
}

static bool is_among(Text token, Text choices) {
  for (Text choice; choices.size; choices = text_from(choices, choice.size + 1)) {
    choice = text_slice(choices, 0, text_is(choices, "||") ? 2 : text_find(choices, "|"));
    if (choice.size == token.size && strncasecmp(choice.data, token.data, token.size) == 0)
      return true;
  }
  return false;
}

static bool is_plain_word(const Translator *translator, Text token) {
  const bool is_letter = token.size == 1 && *token.data != 'a';
  return (isalpha((unsigned char)*token.data) || *token.data == '_') &&
         !text_contains(token, "'") && !text_contains(token, "-") &&
         (is_letter ||
          !strcasestr(logical_words,
                      text_format(translator->arena, " %.*s ", TEXT_ARGS(token)).data));
}

static Text name_at(Translator *translator, char class, size_t start, size_t end) {
  const Text *tokens = translator->tokens.items;
  Buffer name = {.arena = translator->arena};
  const bool has_article = class == 'N' && end - start > 1 && is_among(tokens[start], TEXT("the"));
  // Without an article, several words could be a clause of their own.
  if (end - start - has_article > (has_article ? MOST_NAME_WORDS : class == 'K' ? 2 : 1))
    return (Text){};
  for (size_t i = start + has_article; i < end; i++) {
    if (!is_plain_word(translator, tokens[i]))
      return (Text){};
    buffer_printf(&name, "%s%.*s", name.size ? "_" : "", TEXT_ARGS(tokens[i]));
  }
  if (class == 'K')
    *name.data = (char)toupper((unsigned char)*name.data);
  return buffer_text(&name);
}

static Text literal_at(const Translator *translator, size_t start, size_t end) {
  const Text *tokens = translator->tokens.items;
  const bool is_negative = end - start == 2 && text_is(tokens[start], "-");
  const Text token = tokens[end - 1];
  bool is_number = end - start == 1U + is_negative;
  for (size_t i = 0; i < token.size; i++)
    is_number &= isdigit((unsigned char)token.data[i]) || (i && i == text_find(token, "."));
  if (is_number)
    return text_format(translator->arena, is_negative ? "(-%.*s)" : "%.*s", TEXT_ARGS(token));
  return end - start == 1 && token.size > 1 && *token.data == '"' && text_ends_with(token, "\"") &&
                 !text_contains(token, "\\")
             ? token
             : (Text){};
}

static Text phrase_at(Translator *translator, char class, size_t start, size_t end);

static bool matches(Translator *translator, Text pattern, size_t start, size_t end, Text *slots) {
  Text item;
  if (!text_split(&pattern, ' ', &item))
    return start == end;
  if (*item.data == '$') {
    for (size_t split = pattern.size ? start + 1 : end; split <= end && split > start; split++)
      if (matches(translator, pattern, split, end, slots + 1) &&
          (*slots = phrase_at(translator, item.data[1], start, split)).data)
        return true;
    return false;
  }
  const bool is_optional = *item.data == '?';
  return (start < end && is_among(translator->tokens.items[start], text_from(item, is_optional)) &&
          matches(translator, pattern, start + 1, end, slots)) ||
         (is_optional && matches(translator, pattern, start, end, slots));
}

static Text filled(Translator *translator, const char *result, const Text *slots) {
  Buffer out = {.arena = translator->arena};
  for (const char *at = result; *at; at++)
    if (*at == '$')
      buffer_add(&out, slots[*++at - '0']);
    else
      buffer_add_byte(&out, *at);
  return buffer_text(&out);
}

static Text phrase_at(Translator *translator, char class, size_t start, size_t end) {
  const size_t key[] = {(size_t)class, start, end};
  const MapValue *known = map_find(&translator->memo, KEY_OF(key));
  if (known)
    return *(const Text *)known->constant;
  Text *phrase = NEW(translator->arena, Text);
  map_insert(translator->arena, &translator->memo, KEY_OF(key), NULL)->constant = phrase;
  *phrase = strchr("NVKQ", class) ? name_at(translator, class, start, end)
            : class == 'B'        ? literal_at(translator, start, end)
                                  : (Text){};
  for (size_t i = 0; !phrase->data && i < COUNT_OF(rules); i++) {
    Text slots[1 + MOST_SLOTS] = {translator->tokens.items[start]};
    // A phrase about "every one" speaks of it as x, which nothing else may then be called.
    if (rules[i].class == class &&
        matches(translator, text_of(rules[i].pattern), start, end, slots + 1) &&
        !(class == 'P' && text_contains(slots[2], "x")))
      *phrase = filled(translator, rules[i].result, slots);
  }
  return *phrase;
}

Text rosetta_translate(Arena *arena, Text sentence) {
  Arena scratch = {};
  Translator translator = {.arena = &scratch};
  for (Text rest = text_trim(sentence); rest.size && translator.tokens.count <= MOST_TOKENS;
       rest = text_trim(text_from(rest, vec_last(&translator.tokens).size)))
    vec_push(&scratch, &translator.tokens, text_slice(rest, 0, token_length(rest)));
  const size_t count =
      translator.tokens.count -
      (translator.tokens.count && is_among(vec_last(&translator.tokens), TEXT(".|;")));
  const Text found =
      count > 1 && count <= MOST_TOKENS ? phrase_at(&translator, 'S', 0, count) : (Text){};
  const Text statement = found.data ? text_copy(arena, found) : found;
  arena_free(&scratch);
  return statement;
}
