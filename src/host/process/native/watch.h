/* Holds a process's descendants to limits. Without /proc only the wall clock is watched. */
#ifndef GRADE_WATCH_H
#define GRADE_WATCH_H

#include <sys/types.h>

struct grade_limits {
  long cpu_ms;  /* since the last renewal, like the next two */
  long idle_ms; /* asleep or waiting: unlike wall time, it does not grow on a busy machine */
  long wall_ms;
  long memory_mb;
  long processes;
};

struct grade_watch {
  struct grade_limits limits;
  long renewed_at, sampled_at, cpu_at_renewal, idle_ms;
};

long grade_now_ms(void);

/* Orphans become our children, so not even setsid takes a process out of sight. */
void grade_adopt_orphans(void);

/* Starts the three time limits afresh. */
void grade_watch_renew(struct grade_watch *watch);

/* The limit that was passed ("cpu", "idle", "wall", "memory", "processes"), or NULL. */
const char *grade_watch_check(struct grade_watch *watch);

/* Kills and reaps the group and every other descendant. */
void grade_end_descendants(pid_t group);

#endif
