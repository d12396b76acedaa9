// Checking the value of an option.
#include <lawbook/lawbook.h>
#include <math.h>

#include "support/base/text.h"

static bool is_choice(const lawbook_option *option, const char *value) {
  for (Text choices = text_of(option->value_name), choice; text_split(&choices, '|', &choice);)
    if (text_is(choice, value))
      return true;
  return false;
}

static bool is_number(const lawbook_option *option, const char *value) {
  char *end;
  const double number = strtod(value, &end);
  return end != value && !*end && isfinite(number) &&
         (option->type == LAWBOOK_OPTION_NUMBER || text_to_integer(text_of(value), &(int64_t){})) &&
         (option->least == option->most || (number >= option->least && number <= option->most));
}

bool lawbook_option_takes(const lawbook_option *option, const char *value, char *fault,
                          size_t size) {
  const char *whole = option->type == LAWBOOK_OPTION_INTEGER ? "whole " : "";
  const bool is_numeric = *whole || option->type == LAWBOOK_OPTION_NUMBER;
  value = value ? value : "";
  if (option->type == LAWBOOK_OPTION_FLAG && *value)
    snprintf(fault, size, "--%s takes no value", option->name);
  else if (option->type == LAWBOOK_OPTION_CHOICE && !is_choice(option, value))
    snprintf(fault, size, "--%s takes %s, not '%s'", option->name, option->value_name, value);
  else if (!is_numeric || is_number(option, value))
    return true;
  else if (option->least == option->most)
    snprintf(fault, size, "--%s takes a %snumber, not '%s'", option->name, whole, value);
  else
    snprintf(fault, size, "--%s takes a %snumber from %.10g to %.10g, not '%s'", option->name,
             whole, option->least, option->most, value);
  return false;
}
