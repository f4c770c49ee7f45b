/* A game's standard input: it tells the host whenever it wants a line, so nobody has to sleep and guess. */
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

#include "host.h"

static int host;
static char order[LONGEST_ORDER + 1];
static size_t handed, length;
static FILE *first_stdin;

static void tell(int kind, int value) { send(host, &(struct notice){kind, value}, sizeof(struct notice), 0); }

/* The copy answers the host until it ends, and then this game is still at its prompt. */
static void branch(void) {
  int status = 0;
  pid_t copy = fork();
  if (copy == 0) return tell(WAITING, (int)syscall(SYS_getpid));
  while (copy > 0 && waitpid(copy, &status, 0) < 0 && errno == EINTR) continue;
  tell(BRANCH_ENDED, status);
}

static void await_line(void) {
  tell(WAITING, (int)syscall(SYS_getpid));
  for (;;) {
    ssize_t received = recv(host, order, LONGEST_ORDER, 0);
    if (received < 0 && errno == EINTR) continue;
    if (received <= 0) _exit(0);
    order[received] = '\0';
    if (order[0] == 'B') branch();
    maze_pass_time(order[0] == 'T' ? atol(order + 1) : 0);
    if (order[0] != 'L') continue;
    handed = 1;
    length = (size_t)received;
    return;
  }
}

static ssize_t read_line(void *unused, char *buffer, size_t room) {
  if (handed == length) await_line();
  size_t count = length - handed < room ? length - handed : room;
  memcpy(buffer, order + handed, count);
  handed += count;
  return (ssize_t)count;
}

/* As a terminal answers. Any other failure would make cin.sync() break the stream. */
static int refuse_seek(void *unused, off64_t *offset, int whence) {
  errno = ESPIPE;
  return -1;
}

void maze_listen_to(int socket) { host = socket; }

void maze_replace_stdin(void) {
  first_stdin = stdin;
  stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_line, .seek = refuse_seek});
  stdin->_fileno = 0; /* an unsynchronised std::cin asks for it, and then calls read */
}

ssize_t read(int file, void *buffer, size_t room) {
  return maze_in_game && file == 0 ? read_line(NULL, buffer, room) : syscall(SYS_read, file, buffer, room);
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
