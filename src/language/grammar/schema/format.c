// Each format is a pattern, a function, or both.
#include "language/grammar/schema/format.h"

#include <arpa/inet.h>

#include "language/grammar/schema/uri.h"

enum {
  DATE_LENGTH = 10,
  MINUTES_IN_DAY = 24 * 60
};

static int two_digits(const char *at) {
  return (at[0] - '0') * 10 + at[1] - '0';
}

static bool is_day(Arena *, Text date) {
  static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  const int year = 100 * two_digits(date.data) + two_digits(date.data + 2);
  const int month = two_digits(date.data + 5);
  const bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  return two_digits(date.data + 8) <= lengths[month - 1] + (month == 2 && is_leap);
}

static int minutes_of(const char *at) {
  return 60 * two_digits(at) + two_digits(at + 3);
}

// A leap second ends the day in UTC.
static bool is_moment(Arena *, Text time) {
  const char *zone = time.data + time.size - strlen("+00:00");
  const int offset = *zone == '+' ? minutes_of(zone + 1) : *zone == '-' ? -minutes_of(zone + 1) : 0;
  return two_digits(time.data + 6) < 60 ||
         (minutes_of(time.data) - offset + 1) % MINUTES_IN_DAY == 0;
}

static bool is_day_and_moment(Arena *arena, Text text) {
  return is_day(arena, text) && is_moment(arena, text_from(text, DATE_LENGTH + 1));
}

static bool is_ipv6(Arena *arena, Text text) {
  struct in6_addr address;
  return inet_pton(AF_INET6, text_copy(arena, text).data, &address) == 1;
}

static bool is_uri(Arena *arena, Text text) {
  return uri_is_valid(arena, text, true, false);
}

static bool is_uri_reference(Arena *arena, Text text) {
  return uri_is_valid(arena, text, false, false);
}

static bool is_iri(Arena *arena, Text text) {
  return uri_is_valid(arena, text, true, true);
}

static bool is_iri_reference(Arena *arena, Text text) {
  return uri_is_valid(arena, text, false, true);
}

static bool is_regex(Arena *arena, Text text) {
  return pattern_is_valid(arena, text, PATTERN_ECMA);
}

#define DATE "\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])"
#define HOUR_MINUTE "([01]\\d|2[0-3]):[0-5]\\d"
#define TIME HOUR_MINUTE ":([0-5]\\d|60)(\\.\\d+)?([Zz]|[+-]" HOUR_MINUTE ")"
#define SPAN "T(?=\\d)(\\d+H)?(\\d+M)?(\\d+S)?"
#define OCTET "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)"
#define IPV4 OCTET "(\\." OCTET "){3}"
#define LABEL "[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
#define HOSTNAME "(?=.{1,253}$)" LABEL "(\\." LABEL ")*"
#define ATOM "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
#define MAILBOX "(" ATOM "(\\." ATOM ")*|\"([ !#-\\[\\]-~]|\\\\[ -~])*\")"
#define POINTER "(/([^/~]|~[01])*+)*+"
#define ESCAPE "%[[:xdigit:]]{2}"
#define NAME "(\\w|" ESCAPE ")+"
#define VARIABLE NAME "(\\." NAME ")*(:[1-9]\\d{0,3}|\\*)?"

typedef struct {
  const char *name;
  const char *pattern;                    // or NULL
  bool (*holds)(Arena *arena, Text text); // of a text that matches the pattern; or NULL
} Rule;

static const Rule rules[] = {
    {"date", DATE, is_day},
    {"time", TIME, is_moment},
    {"date-time", DATE "[Tt]" TIME, is_day_and_moment},
    {"duration", "P(\\d+W|(?=.)(\\d+Y)?(\\d+M)?(\\d+D)?(" SPAN ")?)", NULL},
    {"email", MAILBOX "@(" HOSTNAME "|\\[(" IPV4 "|IPv6:[[:xdigit:]:.]+)\\])", NULL},
    {"hostname", HOSTNAME, NULL},
    {"ipv4", IPV4, NULL},
    {"ipv6", "[[:xdigit:]:.]+", is_ipv6},
    {"uri", NULL, is_uri},
    {"uri-reference", NULL, is_uri_reference},
    {"iri", NULL, is_iri},
    {"iri-reference", NULL, is_iri_reference},
    {"uri-template",
     "([^\\x00- \"%<>\\\\^`{|}\\x7f]|" ESCAPE "|\\{[+#./;?&=,!@|]?" VARIABLE "(," VARIABLE
     ")*\\})*+",
     NULL},
    {"uuid", "[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}", NULL},
    {"json-pointer", POINTER, NULL},
    {"relative-json-pointer", "(0|[1-9]\\d*)(#|" POINTER ")", NULL},
    {"regex", NULL, is_regex},
};

struct Format {
  const Rule *rule;
  const Pattern *pattern;
};

const Format *format_compile(Compilation *compilation, Text name, Place place) {
  for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
    if (!text_is(name, rule->name))
      continue;
    Format *format = NEW(compilation->arena, Format);
    format->rule = rule;
    if (rule->pattern)
      format->pattern =
          pattern_compile(compilation, text_format(compilation->arena, "^(?n:%s)$", rule->pattern),
                          PATTERN_PCRE, place);
    return format;
  }
  return NULL;
}

bool format_matches(const Format *format, Matching *matching, Text text) {
  return (!format->pattern || pattern_matches(format->pattern, matching, text)) &&
         (!format->rule->holds ||
          (matching_spend(matching, text.size) && format->rule->holds(matching->arena, text)));
}
