/*
 * Linked into a student's program. It forks for each run, since the sanitizers take longer to start than most runs take,
 * and writes to the trace, a line each:
 *   S <address>  the program has started
 *   B <address>  a block of code, the first time that it runs
 *   F <address>  a frame of the stack at a fault, a crash or a stop, the innermost first
 * Addresses are as the executable's debug information has them. Students define functions called read, kill or raise,
 * so the system is reached by number.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

#include "../../../host/process/native/jobs.h"

/* A block begins with a call, so no two are closer than BLOCK_BYTES. */
enum { BLOCK_BYTES = 4, BLOCK_SLOTS = 1 << 20, MOST_FRAMES = 48 };

extern const ElfW(Ehdr) __ehdr_start;
extern const char __etext[];
#ifdef __GLIBC__
extern pid_t __fork(void);
#define fork __fork
#endif

static char has_run[BLOCK_SLOTS];
static uintptr_t last_block;
static int has_started; /* the sanitizers' own constructors come before the fork */

static void trace(char kind, uintptr_t address) {
  char line[] = "? 00000000\n";
  int saved = errno;
  if (__ehdr_start.e_type == ET_DYN) address -= (uintptr_t)&__ehdr_start;
  line[0] = kind;
  for (int digit = 0; digit < 8; digit++) line[9 - digit] = "0123456789abcdef"[address >> 4 * digit & 15];
  syscall(SYS_write, GRADE_TRACE_FILE, line, sizeof line - 1);
  errno = saved;
}

void __sanitizer_cov_trace_pc(void) {
  uintptr_t block = last_block = (uintptr_t)__builtin_return_address(0) - 1;
  char *slot = &has_run[block / BLOCK_BYTES % BLOCK_SLOTS];
  if (*slot || !has_started) return;
  *slot = 1;
  trace('B', block);
}

static _Unwind_Reason_Code trace_frame(struct _Unwind_Context *frame, void *left) {
  int is_exact = 0;
  uintptr_t address = _Unwind_GetIPInfo(frame, &is_exact);
  if (address > (uintptr_t)&__ehdr_start && address < (uintptr_t)__etext) trace('F', address - !is_exact);
  return --*(int *)left > 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void trace_stack(void) { _Unwind_Backtrace(trace_frame, &(int){MOST_FRAMES}); }

static void on_fault(void) {
  static int has_faulted;
  if (has_faulted++) return;
  trace_stack();
  /* For a stack that leads nowhere. */
  trace('F', last_block);
  /* On a terminal, the student would have seen this much. */
  fflush(stdout);
}

void __asan_on_error(void) { on_fault(); }
void __ubsan_on_report(void) { on_fault(); }

static void on_crash(int number) {
  on_fault();
  syscall(SYS_kill, syscall(SYS_getpid), number);
}

/* Where no sanitizer does. */
static void watch_for_crashes(void) {
  static char spare_stack[1 << 16];
  static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
  stack_t stack;
  if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE)
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
  for (size_t index = 0; index < sizeof signals / sizeof *signals; index++) {
    struct sigaction present, ours = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    if (sigaction(signals[index], NULL, &present) == 0 && present.sa_handler == SIG_DFL) sigaction(signals[index], &ours, NULL);
  }
}

static void on_stop(int number) {
  trace_stack();
  syscall(SYS_exit_group, 0);
}

/* Given a file with a count of bytes, it stops at what prints the next: the output goes to a file with just that much room. */
static void stop_if_asked(void) {
  uint32_t count;
  struct rlimit room;
  long asked = syscall(SYS_openat, AT_FDCWD, ".grade-stop", O_RDONLY);
  if (asked < 0 || syscall(SYS_read, asked, &count, sizeof count) != sizeof count) return;
  if (getrlimit(RLIMIT_FSIZE, &room) != 0 || room.rlim_cur < count) return;
  syscall(SYS_dup3, syscall(SYS_memfd_create, "output", 0), 1, 0);
  syscall(SYS_lseek, 1, (long)(room.rlim_cur - count), SEEK_SET);
  setvbuf(stdout, NULL, _IONBF, 0);
  sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = on_stop}, NULL);
}

/* Returns in each run's own process, or at once if no server is wanted. */
static void serve(void) {
  static const int places[] = {0, 1, 2, GRADE_TRACE_FILE};
  for (int is_first = 1;; is_first = 0) {
    union grade_job_message files;
    char byte;
    struct iovec body = {&byte, 1};
    struct msghdr message = {.msg_iov = &body, .msg_iovlen = 1, .msg_control = &files, .msg_controllen = sizeof files};
    if (syscall(SYS_recvmsg, GRADE_SERVER_LINE, &message, 0) != 1) {
      if (is_first) return;
      syscall(SYS_exit_group, 0);
    }
    const int *given = (const int *)CMSG_DATA(&files.head);
    syscall(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
    syscall(SYS_prctl, PR_SET_DUMPABLE, 0, 0, 0, 0); /* or one run could change the next through our memory */
    pid_t run = fork();
    if (run == 0) {
      syscall(SYS_prctl, PR_SET_DUMPABLE, 1, 0, 0, 0);
      syscall(SYS_setpgid, 0, 0);
      syscall(SYS_close, GRADE_SERVER_LINE);
      syscall(SYS_fchdir, given[GRADE_JOB_FOLDER]);
      for (int index = 0; index < 4; index++) syscall(SYS_dup3, given[index], places[index], 0);
    }
    for (int index = 0; index < GRADE_JOB_FILES; index++) syscall(SYS_close, given[index]);
    if (run == 0) return;
    struct grade_job_end end = {0};
    if (run < 0 || syscall(SYS_wait4, run, &end.status, 0, NULL) != run) syscall(SYS_exit_group, 1);
    end.is_serving = syscall(SYS_wait4, -1, NULL, WNOHANG | __WALL, NULL) < 0;
    syscall(SYS_write, GRADE_SERVER_LINE, &end, sizeof end);
  }
}

/* For a compiler that cannot clear local variables: main's, at least, start as zeros. */
__attribute__((noinline)) static void clear_stack(void) {
  volatile uintptr_t below[4096];
  for (size_t index = 0; index < sizeof below / sizeof *below; index++) below[index] = 0;
}

/* Before any constructor of the program's, since those may read and print. */
__attribute__((constructor(101))) static void begin(void) {
  watch_for_crashes();
  serve();
  stop_if_asked();
  has_started = 1;
  trace('S', 0);
  errno = 0;
  clear_stack();
}
