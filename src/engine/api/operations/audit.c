// lawbook audit: rechecks the whole book.
#include "remember/book/audit.h"

#include "engine/advice/drift.h"
#include "engine/api/operation.h"
#include "engine/world/answer.h"
#include "engine/world/equations/advisor.h"
#include "engine/world/session.h"

static void set_count(Answer *answer, const char *field, size_t count) {
  answer_set(answer, field, json_integer(answer->diagnostics.arena, (int64_t)count));
}

static void describe(const Audit *audit, Answer *answer) {
  VEC_EACH (finding, audit->findings)
    if (!finding->row)
      diagnose_error(&answer->diagnostics, "audit", NO_SPAN, "%s", finding->fault);
    else
      diagnose_error(&answer->diagnostics, "audit", NO_SPAN, "row %lld%s%s: %s",
                     (long long)finding->row, finding->entry ? ", entry " : "",
                     finding->entry ? finding->entry : "", finding->fault);
  set_count(answer, "entries", audit->entries);
  set_count(answer, "certificates", audit->certificates);
  set_count(answer, "vouched", audit->vouched);
  set_count(answer, "untrusted", audit->untrusted);
  set_count(answer, "faults", audit->findings.count);
  buffer_printf(&answer->text, "%s: %zu entries, %zu certificates rechecked, %zu fault%s\n",
                verdict_name(answer->verdict), audit->entries, audit->certificates,
                audit->findings.count, plural(audit->findings.count));
  if (audit->vouched || audit->untrusted)
    buffer_printf(&answer->text,
                  "  %zu stand on a trusted signer's word; %zu are open, because their signer is "
                  "not trusted\n",
                  audit->vouched, audit->untrusted);
}

static void run(Call *call) {
  Answer answer = answer_new(&call->arena, TEXT("book"));
  Audit audit;
  const bool is_read = book_audit(session_book(call->session), call->jobs, &call->cancelled, &audit,
                                  &answer.diagnostics);
  const size_t drifts =
      is_read ? drift_check(session_book(call->session), route_families, &answer.diagnostics) : 0;
  set_count(&answer, "drifts", drifts);
  answer.verdict = !is_read                         ? VERDICT_ERROR
                   : audit.findings.count || drifts ? VERDICT_REJECTED
                   : call->cancelled                ? VERDICT_OPEN
                                                    : VERDICT_ACCEPTED;
  answer.basis = answer.verdict == VERDICT_ACCEPTED ? BASIS_VERIFIED : BASIS_ADVISORY;
  describe(&audit, &answer);
  answer_deliver(call, &answer);
}

const Operation audit_operation = {
    .about =
        {"audit", "",
         "recheck every certificate, chain and signature, and look for advice that claims truth",
         .served = true, .is_slow = true},
    .run = run,
};
