// From a call's options to the rules of validation.
#include "engine/world/aisp/options.h"

#include <ctype.h>
#include <time.h>

const Option aisp_rule_options[] = {
    {"min-tier", LAWBOOK_OPTION_TEXT, "TIER",
     .help = "reject AISP below this tier: bronze, silver, gold or platinum"},
    {"pedantic", LAWBOOK_OPTION_FLAG,
     .help = "reject AISP that departs from the published outline"},
    {"fragment", LAWBOOK_OPTION_FLAG, .help = "take AISP blocks alone, with no header"},
    {"density", LAWBOOK_OPTION_CHOICE, "delta|paper", "the density that sets the tier",
     .fallback = "delta"},
    {"allow", LAWBOOK_OPTION_TEXT, "CODE", "do not report this AISP diagnostic", .repeats = true},
    {"deny", LAWBOOK_OPTION_TEXT, "CODE", "make this AISP diagnostic an error", .repeats = true},
    {"vocabulary", LAWBOOK_OPTION_INPUT, "FILE",
     .help = "warn of symbols that this tokenizer's vocabulary splits"},
    {},
};

static bool is_adjustable(Text code) {
  Text codes = TEXT(AISP_ADJUSTABLE_CODES), known;
  while (text_split(&codes, ' ', &known))
    if (text_equal(code, known))
      return true;
  return false;
}

static bool read_codes(Call *call, const char *option, AispCodes *codes) {
  const char *value;
  for (size_t i = 0; (value = call_text_at(call, option, i)); i++) {
    Text list = text_of(value), code;
    while (text_split(&list, ',', &code)) {
      if (!is_adjustable(code))
        return call_fail(call, "--%s cannot set '%.*s'; it takes: %s", option, TEXT_ARGS(code),
                         AISP_ADJUSTABLE_CODES);
      vec_push(&call->arena, codes, text_copy(&call->arena, code).data);
    }
  }
  return true;
}

static bool read_tier(Call *call, AispTier *tier) {
  const Text name = text_of(call_text(call, "min-tier"));
  int64_t value;
  if (text_to_integer(name, &value) && value >= 0 && value < AISP_TIER_COUNT)
    *tier = (AispTier)value;
  else if (name.data && !aisp_tier_named(name, tier))
    return call_fail(call, "--min-tier takes bronze, silver, gold or platinum, not '%s'",
                     name.data);
  return true;
}

static bool read_vocabulary(Call *call, AispRules *rules) {
  const char *path = call_text(call, "vocabulary");
  Diagnostics diagnostics = {.arena = &call->arena};
  Text text = {};
  if (path && call_read_text(call, &call->arena, path, &text, &diagnostics))
    rules->vocabulary = aisp_read_vocabulary(&call->arena, text, &diagnostics);
  diagnostics_locate(&diagnostics, path, text, 1);
  return !path || rules->vocabulary || call_fail_with(call, &diagnostics);
}

AispRules *aisp_rules_of(Call *call) {
  AispRules *rules = NEW(&call->arena, AispRules);
  rules->fragment = call_has(call, "fragment");
  rules->pedantic = call_has(call, "pedantic");
  rules->paper_density = call_text_is(call, "density", "paper");
  const bool read = read_tier(call, &rules->least_tier) &&
                    read_codes(call, "allow", &rules->allowed) &&
                    read_codes(call, "deny", &rules->denied) && read_vocabulary(call, rules);
  return read ? rules : NULL;
}

const char *aisp_today(Arena *arena) {
  int64_t fixed;
  const time_t now =
      text_to_integer(text_of(getenv("SOURCE_DATE_EPOCH")), &fixed) ? (time_t)fixed : time(NULL);
  struct tm day = {};
  gmtime_r(&now, &day);
  char date[sizeof "YYYY-MM-DD"];
  return text_copy(arena, (Text){date, strftime(date, sizeof date, "%F", &day)}).data;
}

const char *aisp_name_of(Arena *arena, const char *path) {
  Buffer name = {.arena = arena};
  for (const char *at = basename(path); *at && *at != '.'; at++)
    if (isalnum((unsigned char)*at) || (name.size > 0 && (*at == '-' || *at == '_')))
      buffer_add_byte(&name, *at);
  return name.size ? buffer_text(&name).data : "document";
}
