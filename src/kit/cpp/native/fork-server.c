/*
 * Plays each game on standard input in a fork of its own, so that a crash, a global or a debug print touches nothing
 * else. Replies go to descriptor 3. After a game's replies come "@grade stderr <text>" if there is any, and
 * "@grade done", or "@grade done <function> <exit|signal|limit> <which>" if the game was cut short.
 *
 * Games that begin with a NewGame request whose last word is "shared" may share a fork. One of those that is cut
 * short is played again in a fork of its own. Nothing is shared after that, unless a sanitizer stopped it before any damage.
 *
 * Fresh heap memory is zero, unless that request has "fill <byte> <period> <offset> <length>"; heap.c explains it.
 *
 * GRADE_LIMITS is "cpu_ms idle_ms wall_ms memory_mb processes output_bytes limit_hits". Time and output are counted for
 * each call of the student's code.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fork-server.h"
#include "watch.h"

enum { SAMPLE_MS = 5, FLUSH_MS = 50, KEPT_STDERR = 1 << 14, DRIVER_TROUBLE = 70 };

/* Once a program has hit a limit this often, later games get a small part of it, so a hopeless one ends in seconds. */
enum { HITS_AT_FULL_LIMIT = 2, LIMIT_DIVISOR = 50, SHORTEST_MS = 15, SLOW_CALLS_IN_ALL = 30 };

static struct grade_limits limits;
static long output_limit, limit_hits;
static char error_text[2 * KEPT_STDERR];
static size_t error_length;
static int may_share = 1;

#ifdef GRADE_SANITIZED
enum { IS_SANITIZED = 1 };
#else
enum { IS_SANITIZED = 0 };
#endif

static char *read_requests(void) {
  size_t length = 0, capacity = 0;
  char *text = NULL;
  for (ssize_t got = 1; got > 0; length += (size_t)(got > 0 ? got : 0)) {
    if (capacity - length < 4096 && !(text = realloc(text, capacity = capacity * 2 + (1 << 16)))) _exit(DRIVER_TROUBLE);
    got = read(0, text + length, capacity - length - 1);
  }
  text[length] = '\0';
  return text;
}

static long reduced(long limit, long least) {
  if (limit_hits < HITS_AT_FULL_LIMIT || limit <= least) return limit;
  return limit / LIMIT_DIVISOR > least ? limit / LIMIT_DIVISOR : least;
}

/* Reads what is waiting and returns its length. Only the end of standard error is kept: a sanitizer reports there. */
static long drain(struct pollfd *stream, int is_error) {
  static char block[KEPT_STDERR];
  if (!stream->revents) return 0;
  ssize_t length = read(stream->fd, block, sizeof block);
  if (length <= 0) {
    close(stream->fd);
    stream->fd = -1;
    return 0;
  }
  if (!is_error) return length;
  if (error_length > KEPT_STDERR) {
    memmove(error_text, error_text + error_length - KEPT_STDERR, KEPT_STDERR);
    error_length = KEPT_STDERR;
  }
  memcpy(error_text + error_length, block, (size_t)length);
  error_length += (size_t)length;
  return length;
}

/* Returns the limit that the game passed, or NULL with its status. */
static const char *await_game(pid_t game, struct pollfd streams[2], int *status) {
  struct grade_watch watch = {.limits = limits};
  watch.limits.cpu_ms = reduced(limits.cpu_ms, SHORTEST_MS);
  watch.limits.idle_ms = reduced(limits.idle_ms, SHORTEST_MS);
  grade_watch_renew(&watch);
  long calls = 0, games = 0, printed = 0, most_printed = reduced(output_limit, 1 << 14);
  for (;;) {
    int is_open = streams[0].fd >= 0 || streams[1].fd >= 0;
    int ready = is_open ? poll(streams, 2, SAMPLE_MS) : 0;
    if (ready <= 0 && waitpid(game, status, WNOHANG) == game) return NULL;
    if (!is_open) usleep(50);
    if (calls != grade_progress->calls) {
      calls = grade_progress->calls;
      printed = 0;
      /* Naps add up over a game, or a sleep in every call would never be caught. */
      long idle_ms = games == grade_progress->games ? watch.idle_ms : 0;
      games = grade_progress->games;
      grade_watch_renew(&watch);
      watch.idle_ms = idle_ms;
    }
    if (grade_progress->is_reporting) grade_watch_renew(&watch);
    if (ready > 0) printed += drain(&streams[0], 0) + drain(&streams[1], 1);
    if (printed > most_printed) return "output";
    if (grade_now_ms() - watch.sampled_at < SAMPLE_MS) continue;
    /* A game that waits for us to read its output is not idle. */
    long idle_before = watch.idle_ms;
    const char *limit = grade_watch_check(&watch);
    if (ready > 0 || grade_progress->finished) watch.idle_ms = idle_before;
    if (limit && strcmp(limit, "idle") == 0 && watch.idle_ms == idle_before) continue;
    if (limit) return strcmp(limit, "cpu") == 0 && printed > most_printed / 16 ? "output" : limit;
  }
}

static void report_ending(const char *limit, int status) {
  int is_whole = grade_progress->finished || grade_progress->replaying;
  grade_reply("\n");
  if (error_length > 0 && (!is_whole || getenv("GRADE_EXPLAIN"))) {
    grade_reply("@grade stderr ");
    for (size_t index = 0; index < error_length; index++) grade_reply_escaped(error_text[index]);
    grade_reply("\n");
  }
  if (is_whole) grade_reply("@grade done\n");
  else if (limit) grade_reply("@grade done %d limit %s\n", grade_progress->inside, limit);
  else if (WIFSIGNALED(status)) grade_reply("@grade done %d signal %d\n", grade_progress->inside, WTERMSIG(status));
  else grade_reply("@grade done %d exit %d\n", grade_progress->inside, WEXITSTATUS(status));
  grade_replies_flush();
}

/* A program can stay under the limit in every call and still take an hour. */
static int is_slow_overall(long more_games) {
  static long games;
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage.ru_utime.tv_sec * 1000 > limits.cpu_ms * (SLOW_CALLS_IN_ALL + (games += more_games) / LIMIT_DIVISOR);
}

/* Not strstr: a sanitizer's version measures all the remaining text on each call. */
static const char *next_game(const char *requests) {
  do requests = strchr(requests, '\n') + 1;
  while (*requests && strncmp(requests, "NewGame", 7) != 0);
  return requests;
}

static int is_shared(const char *requests) {
  return may_share && *requests && strncmp(strchr(requests, '\n') - 6, "shared", 6) == 0;
}

/* The parent closes the last game, since only it can say how the fork ended. */
static void play_games(const struct grade_student *student, const char *requests) {
  pid_t self = getpid();
  long flushed_at = grade_now_ms();
  for (;; grade_progress->games++) {
    const char *next = next_game(requests);
    grade_heap_fill(requests);
    grade_play(student, requests, next);
    if (getpid() != self) return;
    if (!is_shared(requests) || !is_shared(next)) break;
    grade_progress->replaying = 0;
    grade_reply("@grade done\n");
    grade_replies_keep();
    if (grade_now_ms() - flushed_at > FLUSH_MS) {
      grade_replies_flush();
      flushed_at = grade_now_ms();
    }
    requests = next;
  }
  grade_progress->finished = 1;
}

/* Returns the first game that is still to be played. */
static const char *run_fork(const struct grade_student *student, const char *requests) {
  int output[2], errors[2], status = 0;
  if (pipe(output) != 0 || pipe(errors) != 0) _exit(DRIVER_TROUBLE);
  *grade_progress = (struct grade_progress){0};
  error_length = 0;
  pid_t game = fork();
  if (game < 0) _exit(DRIVER_TROUBLE);
  if (game == 0) {
    setpgid(0, 0);
    dup2(output[1], 1);
    dup2(errors[1], 2);
#ifndef __linux__
    struct rlimit seconds = {1 + limits.cpu_ms / 1000, 2 + limits.cpu_ms / 1000}; /* nothing else measures CPU here */
    setrlimit(RLIMIT_CPU, &seconds);
#endif
    play_games(student, requests);
    _exit(0);
  }
  setpgid(game, game);
  close(output[1]);
  close(errors[1]);
  struct pollfd streams[2] = {{output[0], POLLIN, 0}, {errors[0], POLLIN, 0}};
  const char *limit = await_game(game, streams, &status);
  grade_end_descendants(game);
  for (int index = 0; index < 2; index++)
    if (streams[index].fd >= 0) close(streams[index].fd);
  for (long over = grade_progress->games; over > 0 && *requests; over--) requests = next_game(requests);
  if (is_slow_overall(grade_progress->games + 1)) limit_hits++;
  if (!grade_progress->finished && (limit || !IS_SANITIZED)) may_share = 0;
  if (!grade_progress->finished && grade_progress->games > 0) {
    grade_replies_drop_unkept();
    grade_replies_flush();
    return requests;
  }
  if (limit) limit_hits++;
  report_ending(limit, status);
  return *requests ? next_game(requests) : requests;
}

void grade_drive(const struct grade_student *student) {
  static char output_buffer[BUFSIZ];
  const char *settings = getenv("GRADE_LIMITS");
  if (!settings || sscanf(settings, "%ld %ld %ld %ld %ld %ld %ld", &limits.cpu_ms, &limits.idle_ms, &limits.wall_ms,
                          &limits.memory_mb, &limits.processes, &output_limit, &limit_hits) != 7)
    _exit(DRIVER_TROUBLE);
  char *requests = read_requests();
  /* A game that asks for input waits for ever, as it would at a keyboard. */
  int silence[2];
  if (pipe(silence) != 0 || dup2(silence[0], 0) < 0) _exit(DRIVER_TROUBLE);
  setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
  grade_adopt_orphans();
  grade_replies_open();
  grade_reply("@grade hello 1 %s%s\n", grade_game_name, grade_heap_open() ? " leaks" : "");
  grade_replies_flush();
  for (const char *rest = requests; *rest;) rest = run_fork(student, rest);
  _exit(0);
}
