// Finds the files of a theory.
#include "engine/world/equations/theories.h"

#include "engine/world/equations/problem.h"

static const char *include(const void *call, Arena *arena, const char *from, Text name,
                           Text *text) {
  const char *slash = strrchr(from, '/'),
             *library = ((const Call *)call)->confined ? NULL : getenv("TPTP");
  const Text folder = {from, slash ? (size_t)(slash + 1 - from) : 0};
  const Text starts[] = {folder, text_format(arena, "%s/", library ? library : "."), TEXT(""),
                         text_format(arena, "%.*s../", TEXT_ARGS(folder)),
                         text_format(arena, "%.*s../../", TEXT_ARGS(folder))};
  for (size_t i = 0; i < COUNT_OF(starts); i++) {
    const char *path = text_format(arena, "%.*s%.*s", TEXT_ARGS(starts[i]), TEXT_ARGS(name)).data;
    if (!text_is(name, "-") && call_has_file(call, path) &&
        call_read_text(call, arena, path, text, &(Diagnostics){.arena = arena}))
      return path;
  }
  return NULL;
}

TheoryProblems call_read_theory(const Call *call, Arena *arena, TheoryDialect dialect,
                                const char *name, Text text, bool for_models,
                                Diagnostics *diagnostics) {
  return theory_read(&(TheoryReader){arena, diagnostics, include, call, for_models}, dialect, name,
                     text);
}

static TheoryDialect dialect_of(Text text) {
  for (Text line; text_split(&text, '\n', &line);)
    if (theory_dialect(line) || text_trim(without_comment(line)).size)
      return theory_dialect(line);
  return DIALECT_NONE;
}

static void add_laws(Arena *arena, LawTexts *laws, Text all, size_t from) {
  for (Text rest = text_from(all, from), line; text_split(&rest, '\n', &line);)
    for (Text left = without_comment(line), law; text_split(&left, ';', &law);)
      if (text_trim(law).size)
        vec_push(arena, laws,
                 (LawText){text_copy(arena, law), .offset = (size_t)(law.data - all.data)});
}

bool call_read_axioms(Call *call, const char *const *names, size_t count, TheoryProblem *axioms,
                      Diagnostics *diagnostics) {
  Arena *arena = &call->arena;
  Buffer all = {.arena = arena};
  LawTexts texts = {};
  const char *file = "";
  for (size_t i = 0; i < count; i++) {
    Text text = text_of(names[i]);
    const bool is_file =
        call_has_file(call, names[i]) || (!strchr(names[i], '=') && strchr(names[i], '.'));
    if (is_file && !call_read_text(call, arena, names[i], &text, diagnostics))
      return false;
    if (is_file && count == 1 && dialect_of(text)) {
      const TheoryProblems problems =
          call_read_theory(call, arena, dialect_of(text), names[i], text, true, diagnostics);
      *axioms = problems.count ? problems.items[0] : (TheoryProblem){};
      return problems.count;
    }
    const size_t start = all.size;
    buffer_printf(&all, "%.*s\n", TEXT_ARGS(text));
    add_laws(arena, &texts, buffer_text(&all), start);
    file = is_file && count == 1 ? names[i] : "";
  }
  Signature *signature = NEW(arena, Signature);
  const Law *laws =
      laws_read(arena, texts, text_of(call_text(call, "constants")), signature, diagnostics);
  diagnostics_locate(diagnostics, file, buffer_text(&all), 1);
  *axioms = (TheoryProblem){{signature, laws, texts.count, NEW(arena, Law), 1},
                            .own_symbols = signature->count};
  return laws;
}
