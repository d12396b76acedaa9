// Orders the jobs: a module's imports before the module, and each job once, whoever asks first.
#include "verify/tools/lean/workshop.h"

#include "support/os/path.h"
#include "support/os/sandbox.h"
#include "support/os/workers.h"
#include "verify/tools/lean/job.h"

#include <pthread.h>

typedef struct {
  LeanJob job;
  pthread_mutex_t lock; // held while the job is done; taken in the order of imports
  bool is_done;
  bool succeeded;
} Task;

struct LeanWorkshop {
  LeanSettings settings;

  pthread_mutex_t lock; // guards the rest
  Arena arena;
  LeanLoader loader;
  Map tasks; // by module
  VEC(Task *) all_tasks;
  const char *scratch; // made by the first job
  Diagnostics trouble; // why no job can run
};

LeanWorkshop *lean_workshop_open(const LeanSettings *settings) {
  LeanWorkshop *workshop = heap_allocate(1, sizeof *workshop);
  workshop->settings = *settings;
  pthread_mutex_init(&workshop->lock, NULL);
  workshop->loader = (LeanLoader){&workshop->arena, .trusts_build = settings->trusts_build};
  workshop->trouble.arena = &workshop->arena;
  return workshop;
}

void lean_workshop_close(LeanWorkshop *workshop) {
  if (!workshop)
    return;
  if (workshop->scratch)
    folder_remove(workshop->scratch);
  VEC_EACH (task, workshop->all_tasks)
    arena_free(&(*task)->job.arena);
  arena_free(&workshop->arena);
  free(workshop);
}

const LeanSettings *lean_workshop_settings(const LeanWorkshop *workshop) {
  return &workshop->settings;
}

void lean_workshop_give(LeanWorkshop *workshop, Text name, Text source) {
  pthread_mutex_lock(&workshop->lock);
  const Text copy = text_copy(&workshop->arena, source);
  map_insert(&workshop->arena, &workshop->loader.given, name, NULL)->constant =
      arena_copy(&workshop->arena, &copy, sizeof copy);
  pthread_mutex_unlock(&workshop->lock);
}

const LeanModule *lean_workshop_load(LeanWorkshop *workshop, const LeanSource *source,
                                     const LeanSource *statement) {
  pthread_mutex_lock(&workshop->lock);
  const LeanModule *module = lean_module_load(&workshop->loader, source, statement);
  pthread_mutex_unlock(&workshop->lock);
  return module;
}

static void start_up(LeanWorkshop *workshop) {
  if (workshop->scratch || workshop->trouble.list.count)
    return;
  if (workshop->settings.sandboxed && !sandbox_available(&workshop->trouble))
    vec_last(&workshop->trouble.list).hint =
        "or, for files that you trust to run any code as you, pass --no-sandbox";
  else
    workshop->scratch = scratch_folder_make(&workshop->arena, &workshop->trouble);
}

static Task *task_for(LeanWorkshop *workshop, const LeanModule *module) {
  Arena *arena = &workshop->arena;
  pthread_mutex_lock(&workshop->lock);
  start_up(workshop);
  MapValue *known = map_insert(arena, &workshop->tasks, KEY_OF(module), NULL);
  if (!known->pointer) {
    Task *task = known->pointer = NEW(arena, Task);
    pthread_mutex_init(&task->lock, NULL);
    task->job = (LeanJob){.module = module, .settings = &workshop->settings};
    task->job.report = (LeanReport){LEAN_UNDECIDED, .diagnostics = {.arena = &task->job.arena}};
    if (workshop->scratch)
      task->job.folder =
          text_format(arena, "%s/%zu", workshop->scratch, workshop->tasks.count).data;
    vec_push(arena, &workshop->all_tasks, task);
  }
  Task *task = known->pointer;
  pthread_mutex_unlock(&workshop->lock);
  return task;
}

// Fails a job because another did.
static bool fail_after(LeanJob *job, const LeanJob *cause) {
  const Diagnostic *error = diagnostics_error(&cause->report.diagnostics);
  const bool is_statement = cause->module->is_statement;
  const LeanOutcome outcome = cause->report.outcome;
  const char *place = error->line ? text_format(&job->arena, ", line %zu", error->line).data : "";
  if (strcmp(error->code, "lean-import") == 0 && !is_statement)
    return lean_job_fail(job, outcome, error->code, "%s", error->message);
  return lean_job_fail(job, is_statement && outcome == LEAN_FAULTY ? LEAN_BAD_STATEMENT : outcome,
                       is_statement ? "lean-bad-statement" : "lean-import", "in the %s%s%s: %s",
                       is_statement ? "statement" : "import ",
                       is_statement ? "" : cause->module->name, place, error->message);
}

static bool finish(LeanWorkshop *workshop, Task *task, bool waits);

// The first pass takes what no other thread has taken; the second waits for the rest.
static bool finish_imports(LeanWorkshop *workshop, LeanJob *job) {
  const LeanModules closure = lean_module_closure(&job->arena, job->module);
  VEC_EACH (import, closure)
    if ((*import)->origin == ORIGIN_SOURCE)
      finish(workshop, task_for(workshop, *import), false);
  VEC_EACH (import, closure) {
    if ((*import)->origin == ORIGIN_PACKAGE)
      continue;
    Task *task = task_for(workshop, *import);
    if ((*import)->origin == ORIGIN_SOURCE && !finish(workshop, task, true))
      return fail_after(job, &task->job);
    vec_push(&job->arena, &job->imports, &task->job);
  }
  return true;
}

// The three things that an audit needs, which are made side by side.
typedef enum {
  NEED_COMPILED,
  NEED_STATEMENT,
  NEED_AUDITOR,
  NEED_COUNT
} Need;

typedef struct {
  LeanWorkshop *workshop;
  LeanJob *job;
  Task *statement; // or NULL
  bool met[NEED_COUNT];
  const char *auditor;
  const Diagnostic *auditor_error;
} Needs;

static bool provide_auditor(Needs *needs) {
  LeanWorkshop *workshop = needs->workshop;
  pthread_mutex_lock(&workshop->lock);
  Diagnostics diagnostics = {.arena = &workshop->arena};
  needs->auditor = lean_auditor_provide(&workshop->arena, needs->job->module->toolchain,
                                        workshop->scratch, &diagnostics);
  needs->auditor_error = diagnostics_error(&diagnostics);
  pthread_mutex_unlock(&workshop->lock);
  return needs->auditor;
}

static void meet_need(void *context, size_t need, int) {
  Needs *needs = context;
  if (need == NEED_COMPILED)
    needs->met[need] = lean_job_compile(needs->job);
  else if (need == NEED_STATEMENT)
    needs->met[need] = !needs->statement || finish(needs->workshop, needs->statement, true);
  else
    needs->met[need] = provide_auditor(needs);
}

static bool fail_with(LeanJob *job, const Diagnostic *error) {
  vec_push(&job->arena, &job->report.diagnostics.list, *error);
  job->report.outcome = LEAN_UNDECIDED;
  return false;
}

static bool do_job(LeanWorkshop *workshop, LeanJob *job) {
  const LeanModule *module = job->module;
  if (module->obstacle || !job->folder)
    return fail_with(job, module->obstacle ? module->obstacle : workshop->trouble.list.items);
  if (!finish_imports(workshop, job))
    return false;
  if (module->is_statement)
    return lean_job_compile(job);
  Needs needs = {workshop, job,
                 .statement = module->statement ? task_for(workshop, module->statement) : NULL};
  workers_for_each(workshop->settings.threads, NEED_COUNT, meet_need, &needs);
  if (!needs.met[NEED_STATEMENT]) {
    job->report.diagnostics.list.count = 0;
    return fail_after(job, &needs.statement->job);
  }
  if (!needs.met[NEED_COMPILED])
    return false;
  if (!needs.met[NEED_AUDITOR])
    return fail_with(job, needs.auditor_error);
  return lean_job_audit(job, needs.auditor, needs.statement ? &needs.statement->job : NULL);
}

static bool finish(LeanWorkshop *workshop, Task *task, bool waits) {
  if ((waits ? pthread_mutex_lock : pthread_mutex_trylock)(&task->lock) != 0)
    return false;
  if (!task->is_done)
    task->succeeded = do_job(workshop, &task->job);
  task->is_done = true;
  pthread_mutex_unlock(&task->lock);
  return task->succeeded;
}

const LeanReport *lean_workshop_audit(LeanWorkshop *workshop, const LeanModule *module) {
  Task *task = task_for(workshop, module);
  finish(workshop, task, true);
  return &task->job.report;
}
