/*
 * typist terminal|pipes scripted|live|live-to-end PATIENCE_MS command [argument...]
 *
 * Gives a command our standard input a line at a time, each only once the command waits for it, and passes its output
 * on. Each wait is told on descriptor 3 as the number of bytes printed so far. It exits 0 when the command ends or waits
 * for a line that there is not, and 1 where waiting cannot be seen.
 *
 * Live is for a person to read: standard error goes with the output, and how the command ended is told too, as "exit 0" or
 * "signal 11". With live-to-end, the command then finds the end of its input, as after Ctrl-D.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "waiting.h"

/* A terminal takes a piece of this size without blocking. */
enum { REPORT = 3, PIECE = 1024, LOOK_AGAIN_MS = 1, CTRL_D = 4 };

struct channel {
  int ours, theirs;
};

static unsigned long printed;
static int is_terminal, is_live, ends_input;

/* Raw, so that every byte passes unchanged. It serves only to make the C library flush before it reads. */
static int open_terminal(struct channel *channel) {
  struct termios mode;
  channel->ours = posix_openpt(O_RDWR | O_NOCTTY);
  if (channel->ours < 0 || grantpt(channel->ours) != 0 || unlockpt(channel->ours) != 0) return 0;
  channel->theirs = open(ptsname(channel->ours), O_RDWR | O_NOCTTY);
  if (channel->theirs < 0 || tcgetattr(channel->theirs, &mode) != 0) return 0;
  cfmakeraw(&mode);
  /* Only a terminal that gathers lines can end its input. It is given no key that edits them. */
  if (is_live) {
    memset(mode.c_cc, _POSIX_VDISABLE, sizeof mode.c_cc);
    mode.c_cc[VEOF] = CTRL_D;
    mode.c_cc[VMIN] = 1;
    mode.c_lflag |= ICANON;
  }
  return tcsetattr(channel->theirs, TCSANOW, &mode) == 0;
}

static int open_pipes(struct channel *input, struct channel *output) {
  int in[2], out[2];
  if (pipe(in) != 0 || pipe(out) != 0) return 0;
  *input = (struct channel){.ours = in[1], .theirs = in[0]};
  *output = (struct channel){.ours = out[0], .theirs = out[1]};
  return 1;
}

static void pass_on(int output) {
  char block[4096];
  for (ssize_t length; (length = read(output, block, sizeof block)) > 0; printed += (unsigned long)length)
    fwrite(block, 1, (size_t)length, stdout);
  /* A limit may end us at any moment. */
  fflush(stdout);
}

static size_t next_piece(char *piece) {
  size_t length = 0;
  for (int byte = 0; length < PIECE && byte != '\n' && (byte = getchar()) != EOF;) piece[length++] = (char)byte;
  return length;
}

static int tell_ending(int status) {
  if (is_live && WIFEXITED(status)) dprintf(REPORT, "exit %d\n", WEXITSTATUS(status));
  else if (is_live) dprintf(REPORT, "signal %d\n", WTERMSIG(status));
  return 0;
}

/* A terminal's input ends for one read only, so this is done at each wait. */
static int end_input(struct channel *input) {
  if (is_terminal) return write(input->ours, &(char){CTRL_D}, 1) == 1;
  close(input->ours);
  input->ours = -1;
  return 1;
}

static int type_into(pid_t program, struct channel input, struct channel output, long patience_ms) {
  char piece[PIECE + 1];
  for (int is_at_line_start = 1, status;;) {
    int has_ended = waitpid(program, &status, WNOHANG) == program;
    enum state state = has_ended ? BUSY : state_of(program, input.theirs, patience_ms);
    pass_on(output.ours);
    if (has_ended) return tell_ending(status);
    if (state == UNKNOWABLE) return 1;
    if (state == BUSY) {
      poll(&(struct pollfd){output.ours, POLLIN, 0}, 1, LOOK_AGAIN_MS);
      continue;
    }
    size_t length = next_piece(piece);
    if (length == 0 && ends_input) {
      if (!end_input(&input)) return 1;
      continue;
    }
    if (is_at_line_start) dprintf(REPORT, "%lu\n", printed);
    if (length == 0) return kill(program, SIGKILL) != 0;
    is_at_line_start = piece[length - 1] == '\n';
    /* This hands over part of a line. */
    if (is_live && is_terminal && !is_at_line_start) piece[length++] = CTRL_D;
    if (write(input.ours, piece, length) != (ssize_t)length) return 1;
  }
}

int main(int argc, char **argv) {
  struct channel input, output;
  if (argc < 5) return 1;
  is_terminal = strcmp(argv[1], "terminal") == 0;
  is_live = strcmp(argv[2], "scripted") != 0;
  ends_input = strcmp(argv[2], "live-to-end") == 0;
  int is_open = is_terminal ? open_terminal(&input) && open_terminal(&output) : open_pipes(&input, &output);
  pid_t program = is_open ? fork() : -1;
  if (program < 0) return 1;
  if (program == 0) {
    dup2(input.theirs, 0);
    dup2(output.theirs, 1);
    if (is_live) dup2(output.theirs, 2);
    const int unwanted[] = {REPORT, input.ours, input.theirs, output.ours, output.theirs};
    for (size_t index = 0; index < sizeof unwanted / sizeof *unwanted; index++) close(unwanted[index]);
    execvp(argv[4], argv + 4);
    _exit(127);
  }
  fcntl(output.ours, F_SETFL, O_NONBLOCK);
  return type_into(program, input, output, atol(argv[3]));
}
