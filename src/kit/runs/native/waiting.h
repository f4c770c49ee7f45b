#ifndef GRADE_WAITING_H
#define GRADE_WAITING_H

#include <sys/types.h>

enum state { BUSY, WAITING, UNKNOWABLE };

/*
 * WAITING when every thread under `program` sleeps, and one of them sleeps until `input` has something to read.
 * A wait that a timer will end within `patience_ms` does not count, since more may be printed first.
 */
enum state state_of(pid_t program, int input, long patience_ms);

#endif
