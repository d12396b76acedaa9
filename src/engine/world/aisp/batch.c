// Many small files are the usual load, so they travel in bundles: a worker writes its bundle's
// answers into one buffer, and reuses one arena for all the trees.
#include "engine/world/aisp/batch.h"

#include "engine/world/aisp/options.h"
#include "engine/world/checking.h"
#include "support/base/utf8.h"
#include "support/os/workers.h"

enum {
  MOST_FILES_IN_A_BUNDLE = 64,
  BUNDLES_FOR_EACH_JOB = 4,
  KILOBYTE = 1024,
};

typedef struct {
  void (*answer)(Subject *subject);
  const void *prepared;
  Inputs inputs;
  size_t taken;
  Arena *scratch; // one for each worker
  Tally tally;
} Batch;

typedef struct {
  size_t first;
  size_t count;
  Buffer output;
  VEC(Verdict) verdicts;
  VEC(Diagnostic) diagnostics;
} Bundle;

static bool may_hold_aisp(const char *path) {
  return world_takes_extension(&(World){.extensions = AISP_EXTENSIONS}, path);
}

static bool take(void *context, void *item, Arena *) {
  Batch *batch = context;
  const Call *call = batch->tally.call;
  const size_t left = batch->inputs.count - batch->taken;
  const size_t share = 1 + left / (BUNDLES_FOR_EACH_JOB * (size_t)call->jobs);
  *(Bundle *)item = (Bundle){.first = batch->taken, .count = MIN(share, MOST_FILES_IN_A_BUNDLE)};
  if (left == 0 || atomic_load(&call->cancelled))
    return false;
  batch->taken += ((Bundle *)item)->count;
  return true;
}

static const char *copy_string(Arena *arena, const char *string) {
  return string ? text_copy(arena, text_of(string)).data : NULL;
}

static Diagnostic copy_diagnostic(Arena *arena, Diagnostic diagnostic) {
  diagnostic.message = copy_string(arena, diagnostic.message);
  diagnostic.hint = copy_string(arena, diagnostic.hint);
  diagnostic.file = copy_string(arena, diagnostic.file);
  diagnostic.before = text_copy(arena, diagnostic.before);
  diagnostic.after = text_copy(arena, diagnostic.after);
  return diagnostic;
}

static void work(void *context, void *item, Arena *arena, int worker) {
  const Batch *batch = context;
  Bundle *bundle = item;
  bundle->output.arena = arena;
  for (size_t i = 0; i < bundle->count; i++) {
    const Input *input = &batch->inputs.items[bundle->first + i];
    Subject subject = {.call = batch->tally.call,
                       .prepared = batch->prepared,
                       .path = input->path,
                       .from_folder = input->from_folder,
                       .is_only = batch->inputs.count == 1 && !input->from_folder,
                       .arena = &batch->scratch[worker]};
    arena_reset(subject.arena);
    batch->answer(&subject);
    VEC_EACH (answer, subject.answers) {
      tally_write(subject.call, answer, &bundle->output);
      vec_push(arena, &bundle->verdicts, answer->verdict);
      VEC_EACH (diagnostic, answer->diagnostics.list)
        vec_push(arena, &bundle->diagnostics, copy_diagnostic(arena, *diagnostic));
    }
  }
}

static void deliver(void *context, void *item, Arena *) {
  Batch *batch = context;
  Bundle *bundle = item;
  VEC_EACH (diagnostic, bundle->diagnostics)
    tally_report(&batch->tally, diagnostic);
  VEC_EACH (verdict, bundle->verdicts)
    tally_count(&batch->tally, *verdict);
  call_print(batch->tally.call, buffer_text(&bundle->output));
  const size_t done = bundle->first + bundle->count, total = batch->inputs.count;
  call_progress(batch->tally.call, (double)done / (double)total, "%zu of %zu files", done, total);
}

Tally aisp_answer_files(Call *call, void (*answer)(Subject *subject), const void *prepared) {
  Batch batch = {.answer = answer, .prepared = prepared, .tally = {.call = call}};
  if (call->arguments.count == 0)
    vec_push(&call->arena, &call->arguments, "-");
  batch.inputs = call_inputs(call, may_hold_aisp);
  const int jobs = (int)MAX(1, MIN((size_t)call->jobs, batch.inputs.count));
  batch.scratch = NEW_ARRAY(&call->arena, Arena, jobs);
  const Pipeline pipeline = {
      sizeof(Bundle), BUNDLES_FOR_EACH_JOB * (size_t)jobs, &batch, take, work, deliver};
  pipeline_run(&pipeline, jobs);
  for (int i = 0; i < jobs; i++)
    arena_free(&batch.scratch[i]);
  tally_finish(&batch.tally);
  if (batch.taken < batch.inputs.count)
    call_raise(call, LAWBOOK_OPEN);
  else if (batch.tally.total == 0)
    call_fail(call, "found no AISP document");
  return batch.tally;
}

Answer *aisp_read_text(Subject *subject, Text *text) {
  Diagnostics diagnostics = {.arena = subject->arena};
  const int64_t kilobytes = call_integer(subject->call, "max-size");
  *text = (Text){};
  if (call_read(subject->call, subject->arena, subject->path, text, &diagnostics)) {
    if (kilobytes > 0 && text->size > (size_t)kilobytes * KILOBYTE)
      diagnose_error(&diagnostics, "limit", NO_SPAN,
                     "the file has %zu bytes, more than the --max-size of %zu KB", text->size,
                     (size_t)kilobytes);
    else if (utf8_accept(text, &diagnostics))
      return NULL;
  }
  subject_fail(subject, &diagnostics, *text);
  return &vec_last(&subject->answers);
}

AispFile aisp_read_documents(Subject *subject, Text text) {
  const bool fragments = call_has(subject->call, "fragment");
  const AispFile file = aisp_read(subject->arena, subject->path, text, fragments);
  if (file.readings.count == 0 && !subject->from_folder) {
    Answer *answer = subject_answer(subject, text_of(subject->path));
    answer->verdict = VERDICT_REJECTED;
    diagnose_error(&answer->diagnostics, "header-missing", NO_SPAN,
                   "the file holds no AISP document")
        ->hint = "one starts with a line 𝔸5.1.name@YYYY-MM-DD; --fragment takes blocks alone";
    diagnostics_locate(&answer->diagnostics, subject->path, text, 1);
  }
  return file;
}
