/*
 * The driver for a program that speaks the protocol itself. Each game is one run of its main, in a fork. What it prints
 * lands in memory, where the hooks can see each reply arrive without a system call.
 */
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "edits.h"

enum { MOST_OUTPUT = 1 << 22 };

int main(int argc, char **argv);

static const char *unread;
static int has_greeted;

static void take_replies(void) {
  for (const char *end; *unread && (end = strchr(unread, '\n')); unread = end + 1) {
    const char *reply = memmem(unread, (size_t)(end - unread), "@grade ", strlen("@grade ")), *last = end;
    if (!reply || !has_greeted++) continue;
    while (last[-1] == ' ' || last[-1] == '\r') last--;
    while (reply < last) grade_reply_escaped(*reply++);
    grade_reply_escaped('\n');
  }
}

static int scratch_file(void) {
  char name[] = "grade-XXXXXX";
  int file = mkstemp(name);
  if (file < 0 || unlink(name) != 0) _exit(70);
  return file;
}

void grade_play(const struct grade_student *student, const char *requests, const char *end) {
  int input = scratch_file(), output = scratch_file();
  if (pwrite(input, requests, (size_t)(end - requests), 0) < 0 || ftruncate(output, MOST_OUTPUT) != 0) _exit(70);
  unread = mmap(NULL, MOST_OUTPUT, PROT_READ, MAP_SHARED, output, 0);
  if (unread == MAP_FAILED) _exit(70);
  dup2(input, 0), dup2(output, 1);
  grade_on_gap = take_replies;
  atexit(take_replies);
  (void)student, exit(main(1, (char *[]){"main", NULL}));
}

/* Linked last, so this runs after the student's globals are constructed. */
__attribute__((constructor)) static void take_over(void) { grade_drive(NULL); }
