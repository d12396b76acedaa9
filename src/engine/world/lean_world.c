// The world of Lean: single files, and whole corpora.
#include "engine/world/attest.h"
#include "engine/world/lean/audit.h"
#include "engine/world/lean/corpus.h"
#include "support/os/sandbox.h"
#include "support/os/workers.h"

static const Option options[] = {
    {"statement", LAWBOOK_OPTION_INPUT, "FILE.lean",
     .help = "the theorems, proved by sorry, that a Lean file must prove"},
    {"run-lean", LAWBOOK_OPTION_FLAG, .help = "compile the Lean files that are found in folders",
     .local = true},
    {"discover", LAWBOOK_OPTION_TEXT, "FILE.json",
     "write a manifest of the theorems in Lean folders", .local = true},
    {"graph", LAWBOOK_OPTION_TEXT, "FILE.dot|FILE.json", "write their imports and dependencies",
     .repeats = true, .local = true},
    {"allowlist", LAWBOOK_OPTION_INPUT, "FILE.json",
     "verify just the declarations of this manifest", .local = true},
    {"trust-build", LAWBOOK_OPTION_FLAG, .help = "take a Lake project's imports as it built them",
     .local = true},
    {"no-sandbox", LAWBOOK_OPTION_FLAG, .help = "let Lean files run any code as you",
     .local = true},
    {"timeout", LAWBOOK_OPTION_NUMBER, "SECONDS", "for each run of Lean or of a solver",
     .most = 1e9},
    {},
};

typedef struct {
  LeanWorkshop *workshop;
  LeanSource statement;
} Prepared;

static bool find_verifier(Arena *arena, const char **note) {
  Diagnostics diagnostics = {.arena = arena};
  const LeanToolchain *toolchain = lean_toolchain_find(arena, (Text){}, &diagnostics);
  const bool is_ready = toolchain && sandbox_available(&diagnostics);
  *note = is_ready ? toolchain->version.data : diagnostics_error(&diagnostics)->message;
  return is_ready;
}

static void *prepare(Call *call) {
  Prepared *prepared = NEW(&call->arena, Prepared);
  Diagnostics diagnostics = {.arena = &call->arena};
  const char *name = call_text(call, "statement");
  if (call->confined && !call->may_run_lean) {
    call_fail(call, "checking Lean is off here; start the server with --enable-lean");
    return NULL;
  }
  if (name && !call_read_text(call, &call->arena, name, &prepared->statement.text, &diagnostics)) {
    call_fail_with(call, &diagnostics);
    return NULL;
  }
  prepared->statement.path = call->confined ? NULL : name;
  prepared->workshop = call_lean_workshop(call, &call->arena);
  return prepared;
}

static void answer_with_outline(Subject *subject, Text text) {
  Answer *answer = subject_answer(subject, text_of(subject->path));
  const LeanHeadings headings = lean_outline_headings(subject->arena, text);
  Json names = json_array();
  VEC_EACH (heading, headings)
    json_push(subject->arena, &names, json_text(heading->name));
  answer_set(answer, "declarations", names);
  buffer_printf(
      &answer->text,
      "%s: open: %zu declaration%s, not compiled; --run-lean or --allowlist checks them\n",
      subject->path, headings.count, plural(headings.count));
}

// `names` is NULL for the module as a whole.
static void check_source(Subject *subject, const char *folder, const char *revision,
                         const Json *names) {
  const Prepared *prepared = subject->prepared;
  Diagnostics diagnostics = {.arena = subject->arena};
  LeanSource source = {.path = subject->call->confined ? NULL : subject->path, .folder = folder};
  if (!call_read_text(subject->call, subject->arena, subject->path, &source.text, &diagnostics)) {
    subject_fail(subject, &diagnostics, source.text);
  } else if (subject->from_folder && !call_has(subject->call, "run-lean")) {
    answer_with_outline(subject, source.text);
  } else {
    const LeanModule *module = lean_workshop_load(
        prepared->workshop, &source, prepared->statement.text.data ? &prepared->statement : NULL);
    LeanCase *lean = lean_case_new(subject->arena, prepared->workshop, module, revision);
    if (names)
      lean_answer_declarations(subject, lean, module, names);
    else
      lean_answer_module(subject, lean, module);
  }
}

static void check(Subject *subject) {
  const char *folder = NULL;
  VEC_EACH (argument, subject->call->arguments)
    folder = subject->from_folder && text_starts_with(text_of(subject->path), *argument) ? *argument
                                                                                         : folder;
  if (!subject->from_folder || strcmp(basename(subject->path), "lakefile.lean") != 0)
    check_source(subject, folder, NULL, NULL);
}

typedef struct {
  Call *call;
  const Prepared *prepared;
  Corpus corpus;
  const Json *allowed; // names, by module
  size_t taken;
  void (*deliver)(void *context, Answer *answer);
  void *context;
} Intake;

typedef struct {
  const JsonMember *wanted;
  Subject subject;
} Item;

static bool take(void *context, void *slot, Arena *) {
  Intake *intake = context;
  ((Item *)slot)->wanted =
      intake->taken < intake->allowed->count ? &intake->allowed->members[intake->taken++] : NULL;
  return ((Item *)slot)->wanted;
}

static void work(void *context, void *slot, Arena *arena, int) {
  const Intake *intake = context;
  Item *item = slot;
  item->subject = (Subject){intake->call, intake->prepared, item->wanted->key.data, .arena = arena};
  VEC_EACH (module, intake->corpus.modules)
    if (text_is(item->wanted->key, module->name)) {
      item->subject.path = module->path;
      check_source(&item->subject, module->folder, intake->corpus.revision, &item->wanted->value);
      return;
    }
  Diagnostics diagnostics = {.arena = arena};
  diagnose_error(&diagnostics, "allowlist", NO_SPAN,
                 "the allowlist names a module that is not there");
  subject_fail(&item->subject, &diagnostics, (Text){});
}

static void deliver_item(void *context, void *slot, Arena *) {
  const Intake *intake = context;
  VEC_EACH (answer, ((Item *)slot)->subject.answers)
    intake->deliver(intake->context, answer);
}

static bool is_manifest(const Json *modules) {
  for (size_t i = 0; json_is(modules, JSON_OBJECT) && i < modules->count; i++)
    for (size_t j = 0; j <= json_length(&modules->members[i].value); j++)
      if (j ? !json_as_text(json_at(&modules->members[i].value, j - 1)).size
            : modules->members[i].value.kind != JSON_ARRAY)
        return false;
  return json_is(modules, JSON_OBJECT);
}

static void verify_allowed(Intake *intake) {
  Call *call = intake->call;
  Diagnostics diagnostics = {.arena = &call->arena};
  Text text = {};
  if (call_read_text(call, &call->arena, call_text(call, "allowlist"), &text, &diagnostics))
    intake->allowed = json_get(json_read(&call->arena, text, &diagnostics), "modules");
  if (!diagnostics.list.count && !is_manifest(intake->allowed))
    diagnose_error(&diagnostics, "allowlist", NO_SPAN,
                   "an allowlist is {\"modules\": {MODULE: [NAME, …]}}, as --discover writes it");
  diagnostics_locate(&diagnostics, call_text(call, "allowlist"), text, 1);
  Prepared *prepared =
      !diagnostics.list.count || call_fail_with(call, &diagnostics) ? prepare(call) : NULL;
  if (!(intake->prepared = prepared))
    return;
  pipeline_run(&(Pipeline){sizeof(Item), 4 * (size_t)call->jobs, intake, take, work, deliver_item},
               call->jobs);
}

static void write_views(Call *call, const Corpus *corpus) {
  const char *path;
  for (size_t i = 0; (path = call_text_at(call, "graph", i)); i++) {
    Buffer out = {.arena = &call->arena};
    const Json graph = corpus_graph(&call->arena, corpus);
    (text_ends_with(text_of(path), ".json") ? json_write_indented : corpus_write_dot)(&out, &graph);
    call_write(call, path, buffer_text(&out));
  }
  if (call_has(call, "discover")) {
    Buffer out = {.arena = &call->arena};
    const Json manifest = corpus_manifest(&call->arena, corpus);
    json_write_indented(&out, &manifest);
    buffer_add_byte(&out, '\n');
    call_write(call, call_text(call, "discover"), buffer_text(&out));
  }
  call_note(call, "Outlined %zu Lean module%s, without compiling.", corpus->modules.count,
            plural(corpus->modules.count));
}

static bool take_over(Call *call, void (*deliver)(void *context, Answer *answer), void *context) {
  const bool has_views = call_has(call, "discover") || call_has(call, "graph");
  Intake intake = {call, .deliver = deliver, .context = context};
  if (!has_views && !call_has(call, "allowlist"))
    return false;
  if (!corpus_read(call, &intake.corpus))
    return true;
  if (has_views)
    write_views(call, &intake.corpus);
  if (call_has(call, "allowlist"))
    verify_allowed(&intake);
  return !call_has(call, "run-lean") || call_has(call, "allowlist");
}

static bool replay(Replay *replay) {
  if (!text_is(replay->kind, CLAIM_LEAN_THEOREM) && !text_is(replay->kind, CLAIM_LEAN_MODULE))
    return false;
  LeanWorkshop *workshop = call_lean_workshop(replay->call, replay->arena);
  LeanCase *lean = lean_case_restore(replay->arena, workshop, replay->claim,
                                     exhibit_text(replay->evidence, "revision").data);
  if (lean)
    replay->ruling = lean_door(lean, replay->claim);
  return lean;
}

const World lean_world = {
    .name = "lean",
    .parses = "Lean 4 files, folders and Lake projects",
    .routes = "compilation in a sandbox; outlines of what is not compiled",
    .verifies =
        "each declaration by Lean's kernel, its axioms by the policy, its type by --statement",
    .verifier = find_verifier,
    .extensions = ".lean",
    .options = {options},
    .prepare = prepare,
    .check = check,
    .take_over = take_over,
    .replay = replay,
};
