#define _GNU_SOURCE
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fork-server.h"

enum { REPORT = 3, CAPACITY = 1 << 18, LONGEST_PIECE = 256 };

static struct {
  struct grade_progress progress;
  size_t length, kept, sent; /* so that the parent can finish what a killed fork began to send */
  char text[CAPACITY];
} *shared;

static int is_muted;
struct grade_progress *grade_progress;

void grade_replies_open(void) {
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  if (shared == MAP_FAILED) _exit(70);
  grade_progress = &shared->progress;
}

void grade_replies_mute(int muted) { is_muted = muted; }

void grade_replies_flush(void) {
  size_t length = shared->length < CAPACITY ? shared->length : CAPACITY;
  grade_progress->is_reporting = 1;
  while (shared->sent < length) {
    ssize_t written = write(REPORT, shared->text + shared->sent, length - shared->sent);
    if (written < 0 && errno != EINTR) _exit(70);
    if (written > 0) shared->sent += (size_t)written;
  }
  shared->length = shared->kept = shared->sent = 0;
  grade_progress->is_reporting = 0;
}

/* Marks the end of a game. It leaves room for a whole generated game, so that one can still be dropped. */
void grade_replies_keep(void) {
  if (shared->length > CAPACITY / 4) grade_replies_flush();
  shared->kept = shared->length;
}

void grade_replies_drop_unkept(void) { shared->length = shared->kept; }

static char *room(void) {
  if (shared->length > CAPACITY - LONGEST_PIECE) grade_replies_flush();
  return shared->text + shared->length;
}

void grade_reply(const char *format, ...) {
  if (is_muted) return;
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(room(), LONGEST_PIECE, format, arguments);
  va_end(arguments);
  shared->length += (size_t)(length < LONGEST_PIECE ? length : LONGEST_PIECE - 1);
}

void grade_reply_escaped(int byte) {
  if (is_muted) return;
  byte &= 0xff;
  if (byte < ' ' || byte > '~' || byte == '|' || byte == '\\') {
    grade_reply("\\x%02x", byte);
    return;
  }
  *room() = (char)byte;
  shared->length++;
}
