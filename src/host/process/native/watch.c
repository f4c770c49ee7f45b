#define _GNU_SOURCE
#include "watch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

/* A longer gap between samples means the watcher itself was kept waiting. */
#define LONGEST_TRUSTED_GAP_MS 100

struct process {
  pid_t pid, parent;
  char state;
  long ticks, threads, pages;
};

static struct process *table;
static size_t table_capacity;

long grade_now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000L + now.tv_nsec / 1000000;
}

void grade_adopt_orphans(void) {
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

static int read_process(const char *folder, const char *id, struct process *process) {
  char text[1024];
  snprintf(text, sizeof text, "%s/%s/stat", folder, id);
  int file = open(text, O_RDONLY);
  if (file < 0) return 0;
  ssize_t length = read(file, text, sizeof text - 1);
  close(file);
  if (length <= 0) return 0;
  text[length] = '\0';
  const char *after_name = strrchr(text, ')');
  long own_user, own_system, reaped_user, reaped_system;
  int parent;
  if (!after_name || sscanf(after_name, ") %c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %ld %ld %ld %ld %*s %*s %ld %*s %*s %*s %ld",
                            &process->state, &parent, &own_user, &own_system, &reaped_user, &reaped_system,
                            &process->threads, &process->pages) != 8)
    return 0;
  process->pid = atoi(id);
  process->parent = parent;
  process->ticks = own_user + own_system + reaped_user + reaped_system;
  return 1;
}

static size_t list_processes(void) {
  size_t count = 0;
  DIR *folder = opendir("/proc");
  if (!folder) return 0;
  for (struct dirent *entry; (entry = readdir(folder));) {
    if (entry->d_name[0] < '1' || entry->d_name[0] > '9') continue;
    if (count == table_capacity) {
      struct process *grown = realloc(table, (table_capacity * 2 + 256) * sizeof *table);
      if (!grown) break;
      table = grown;
      table_capacity = table_capacity * 2 + 256;
    }
    count += (size_t)read_process("/proc", entry->d_name, &table[count]);
  }
  closedir(folder);
  return count;
}

/* Moves our descendants to the front of the table and counts them. */
static size_t list_descendants(void) {
  size_t total = list_processes(), found = 0;
  pid_t parent = getpid();
  for (size_t visited = 0;; parent = table[visited++].pid) {
    for (size_t other = found; other < total; other++) {
      if (table[other].parent != parent) continue;
      struct process child = table[other];
      table[other] = table[found];
      table[found++] = child;
    }
    if (visited == found) return found;
  }
}

static int is_busy(const struct process *process) {
  if (process->state == 'R' || process->state == 'D') return 1;
  if (process->threads < 2) return 0;
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/task", (int)process->pid);
  DIR *folder = opendir(path);
  int busy = 0;
  struct process thread;
  for (struct dirent *entry; folder && !busy && (entry = readdir(folder));)
    busy = entry->d_name[0] != '.' && read_process(path, entry->d_name, &thread) &&
           (thread.state == 'R' || thread.state == 'D');
  if (folder) closedir(folder);
  return busy;
}

void grade_watch_renew(struct grade_watch *watch) {
  watch->renewed_at = watch->sampled_at = grade_now_ms();
  watch->cpu_at_renewal = -1; /* taken at the next sample, so that renewing costs nothing */
  watch->idle_ms = 0;
}

const char *grade_watch_check(struct grade_watch *watch) {
  size_t count = list_descendants();
  long ticks = 0, pages = 0, now = grade_now_ms(), gap = now - watch->sampled_at;
  int busy = count == 0;
  for (size_t index = 0; index < count; index++) {
    ticks += table[index].ticks;
    pages += table[index].pages;
    busy = busy || is_busy(&table[index]);
  }
  long cpu_ms = ticks * 1000 / sysconf(_SC_CLK_TCK);
  if (watch->cpu_at_renewal < 0) watch->cpu_at_renewal = cpu_ms;
  if (!busy && gap <= LONGEST_TRUSTED_GAP_MS) watch->idle_ms += gap;
  watch->sampled_at = now;

  if ((long)count > watch->limits.processes) return "processes";
  if (pages / (1048576 / sysconf(_SC_PAGESIZE)) > watch->limits.memory_mb) return "memory";
  if (cpu_ms - watch->cpu_at_renewal > watch->limits.cpu_ms) return "cpu";
  if (watch->idle_ms > watch->limits.idle_ms) return "idle";
  return now - watch->renewed_at > watch->limits.wall_ms ? "wall" : NULL;
}

void grade_end_descendants(pid_t group) {
  kill(-group, SIGKILL);
  for (;;) {
    pid_t reaped = waitpid(-1, NULL, WNOHANG);
    if (reaped > 0 || (reaped < 0 && errno == EINTR)) continue;
    if (reaped < 0) return;
    size_t count = list_descendants();
    for (size_t index = 0; index < count; index++) kill(table[index].pid, SIGKILL);
    usleep(200);
  }
}
