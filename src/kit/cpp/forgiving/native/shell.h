/* Windows's commands, such as "cls" and "pause", mean nothing to a shell here, and starting one is slow. */
#pragma GCC system_header
#include <stdlib.h>

static inline int grade_no_shell(const char *command) { return 0; }
#ifdef __cplusplus
#include <cstdlib>
namespace std { using ::grade_no_shell; }
#endif
#define system(command) grade_no_shell(command)
