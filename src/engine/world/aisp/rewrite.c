// Rewrites each document where it stands, and keeps the rest of its file byte for byte.
#include "engine/world/aisp/rewrite.h"

#include "engine/authoring/edit.h"
#include "engine/world/aisp/batch.h"

const Option rewrite_options[] = {
    {"write", LAWBOOK_OPTION_FLAG, .help = "replace the file, and print nothing", .letter = 'w',
     .local = true},
    {"check", LAWBOOK_OPTION_FLAG, .help = "only say whether a file would change"},
    {},
};

typedef struct {
  Rewrite *rewrite;
  bool takes_faults;
} Tool;

static Text with_line_ends(Arena *arena, Text text, const char *ending) {
  Buffer out = {.arena = arena};
  for (Text rest = text, line; text_split(&rest, '\n', &line);) {
    const bool is_ended = line.data + line.size < text.data + text.size;
    buffer_add(&out, text_slice(line, 0, line.size - (is_ended && text_ends_with(line, "\r"))));
    buffer_add_string(&out, is_ended ? ending : "");
  }
  return buffer_text(&out);
}

static Text rewritten(Subject *subject, Text text, Answer *answer) {
  const Tool *tool = subject->prepared;
  Arena *arena = subject->arena;
  const AispFile file = aisp_read(arena, subject->path, text, false);
  Edits edits = {};
  VEC_EACH (reading, file.readings) {
    const AispSpan span = reading->document->span;
    const Text old = text_slice(text, span.start, span.end), content = text_trim(old);
    if (!text_equal(old, aisp_span_text(reading->document, span)))
      diagnose_warning(&reading->diagnostics, "quoted", aisp_place(span),
                       "a quoted document is left as it is");
    else if (tool->takes_faults || !diagnostics_error(&reading->diagnostics)) {
      const Text made = tool->rewrite(subject, with_line_ends(arena, old, "\n"), answer);
      const bool is_whole_file = !file.is_markdown && file.readings.count == 1;
      const uint32_t start = (uint32_t)(content.data - text.data);
      const Parsed result = parse_text(arena, made);
      const bool does_harm =
          diagnostics_error(&result.diagnostics) && !diagnostics_error(&reading->diagnostics);
      reading->diagnostics.list.count = 0;
      if (does_harm)
        diagnose_error(&reading->diagnostics, "rewrite", aisp_place(span),
                       "the result would not parse, so the document is left as it is");
      else
        edit_add(arena, &edits,
                 is_whole_file ? span : (AispSpan){start, start + (uint32_t)content.size},
                 with_line_ends(arena, is_whole_file ? made : text_trim(made),
                                text_contains(old, "\r\n") ? "\r\n" : "\n"));
    }
    aisp_locate(reading->document, subject->path, &reading->diagnostics);
    VEC_EACH (diagnostic, reading->diagnostics.list)
      vec_push(arena, &answer->diagnostics.list, *diagnostic);
  }
  return edits_apply(arena, text, edits);
}

void aisp_deliver_text(Call *call, Answer *answer, const char *path, Text text) {
  if (call_has(call, "write") && strcmp(path, "-") != 0)
    call_write(call, path, text);
  else
    buffer_add(&answer->text, text);
  answer_set(answer, "text", json_text(text));
}

static void rewrite_file(Subject *subject) {
  Call *call = subject->call;
  Text text;
  if (aisp_read_text(subject, &text))
    return;
  Answer *answer = subject_answer(subject, text_of(subject->path));
  const Text result = rewritten(subject, text, answer);
  const bool has_changed = !text_equal(result, text),
             is_faulty = diagnostics_error(&answer->diagnostics);
  answer->verdict =
      is_faulty || (has_changed && call_has(call, "check")) ? VERDICT_REJECTED : VERDICT_ACCEPTED;
  answer_set(answer, "changed", json_boolean(has_changed));
  if (call_has(call, "check") && has_changed)
    buffer_printf(&answer->text, "%s would change\n", subject->path);
  else if (!call_has(call, "check") && (has_changed || !call_has(call, "write")) &&
           (!is_faulty || ((const Tool *)subject->prepared)->takes_faults))
    aisp_deliver_text(call, answer, subject->path, result);
}

void aisp_rewrite_files(Call *call, Rewrite *rewrite, bool takes_faults) {
  aisp_answer_files(call, rewrite_file, &(Tool){rewrite, takes_faults});
}
