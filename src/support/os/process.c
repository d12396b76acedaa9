// Child processes, on Linux. Between us and the program stands a warden, which reports how the
// program ended and then kills its process group. It does so too when we stop it, or die.
#include "support/os/process.h"

#include "support/base/buffer.h"
#include "support/base/limits.h"
#include "support/base/vec.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// The descriptors of the warden, by number.
typedef enum {
  CHANNEL_INPUT,
  CHANNEL_OUTPUT,
  CHANNEL_ERRORS,
  CHANNEL_ENDING,
  CHANNEL_COUNT
} Channel;

enum {
  LOOK_MILLISECONDS = 20, // between looks at the clock and at cancellation
  READ_BYTES = 1 << 16
};

typedef struct {
  ProcessEnd end;
  int status;
} Ending;

typedef struct {
  int ours[CHANNEL_COUNT]; // negative once closed
  int theirs[CHANNEL_COUNT];
  Buffer received[CHANNEL_COUNT];
} Channels;

// After a fork, only async-signal-safe functions may be called.

// ThreadSanitizer's `_exit` takes locks that threads of the parent may have held at the fork.
static _Noreturn void end_with(ProcessEnd end, int status) {
  const Ending ending = {end, status};
  syscall(SYS_exit_group, write(CHANNEL_ENDING, &ending, sizeof ending) < 0);
  unreachable();
}

static bool set_limit(__rlimit_resource_t resource, size_t bytes) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0)
    return false;
  limit.rlim_cur = limit.rlim_max = MIN(limit.rlim_cur, bytes);
  return setrlimit(resource, &limit) == 0;
}

static _Noreturn void become_program(const Process *process) {
  static const char *const empty[] = {NULL};
  sigset_t none;
  sigemptyset(&none);
  for (int number = 1; number < NSIG; number++)
    signal(number, SIG_DFL);
  if (setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
      fcntl(CHANNEL_ENDING, F_SETFD, FD_CLOEXEC) == 0 && set_limit(RLIMIT_CORE, 0) &&
      (!process->memory_limit || set_limit(RLIMIT_DATA, process->memory_limit)) &&
      (!process->file_limit || set_limit(RLIMIT_FSIZE, process->file_limit)) &&
      (!process->folder || chdir(process->folder) == 0) &&
      sigprocmask(SIG_SETMASK, &none, NULL) == 0)
    execve(process->arguments[0], (char *const *)process->arguments,
           (char *const *)(process->environment ? process->environment : empty));
  end_with(PROCESS_NOT_STARTED, errno);
}

// Leaves the channels open under their own numbers, and nothing else.
static void keep_only(const int descriptors[CHANNEL_COUNT]) {
  int moved[CHANNEL_COUNT];
  for (int i = 0; i < CHANNEL_COUNT; i++)
    moved[i] = fcntl(descriptors[i], F_DUPFD, CHANNEL_COUNT);
  for (int i = 0; i < CHANNEL_COUNT; i++)
    if (dup2(moved[i], i) < 0)
      _exit(1);
  closefrom(CHANNEL_COUNT);
}

static _Noreturn void become_warden(const Process *process, const Channels *channels,
                                    pid_t parent) {
  keep_only(channels->theirs);
  signal(SIGCHLD, SIG_DFL);
  if (setsid() < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0 ||
      prctl(PR_SET_PDEATHSIG, SIGTERM) != 0 || getppid() != parent)
    end_with(PROCESS_NOT_STARTED, errno);
  const pid_t program = _Fork();
  if (program < 0)
    end_with(PROCESS_NOT_STARTED, errno);
  if (program == 0)
    become_program(process);
  setpgid(program, program);

  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, SIGTERM);
  // The program stays unreaped until its group is killed, so that its number cannot be reused.
  siginfo_t exit = {};
  while (!exit.si_pid && sigwaitinfo(&awaited, NULL) != SIGTERM)
    waitid(P_PID, (id_t)program, &exit, WEXITED | WNOHANG | WNOWAIT);
  kill(-program, SIGKILL);
  while (waitpid(-program, NULL, 0) > 0) {
  }
  end_with(exit.si_code == CLD_EXITED ? PROCESS_EXITED : PROCESS_SIGNALLED, exit.si_status);
}

static void close_channel(int *descriptor) {
  if (*descriptor >= 0)
    close(*descriptor);
  *descriptor = -1;
}

// The input is a file in memory, so that writing it can neither block nor raise SIGPIPE.
static bool open_channels(Channels *channels, Text input) {
  const int file = channels->theirs[CHANNEL_INPUT] = memfd_create("input", MFD_CLOEXEC);
  if (file < 0 || (input.size && pwrite(file, input.data, input.size, 0) != (ssize_t)input.size))
    return false;
  for (int i = CHANNEL_OUTPUT; i < CHANNEL_COUNT; i++) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
      return false;
    channels->ours[i] = ends[0];
    channels->theirs[i] = ends[1];
  }
  return true;
}

static pid_t start_warden(const Process *process, const Channels *channels) {
  const pid_t parent = getpid();
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t warden = _Fork();
  if (warden == 0)
    become_warden(process, channels, parent);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return warden;
}

// Reads what is ready, waiting for it at most this long. False if nothing was.
static bool receive(Channels *channels, int milliseconds) {
  struct pollfd polls[CHANNEL_COUNT];
  for (int i = 0; i < CHANNEL_COUNT; i++)
    polls[i] = (struct pollfd){.fd = channels->ours[i], .events = POLLIN};
  if (TEMP_FAILURE_RETRY(poll(polls, CHANNEL_COUNT, milliseconds)) <= 0)
    return false;
  for (int i = 0; i < CHANNEL_COUNT; i++) {
    if (!polls[i].revents)
      continue;
    Buffer *into = &channels->received[i];
    const ssize_t got =
        TEMP_FAILURE_RETRY(read(polls[i].fd, buffer_reserve(into, READ_BYTES), READ_BYTES));
    if (got > 0)
      into->size += (size_t)got;
    else
      close_channel(&channels->ours[i]);
  }
  return true;
}

static Ending await_ending(const Process *process, Channels *channels) {
  for (;;) {
    const bool running = channels->ours[CHANNEL_ENDING] >= 0;
    if (!receive(channels, running ? LOOK_MILLISECONDS : 0) && !running)
      break;
    if (channels->received[CHANNEL_OUTPUT].size + channels->received[CHANNEL_ERRORS].size >
        LIMIT_DOCUMENT_BYTES)
      return (Ending){.end = PROCESS_FLOODED};
    if (process->cancelled && atomic_load(process->cancelled))
      return (Ending){.end = PROCESS_CANCELLED};
    if (process->deadline > 0 && clock_seconds() > process->deadline)
      return (Ending){.end = PROCESS_TIMED_OUT};
  }
  Ending ending = {PROCESS_SIGNALLED, SIGKILL}; // if the warden itself was killed
  if (channels->received[CHANNEL_ENDING].size >= sizeof ending)
    memcpy(&ending, channels->received[CHANNEL_ENDING].data, sizeof ending);
  return ending;
}

ProcessResult process_run(Arena *arena, const Process *process) {
  Channels channels = {};
  for (int i = 0; i < CHANNEL_COUNT; i++)
    channels.ours[i] = channels.theirs[i] = -1;
  const pid_t warden =
      open_channels(&channels, process->input) ? start_warden(process, &channels) : -1;
  Ending ending = {PROCESS_NOT_STARTED, errno};
  for (int i = 0; i < CHANNEL_COUNT; i++)
    close_channel(&channels.theirs[i]);
  if (warden > 0) {
    ending = await_ending(process, &channels);
    if (channels.ours[CHANNEL_ENDING] >= 0)
      kill(warden, SIGTERM);
    TEMP_FAILURE_RETRY(waitpid(warden, NULL, 0));
  }
  const ProcessResult result = {ending.end, ending.status,
                                text_copy(arena, buffer_text(&channels.received[CHANNEL_OUTPUT])),
                                text_copy(arena, buffer_text(&channels.received[CHANNEL_ERRORS]))};
  for (int i = 0; i < CHANNEL_COUNT; i++) {
    close_channel(&channels.ours[i]);
    buffer_free(&channels.received[i]);
  }
  return result;
}

const char *process_describe_end(Arena *arena, const ProcessResult *result) {
  switch (result->end) {
  case PROCESS_EXITED:
    return text_format(arena, "exited with status %d", result->status).data;
  case PROCESS_SIGNALLED:
    return text_format(arena, "was ended by signal %d", result->status).data;
  case PROCESS_NOT_STARTED:
    return text_format(arena, "could not start: %s", strerrordesc_np(result->status)).data;
  case PROCESS_TIMED_OUT:
    return "reached the time limit";
  case PROCESS_CANCELLED:
    return "was cancelled";
  case PROCESS_FLOODED:
    break;
  }
  return text_format(arena, "printed more than %zu MiB", LIMIT_DOCUMENT_BYTES / MEBIBYTE).data;
}

static bool is_program(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

const char *program_find(Arena *arena, const char *name) {
  char here[PATH_MAX];
  if (strchr(name, '/')) {
    if (!is_program(name) || !getcwd(here, sizeof here))
      return NULL;
    return name[0] == '/' ? name : text_format(arena, "%s/%s", here, name).data;
  }
  Text rest = text_of(getenv("PATH")), folder;
  while (text_split(&rest, ':', &folder)) {
    const char *path = text_format(arena, "%.*s/%s", TEXT_ARGS(folder), name).data;
    if (text_starts_with(folder, "/") && is_program(path))
      return path;
  }
  return NULL;
}

const char *const *process_user_environment(Arena *arena) {
  VEC(const char *) kept = {};
  for (char **variable = environ; *variable; variable++)
    if (!text_starts_with(text_of(*variable), "LAWBOOK_"))
      vec_push(arena, &kept, *variable);
  vec_push(arena, &kept, NULL);
  return kept.items;
}
