// A job's folder holds:
//
//   source/            the module's text
//   compiled-imports/  what Lean made of its imports, for Lean
//   replayed-imports/  what the kernel accepted of them, for the auditor
//   compiled/          the only folder that the module's code may write
//   replayed/          the only folder that the auditor may write
#include "verify/tools/lean/job.h"

#include "support/base/limits.h"
#include "support/base/utf8.h"
#include "support/os/path.h"
#include "support/os/sandbox.h"

#include <stdio.h>
#include <unistd.h>

enum {
  BASE_SECONDS = 60,
  SOURCE_BYTES_PER_SECOND = 1000,
  MOST_THREADS = 8,
  SPARE_THREADS = 8, // that Lean starts beside its workers
  STACK_MEBIBYTES = 128,
  HEAP_MEBIBYTES = 8192,
  FILE_MEBIBYTES = 2048,
  MOST_MESSAGES = 20,
  MESSAGE_BYTES = 2000,
};

#define OUTPUT "module"

static const char *const compiled_endings[] = {".olean", ".olean.server", ".olean.private", ".ir",
                                               ".ir.sig"};

bool lean_job_fail(LeanJob *job, LeanOutcome outcome, const char *code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  diagnose_va(&job->report.diagnostics, SEVERITY_ERROR, code, NO_SPAN, format, arguments);
  va_end(arguments);
  job->report.outcome = outcome;
  return false;
}

static const char *part(Arena *arena, const LeanJob *job, const char *name) {
  return path_join(arena, job->folder, name);
}

static bool make_parent(LeanJob *job, const char *path) {
  return folder_make(path_parent(&job->arena, path), &job->report.diagnostics);
}

// Shows an import's files of one stage, "compiled" or "replayed", under the module's name.
// Two imports of one name fail here, as they must: each was audited against only one of them.
static bool link_import(LeanJob *job, const LeanJob *import, const char *stage) {
  Arena *arena = &job->arena;
  const LeanModule *module = import->module;
  const char *to = text_format(arena, "%s/%s-imports/%s", job->folder, stage, module->stem).data;
  const char *from = module->built
                         ? path_join(arena, module->built, module->stem)
                         : text_format(arena, "%s/%s/" OUTPUT, import->folder, stage).data;
  if (!make_parent(job, to))
    return false;
  for (size_t i = 0; i < COUNT_OF(compiled_endings); i++) {
    char target[PATH_MAX], name[PATH_MAX];
    snprintf(target, sizeof target, "%s%s", from, compiled_endings[i]);
    snprintf(name, sizeof name, "%s%s", to, compiled_endings[i]);
    if (file_exists(target) && (module->built ? symlink : link)(target, name) != 0)
      return lean_job_fail(job, LEAN_UNDECIDED, "io", "cannot link %s: %m", name);
  }
  return true;
}

static bool lay_out(LeanJob *job) {
  Arena *arena = &job->arena;
  Diagnostics *diagnostics = &job->report.diagnostics;
  const char *source = text_format(arena, "%s/source/%s.lean", job->folder, job->module->stem).data;
  bool done = make_parent(job, source) && file_write(source, job->module->source, diagnostics) &&
              folder_make(part(arena, job, "compiled"), diagnostics) &&
              folder_make(part(arena, job, "replayed"), diagnostics);
  VEC_EACH (import, job->imports)
    done = done && link_import(job, *import, "compiled") && link_import(job, *import, "replayed");
  if (!done)
    job->report.outcome = LEAN_UNDECIDED;
  return done;
}

// Trusted libraries come first, so that no source can stand in for one of their modules.
static Paths search_path(Arena *arena, const LeanJob *job, const char *imports) {
  Paths path = {};
  vec_push(arena, &path, job->module->toolchain->library);
  VEC_EACH (package, job->module->project->packages)
    vec_push(arena, &path, package->library);
  if (job->imports.count)
    vec_push(arena, &path, part(arena, job, imports));
  return path;
}

static void show_job(Arena *arena, Sandbox *sandbox, const LeanJob *job) {
  const LeanProject *project = job->module->project;
  VEC_EACH (package, project->packages)
    vec_push(arena, &sandbox->readable, package->library);
  if (project->library && job->settings->trusts_build)
    vec_push(arena, &sandbox->readable, project->library);
  vec_push(arena, &sandbox->readable, job->folder);
}

static int thread_count(const LeanJob *job) {
  return MIN(job->settings->threads, MOST_THREADS);
}

static double time_limit(const LeanJob *job) {
  const size_t by_size = BASE_SECONDS + job->module->source.size / SOURCE_BYTES_PER_SECOND;
  return job->settings->seconds > 0 ? job->settings->seconds : (double)by_size;
}

// Runs in `sandbox.writable`, with the toolchain and the job's own folder in sight.
static ProcessResult run(LeanJob *job, Sandbox sandbox, const char *const *arguments, Text input) {
  Arena *arena = &job->arena;
  const char *prefix = job->module->toolchain->prefix;
  Buffer lean_path = {.arena = arena};
  const Paths path = search_path(arena, job, "compiled-imports");
  VEC_EACH (folder, path)
    buffer_printf(&lean_path, "%s%s", lean_path.size ? ":" : "LEAN_PATH=", *folder);
  const char *const environment[] = {
      buffer_text(&lean_path).data,
      text_format(arena, "PATH=%s/bin:/usr/bin:/bin", prefix).data,
      text_format(arena, "TMPDIR=%s", sandbox.writable).data,
      text_format(arena, "LEAN_NUM_THREADS=%d", thread_count(job)).data,
      text_format(arena, "LEAN_STACK_SIZE_KB=%d", STACK_MEBIBYTES << 10).data,
      input.size ? "LEAN_ABORT_ON_PANIC=1" : NULL,
      NULL};
  const size_t stacks = (size_t)(thread_count(job) + SPARE_THREADS) * STACK_MEBIBYTES;
  const Process process = {.arguments = arguments,
                           .environment = environment,
                           .folder = sandbox.writable,
                           .input = input,
                           .deadline = clock_seconds() + time_limit(job),
                           .memory_limit = (HEAP_MEBIBYTES + stacks) * MEBIBYTE,
                           .file_limit = FILE_MEBIBYTES * MEBIBYTE,
                           .cancelled = job->settings->cancelled};
  vec_push(arena, &sandbox.readable, path_join(arena, prefix, "bin"));
  vec_push(arena, &sandbox.readable, path_join(arena, prefix, "lib"));
  show_job(arena, &sandbox, job);
  sandbox.hidden = job->settings->hidden;
  return job->settings->sandboxed ? sandbox_run(arena, &sandbox, &process)
                                  : process_run(arena, &process);
}

// The start of a text that a candidate may have written, without what could steer a terminal.
static const char *quote(Arena *arena, Text text) {
  text = text_slice(text_trim(text), 0, MESSAGE_BYTES);
  char *copy = (char *)text_copy(arena, text_slice(text, 0, utf8_valid_prefix(text))).data;
  for (char *byte = copy; *byte; byte++)
    if ((unsigned char)*byte < ' ' && *byte != '\n')
      *byte = ' ';
  return copy;
}

// A limit or a crash says nothing about the proof. The program itself exits with 0 or 1.
static bool ended_by_itself(LeanJob *job, const char *program, const ProcessResult *result) {
  if (result->end == PROCESS_TIMED_OUT)
    return lean_job_fail(job, LEAN_TIMED_OUT, "timeout",
                         "%s was stopped at the time limit of %g s; --timeout raises it", program,
                         time_limit(job));
  const bool starved =
      text_contains(result->errors, "out of memory") || text_contains(result->errors, "bad_alloc");
  if (starved && !process_succeeded(result))
    return lean_job_fail(job, LEAN_UNDECIDED, "limit",
                         "%s was stopped at the memory limit of %d MiB", program, HEAP_MEBIBYTES);
  return (result->end == PROCESS_EXITED && result->status <= 1 &&
          !text_starts_with(result->errors, "bwrap:")) ||
         lean_job_fail(job, LEAN_UNDECIDED, "lean-crashed", "%s %s. %s", program,
                       process_describe_end(&job->arena, result),
                       quote(&job->arena, result->errors));
}

// What Lean prints is the candidate's to forge, so it can only explain a failure, or add a warning.
static void take_messages(LeanJob *job, Text output, bool failed) {
  Arena *arena = &job->arena;
  Diagnostics *diagnostics = &job->report.diagnostics;
  for (Text line; diagnostics->list.count < MOST_MESSAGES && text_split(&output, '\n', &line);) {
    if (!text_contains(line, failed ? "\"severity\":\"error\"" : "\"kind\":\"hasSorry\""))
      continue;
    const Json *message = json_read(arena, line, &(Diagnostics){.arena = arena});
    const char *text = quote(arena, json_as_text(json_get(message, "data")));
    Diagnostic *diagnostic = failed
                                 ? diagnose_error(diagnostics, "lean-compile", NO_SPAN, "%s", text)
                                 : diagnose_warning(diagnostics, "lean-sorry", NO_SPAN, "%s", text);
    int64_t row = 0, column = 0;
    json_as_integer(json_get(json_get(message, "pos"), "line"), &row);
    json_as_integer(json_get(json_get(message, "pos"), "column"), &column);
    diagnostic->line = (size_t)MAX(row, 0);
    diagnostic->column = (size_t)MAX(column, 0) + 1;
  }
}

static bool lacks_import(const Diagnostic *error) {
  const Text message = text_of(error->message);
  return text_starts_with(message, "unknown module prefix") ||
         text_starts_with(message, "object file") ||
         text_starts_with(message, "failed to read file");
}

Paths lean_compile_command(Arena *arena, const LeanModule *module) {
  static const char *const start[] = {"lean", "--json", "--root=../source", "--o=" OUTPUT ".olean"};
  Paths words = {};
  for (size_t i = 0; i < COUNT_OF(start); i++)
    vec_push(arena, &words, start[i]);
  VEC_EACH (option, module->options)
    vec_push(arena, &words, *option);
  vec_push(arena, &words, text_format(arena, "../source/%s.lean", module->stem).data);
  return words;
}

bool lean_job_compile(LeanJob *job) {
  Arena *arena = &job->arena;
  if (!lay_out(job))
    return false;
  Paths words = lean_compile_command(arena, job->module);
  words.items[0] = path_join(arena, job->module->toolchain->prefix, "bin/lean");
  vec_push(arena, &words, text_format(arena, "--threads=%d", thread_count(job)).data);
  vec_push(arena, &words, NULL);
  const ProcessResult result =
      run(job, (Sandbox){.writable = part(arena, job, "compiled")}, words.items, (Text){});
  if (!ended_by_itself(job, "Lean", &result))
    return false;
  take_messages(job, result.output, result.status != 0);
  const Diagnostic *error = diagnostics_error(&job->report.diagnostics);
  if (error) {
    job->report.outcome = lacks_import(error) ? LEAN_UNDECIDED : LEAN_FAULTY;
    return false;
  }
  if (result.status != 0)
    return lean_job_fail(job, LEAN_FAULTY, "lean-compile", "Lean failed. %s",
                         quote(arena, result.errors));
  return file_exists(part(arena, job, "compiled/" OUTPUT ".olean")) ||
         lean_job_fail(job, LEAN_FAULTY, "lean-no-module",
                       "the file made Lean exit before it had compiled the declarations; nothing "
                       "that it printed is believed");
}

static Json describe_input(Arena *arena, const LeanJob *job) {
  Json input = json_object(), folders = json_array();
  const Paths path = search_path(arena, job, "replayed-imports");
  VEC_EACH (folder, path)
    json_push(arena, &folders, json_string(*folder));
  json_set(arena, &input, "file", json_string(part(arena, job, "compiled/" OUTPUT ".olean")));
  json_set(arena, &input, "path", folders);
  return input;
}

bool lean_job_audit(LeanJob *job, const char *auditor, const LeanJob *statement) {
  Arena *arena = &job->arena;
  Sandbox sandbox = {.writable = part(arena, job, "replayed")};
  Json request = json_object();
  json_set(arena, &request, "candidate", describe_input(arena, job));
  json_set(arena, &request, "replayed", json_string(OUTPUT ".olean"));
  vec_push(arena, &sandbox.readable, auditor);
  if (statement) {
    json_set(arena, &request, "statement", describe_input(arena, statement));
    show_job(arena, &sandbox, statement);
  }
  Buffer input = {.arena = arena};
  json_write(&input, &request);
  const ProcessResult result =
      run(job, sandbox, (const char *[]){auditor, NULL}, buffer_text(&input));
  if (!ended_by_itself(job, "the auditor", &result))
    return false;
  const Json *report = json_read(arena, result.output, &(Diagnostics){.arena = arena});
  const Json *fault = json_get(report, "fault");
  if (result.status != 0 || !json_is(json_get(report, "declarations"), JSON_ARRAY))
    return lean_job_fail(job, LEAN_FAULTY, "lean-no-module",
                         "the compiled module cannot be read. %s", quote(arena, result.errors));
  if (json_is(fault, JSON_OBJECT))
    return lean_job_fail(job, LEAN_FAULTY, json_as_text(json_get(fault, "code")).data, "%s",
                         quote(arena, json_as_text(json_get(fault, "message"))));
  job->report.findings = json_get(report, "declarations");
  job->report.outcome = LEAN_AUDITED;
  return true;
}
