/*
 * supervise CPU_MS IDLE_MS WALL_MS MEMORY_MB PROCESSES FILE_MB UID PRODUCTS [product...] command [argument...]
 *
 * Runs a command under limits and leaves nothing of it behind. Descriptor 4 leads to the grader: a byte from it renews
 * the time limits, its closing ends everything, and one line on it tells how the command ended ("exit 0", "signal 11",
 * "limit cpu", "unstarted <cause>"). Each product is a file in the working folder, copied afterwards to descriptor 5,
 * 6, ..., so the command needs no writable place outside its scratch folder. UID 0 keeps the present user.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/personality.h>
#include <sys/prctl.h>
#endif

#include "watch.h"

enum { CONTROL = 4, FIRST_PRODUCT = 5, SAMPLE_MS = 20, FIXED_ARGUMENTS = 9 };

static int wake_up[2];
static volatile sig_atomic_t told_to_stop;

static void on_signal(int number) {
  int saved = errno;
  if (number != SIGCHLD) told_to_stop = 1;
  if (write(wake_up[1], "", 1) < 0) errno = saved;
}

static void cap(int resource, rlim_t value) {
  struct rlimit limit = {value, value};
  setrlimit(resource, &limit);
}

static int is_elf(const char *path) {
  char magic[4];
  return read(open(path, O_RDONLY), magic, sizeof magic) == sizeof magic && memcmp(magic, "\177ELF", sizeof magic) == 0;
}

static void start_command(char **command, const struct grade_limits *limits, long file_mb, uid_t user) {
  setpgid(0, 0);
  signal(SIGPIPE, SIG_DFL);
  /* Under another name until now, so that it reaches the command alone. */
  if (getenv("GRADE_PRELOAD")) setenv("LD_PRELOAD", getenv("GRADE_PRELOAD"), 1);
  cap(RLIMIT_CORE, 0);
  cap(RLIMIT_FSIZE, (rlim_t)file_mb << 20);
#ifdef __linux__
  /* Fixed addresses make runs repeatable, and older sanitizers fail under wide randomisation. */
  personality(ADDR_NO_RANDOMIZE);
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
#endif
  /* A backstop between samples. It counts threads, and all of a user's, so it needs a user or a sandbox of its own. */
  if (user != 0 || getppid() == 1) cap(RLIMIT_NPROC, (rlim_t)limits->processes * 4);
  if (user == 0 || (setgroups(0, NULL) == 0 && setgid(user) == 0 && setuid(user) == 0)) execvp(command[0], command);
  int cause = errno;
  /* Like a library that is missing, this is told as the program's own ending. */
  if (cause == ENOENT && is_elf(command[0])) dprintf(2, "cannot execute: its dynamic loader is missing\n");
  else dprintf(CONTROL, "unstarted %s\n", strerror(cause));
  _exit(127);
}

/* While the grader is too busy to read, the command's waiting is not its own fault. */
static int is_output_backed_up(void) {
  struct pollfd outputs[] = {{1, POLLOUT, 0}, {2, POLLOUT, 0}, {3, POLLOUT, 0}};
  return poll(outputs, 3, 0) < 3;
}

/* Returns the limit that ended the wait, or NULL with the command's status. */
static const char *await_command(pid_t command, struct grade_watch *watch, int *status) {
  char ignored[4096];
  long sampled_at = grade_now_ms();
  for (;;) {
    struct pollfd inputs[] = {{CONTROL, POLLIN, 0}, {wake_up[0], POLLIN, 0}};
    poll(inputs, 2, SAMPLE_MS);
    if (inputs[1].revents && read(wake_up[0], ignored, sizeof ignored) < 0) continue;
    for (pid_t ended; (ended = waitpid(-1, status, WNOHANG)) > 0;)
      if (ended == command) return NULL;
    if (told_to_stop) return "stopped";
    if (inputs[0].revents) {
      if (read(CONTROL, ignored, sizeof ignored) <= 0) return "stopped";
      grade_watch_renew(watch);
    }
    if (grade_now_ms() - sampled_at < SAMPLE_MS) continue;
    sampled_at = grade_now_ms();
    if (is_output_backed_up()) watch->idle_ms = 0, watch->renewed_at = sampled_at;
    const char *limit = grade_watch_check(watch);
    if (limit) return limit;
  }
}

/* A missing product, or a link in its place, leaves the copy empty. Only a failure to write is an error. */
static int copy_product(const char *name, int destination) {
  static char block[1 << 16];
  struct stat facts;
  int source = open(name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  if (source < 0 || fstat(source, &facts) != 0 || !S_ISREG(facts.st_mode)) return 1;
  for (ssize_t length; (length = read(source, block, sizeof block)) > 0;) {
    errno = ENOSPC;
    if (write(destination, block, (size_t)length) != length) return 0;
  }
  return 1;
}

/* Leaving while a renewal is on its way would reset the line, and the status with it. */
static int hang_up(void) {
  char ignored[4096];
  shutdown(CONTROL, SHUT_WR);
  while (read(CONTROL, ignored, sizeof ignored) > 0) continue;
  return 0;
}

int main(int argc, char **argv) {
  if (argc <= FIXED_ARGUMENTS || pipe(wake_up) != 0) return 2;
  struct grade_watch watch = {.limits = {atol(argv[1]), atol(argv[2]), atol(argv[3]), atol(argv[4]), atol(argv[5])}};
  int products = atoi(argv[8]), status = 0;
  for (int file = CONTROL; file < FIRST_PRODUCT + products; file++) fcntl(file, F_SETFD, FD_CLOEXEC);
  for (int end = 0; end < 2; end++) fcntl(wake_up[end], F_SETFD, FD_CLOEXEC);
  fcntl(wake_up[1], F_SETFL, O_NONBLOCK);
  const int signals[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
  for (int index = 0; index < 4; index++) signal(signals[index], on_signal);
  signal(SIGPIPE, SIG_IGN);
  umask(022);
#ifdef __linux__
  prctl(PR_SET_DUMPABLE, 0); /* the command may not trace us or borrow our descriptors */
#endif
  grade_adopt_orphans();

  pid_t command = fork();
  if (command == 0) start_command(argv + FIXED_ARGUMENTS + products, &watch.limits, atol(argv[6]), (uid_t)atol(argv[7]));
  if (command < 0) return dprintf(CONTROL, "trouble %s\n", strerror(errno)) < 0;
  setpgid(command, command);
  grade_watch_renew(&watch);
  const char *limit = await_command(command, &watch, &status);
  grade_end_descendants(command);

  for (int index = 0; index < products; index++)
    if (!copy_product(argv[FIXED_ARGUMENTS + index], FIRST_PRODUCT + index))
      return dprintf(CONTROL, "trouble %s\n", strerror(errno)) < 0;
  if (limit) dprintf(CONTROL, "limit %s\n", limit);
  else if (WIFSIGNALED(status)) dprintf(CONTROL, "signal %d\n", WTERMSIG(status));
  else dprintf(CONTROL, "exit %d\n", WEXITSTATUS(status));
  return hang_up();
}
