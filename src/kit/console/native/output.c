/* A game's standard output, buffered as on a terminal, so that a crash shows what the student would not have seen. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <unistd.h>

#include "line-server.h"

/* As UNSHOWN_MARK in interactive-program.ts. */
static const char UNSHOWN_MARK[] = "\1unshown\1";
static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};

/* A terminal's buffer has this size. */
static char buffer[1024];
/* For a crash that has used up the game's own. */
static char spare_stack[65536];

static void write_unshown(int crash) {
  size_t length = __fpending(stdout);
  if (length > 0 && length <= sizeof buffer && write(1, UNSHOWN_MARK, sizeof UNSHOWN_MARK - 1) > 0)
    length = (size_t)write(1, buffer, length);
  raise(crash);
}

void grade_buffer_like_terminal(void) {
  setvbuf(stdout, buffer, _IOLBF, sizeof buffer);
  sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
  struct sigaction action = {.sa_handler = write_unshown, .sa_flags = SA_RESETHAND | SA_ONSTACK};
  for (size_t index = 0; index < sizeof CRASHES / sizeof *CRASHES; index++) sigaction(CRASHES[index], &action, NULL);
}
