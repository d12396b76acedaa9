// The status line, and the proof or model as comments.
#include "engine/world/equations/szs.h"

#include "engine/world/equations/decision_write.h"

static const char *status_of(const Decision *decision, bool has_conjecture, const Answer *answer) {
  if (!decision) {
    const Text code = text_of(diagnostics_error(&answer->diagnostics)->code);
    return text_is(code, "unsupported") ? "Inappropriate"
           : text_is(code, "syntax")    ? "SyntaxError"
                                        : "InputError";
  }
  if (decision->verdict == VERDICT_TRUE && decision->finite)
    return has_conjecture ? "FiniteTheorem" : "FinitelyUnsatisfiable";
  if (decision->verdict == VERDICT_TRUE)
    return has_conjecture ? "Theorem" : "Unsatisfiable";
  if (decision->verdict == VERDICT_FALSE)
    return has_conjecture ? "CounterSatisfiable" : "Satisfiable";
  const Text limit = text_of(decision->limit);
  return text_contains(limit, "time")     ? "Timeout"
         : text_contains(limit, "memory") ? "MemoryOut"
                                          : "GaveUp";
}

void decision_write_szs(const Decision *decision, bool has_conjecture, bool brief, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  const char *name = basename(answer_label(answer).data);
  buffer_printf(&answer->text, "%% SZS status %s for %s\n",
                status_of(decision, has_conjecture, answer), name);
  if (brief || !decision || !decision->certificate)
    return;
  const char *form = decision->verdict == VERDICT_TRUE                               ? "Proof"
                     : decision->certificate->kind->form == FORM_FINITE_COUNTERMODEL ? "FiniteModel"
                                                                                     : "Model";
  Buffer described = {.arena = arena};
  decision->certificate->kind->describe(&described, decision->certificate);
  buffer_printf(&answer->text, "%% SZS output start %s for %s\n", form, name);
  for (Text rest = buffer_text(&described), line; text_split(&rest, '\n', &line);)
    buffer_printf(&answer->text, "%%%.*s\n", TEXT_ARGS(line));
  buffer_printf(&answer->text, "%% SZS output end %s for %s\n", form, name);
}
