// Requests that run on worker threads, within limits of number, time and output. Searches have
// workers of their own, at a lower priority, so that they hold up nothing quick.
#pragma once

#include <lawbook/lawbook.h>
#include <stdatomic.h>

#include "support/base/buffer.h"

typedef struct Jobs Jobs;

typedef struct Job Job;
struct Job {
  // The submitter sets these, and zeroes the rest.
  const lawbook_operation *operation;
  lawbook_request *request;
  void (*finished)(Job *job); // on a worker; the job is the submitter's again from then on
  void *context;
  bool answers_in_json;

  _Atomic double progress; // from 0 to 1
  lawbook_status status;
  Buffer output;
  const char *error; // why it failed as a whole, or NULL

  Job *next;
  double deadline;
};

typedef struct {
  size_t most_jobs; // waiting or running
  double most_seconds;
  bool allows_lean;
} JobLimits;

Jobs *jobs_start(lawbook_session *session, JobLimits limits);

// Reserves a place, which jobs_submit must then take. False if there is none.
bool jobs_admit(Jobs *jobs);
void jobs_submit(Jobs *jobs, Job *job);

// Runs it on this thread, outside those limits, and does not call `finished`.
void jobs_run_here(Jobs *jobs, Job *job);

size_t jobs_count(Jobs *jobs);

// Admits no more, and waits until every job has finished or, if it is to, was cancelled.
void jobs_drain(Jobs *jobs, bool cancels);
void jobs_free(Jobs *jobs); // once it is drained

// Frees what the job holds, and zeroes it.
void job_clear(Job *job);
