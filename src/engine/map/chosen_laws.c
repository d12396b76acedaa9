// Enumerating the laws of an order, or reading a file with a law on each line.
#include "engine/map/chosen_laws.h"

#include "engine/world/equations/problem.h"

// A map holds two bits for each pair.
enum {
  LARGEST_MAPPED_ORDER = 5,
  MOST_MAPPED_LAWS = 100000,
};

const Option law_set_options[] = {
    {"order", LAWBOOK_OPTION_INTEGER, "N", "all magma laws with at most N operations",
     .most = LARGEST_MAPPED_ORDER},
    {"laws", LAWBOOK_OPTION_INPUT, "FILE", .help = "your own laws, one on each line"},
    {"constants", LAWBOOK_OPTION_TEXT, "NAMES", .help = "names that are constants, such as e,a,b"},
    {},
};

static bool read_laws(Call *call, const char *path, LawSet *set) {
  Arena *arena = &call->arena;
  Diagnostics diagnostics = {.arena = arena};
  Text source;
  if (!call_read_text(call, arena, path, &source, &diagnostics))
    return call_fail_with(call, &diagnostics);
  LawTexts texts = {};
  for (Text rest = source, line; text_split(&rest, '\n', &line);) {
    const Text law = text_trim(without_comment(line));
    if (law.size)
      vec_push(arena, &texts, (LawText){law, .offset = (size_t)(law.data - source.data)});
  }
  if (texts.count == 0 || texts.count > MOST_MAPPED_LAWS)
    return call_fail(call, "%s holds %zu laws, and a map takes from 1 to %d", path, texts.count,
                     MOST_MAPPED_LAWS);
  Signature *signature = NEW(arena, Signature);
  const Law *laws =
      laws_read(arena, texts, text_of(call_text(call, "constants")), signature, &diagnostics);
  diagnostics_locate(&diagnostics, path, source, 1);
  if (!laws)
    return call_fail_with(call, &diagnostics);
  *set = law_set_new(arena, signature, (Laws){(Law *)laws, texts.count, texts.count});
  return true;
}

bool chosen_laws(Call *call, int order, LawSet *set) {
  if (call_has(call, "laws") && call_has(call, "order"))
    return call_fail(call, "give --order or --laws, not both");
  if (call_has(call, "laws"))
    return read_laws(call, call_text(call, "laws"), set);
  if (call_has(call, "order"))
    order = (int)call_integer(call, "order");
  *set = law_set_new(&call->arena, &magma_signature,
                     laws_up_to_order(&call->arena, MIN(order, LARGEST_MAPPED_ORDER)));
  return true;
}
