/* The way in for source: linked with the student's objects. GRADE_FUNCTIONS names their symbols, "-" for none. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "student.h"

extern const int grade_enums[];
long grade_member(void *game, int member);
void grade_set_state(void *game, int state);
int grade_cell(void *game, int row, int column);

/* Linked last, so this runs after the student's globals are constructed and before their main, if they have one. */
__attribute__((constructor)) static void take_over(void) {
  struct grade_student student = {.member = grade_member, .set_state = grade_set_state, .cell = grade_cell, .enums = grade_enums};
  student.added_requests = getenv("GRADE_ADDED");
  char *symbols = strdup(getenv("GRADE_FUNCTIONS"));
  for (int function = 0; function < FUNCTION_COUNT && symbols; function++)
    student.functions[function] = dlsym(RTLD_DEFAULT, strsep(&symbols, " "));
  grade_drive(&student);
}

__attribute__((weak)) int main(void) { return 0; }
