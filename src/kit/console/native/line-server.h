/* What the parts of the preloaded library share. */
#ifndef GRADE_LINE_SERVER_H
#define GRADE_LINE_SERVER_H

enum { LONGEST_COMMAND = 4096 };

/* From a game to the server. */
struct notice {
  enum { WAITING, COPY_ENDED } kind;
  int pid;    /* WAITING: the process that wants a line */
  int status; /* COPY_ENDED: the copy's wait status */
};

/* False in the server, whose own clock and sleeps stay real. */
extern int grade_in_game;

/* Makes the clock and every source of randomness a function of the seed. */
void grade_make_deterministic(unsigned long seed, int seeds_rand);
void grade_advance_clock(long milliseconds);
/* Starts a new count of the clock's readings, which is how a busy wait is detected. */
void grade_reset_clock_readings(void);

/* A game's standard input comes from the server over this socket, a line at a time. */
void grade_read_input_from(int socket);
void grade_replace_stdin(void);

/* Buffers standard output as a terminal does. A crash writes a mark, and then what was still in the buffer. */
void grade_buffer_like_terminal(void);

/* Links the files that were handed in into the working folder. */
void grade_furnish_folder(const char *files);
/* Removes what a game wrote there, such as a high score, so that the next one does not depend on it. */
void grade_tidy_folder(void);

#endif
