// The answers of a call over many files.
#include "engine/world/tally.h"

enum {
  WARNINGS_BEFORE_SUMMING = 3
};

const Option tally_options[] = {
    {"format", LAWBOOK_OPTION_CHOICE, "text|json|sarif", "how to answer", .fallback = "text"},
    {},
};

static bool wants_sarif(const Call *call) {
  return call_text_is(call, "format", "sarif");
}

// A file shows all its warnings of one code or none, so a single file hides nothing.
static bool is_summed_up(Tally *tally, const Diagnostic *warning) {
  WarningCount *count = NULL;
  VEC_EACH (known, tally->warnings)
    count = strcmp(known->code, warning->code) == 0 ? known : count;
  if (!count) {
    vec_push(NULL, &tally->warnings, (WarningCount){.code = warning->code});
    count = &vec_last(&tally->warnings);
  }
  const uint64_t file = text_hash(text_of(warning->file));
  if (count->shown >= WARNINGS_BEFORE_SUMMING && file != count->last_file) {
    count->hidden++;
    return true;
  }
  count->shown++;
  count->last_file = file;
  return false;
}

void tally_report(Tally *tally, const Diagnostic *diagnostic) {
  Diagnostic shown = *diagnostic;
  if (wants_sarif(tally->call))
    sarif_add(&tally->sarif, diagnostic);
  else if (!tally->call->json &&
           (diagnostic->severity == SEVERITY_ERROR || !is_summed_up(tally, diagnostic)))
    call_show(tally->call, &(Diagnostics){.list = {&shown, 1, 1}});
}

void tally_count(Tally *tally, Verdict verdict) {
  if (tally->counts[verdict]++ == 0)
    call_raise(tally->call, verdict_status(verdict));
  tally->total++;
}

// A log holds nothing but diagnostics, so an answer that is no acceptance must have one.
static void explain_verdict(Answer *answer) {
  const bool open = answer->verdict == VERDICT_OPEN;
  if (verdict_status(answer->verdict) == LAWBOOK_SETTLED || diagnostics_error(&answer->diagnostics))
    return;
  const Text id = text_copy(answer->diagnostics.arena, json_as_text(&answer->id));
  const Text said = text_trim(buffer_text(&answer->text));
  Diagnostic *added = diagnose_error(&answer->diagnostics, verdict_name(answer->verdict), NO_SPAN,
                                     "%.*s", TEXT_ARGS(said.size ? said : id));
  added->severity = open ? SEVERITY_WARNING : SEVERITY_ERROR;
  added->file = id.data;
}

void tally_write(const Call *call, Answer *answer, Buffer *out) {
  if (wants_sarif(call)) {
    explain_verdict(answer);
  } else if (call->json) {
    const Json json = answer_to_json(answer);
    json_write(out, &json);
    buffer_add_byte(out, '\n');
  } else {
    buffer_add(out, buffer_text(&answer->text));
  }
}

void tally_deliver(Tally *tally, Answer *answer) {
  Buffer out = {.arena = answer->diagnostics.arena};
  tally_write(tally->call, answer, &out);
  VEC_EACH (diagnostic, answer->diagnostics.list)
    tally_report(tally, diagnostic);
  call_print(tally->call, buffer_text(&out));
  tally_count(tally, answer->verdict);
}

void tally_finish(Tally *tally) {
  if (wants_sarif(tally->call)) {
    Buffer log = {};
    sarif_finish(&tally->sarif, &log);
    call_print(tally->call, buffer_text(&log));
    buffer_free(&log);
  }
  VEC_EACH (count, tally->warnings)
    if (count->hidden)
      call_note(tally->call, "%zu more [%s] warning%s in other files; --json lists all",
                count->hidden, count->code, plural(count->hidden));
  vec_free(&tally->warnings);
}
