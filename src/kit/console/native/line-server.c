/*
 * Runs an interactive program a line at a time. Preloaded into the program, it takes over before main and forks a new
 * game for each seed. Commands arrive on descriptor 3, a line each:
 *
 *   S<seed> <seeds rand>   start a game                       B   go on in a copy of the game
 *   L<ms> <text>           move the clock on, type a line     R   drop the copy and return
 *   C<ms>                  set the CPU limit for one step
 *
 * S and L are answered with "<bytes> <state>\n" and what the game printed. The state is like "waiting 0", "exit 0",
 * "signal 11" or "limit cpu".
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "line-server.h"
#include "watch.h"

enum { GRADER = 3, SAMPLE_MS = 10, MOST_KEPT_BYTES = 65536, GAMES_ON_ONE_CORE = 8, ZERO_WHEN_FREED = 0x100 };

static struct grade_watch watch;
static long output_bytes;
static int screen, channel = -1;
static pid_t game, copy;
static int is_in_copy;
static char game_state[32];

static void give_up(const char *what) {
  dprintf(GRADER, "0 trouble %s: %m\n", what);
  _exit(1);
}

static void note_status(int status) {
  if (WIFEXITED(status)) sprintf(game_state, "exit %d", WEXITSTATUS(status));
  else if (WTERMSIG(status) == SIGXFSZ) strcpy(game_state, "limit output");
  else sprintf(game_state, "signal %d", WTERMSIG(status));
}

static void end_game(void) {
  if (!game) return;
  int status = 0;
  kill(-game, SIGKILL);
  waitpid(game, &status, 0);
  note_status(status);
  grade_end_descendants(game);
  close(channel);
  game = copy = 0;
}

static void end_copy(void) {
  struct notice notice;
  if (!copy) return;
  kill(copy, SIGKILL);
  while (recv(channel, &notice, sizeof notice, 0) > 0 && notice.kind != COPY_ENDED) continue;
  copy = 0;
}

/* Returns the process that now waits for a line, or 0 if it has ended. */
static pid_t await_prompt(void) {
  struct notice notice;
  grade_watch_renew(&watch);
  while (poll(&(struct pollfd){channel, POLLIN, 0}, 1, SAMPLE_MS) <= 0) {
    const char *limit = grade_watch_check(&watch);
    if (!limit) continue;
    copy ? end_copy() : end_game();
    sprintf(game_state, "limit %s", limit);
    return 0;
  }
  if (recv(channel, &notice, sizeof notice, 0) <= 0) end_game();
  else if (notice.kind == WAITING) return strcpy(game_state, "waiting 0"), notice.pid;
  else note_status(notice.status);
  return copy = 0;
}

static void reply(void) {
  static char text[MOST_KEPT_BYTES];
  char header[64];
  ssize_t length = pread(screen, text, sizeof text, 0);
  if (length < 0 || ftruncate(screen, 0) != 0) give_up("reading the screen");
  struct iovec parts[] = {{header, (size_t)sprintf(header, "%zd %s\n", length, game_state)}, {text, (size_t)length}};
  if (writev(GRADER, parts, 2) < 0) _exit(1);
}

/* Server and game never run at once, and waking another core costs more than a step, so both stay on one core. Every
   few games they are unpinned, so that the scheduler can move them off a busy one. */
static void pin_to_core(void) {
  static cpu_set_t allowed;
  static int games;
  cpu_set_t one;
  if (games == 0 && sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, ++games % GAMES_ON_ONE_CORE == 0 ? &allowed : &one);
}

/* Done once before forking, to save the time in every game. */
static void start_cpp_streams(void) {
  static char initialiser;
  void (*start)(void *) = dlsym(RTLD_DEFAULT, "_ZNSt8ios_base4InitC1Ev");
  if (start) start(&initialiser);
}

/* A program may rely on uninitialised memory being 0, as it is on a fresh heap. To keep that true, the server zeroes
   what it frees and uses up the free blocks before it forks. */
static void fill_heap_holes(void) {
  static void *volatile filler;
  for (struct mallinfo heap; heap = mallinfo(), heap.fordblks > heap.keepcost && (filler = malloc(1));) continue;
}

/* Returns true in the new game. */
static int start_game(const char *arguments) {
  unsigned long seed = 0;
  int seeds_rand = 0, ends[2];
  sscanf(arguments, "%lu %d", &seed, &seeds_rand);
  end_game();
  grade_tidy_folder();
  is_in_copy = 0;
  pin_to_core();
  fill_heap_holes();
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0 || (game = fork()) < 0) give_up("starting a game");
  setpgid(game, game);
  channel = ends[0];
  close(ends[game ? 1 : 0]);
  if (game) return 0;
  mallopt(M_PERTURB, 0);
  close(GRADER);
  dup2(screen, 1);
  dup2(screen, 2);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){output_bytes, output_bytes});
  grade_buffer_like_terminal();
  grade_read_input_from(ends[1]);
  grade_make_deterministic(seed, seeds_rand);
  return 1;
}

static void run_command(const char *command) {
  int is_alive = is_in_copy ? copy : game;
  if (command[0] == 'C') watch.limits.cpu_ms = atol(command + 1);
  else if (command[0] == 'R') end_copy(), is_in_copy = 0;
  else if (is_alive) send(channel, command, strlen(command), MSG_NOSIGNAL);
  if (command[0] == 'B' && is_alive) {
    is_in_copy = 1;
    copy = await_prompt();
    if (!copy && game) give_up("copying a game");
  }
  if (command[0] != 'L') return;
  if (is_alive) await_prompt();
  else strcpy(game_state, "limit stopped");
  reply();
}

__attribute__((constructor)) static void serve(void) {
  static char command[LONGEST_COMMAND];
  struct grade_limits *limits = &watch.limits;
  const char *settings = getenv("GRADE_LINE_SERVER_LIMITS");
  if (!settings) return;
  mallopt(M_PERTURB, ZERO_WHEN_FREED);
  sscanf(settings, "%ld %ld %ld %ld %ld %ld", &limits->cpu_ms, &limits->idle_ms, &limits->wall_ms, &limits->memory_mb,
         &limits->processes, &output_bytes);
  unsetenv("GRADE_LINE_SERVER_LIMITS");
  unsetenv("LD_PRELOAD");
  grade_furnish_folder(getenv("GRADE_HANDED_IN"));
  unsetenv("GRADE_HANDED_IN");
  start_cpp_streams();
  grade_replace_stdin();
  grade_adopt_orphans();
  screen = memfd_create("screen", 0);
  FILE *commands = fdopen(GRADER, "r");
  if (screen < 0 || !commands || fcntl(screen, F_SETFL, O_APPEND) != 0) give_up("making a screen");
  dprintf(GRADER, "0 waiting 0\n");
  while (fgets(command, sizeof command, commands)) {
    if (command[0] != 'S') run_command(command);
    else if (start_game(command + 1)) return;
    else await_prompt(), reply();
  }
  end_game();
  _exit(0);
}
