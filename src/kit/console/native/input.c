/* A game's standard input: it tells the server whenever it wants a line, so a prompt is detected without a timeout. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "line-server.h"

static int server;
static char command[LONGEST_COMMAND + 1];
static size_t consumed, length;
static FILE *first_stdin;

static void tell(struct notice notice) { send(server, &notice, sizeof notice, 0); }
static void tell_waiting(void) { tell((struct notice){WAITING, .pid = (int)syscall(SYS_getpid)}); }

/* The copy takes the server's commands until it ends. This process waits meanwhile, still at its prompt. */
static void fork_copy(void) {
  int status = 0;
  pid_t copy = fork();
  if (copy == 0) return tell_waiting();
  while (copy > 0 && waitpid(copy, &status, 0) < 0 && errno == EINTR) continue;
  tell((struct notice){COPY_ENDED, .status = status});
}

static void await_line(void) {
  fflush(stdout);
  tell_waiting();
  for (;;) {
    ssize_t received = recv(server, command, LONGEST_COMMAND, 0);
    if (received < 0 && errno == EINTR) continue;
    if (received <= 0) _exit(0);
    command[received] = '\0';
    if (command[0] == 'B') fork_copy();
    if (command[0] != 'L') continue;
    char *space;
    grade_advance_clock(strtol(command + 1, &space, 10));
    grade_reset_clock_readings();
    consumed = (size_t)(space + 1 - command);
    length = (size_t)received;
    return;
  }
}

static ssize_t read_line(void *unused, char *buffer, size_t room) {
  if (consumed == length) await_line();
  size_t count = length - consumed < room ? length - consumed : room;
  memcpy(buffer, command + consumed, count);
  consumed += count;
  return (ssize_t)count;
}

/* Fails as on a terminal. Any other error would make cin.sync() break the stream. */
static int refuse_seek(void *unused, off64_t *offset, int whence) {
  errno = ESPIPE;
  return -1;
}

void grade_read_input_from(int socket) { server = socket; }

void grade_replace_stdin(void) {
  first_stdin = stdin;
  stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_line, .seek = refuse_seek});
  stdin->_fileno = 0; /* an unsynchronised std::cin asks for it, and then calls read */
}

ssize_t read(int file, void *buffer, size_t room) {
  return grade_in_game && file == 0 ? read_line(NULL, buffer, room) : syscall(SYS_read, file, buffer, room);
}

/* std::cin is made before the stream is replaced, and keeps the first one. */
static FILE *current(FILE *stream) { return stream == first_stdin ? stdin : stream; }

#undef getc
int getc(FILE *stream) { return fgetc(current(stream)); }

#undef fread
size_t fread(void *buffer, size_t size, size_t count, FILE *stream) {
  static size_t (*real)(void *, size_t, size_t, FILE *);
  if (!real) real = dlsym(RTLD_NEXT, "fread");
  return real(buffer, size, count, current(stream));
}

int ungetc(int character, FILE *stream) {
  static int (*real)(int, FILE *);
  if (!real) real = dlsym(RTLD_NEXT, "ungetc");
  return real(character, current(stream));
}
