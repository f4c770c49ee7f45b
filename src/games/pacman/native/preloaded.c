/*
 * The way in for an ordinary Linux executable: preloaded, it stands in for main. GRADE_FUNCTIONS holds the functions'
 * addresses from the symbol table (0 for none), GRADE_LAYOUT each member's offset and size and then the enum values.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

#include "student.h"

enum { ENUM_COUNT = 8 };

static long offsets[MEMBER_COUNT], sizes[MEMBER_COUNT];
static int enums[ENUM_COUNT];

static long read_member(void *game, int member) {
  const void *place = (const char *)game + offsets[member];
  switch (sizes[member]) {
    case 1: return *(const signed char *)place;
    case 2: return *(const short *)place;
    case 4: return *(const int *)place;
    default: return *(const long *)place;
  }
}

static void set_state(void *game, int state) {
  long value = state;
  memcpy((char *)game + offsets[STATE], &value, (size_t)sizes[STATE]);
}

static int read_cell(void *game, int row, int column) { return ((char **)read_member(game, GRID))[row][column]; }

/* The first object listed is the executable. */
static int take_load_address(struct dl_phdr_info *object, size_t size, void *address) {
  (void)size;
  *(ElfW(Addr) *)address = object->dlpi_addr;
  return 1;
}

static int drive(int argc, char **argv, char **environment) {
  (void)argc, (void)argv, (void)environment;
  struct grade_student student = {.member = read_member, .set_state = set_state, .cell = read_cell, .enums = enums};
  student.added_requests = getenv("GRADE_ADDED");
  ElfW(Addr) base = 0;
  dl_iterate_phdr(take_load_address, &base);
  char *cursor = getenv("GRADE_FUNCTIONS");
  for (int function = 0; function < FUNCTION_COUNT; function++) {
    unsigned long address = strtoul(cursor, &cursor, 16);
    student.functions[function] = address ? (void *)(base + address) : NULL;
  }
  cursor = getenv("GRADE_LAYOUT");
  for (int member = 0; member < MEMBER_COUNT; member++) {
    offsets[member] = strtol(cursor, &cursor, 10);
    sizes[member] = strtol(cursor, &cursor, 10);
  }
  for (int index = 0; index < ENUM_COUNT; index++) enums[index] = (int)strtol(cursor, &cursor, 10);
  unsetenv("LD_PRELOAD"); /* a program that the game starts must keep its own main */
  grade_drive(&student);
  return 0;
}

typedef int start_function(void *, int, char **, void *, void *, void *, void *);

int __libc_start_main(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini, void *stack_end) {
  start_function *start = (start_function *)dlsym(RTLD_NEXT, "__libc_start_main");
  return start(getenv("GRADE_FUNCTIONS") ? (void *)drive : main, argc, argv, init, fini, loader_fini, stack_end);
}
