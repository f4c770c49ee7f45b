/* Keys without Enter, for a program that is given lines. */
#ifndef GRADE_CONIO_H
#define GRADE_CONIO_H
#pragma GCC system_header
#include <stdio.h>

/* The line break after a key is no key. An empty line is Enter. */
static inline int _getch(void) {
  int key = getchar();
  if (key == '\n') return '\r';
  int next = getchar();
  if (next != '\n') ungetc(next, stdin);
  return key;
}

static inline int _getche(void) { return putchar(_getch()); }
static inline int _putch(int character) { return putchar(character); }
/* The game then waits for the key, so no time passes between two of them. */
static inline int _kbhit(void) { return 1; }
static inline int getch(void) { return _getch(); }
static inline int getche(void) { return _getche(); }
static inline int putch(int character) { return _putch(character); }
static inline int kbhit(void) { return _kbhit(); }
#define _cprintf printf
#define cprintf printf

#endif
