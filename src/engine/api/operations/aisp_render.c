// lawbook aisp render: a document for people.
#include "engine/api/operation.h"
#include "engine/authoring/render.h"
#include "engine/world/aisp/batch.h"

static const Option options[] = {
    {"format", LAWBOOK_OPTION_CHOICE, "english|markdown|html", "what to write",
     .fallback = "english"},
    {},
};

static void render_file(Subject *subject) {
  const RenderStyle style = call_text_is(subject->call, "format", "html")       ? RENDER_HTML
                            : call_text_is(subject->call, "format", "markdown") ? RENDER_MARKDOWN
                                                                                : RENDER_ENGLISH;
  Text text;
  const AispFile file =
      aisp_read_text(subject, &text) ? (AispFile){} : aisp_read_documents(subject, text);
  VEC_EACH (reading, file.readings) {
    Answer *answer = subject_answer(subject, text_of(subject->path));
    const Text view = aisp_render(subject->arena, reading->document, style);
    answer->diagnostics = reading->diagnostics;
    aisp_locate(reading->document, subject->path, &answer->diagnostics);
    answer->verdict = diagnostics_error(&answer->diagnostics) ? VERDICT_REJECTED : VERDICT_ACCEPTED;
    answer_set(answer, "text", json_text(view));
    buffer_add(&answer->text, view);
  }
}

static void run(Call *call) {
  aisp_answer_files(call, render_file, NULL);
}

const Operation aisp_render_operation = {
    .about = {"aisp render", "PATH...",
              "give a derived view of a document, in English, Markdown or HTML", .served = true,
              .is_linear = true},
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .run = run,
};
