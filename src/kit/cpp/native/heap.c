/*
 * Keeps a table of the heap blocks allocated during a game. Under AddressSanitizer its hooks feed the table; with
 * glibc the allocator is wrapped; elsewhere leaks cannot be checked.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "fork-server.h"

enum { MOST_BLOCKS = 1 << 16 };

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

int grade_heap_open(void) { return __sanitizer_install_malloc_and_free_hooks(remember, forget) != 0; }
static void describe_block(const void *address) { __asan_describe_address((void *)address); }

#elif defined(__GLIBC__)

/* Room after each block, so that an overflow which was already charged does not also wreck the game. */
#ifndef GRADE_SLACK
#define GRADE_SLACK 0
#endif

/* The byte that AddressSanitizer fills with: an uninitialised member then looks the same in every build. */
enum { FILLER = 0xbe, MOST_FILLED = 1 << 20 };

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void __libc_free(void *);

static size_t padded(size_t size) { return size > SIZE_MAX - GRADE_SLACK ? size : size + GRADE_SLACK; }

void *malloc(size_t size) {
  void *address = __libc_malloc(padded(size));
  if (address && is_recording) memset(address, FILLER, size < MOST_FILLED ? padded(size) : MOST_FILLED);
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

int grade_heap_open(void) { return (void)remember, (void)forget, 0; }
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
