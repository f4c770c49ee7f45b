/* The fork server, and what a game's driver gives it. */
#ifndef GRADE_FORK_SERVER_H
#define GRADE_FORK_SERVER_H

#include <stddef.h>

/* How the driver reaches the student's code. The server only passes it on. */
struct grade_student;

/* fork-server.c: answers the requests on standard input, then exits. */
void grade_drive(const struct grade_student *student);

/* The driver's: the name in the greeting, and the function that answers the requests of one game. */
extern const char grade_game_name[];
void grade_play(const struct grade_student *student, const char *requests, const char *end);

/* replies.c: replies wait in memory shared with the parent, where they outlive a crash. */
void grade_replies_open(void);
void grade_reply(const char *format, ...) __attribute__((format(printf, 1, 2)));
void grade_reply_escaped(int byte);
void grade_replies_mute(int muted);
void grade_replies_flush(void);
void grade_replies_keep(void);
void grade_replies_drop_unkept(void);

struct grade_progress {
  volatile long calls, games; /* games that are over, of those which share this fork */
  volatile int inside; /* the driver's number for the function that is running */
  volatile int replaying, finished;
  volatile int is_reporting; /* and so perhaps waiting for the grader, which is not the student's fault */
};
extern struct grade_progress *grade_progress;

/* heap.c: the blocks that the student's code holds. */
int grade_heap_open(void);
void grade_heap_fill(const char *request);
void grade_heap_record(void);
size_t grade_heap_block_size(const void *address);
size_t grade_heap_blocks(void);
void grade_heap_report(int describe);

#endif
