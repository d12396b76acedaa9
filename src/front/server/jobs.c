// Two queues, their workers, and a watchman for the time limit.
#include "front/server/jobs.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/base/budget.h"
#include "support/base/limits.h"
#include "support/base/vec.h"
#include "support/os/workers.h"

#define SECONDS_BETWEEN_ROUNDS 0.1

enum {
  SEARCH_NICENESS = 15,
  QUICK_WORKERS_PER_CORE = 4, // they also wait for the disk and for solvers
};

typedef struct {
  Job *first, *last;
  pthread_cond_t has_work;
} Lane;

typedef struct {
  Jobs *jobs;
  Lane *lane;
  pthread_t thread;
  Job *running;
} Worker;

struct Jobs {
  lawbook_session *session;
  JobLimits limits;
  pthread_mutex_t lock;
  pthread_cond_t has_changed;
  Lane quick, searches;
  Worker *workers;
  size_t worker_count;
  pthread_t watchman;
  size_t admitted;
  bool is_closing, is_cancelling;
};

static void collect(void *context, const char *bytes, size_t size) {
  Job *job = context;
  if (!job->error && job->output.size + size <= 4 * LIMIT_REQUEST_BYTES) {
    buffer_add(&job->output, (Text){bytes, size});
  } else {
    job->error = "the answers passed the limit of 64 MiB";
    lawbook_cancel(job->request);
  }
}

static void note_progress(void *job, double fraction, const char *) {
  ((Job *)job)->progress = MAX(0, MIN(fraction, 1));
}

void jobs_run_here(Jobs *jobs, Job *job) {
  if (jobs->limits.allows_lean)
    lawbook_request_allow_lean(job->request);
  const lawbook_sink sink = {job, collect, .progress = note_progress};
  job->status = lawbook_run(jobs->session, job->request, &sink);
  if (job->error)
    job->status = LAWBOOK_ERROR;
  else
    job->error = lawbook_request_error(job->request);
}

static bool is_over(const Jobs *jobs) {
  return jobs->is_closing && !jobs->admitted;
}

static void *work(void *context) {
  Worker *worker = context;
  Jobs *jobs = worker->jobs;
  Lane *lane = worker->lane;
  if (lane == &jobs->searches)
    setpriority(PRIO_PROCESS, (id_t)gettid(), SEARCH_NICENESS);
  pthread_mutex_lock(&jobs->lock);
  while (!is_over(jobs)) {
    Job *job = lane->first;
    if (!job) {
      pthread_cond_wait(&lane->has_work, &jobs->lock);
      continue;
    }
    lane->first = job->next;
    job->deadline = clock_seconds() + jobs->limits.most_seconds;
    worker->running = job;
    if (jobs->is_cancelling)
      lawbook_cancel(job->request);
    pthread_mutex_unlock(&jobs->lock);
    jobs_run_here(jobs, job);
    pthread_mutex_lock(&jobs->lock);
    worker->running = NULL;
    pthread_mutex_unlock(&jobs->lock);
    job->finished(job);
    pthread_mutex_lock(&jobs->lock);
    jobs->admitted--;
    if (is_over(jobs))
      pthread_cond_signal(&jobs->has_changed);
  }
  pthread_mutex_unlock(&jobs->lock);
  return NULL;
}

static void *watch(void *context) {
  Jobs *jobs = context;
  pthread_mutex_lock(&jobs->lock);
  while (!is_over(jobs)) {
    const double now = clock_seconds();
    for (size_t i = 0; i < jobs->worker_count; i++) {
      const Job *job = jobs->workers[i].running;
      if (job && (jobs->is_cancelling || now > job->deadline))
        lawbook_cancel(job->request);
    }
    condition_wait(&jobs->has_changed, &jobs->lock, now + SECONDS_BETWEEN_ROUNDS);
  }
  pthread_cond_broadcast(&jobs->quick.has_work);
  pthread_cond_broadcast(&jobs->searches.has_work);
  pthread_mutex_unlock(&jobs->lock);
  return NULL;
}

Jobs *jobs_start(lawbook_session *session, JobLimits limits) {
  const size_t cores = (size_t)MAX(workers_available(), 2);
  Jobs *jobs = heap_allocate(1, sizeof *jobs);
  *jobs = (Jobs){session,
                 limits,
                 PTHREAD_MUTEX_INITIALIZER,
                 PTHREAD_COND_INITIALIZER,
                 .quick.has_work = PTHREAD_COND_INITIALIZER,
                 .searches.has_work = PTHREAD_COND_INITIALIZER,
                 .worker_count = cores * (1 + QUICK_WORKERS_PER_CORE)};
  jobs->workers = heap_allocate(jobs->worker_count, sizeof *jobs->workers);
  for (size_t i = 0; i < jobs->worker_count; i++) {
    jobs->workers[i] = (Worker){jobs, .lane = i < cores ? &jobs->searches : &jobs->quick};
    if (pthread_create(&jobs->workers[i].thread, NULL, work, &jobs->workers[i]) != 0)
      abort(); // out of memory
  }
  if (pthread_create(&jobs->watchman, NULL, watch, jobs) != 0)
    abort();
  return jobs;
}

bool jobs_admit(Jobs *jobs) {
  pthread_mutex_lock(&jobs->lock);
  const bool has_place = !jobs->is_closing && jobs->admitted < jobs->limits.most_jobs;
  jobs->admitted += has_place;
  pthread_mutex_unlock(&jobs->lock);
  return has_place;
}

void jobs_submit(Jobs *jobs, Job *job) {
  Lane *lane = job->operation->is_slow ? &jobs->searches : &jobs->quick;
  pthread_mutex_lock(&jobs->lock);
  *(lane->first ? &lane->last->next : &lane->first) = job;
  lane->last = job;
  pthread_cond_signal(&lane->has_work);
  pthread_mutex_unlock(&jobs->lock);
}

size_t jobs_count(Jobs *jobs) {
  pthread_mutex_lock(&jobs->lock);
  const size_t count = jobs->admitted;
  pthread_mutex_unlock(&jobs->lock);
  return count;
}

void jobs_drain(Jobs *jobs, bool cancels) {
  pthread_mutex_lock(&jobs->lock);
  jobs->is_closing = true;
  jobs->is_cancelling = cancels;
  pthread_cond_signal(&jobs->has_changed);
  pthread_mutex_unlock(&jobs->lock);
  pthread_join(jobs->watchman, NULL);
  for (size_t i = 0; i < jobs->worker_count; i++)
    pthread_join(jobs->workers[i].thread, NULL);
}

void jobs_free(Jobs *jobs) {
  free(jobs->workers);
  free(jobs);
}

void job_clear(Job *job) {
  lawbook_request_free(job->request);
  buffer_free(&job->output);
  *job = (Job){};
}
