/* What the parts of the preloaded library share. */
#ifndef MAZE_HOST_H
#define MAZE_HOST_H

enum { LONGEST_ORDER = 4096 };

/* From a game to the host. */
struct notice {
  enum { WAITING, BRANCH_ENDED } kind;
  int value; /* the process that waits, or the branch's wait status */
};

/* False in the host, whose own clock and sleeps stay real. */
extern int maze_in_game;

/* Makes the clock and every source of chance a function of the seed. */
void maze_fix_chance(unsigned long seed, int seeds_rand);
void maze_pass_time(long seconds);

/* A game's standard input comes from the host over this socket, a line at a time. */
void maze_listen_to(int socket);
void maze_replace_stdin(void);

#endif
