/*
 * The heap of a game on trial. It starts afresh for each game, so that a bad edit cannot spoil the next one's, and it
 * stands in for AddressSanitizer, which would make each crash a thousand times dearer.
 */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "edits.h"

#ifdef __GLIBC__

enum { FENCES = 256, ROOM = 64, ARENA_BYTES = 1 << 24, MOST_BLOCKS = 1 << 12, FREED = 0xdd };

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void __libc_free(void *);

static struct block {
  char *address;
  size_t size;
} blocks[MOST_BLOCKS];
static char *arena, *fenced;
static size_t page, used, fences_used;
static int count, fence, fill, is_in_game;

/* Fenced blocks have a page each, between pages that cannot be touched. */
int grade_arena_open(void) {
  page = (size_t)sysconf(_SC_PAGESIZE);
  size_t fenced_bytes = (2 * FENCES + 1) * page;
  fenced = mmap(NULL, fenced_bytes + ARENA_BYTES + page, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (fenced == MAP_FAILED) _exit(70);
  arena = fenced + fenced_bytes;
  mprotect(arena, ARENA_BYTES, PROT_READ | PROT_WRITE);
  for (size_t index = 0; index < FENCES; index++) mprotect(fenced + (2 * index + 1) * page, page, PROT_READ | PROT_WRITE);
  return 1;
}

void grade_arena_begin(int game_fence, int game_fill) {
  used = fences_used = count = 0;
  fence = game_fence, fill = game_fill;
  is_in_game = 1;
}

/* Returns how many blocks were never freed. */
int grade_arena_end(void) {
  is_in_game = 0;
  return count;
}

static char *place_for(size_t size) {
  if (fence != NO_FENCE && size <= page && fences_used < FENCES)
    return fenced + (2 * fences_used++ + 1) * page + (fence == FENCE_AFTER ? page - size : 0);
  if (size > ARENA_BYTES || used + size + 3 * ROOM > ARENA_BYTES) grade_game_abandon();
  size_t length = (size + 3 * ROOM - 1) / ROOM * ROOM;
  char *start = memset(arena + used, 0, length);
  used += length;
  return start + ROOM;
}

void *malloc(size_t size) {
  if (!is_in_game) return __libc_malloc(size);
  if (count == MOST_BLOCKS) grade_game_abandon();
  char *address = place_for(size);
  blocks[count++] = (struct block){address, size};
  grade_record->work += (long)(size / ROOM);
  return memset(address, fill, size);
}

void *calloc(size_t items, size_t item_size) {
  return is_in_game ? memset(malloc(items * item_size), 0, items * item_size) : __libc_calloc(items, item_size);
}

static int is_ours(const char *address) { return fenced && address >= fenced && address < arena + ARENA_BYTES; }

/* Freeing twice, or inside a block, ends the game. */
static struct block *block_at(const void *address) {
  for (int index = count; index-- > 0;)
    if (blocks[index].address == address) return &blocks[index];
  grade_game_abandon();
}

void free(void *address) {
  if (!is_ours(address)) return __libc_free(address);
  if (!is_in_game) return;
  struct block *block = block_at(address);
  if (fence != NO_FENCE) memset(address, FREED, block->size);
  *block = blocks[--count];
}

void *realloc(void *old, size_t size) {
  if (!old) return malloc(size);
  if (!is_ours(old)) return __libc_realloc(old, size);
  size_t old_size = block_at(old)->size;
  void *address = memcpy(malloc(size), old, old_size < size ? old_size : size);
  free(old);
  return address;
}

#else

int grade_arena_open(void) { return 0; }
void grade_arena_begin(int fence, int fill) { (void)fence, (void)fill; }
int grade_arena_end(void) { return 0; }

#endif
