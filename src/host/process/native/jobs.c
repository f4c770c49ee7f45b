/*
 * Runs one job after another within a single launch, since a launch costs more than most runs. Descriptor 3 leads to
 * the grader; session.ts has the other end. A field is a length of four bytes and then that many; a number is a field of
 * digits. A job arrives only when the one before it has gone, with all its processes and files.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/msg.h>
#include <sys/prctl.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/xattr.h>
#endif

#include "jobs.h"
#include "watch.h"

enum { GRADER = 3, SAMPLE_MS = 20, BLOCK = 1 << 16, ERRORS_KEPT = 1 << 18, MOST_TRACED = 1 << 20 };
enum start { AFRESH, AS_SERVER, BY_SERVER };

struct text {
  char *bytes;
  size_t length;
};

struct job {
  struct grade_limits limits;
  long output_bytes, file_mb, stack_mb, kept_mb;
  enum start start;
  char **command; /* the file to execute, and then its argv */
  char **environment;
  int files[GRADE_JOB_FILES];
  int output, errors; /* our ends */
};

static char scratch[4096], folder[4200];
static int wake_up[2], server = -1;
static pid_t child;
static int *start_error; /* shared with the child until it executes */

static void fail(const char *what) {
  fprintf(stderr, "%s: %s\n", what, strerror(errno));
  exit(1);
}

static void write_all(int file, const void *bytes, size_t length) {
  for (ssize_t done; length > 0; bytes = (const char *)bytes + done, length -= (size_t)done)
    if ((done = write(file, bytes, length)) < 0) fail("cannot write");
}

static void append(struct text *text, const void *bytes, size_t length) {
  if (!(text->bytes = realloc(text->bytes, text->length + length + 1))) fail("out of memory");
  memcpy(text->bytes + text->length, bytes, length);
  text->length += length;
}

/* The grader's fields */

static FILE *requests;

static struct text read_field(void) {
  uint32_t length;
  if (fread(&length, sizeof length, 1, requests) != 1) exit(0);
  struct text field = {calloc((size_t)length + 1, 1), length};
  if (!field.bytes || fread(field.bytes, 1, length, requests) != length) fail("cannot read a job");
  return field;
}

static long read_number(void) {
  struct text field = read_field();
  long number = atol(field.bytes);
  free(field.bytes);
  return number;
}

static char **read_list(void) {
  long count = read_number();
  char **list = calloc((size_t)count + 1, sizeof *list);
  for (long index = 0; index < count; index++) list[index] = read_field().bytes;
  return list;
}

static void free_list(char **list) {
  for (char **item = list; *item; item++) free(*item);
  free(list);
}

static void copy_field_to(int file) {
  struct text content = read_field();
  write_all(file, content.bytes, content.length);
  free(content.bytes);
}

static void add_field(struct text *reply, const void *bytes, size_t length) {
  uint32_t size = (uint32_t)length;
  append(reply, &size, sizeof size);
  if (length > 0) append(reply, bytes, length);
}

static size_t add_content(struct text *reply, int file, size_t most) {
  struct stat facts;
  size_t length = fstat(file, &facts) == 0 ? (size_t)facts.st_size : 0;
  if (length > most) length = most;
  char *bytes = malloc(length + 1);
  ssize_t got = bytes ? pread(file, bytes, length, 0) : -1;
  if (got < 0) fail("cannot read a file");
  add_field(reply, bytes, (size_t)got);
  free(bytes);
  return (size_t)got;
}

/* The job's folder, and what lies around it */

static int own(int file) {
  if (file < 0) fail("cannot open a file");
  fcntl(file, F_SETFD, FD_CLOEXEC);
  return file;
}

static int nameless_file(void) {
#ifdef __linux__
  return own(memfd_create("job", 0));
#else
  char name[] = "nameless-XXXXXX";
  int file = own(mkstemp(name));
  unlink(name);
  return file;
#endif
}

static void read_files_into(int place) {
  for (long left = read_number(); left > 0; left--) {
    char *path = read_field().bytes;
    for (char *slash = path; (slash = strchr(slash, '/')); *slash++ = '/') {
      *slash = '\0';
      mkdirat(place, path, 0755);
    }
    int file = openat(place, path, O_WRONLY | O_CREAT | O_TRUNC, (mode_t)read_number());
    if (file < 0) fail(path);
    copy_field_to(file);
    close(file);
    free(path);
  }
}

static uint64_t digest;

static void mix(const void *bytes, size_t length) {
  for (size_t index = 0; index < length; index++) digest = (digest ^ ((const unsigned char *)bytes)[index]) * 1099511628211u;
}

static int mix_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
  size_t length = strlen(folder);
  if (strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0')) return 0;
  mix(path, strlen(path));
  if (kind == FTW_NS) return 0;
  mix(&facts->st_mode, sizeof facts->st_mode);
#ifdef __linux__
  /* The outermost folder's time changes with every job. */
  if (place->level > 0) mix(&facts->st_ctim, sizeof facts->st_ctim);
  else mix(&(ssize_t){listxattr(path, NULL, 0)}, sizeof(ssize_t));
#endif
  return 0;
}

/* Changes when a job leaves something outside its own folder. */
static uint64_t surroundings(void) {
  digest = 0;
  nftw(scratch, mix_entry, 16, FTW_PHYS | FTW_MOUNT);
#ifdef __linux__
  struct shm_info memory = {0};
  struct msginfo queues = {0};
  struct seminfo semaphores = {0};
  shmctl(0, SHM_INFO, (void *)&memory);
  msgctl(0, MSG_INFO, (void *)&queues);
  semctl(0, 0, SEM_INFO, &semaphores);
  int counts[] = {memory.used_ids, queues.msgpool, semaphores.semusz, getpriority(PRIO_PROCESS, 0)};
  mix(counts, sizeof counts);
  for (int resource = 0; resource < RLIM_NLIMITS; resource++) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0) mix(&limit, sizeof limit);
  }
#endif
  return digest;
}

static struct text kept;
static size_t room_to_keep;

/* A path, whether it is executable, and its content. Links are left out. */
static int keep_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
  int file = kind == FTW_F && S_ISREG(facts->st_mode) ? open(path, O_RDONLY) : -1;
  if (file < 0) return 0;
  const char *name = path + strlen(folder) + 1;
  add_field(&kept, name, strlen(name));
  add_field(&kept, "x", (facts->st_mode & S_IXUSR) != 0);
  room_to_keep -= add_content(&kept, file, room_to_keep);
  return close(file);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) { return remove(path); }

/* Running */

static void on_signal(int number) {
  int saved = errno;
  if (write(wake_up[1], "", 1) < 0) errno = saved;
}

static void cap(int resource, rlim_t value) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
  if (resource != RLIMIT_STACK) limit.rlim_max = limit.rlim_cur;
  setrlimit(resource, &limit);
}

static void end_processes(void) {
  if (child > 0) grade_end_descendants(child);
  if (server >= 0) close(server);
  child = 0, server = -1;
}

static void execute(const struct job *job, int line) {
  setpgid(0, 0);
  signal(SIGPIPE, SIG_DFL);
  for (int file = 0; file < 3; file++) dup2(job->files[file], file);
  dup2(job->files[GRADE_JOB_TRACE], GRADE_TRACE_FILE);
  if (line >= 0) dup2(line, GRADE_SERVER_LINE);
  for (char **setting = job->environment; *setting; setting++) putenv(*setting);
  cap(RLIMIT_FSIZE, (rlim_t)job->file_mb << 20);
  if (job->stack_mb > 0) cap(RLIMIT_STACK, (rlim_t)job->stack_mb << 20);
#ifdef __linux__
  cap(RLIMIT_MSGQUEUE, 0); /* a queue would outlive the job */
#endif
  if (fchdir(job->files[GRADE_JOB_FOLDER]) == 0) execvp(job->command[0], job->command + 1);
  if (errno == ENOENT && access(job->command[0], X_OK) == 0) dprintf(2, "cannot execute: its dynamic loader is missing\n");
  else *start_error = errno;
  _exit(127);
}

static int hand_to_server(const struct job *job) {
  union grade_job_message files = {0};
  struct iovec byte = {"", 1};
  struct msghdr message = {.msg_iov = &byte, .msg_iovlen = 1, .msg_control = &files, .msg_controllen = sizeof files};
  files.head = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof job->files), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(&files.head), job->files, sizeof job->files);
  return sendmsg(server, &message, 0) == 1;
}

static void start(const struct job *job) {
  *start_error = 0;
  if (job->start == BY_SERVER && server >= 0 && hand_to_server(job)) return;
  end_processes();
  int line[2] = {-1, -1};
  if (job->start != AFRESH) {
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, line) != 0) fail("cannot open a socket");
    server = own(line[0]), own(line[1]);
    hand_to_server(job);
  }
  if ((child = fork()) < 0) fail("cannot fork");
  if (child == 0) execute(job, line[1]);
  setpgid(child, child);
  if (line[1] >= 0) close(line[1]);
}

/* Takes what is there now. At the end of the pipe it closes it. */
static size_t take(int *pipe, struct text *text) {
  static char block[BLOCK];
  ssize_t length = *pipe < 0 ? -1 : read(*pipe, block, sizeof block);
  if (length == 0) close(*pipe), *pipe = -1;
  if (length <= 0) return 0;
  append(text, block, (size_t)length);
  return (size_t)length;
}

/* Standard error is not graded, so no amount of it ends a job. Its start and its end are kept. */
static size_t take_errors(int *pipe, struct text *errors) {
  size_t length = take(pipe, errors);
  if (errors->length > 3 * ERRORS_KEPT) {
    memmove(errors->bytes + ERRORS_KEPT, errors->bytes + errors->length - ERRORS_KEPT, ERRORS_KEPT);
    errors->length = 2 * ERRORS_KEPT;
  }
  return length;
}

/*
 * Returns the limit that ended the job, or NULL with its status. Processes that outlive the first may still print, so
 * they are waited for; but a limit that they meet only ends them.
 */
static const char *await_job(struct job *job, struct text *output, struct text *errors, struct grade_job_end *end) {
  struct grade_watch watch = {.limits = job->limits};
  grade_watch_renew(&watch);
  int line = server, has_status = 0;
  for (long sampled_at = grade_now_ms();;) {
    struct pollfd inputs[] = {{job->output, POLLIN, 0}, {job->errors, POLLIN, 0}, {line, POLLIN, 0}, {wake_up[0], POLLIN, 0}};
    poll(inputs, 4, SAMPLE_MS);
    size_t taken = take(&job->output, output) + take_errors(&job->errors, errors);
    if (output->length > (size_t)job->output_bytes) return "output";
    /* A full pipe: it was waiting for us. */
    if (taken >= BLOCK / 2) watch.idle_ms = 0;
    char ignored[256];
    while (read(wake_up[0], ignored, sizeof ignored) > 0) continue;
    int status, first_status = 0, has_ended = 0;
    pid_t ended;
    while ((ended = waitpid(-1, &status, WNOHANG)) > 0)
      if (ended == child) has_ended = 1, first_status = status;
    if (line >= 0 && (inputs[2].revents || has_ended)) {
      has_status = recv(line, end, sizeof *end, MSG_DONTWAIT) == sizeof *end;
      if (has_status && end->is_serving) return NULL;
      shutdown(line, SHUT_WR); /* the server leaves, and its orphans become ours */
      line = -1;
    }
    if (has_ended && !has_status) *end = (struct grade_job_end){first_status, 0}, has_status = 1;
    if (has_status && ended < 0) return NULL;
    if (grade_now_ms() - sampled_at < SAMPLE_MS) continue;
    sampled_at = grade_now_ms();
    const char *limit = grade_watch_check(&watch);
    if (limit) return has_status ? NULL : limit;
  }
}

static void open_pipe(int *ours, int *theirs) {
  int ends[2];
  if (pipe(ends) != 0) fail("cannot open a pipe");
  *ours = own(ends[0]), *theirs = own(ends[1]);
  fcntl(*ours, F_SETFL, O_NONBLOCK);
}

static void read_job(struct job *job) {
  long *numbers[] = {&job->limits.cpu_ms, &job->limits.idle_ms, &job->limits.wall_ms, &job->limits.memory_mb, &job->limits.processes,
                     &job->output_bytes,  &job->file_mb,        &job->stack_mb,       &job->kept_mb};
  for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) *numbers[index] = read_number();
  job->start = (enum start)read_number();
  job->command = read_list();
  job->environment = read_list();
  if (mkdir(folder, 0755) != 0) fail("cannot make a folder");
  read_files_into(job->files[GRADE_JOB_FOLDER] = own(open(folder, O_RDONLY)));
  copy_field_to(job->files[0] = nameless_file());
  lseek(job->files[0], 0, SEEK_SET);
  open_pipe(&job->output, &job->files[1]);
  open_pipe(&job->errors, &job->files[2]);
  fcntl(job->files[GRADE_JOB_TRACE] = nameless_file(), F_SETFL, O_APPEND);
}

/* The reply is one field, which holds the ending, both outputs, the trace, whether another job may follow, and the kept files. */
static void serve_job(uint64_t clean) {
  struct job job;
  struct text output = {0}, errors = {0}, reply = {0}, framed = {0};
  struct grade_job_end end = {0};
  char ending[128];
  read_job(&job);
  start(&job);
  const char *limit = await_job(&job, &output, &errors, &end);
  if (limit || !end.is_serving) end_processes();
  while (take(&job.output, &output) + take_errors(&job.errors, &errors) > 0) continue;
  if (output.length > (size_t)job.output_bytes) limit = "output", output.length = (size_t)job.output_bytes;

  if (*start_error) snprintf(ending, sizeof ending, "unstarted %s", strerror(*start_error));
  else if (limit) snprintf(ending, sizeof ending, "limit %s", limit);
  else if (WIFSIGNALED(end.status)) snprintf(ending, sizeof ending, "signal %d", WTERMSIG(end.status));
  else snprintf(ending, sizeof ending, "exit %d", WEXITSTATUS(end.status));
  add_field(&reply, ending, strlen(ending));
  add_field(&reply, output.bytes, output.length);
  add_field(&reply, errors.bytes, errors.length);
  add_content(&reply, job.files[GRADE_JOB_TRACE], MOST_TRACED);
  kept.length = 0;
  room_to_keep = (size_t)job.kept_mb << 20;
  if (job.kept_mb > 0) nftw(folder, keep_entry, 16, FTW_PHYS);
  int is_clean = surroundings() == clean && nftw(folder, remove_entry, 16, FTW_PHYS | FTW_DEPTH) == 0;
  add_field(&reply, "y", (size_t)is_clean);
  if (kept.length > 0) append(&reply, kept.bytes, kept.length);
  add_field(&framed, reply.bytes, reply.length);
  write_all(GRADER, framed.bytes, framed.length);

  for (int index = 0; index < GRADE_JOB_FILES; index++) close(job.files[index]);
  close(job.output), close(job.errors);
  free_list(job.command), free_list(job.environment);
  free(output.bytes), free(errors.bytes), free(reply.bytes), free(framed.bytes);
}

int main(void) {
#ifdef __linux__
  prctl(PR_SET_DUMPABLE, 0); /* our memory has held earlier jobs */
#endif
  start_error = mmap(NULL, sizeof *start_error, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (start_error == MAP_FAILED || !getcwd(scratch, sizeof scratch) || pipe(wake_up) != 0) fail("cannot start");
  snprintf(folder, sizeof folder, "%s/run", scratch);
  setenv("HOME", folder, 1);
  setenv("TMPDIR", folder, 1);
  for (int end = 0; end < 2; end++) fcntl(own(wake_up[end]), F_SETFL, O_NONBLOCK);
  /* A job may signal its parent. A handler, unlike SIG_IGN, is not handed down to the next. */
  const int signals[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
  for (size_t index = 0; index < sizeof signals / sizeof *signals; index++) signal(signals[index], on_signal);
  signal(SIGPIPE, SIG_IGN);
  grade_adopt_orphans();
  requests = fdopen(own(GRADER), "r");
  write_all(GRADER, "\0\0\0\0", 4);
  for (uint64_t clean = surroundings();;) serve_job(clean);
}
