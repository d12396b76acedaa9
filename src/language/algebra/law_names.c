// What algebraists call the common laws of one operation.
#include "language/algebra/law_names.h"

#include <ctype.h>

const NamedLaw named_laws[] = {
    {"commutative", "commutativity", "x*y = y*x"},
    {"associative", "associativity", "x*(y*z) = (x*y)*z"},
    {"idempotent", "idempotence", "x = x*x"},
    {"medial", "entropic", "(x*y)*(z*w) = (x*z)*(y*w)"},
    {"flexible", "flexibility", "x*(y*x) = (x*y)*x"},
    {"left alternative", "left alternativity", "x*(x*y) = (x*x)*y"},
    {"right alternative", "right alternativity", "x*(y*y) = (x*y)*y"},
    {"left distributive", "left distributivity", "x*(y*z) = (x*y)*(x*z)"},
    {"right distributive", "right distributivity", "(x*y)*z = (x*z)*(y*z)"},
    {"left cancellative", "left cancellation", "x*y = x*z -> y = z"},
    {"right cancellative", "right cancellation", "y*x = z*x -> y = z"},
    {"left zero", "left projection", "x = x*y"},
    {"right zero", "right projection", "x = y*x"},
    {"unipotent", "unipotence", "x*x = y*y"},
    {"semisymmetric", "semisymmetry", "x = y*(x*y)"},
    {"central", "central groupoid", "x = (y*x)*(x*z)"},
    {"left bol", "bol", "x*(y*(x*z)) = (x*(y*x))*z"},
    {"moufang", "left moufang", "z*(x*(z*y)) = ((z*x)*z)*y"},
    {"jordan", "jordan identity", "(x*y)*(x*x) = x*(y*(x*x))"},
    {"rectangular", "rectangular band", "x = (x*y)*x"},
    {"constant", "null", "x*y = z*w"},
    {"trivial", "singleton", "x = y"},
    {},
};

static bool spells(Text typed, const char *name) {
  size_t at = 0;
  while (at < typed.size && name[at] &&
         (name[at] == ' ' ? !isalnum((unsigned char)typed.data[at])
                          : tolower((unsigned char)typed.data[at]) == name[at]))
    at++;
  return at == typed.size && !name[at];
}

const NamedLaw *law_named(Text name) {
  name = text_trim(name);
  const NamedLaw *named = named_laws;
  while (named->name && !spells(name, named->name) && !spells(name, named->other))
    named++;
  return named->name ? named : NULL;
}
