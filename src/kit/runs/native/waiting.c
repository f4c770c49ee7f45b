/* Tells from /proc that a program waits for input. No clock is consulted, so a busy machine gives the same answer. */
#define _GNU_SOURCE
#include "waiting.h"

#ifdef __linux__
#include <dirent.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>

struct survey {
  struct stat input;
  long patience_ms;
  int has_reader, is_busy, is_refused;
  /* Of all threads. It grows whenever one of them has run. */
  unsigned long switches;
};

static FILE *open_fact(pid_t thread, const char *name) {
  char path[96];
  snprintf(path, sizeof path, "/proc/%d/task/%d/%s", thread, thread, name);
  return fopen(path, "r");
}

static int is_input(pid_t thread, int file, const struct survey *survey) {
  char path[64];
  struct stat facts;
  snprintf(path, sizeof path, "/proc/%d/fd/%d", thread, file);
  return stat(path, &facts) == 0 && facts.st_dev == survey->input.st_dev && facts.st_ino == survey->input.st_ino;
}

static int watches_input(pid_t thread, int epoll, const struct survey *survey) {
  char line[256];
  int file, is_watched = 0;
  snprintf(line, sizeof line, "fdinfo/%d", epoll);
  FILE *watched = open_fact(thread, line);
  if (!watched) return 0;
  while (fgets(line, sizeof line, watched))
    if (sscanf(line, "tfd: %d", &file) == 1 && is_input(thread, file, survey)) is_watched = 1;
  fclose(watched);
  return is_watched;
}

static int is_epoll_wait(long call) {
#ifdef SYS_epoll_wait
  if (call == SYS_epoll_wait) return 1;
#endif
  return call == SYS_epoll_pwait;
}

static void survey_call(pid_t thread, struct survey *survey) {
  long call;
  unsigned long file, timeout;
  errno = 0;
  FILE *fact = open_fact(thread, "syscall");
  int is_in_call = fact && fscanf(fact, "%ld %lx %*x %*x %lx", &call, &file, &timeout) == 3;
  if (!is_in_call) survey->is_busy = 1, survey->is_refused |= errno == EPERM;
  else if (call == SYS_read || call == SYS_readv) survey->has_reader |= is_input(thread, (int)file, survey);
  else if (is_epoll_wait(call) && ((int)timeout < 0 || (int)timeout > survey->patience_ms))
    survey->has_reader |= watches_input(thread, (int)file, survey);
  if (fact) fclose(fact);
}

/* The letter that ps shows. A thread that has just gone counts as running. */
static char survey_status(pid_t thread, struct survey *survey) {
  char line[256], state = 'R';
  FILE *status = open_fact(thread, "status");
  if (!status) return state;
  while (fgets(line, sizeof line, status)) {
    sscanf(line, "State: %c", &state);
    if (strstr(line, "ctxt_switches:")) survey->switches += 1 + strtoul(strchr(line, ':') + 1, NULL, 10);
  }
  fclose(status);
  return state;
}

static void survey_process(pid_t process, struct survey *survey) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/task", process);
  DIR *threads = opendir(path);
  if (!threads) survey->is_busy = 1;
  for (struct dirent *entry; !survey->is_busy && (entry = readdir(threads));) {
    pid_t thread = atoi(entry->d_name);
    if (thread == 0) continue;
    char state = survey_status(thread, survey);
    if (state == 'S') survey_call(thread, survey);
    else if (state != 'Z') survey->is_busy = 1;
    FILE *children = open_fact(thread, "children");
    for (int child; children && fscanf(children, "%d", &child) == 1;) survey_process(child, survey);
    if (children) fclose(children);
  }
  if (threads) closedir(threads);
}

enum state state_of(pid_t program, int input, long patience_ms) {
  struct survey first = {.patience_ms = patience_ms};
  struct stat ignored;
  if (fstat(input, &first.input) != 0 || stat("/proc/self/syscall", &ignored) != 0) return UNKNOWABLE;
  /* Polling also makes a terminal hand over what was last typed, which wakes its reader. */
  if (poll(&(struct pollfd){input, POLLIN, 0}, 1, 0) != 0) return BUSY;
  struct survey second = first;
  survey_process(program, &first);
  if (first.is_refused) return UNKNOWABLE;
  if (first.is_busy || !first.has_reader) return BUSY;
  /* Threads are seen one at a time, so one may have woken another behind our back. */
  survey_process(program, &second);
  return !second.is_busy && second.has_reader && second.switches == first.switches ? WAITING : BUSY;
}
#else
enum state state_of(pid_t program, int input, long patience_ms) { return UNKNOWABLE; }
#endif
