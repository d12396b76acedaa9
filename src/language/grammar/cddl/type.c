// Matches CDDL's types. A JSON number is an integer or a float as its value allows; a CBOR number
// is the one that it was encoded as.
#include <inttypes.h>
#include <math.h>

#include "language/grammar/cddl/walk.h"
#include "language/grammar/decimal.h"
#include "support/base/utf8.h"
#include "support/json/cbor.h"

typedef enum {
  MAJOR_UNSIGNED,
  MAJOR_NEGATIVE,
  MAJOR_BYTES,
  MAJOR_TEXT,
  MAJOR_ARRAY,
  MAJOR_MAP,
  MAJOR_TAG,
  MAJOR_OTHER,
} Major;

enum {
  INFO_HALF = 25,
  INFO_SINGLE,
  INFO_DOUBLE,
  LARGEST_IN_HEAD = 23,
  UNORDERED = 2,
  MOST_INTEGER_BYTES = 64
};

bool cddl_miss(CddlWalk *walk, Miss miss) {
  // Of two misses at one value, the later is of the outer type, which says more.
  if (!walk->miss.value || miss.reach > walk->miss.reach ||
      (miss.reach == walk->miss.reach && miss.kind == MISS_OF_TYPE))
    walk->miss = miss;
  return false;
}

bool cddl_matches_aside(CddlWalk *walk, const Cddl *type, const Json *value) {
  return cddl_type_matches(&(CddlWalk){.matching = walk->matching}, type, value);
}

static bool count_matches(CddlWalk *walk, const Cddl *type, uint64_t count) {
  const Json number = {.kind = JSON_NUMBER,
                       .cbor = CBOR_ITEM_INTEGER,
                       .text = text_format(walk->matching->arena, "%" PRIu64, count)};
  return cddl_matches_aside(walk, type, &number);
}

static bool number_of(CddlWalk *walk, const Json *value, Decimal *number) {
  return value->kind == JSON_NUMBER &&
         (decimal_read(value->text, number) || matching_halt_on_exponent(walk->matching));
}

static bool count_of(CddlWalk *walk, const Json *value, uint64_t *count) {
  Decimal number;
  return value->cbor != CBOR_ITEM_FLOAT && number_of(walk, value, &number) &&
         decimal_to_count(&number, count);
}

static int compare(CddlWalk *walk, const Json *value, const Cddl *literal) {
  Decimal a, b;
  if (value->cbor == CBOR_ITEM_FLOAT && text_ends_with(value->text, "Infinity"))
    return *value->text.data == '-' ? -1 : 1;
  return number_of(walk, value, &a) && number_of(walk, &cddl_meaning(literal)->value, &b)
             ? decimal_compare(&a, &b)
             : UNORDERED;
}

// Whether it is an integer or a float, as the literal is.
static bool is_number_like(CddlWalk *walk, const Json *value, const Cddl *literal) {
  const CborItem wanted = cddl_meaning(literal)->value.cbor;
  Decimal number;
  if (value->cbor != CBOR_ITEM_NONE)
    return value->cbor == wanted;
  return number_of(walk, value, &number) &&
         (wanted == CBOR_ITEM_FLOAT || decimal_is_integer(&number));
}

static bool float_fits(const Json *value, uint64_t info) {
  enum {
    HALF_BITS = 11,
    HALF_LEAST_EXPONENT = -24,
    LARGEST_HALF = 65504
  };
  double real;
  if (value->cbor == CBOR_ITEM_INTEGER || !json_as_real(value, &real))
    return value->cbor == CBOR_ITEM_FLOAT;
  if (info != INFO_HALF)
    return info == INFO_SINGLE ? (double)(float)real == real : isfinite(real);
  int exponent;
  frexp(real, &exponent);
  const double units = ldexp(real, -MAX(exponent - HALF_BITS, HALF_LEAST_EXPONENT));
  return fabs(real) <= LARGEST_HALF && units == floor(units);
}

// The value's major type, and the argument of its head.
static Major head_of(CddlWalk *walk, const Json *value, uint64_t *argument) {
  Decimal number, least;
  if (value->cbor == CBOR_ITEM_TAG && count_of(walk, json_get(value, "tag"), argument))
    return MAJOR_TAG;
  if (value->kind == JSON_ARRAY || value->kind == JSON_OBJECT) {
    *argument = value->count;
    return value->kind == JSON_OBJECT || value->cbor == CBOR_ITEM_MAP ? MAJOR_MAP : MAJOR_ARRAY;
  }
  if (value->kind == JSON_STRING &&
      (value->cbor == CBOR_ITEM_NONE || value->cbor == CBOR_ITEM_BYTES)) {
    *argument = value->text.size >> (value->cbor == CBOR_ITEM_BYTES);
    return value->cbor == CBOR_ITEM_BYTES ? MAJOR_BYTES : MAJOR_TEXT;
  }
  if (value->cbor == CBOR_ITEM_FLOAT || !number_of(walk, value, &number) ||
      !decimal_is_integer(&number))
    return MAJOR_OTHER;
  if (number.sign >= 0)
    return decimal_to_count(&number, argument) ? MAJOR_UNSIGNED : MAJOR_OTHER;
  decimal_read(TEXT("-18446744073709551616"), &least);
  if (decimal_compare(&number, &least) < 0)
    return MAJOR_OTHER;
  number.sign = 1;
  *argument = decimal_to_count(&number, argument) ? *argument - 1 : UINT64_MAX;
  return MAJOR_NEGATIVE;
}

static bool major_matches(CddlWalk *walk, const Cddl *type, const Json *value) {
  const uint64_t info = type->info;
  if (type->major == UNSTATED)
    return true;
  if (type->major == MAJOR_OTHER && info == UNSTATED)
    return cbor_simple_number(value) >= 0 || float_fits(value, INFO_DOUBLE);
  if (type->major == MAJOR_OTHER)
    return info >= INFO_HALF && info <= INFO_DOUBLE ? float_fits(value, info)
                                                    : cbor_simple_number(value) == (int64_t)info;
  uint64_t argument = 0;
  if (head_of(walk, value, &argument) != type->major)
    return false;
  if (info <= LARGEST_IN_HEAD || (type->major == MAJOR_TAG && info != UNSTATED))
    return argument == info;
  return info >= INFO_DOUBLE || argument >> (8 << (info - LARGEST_IN_HEAD - 1)) == 0;
}

static bool size_matches(CddlWalk *walk, const Cddl *sizes, const Json *value) {
  uint64_t argument = 0, size = 0;
  const Major major = head_of(walk, value, &argument);
  if (major != MAJOR_UNSIGNED)
    return (major == MAJOR_BYTES || major == MAJOR_TEXT) && count_matches(walk, sizes, argument);
  for (; argument; argument >>= 8)
    size++;
  while (size <= MOST_INTEGER_BYTES && !count_matches(walk, sizes, size))
    size++;
  return size <= MOST_INTEGER_BYTES;
}

static bool bits_match(CddlWalk *walk, const Cddl *allowed, const Json *value) {
  uint64_t integer = 0;
  const bool is_bytes = value->cbor == CBOR_ITEM_BYTES;
  if (!is_bytes && !count_of(walk, value, &integer))
    return false;
  const Text bytes = is_bytes ? cbor_bytes_content(walk->matching->arena, value) : KEY_OF(integer);
  for (uint64_t bit = 0; bit < 8 * bytes.size; bit++)
    if ((is_bytes ? (uint64_t)bytes.data[bit / 8] >> bit % 8 : integer >> bit) & 1 &&
        !count_matches(walk, allowed, bit))
      return false;
  return true;
}

static bool content_matches(CddlWalk *walk, const Cddl *type, const Json *value) {
  Matching *matching = walk->matching;
  const Text bytes = cddl_string_bytes(matching->arena, value);
  if (!bytes.data || !matching_spend(matching, bytes.size / 8) ||
      !budget_hold(matching->budget, matching->arena->bytes))
    return false;
  const bool is_octets = type->control == CONTROL_ABNFB;
  if (type->abnf)
    return (is_octets || utf8_valid_prefix(bytes) == bytes.size) &&
           text_grammar_accepts(type->abnf, matching, (Letters){bytes, is_octets});
  if (type->pattern || value->cbor != CBOR_ITEM_BYTES)
    return type->pattern && value->cbor == CBOR_ITEM_NONE &&
           pattern_matches(type->pattern, matching, bytes);
  const Json *embedded = (type->control == CONTROL_CBOR ? cbor_read : cbor_read_sequence)(
      matching->arena, bytes, &(Diagnostics){.arena = matching->arena});
  return embedded && cddl_matches_aside(walk, type->parts.items[1], embedded);
}

static bool control_holds(CddlWalk *walk, const Cddl *type, const Json *value) {
  const Cddl *controller = type->parts.items[1];
  switch (type->control) {
  case CONTROL_SIZE:
    return size_matches(walk, controller, value);
  case CONTROL_BITS:
    return bits_match(walk, controller, value);
  case CONTROL_WITHIN:
  case CONTROL_AND:
    return cddl_type_matches(walk, controller, value);
  case CONTROL_LT:
  case CONTROL_LE:
  case CONTROL_GT:
  case CONTROL_GE: {
    const int order = compare(walk, value, controller);
    return order == (type->control <= CONTROL_LE ? -1 : 1) ||
           (order == 0 && (type->control == CONTROL_LE || type->control == CONTROL_GE));
  }
  case CONTROL_EQ:
  case CONTROL_NE:
    return (compare(walk, value, controller) == 0 || cddl_matches_aside(walk, controller, value)) ==
           (type->control == CONTROL_EQ);
  case CONTROL_DEFAULT:
  case CONTROL_FEATURE:
    return true;
  default:
    return content_matches(walk, type, value);
  }
}

static bool own_matches(CddlWalk *walk, const Cddl *type, const Json *value) {
  Cddl *const *parts = type->parts.items;
  switch (type->kind) {
  case CDDL_VALUE:
    if (type->value.kind == JSON_NUMBER)
      return is_number_like(walk, value, type) && compare(walk, value, type) == 0;
    return value->kind == JSON_STRING && value->cbor == type->value.cbor &&
           text_equal(value->text, type->value.text);
  case CDDL_RANGE:
    return is_number_like(walk, value, parts[0]) && compare(walk, value, parts[0]) >= 0 &&
           compare(walk, value, parts[1]) <= -(int)type->excludes_end;
  case CDDL_CONTROL:
    return cddl_type_matches(walk, parts[0], value) && control_holds(walk, type, value);
  case CDDL_MAP:
  case CDDL_ARRAY:
    return cddl_container_matches(walk, type, value);
  case CDDL_MAJOR:
    return major_matches(walk, type, value);
  case CDDL_TAG:
    return major_matches(walk, type, value) &&
           (type->parts.count == 1 || cddl_matches_aside(walk, parts[1], json_get(value, "tag"))) &&
           cddl_type_matches(walk, parts[0], json_get(value, "value"));
  case CDDL_ENTRY:
    return cddl_type_matches(walk, parts[0], value);
  default: // a choice, or the values of a group
    VEC_EACH (part, type->parts)
      if (cddl_type_matches(walk, *part, value))
        return true;
    return false;
  }
}

bool cddl_type_matches(CddlWalk *walk, const Cddl *type, const Json *value) {
  if (!matching_enter(walk->matching))
    return false;
  const Miss before = walk->miss;
  const bool matches = own_matches(walk, cddl_meaning(type), value);
  walk->matching->depth--;
  if (!matches)
    return cddl_miss(walk, (Miss){MISS_OF_TYPE, type, value, value->offset});
  walk->miss = before;
  return true;
}

// On one line.
static const char *as_written(Arena *arena, const Cddl *node) {
  Text rest = node->text, first = {};
  text_split(&rest, '\n', &first);
  return text_format(arena, "%s%s", text_in_brief(arena, text_trim(first)), rest.size ? " …" : "")
      .data;
}

bool cddl_match(const Cddl *type, Matching *matching, const Json *value) {
  CddlWalk walk = {.matching = matching};
  const bool matches = cddl_type_matches(&walk, type, value);
  if (matches || !matching_spend(matching, 0))
    return matches;
  const Miss miss = walk.miss;
  const char *expected = as_written(matching->arena, miss.expected);
  if (miss.kind == MISS_OF_TYPE)
    matching_reject(matching, value, miss.value, "expected %s, but found %s", expected,
                    value_in_brief(matching->arena, miss.value));
  else if (miss.kind == MISS_OF_ENTRY)
    matching_reject(matching, value, miss.value, "expected the entry %s", expected);
  else
    matching_reject(matching, value, miss.value, "no entry of the grammar allows this value here");
  return false;
}
