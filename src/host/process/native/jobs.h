/*
 * What a job's program finds open. One that is asked to be a server may fork for each job in place of being executed
 * again: it receives a byte with the job's files, and answers with how the job ended. One that ignores the line just runs.
 */
#ifndef GRADE_JOBS_H
#define GRADE_JOBS_H

#include <sys/socket.h>

/* What is written to the trace goes to the grader, apart from the program's own output. */
enum { GRADE_SERVER_LINE = 198, GRADE_TRACE_FILE = 199 };

/* After standard input, output and error. */
enum { GRADE_JOB_TRACE = 3, GRADE_JOB_FOLDER, GRADE_JOB_FILES };

union grade_job_message {
  struct cmsghdr head;
  char bytes[CMSG_SPACE(GRADE_JOB_FILES * sizeof(int))];
};

struct grade_job_end {
  int status;
  int is_serving; /* no process of the job is left, so the server may stay */
};

#endif
