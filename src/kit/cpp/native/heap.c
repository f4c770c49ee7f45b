/*
 * Keeps a table of the heap blocks allocated during a game. Under AddressSanitizer its hooks feed the table; with
 * glibc the allocator is wrapped; elsewhere leaks cannot be checked.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fork-server.h"

/* A larger block may come from calloc already zeroed, and a sanitizer's hook cannot tell. */
enum { MOST_BLOCKS = 1 << 16, MOST_FILLED = 1 << 15 };

struct block {
  const void *address;
  size_t size;
  int made_in;
};

/* A game holds few blocks and tends to free the newest, so a list searched from its end is enough. */
static struct block blocks[MOST_BLOCKS];
static size_t count;
static int is_recording;
static char lock;

/* With a period, only blocks that could be arrays of that size are filled, and of each element only one member. */
static struct {
  size_t byte, period, offset, length;
} fill;

void grade_heap_fill(const char *request) {
  size_t *fields[] = {&fill.byte, &fill.period, &fill.offset, &fill.length};
  while (*request != '\n' && *request != 'f') request++;
  char *cursor = *request == 'f' ? (char *)request + strlen("fill") : "";
  for (int index = 0; index < 4; index++) *fields[index] = strtoul(cursor, &cursor, 10);
}

static void spoil(char *address, size_t size) {
  if (!is_recording || !address || !fill.byte || size > MOST_FILLED) return;
  if (!fill.period) memset(address, (int)fill.byte, size);
  else if (size % fill.period == 0)
    for (size_t at = fill.offset; at < size; at += fill.period) memset(address + at, (int)fill.byte, fill.length);
}

static void remember(const volatile void *address, size_t size) {
  if (!is_recording || !address) return;
  while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) continue;
  if (count < MOST_BLOCKS) blocks[count++] = (struct block){(const void *)address, size, grade_progress->inside};
  __atomic_clear(&lock, __ATOMIC_RELEASE);
}

static void forget(const volatile void *address) {
  if (!is_recording || !address) return;
  while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) continue;
  for (size_t index = count; index-- > 0;) {
    if (blocks[index].address != address) continue;
    blocks[index] = blocks[--count];
    break;
  }
  __atomic_clear(&lock, __ATOMIC_RELEASE);
}

#if defined(GRADE_SANITIZED)

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *));
void __asan_describe_address(void *);

int __asan_get_report_access_type(void);
size_t __asan_get_report_access_size(void);
void *__asan_get_report_pc(void);
const char *__asan_get_report_description(void);

/* A whole report takes five times as long as the game. Until a line is wanted, this says all that is read from one. */
void __asan_on_error(void) {
  size_t size = __asan_get_report_access_size();
  if (size == 0 || getenv("GRADE_EXPLAIN")) return;
  dprintf(2, "\n%s of size %zu\n #0 %p\nSUMMARY: AddressSanitizer: %s\n", __asan_get_report_access_type() ? "WRITE" : "READ", size,
          __asan_get_report_pc(), __asan_get_report_description());
  _exit(1);
}

static void on_allocation(const volatile void *address, size_t size) {
  spoil((char *)address, size);
  remember(address, size);
}

int grade_heap_open(void) { return __sanitizer_install_malloc_and_free_hooks(on_allocation, forget) != 0; }
static void describe_block(const void *address) { __asan_describe_address((void *)address); }

#elif defined(__GLIBC__)

/* Room after each block, so that an overflow which was already charged does not also wreck the game. */
#ifndef GRADE_SLACK
#define GRADE_SLACK 0
#endif

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void __libc_free(void *);

static size_t padded(size_t size) { return size > SIZE_MAX - GRADE_SLACK ? size : size + GRADE_SLACK; }

void *malloc(size_t size) {
  void *address = is_recording ? __libc_calloc(1, padded(size)) : __libc_malloc(padded(size));
  spoil(address, size);
  remember(address, size);
  return address;
}

void *calloc(size_t items, size_t item_size) {
  size_t size;
  if (__builtin_mul_overflow(items, item_size, &size)) return errno = ENOMEM, NULL;
  void *address = __libc_calloc(1, padded(size));
  remember(address, size);
  return address;
}

void *realloc(void *old, size_t size) {
  void *address = __libc_realloc(old, size ? padded(size) : 0);
  if (address || !size) forget(old);
  remember(address, size);
  return address;
}

void free(void *address) {
  forget(address);
  __libc_free(address);
}

int grade_heap_open(void) { return 1; }
static void describe_block(const void *address) { (void)address; }

#else

int grade_heap_open(void) { return (void)spoil, (void)remember, (void)forget, 0; }
static void describe_block(const void *address) { (void)address; }

#endif

void grade_heap_record(void) {
  count = 0;
  is_recording = 1;
}

size_t grade_heap_blocks(void) { return count; }

size_t grade_heap_block_size(const void *address) {
  for (size_t index = 0; index < count; index++)
    if (blocks[index].address == address) return blocks[index].size;
  return 0;
}

/* The table holds what two plays of one game left. Half of it is what one play leaks. */
void grade_heap_report(int describe) {
  const struct block *example = &blocks[count - 1];
  size_t bytes = 0;
  is_recording = 0;
  for (size_t index = 0; index < count; index++) bytes += blocks[index].size;
  grade_reply("@grade leak %zu %zu %d\n", (count + 1) / 2, (bytes + 1) / 2, example->made_in);
  if (describe) describe_block(example->address);
}
