// The pipeline of a batch: statement, problem, decision, answer.
#include "engine/world/equations/batch.h"

#include "engine/report/aisp_proof.h"
#include "engine/report/lean.h"
#include "engine/world/aisp/options.h"
#include "engine/world/equations/advisor.h"
#include "engine/world/equations/consult.h"
#include "engine/world/equations/decision_write.h"
#include "engine/world/equations/outbox.h"
#include "engine/world/equations/plan.h"
#include "engine/world/equations/statements.h"
#include "engine/world/equations/story.h"
#include "engine/world/equations/szs.h"
#include "support/os/workers.h"

// While one problem is hard, the other cores get this far ahead of it.
enum {
  WINDOW = 4096
};

const Option decide_options[] = {
    {"timeout", LAWBOOK_OPTION_NUMBER, "SECONDS",
     "for each problem; with 0, only the book is asked", "10", .most = 1e9},
    {"format", LAWBOOK_OPTION_CHOICE, "text|json|sair|szs|aisp", "how to answer",
     .fallback = "text"},
    {"brief", LAWBOOK_OPTION_FLAG, .help = "leave out the proofs and models"},
    {"constants", LAWBOOK_OPTION_TEXT, "NAMES",
     .help = "names that are constants, not variables, such as e,a,b"},
    {"finite", LAWBOOK_OPTION_FLAG, .help = "ask about finite algebras only"},
    {"smallest", LAWBOOK_OPTION_FLAG, .help = "give a countermodel of the least size"},
    {"obstructions", LAWBOOK_OPTION_FLAG,
     .help = "for what stays open, show that no small or linear countermodel exists"},
    {"routes", LAWBOOK_OPTION_TEXT, "NAMES",
     .help = "search by these routes alone, such as completion,table-4"},
    {"schedule", LAWBOOK_OPTION_CHOICE, "fixed|lite|spectral",
     "how the book's experience orders the routes", .fallback = "lite"},
    {"curriculum", LAWBOOK_OPTION_FLAG, .help = "approach a hard claim by way of easier ones"},
    {"dry-run", LAWBOOK_OPTION_FLAG, .help = "show the plan, and do not search"},
    {"lean", LAWBOOK_OPTION_TEXT, "FILE", "write the certificates as one Lean file", .local = true},
    {"skeleton", LAWBOOK_OPTION_TEXT, "FILE", "write the open problems as Lean statements to prove",
     .local = true},
    {},
};

typedef struct {
  Call *call;
  Statements *statements;
  Decider *decider;
  Consultant *consultant; // or NULL
  Outbox *outbox;
  Arena *scratches;   // one for each worker
  LeanFile *theorems; // or NULL
  LeanFile *skeletons;
  size_t counts[VERDICT_COUNT];
  bool tells_stories;
  size_t total;
  size_t remembered;
  double start;
} Batch;

typedef struct {
  Statement statement;
  Diagnostics diagnostics;
  double progress;

  Verdict verdict;
  Basis basis;
  Ticket ticket;
  Text output;
  // Only for the Lean files:
  Text label;
  Claim claim;
  const Certificate *certificate;
} Item;

static bool take(void *context, void *slot, Arena *arena) {
  Batch *batch = context;
  Item *item = slot;
  item->diagnostics.arena = arena;
  const bool taken =
      !atomic_load(&batch->call->cancelled) &&
      statements_next(batch->statements, arena, &item->statement, &item->diagnostics);
  item->progress = statements_progress(batch->statements);
  return taken;
}

static void write_decision(const Call *call, const Problem *problem, const Decision *decision,
                           Answer *answer) {
  const bool brief = call_has(call, "brief");
  if (call->json)
    decision_detail(decision, brief, answer);
  else if (call_text_is(call, "format", "sair"))
    decision_write_sair(decision, answer);
  else if (call_text_is(call, "format", "szs"))
    decision_write_szs(decision, !problem->asks_satisfiability, brief, answer);
  else if (call_text_is(call, "format", "aisp"))
    aisp_write_proof(&answer->text, aisp_today(answer->diagnostics.arena), &decision->claim,
                     decision->certificate);
  else
    decision_describe(decision, brief, answer);
}

static void decide_item(Batch *batch, Item *item, int worker, const Problem *problem,
                        Answer *answer) {
  const Claim *claim = &problem->claim;
  Arena *lasting = item->diagnostics.arena;
  Decision *decision =
      decider_decide(batch->decider, worker, claim, problem->hints, &answer->diagnostics);
  if (batch->consultant && !decision->evidence)
    consult(batch->consultant, decision, &problem->id);
  answer->verdict = decision->verdict;
  item->basis = decision->basis;
  item->ticket = decision->ticket;
  write_decision(batch->call, problem, decision, answer);
  if (batch->tells_stories)
    story_tell(batch->call, decision, answer);
  if (!decision->evidence && call_has(batch->call, "dry-run"))
    plan_describe(decision, answer);
  if (decision->evidence ? batch->theorems : batch->skeletons) {
    item->label = text_copy(lasting, answer_label(answer));
    item->claim = claim_copy(lasting, claim);
    item->certificate =
        decision->certificate ? certificate_copy(lasting, decision->certificate) : NULL;
  }
  // The fields may borrow from the decision.
  if (batch->call->json)
    answer_write_json(answer);
  decision_free(decision);
}

static void work(void *context, void *slot, Arena *arena, int worker) {
  Batch *batch = context;
  Item *item = slot;
  Call *call = batch->call;
  Arena *scratch = &batch->scratches[worker];
  Answer answer = answer_new(scratch, (Text){});
  VEC_EACH (diagnostic, item->diagnostics.list)
    vec_push(scratch, &answer.diagnostics.list, *diagnostic);
  Problem problem;
  const bool is_read =
      problem_read(scratch, &item->statement, text_of(call_text(call, "constants")), &problem,
                   &answer.diagnostics);
  answer.id = problem.id;
  answer.verdict = VERDICT_ERROR;
  if (is_read)
    decide_item(batch, item, worker, &problem, &answer);
  else if (call->json)
    answer_write_json(&answer);
  else if (call_text_is(call, "format", "szs"))
    decision_write_szs(NULL, false, true, &answer);
  if (diagnostics_error(&answer.diagnostics))
    call_raise(call, LAWBOOK_ERROR);
  if (!call->json)
    call_show(call, &answer.diagnostics);
  item->verdict = answer.verdict;
  item->output = text_copy(arena, buffer_text(&answer.text));
  arena_reset(scratch);
}

static void add_to_lean(Batch *batch, const Item *item) {
  if (item->verdict == VERDICT_OPEN) {
    lean_file_add_skeleton(batch->skeletons, item->label, &item->claim,
                           call_has(batch->call, "finite") ? STANCE_HOLDS_IF_FINITE : STANCE_HOLDS);
    return;
  }
  const char *fault = item->certificate ? lean_file_add(batch->theorems, item->label, &item->claim,
                                                        item->certificate)
                                        : "it has no certificate that can be written";
  if (fault)
    call_note(batch->call, "lawbook: warning: %s is not in the Lean file: %s", item->label.data,
              fault);
}

static void deliver(void *context, void *slot, Arena *) {
  Batch *batch = context;
  const Item *item = slot;
  Call *call = batch->call;
  if (batch->total++ && item->output.size && !call->json && call_text_is(call, "format", "text") &&
      !call_has(call, "brief"))
    outbox_post(batch->outbox, 0, TEXT("\n"));
  outbox_post(batch->outbox, item->ticket, item->output);
  if (item->label.data)
    add_to_lean(batch, item);
  batch->counts[item->verdict]++;
  batch->remembered += item->basis == BASIS_REMEMBERED;
  call_raise(call, verdict_status(item->verdict));
  call_progress(call, item->progress, "%zu true, %zu false, %zu open", batch->counts[VERDICT_TRUE],
                batch->counts[VERDICT_FALSE], batch->counts[VERDICT_OPEN]);
}

static void finish_lean(Call *call, const char *option, LeanFile *file) {
  if (!file)
    return;
  call_write(call, call_text(call, option), lean_file_text(file));
  lean_file_free(file);
}

static void summarise(const Batch *batch) {
  const size_t *counts = batch->counts;
  if (batch->total != 1)
    call_note(
        batch->call,
        "%zu problems in %.2f s: %zu true, %zu false, %zu open, %zu unreadable; %zu from memory",
        batch->total, clock_seconds() - batch->start, counts[VERDICT_TRUE], counts[VERDICT_FALSE],
        counts[VERDICT_OPEN], counts[VERDICT_ERROR], batch->remembered);
  if (atomic_load(&batch->call->cancelled) && batch->call->status != LAWBOOK_ERROR) {
    call_note(batch->call, "Interrupted. What was decided is kept.");
    call_raise(batch->call, LAWBOOK_OPEN);
  }
}

static void run_batch(Call *call, DeciderSettings settings) {
  Batch batch = {call, .consultant = consultant_open(call),
                 .tells_stories = strcmp(call->operation, "show") == 0, .start = clock_seconds()};
  if (call->status == LAWBOOK_ERROR || !advisor_knows_routes(call) ||
      !(batch.statements = statements_open(call)))
    return;
  batch.decider = decider_open(call, settings);
  batch.outbox = outbox_open(call);
  batch.scratches = NEW_ARRAY(&call->arena, Arena, (size_t)call->jobs);
  batch.theorems = call_has(call, "lean") ? lean_file_new() : NULL;
  batch.skeletons = call_has(call, "skeleton") ? lean_file_new() : NULL;

  const Pipeline pipeline = {sizeof(Item), WINDOW, &batch, take, work, deliver};
  pipeline_run(&pipeline, statements_are_files(batch.statements) ? call->jobs : 1);

  outbox_close(batch.outbox);
  finish_lean(call, "lean", batch.theorems);
  finish_lean(call, "skeleton", batch.skeletons);
  summarise(&batch);
  for (int i = 0; i < call->jobs; i++)
    arena_free(&batch.scratches[i]);
  decider_close(batch.decider);
  statements_close(batch.statements);
}

void decide_batch(Call *call) {
  run_batch(call,
            (DeciderSettings){
                call_number(call, "timeout"), .finite = call_has(call, "finite"),
                .smallest = call_has(call, "smallest"), .excludes = call_has(call, "obstructions"),
                .uses_curriculum = call_has(call, "curriculum"),
                .only_plans = call_has(call, "dry-run"), .read_only = call_has(call, "dry-run")});
}

void recall_batch(Call *call) {
  run_batch(call, (DeciderSettings){.read_only = true});
}
