/* The hooks in the student's code. They count work, record what ran, and act out the edits that are switched on. */
#include <string.h>

#include "edits.h"

int grade_jump;
long grade_forced;
const void *grade_arguments[MOST_SITES];
struct grade_menu grade_menus[MOST_SITES];
struct edit grade_kept[MOST_KEPT];
void (*grade_on_gap)(void);

static struct edit *active[MOST_SITES];
static long last_values[MOST_SITES], last_entry;
static struct edit *storing;

void grade_edit_switch(struct edit *edit, int is_on) {
  edit->evaluations = 0;
  for (int index = 0; index < edit->site_count; index++) active[edit->sites[index]] = is_on ? edit : NULL;
  if (edit->condition >= 0) active[edit->condition] = is_on ? edit : NULL;
}

static void note_change(const struct edit *edit) {
  if (edit >= grade_kept && edit < grade_kept + MOST_KEPT && grade_record->reach < MOST_STEPS)
    grade_record->changes[grade_record->reach] |= 1 << (edit - grade_kept);
}

static long from_menu(const struct operand *operand) {
  const struct grade_menu *menu = &grade_menus[operand->number];
  return menu->call(menu->menu, operand->entry);
}

static long load(long place, int size) {
  switch (size) {
    case 1: return *(const char *)place;
    case 2: return *(const short *)place;
    case 4: return *(const int *)place;
    default: return *(const long *)place;
  }
}

static long value_of(const struct operand *operand) {
  switch (operand->kind) {
    case CONSTANT: return operand->number;
    case LAST: return last_values[operand->number];
    case VALUE: return from_menu(operand);
    default: return load(from_menu(operand), operand->size);
  }
}

static long combine(struct edit *edit, long a, long b) {
  switch (edit->operation) {
    case FIRST: return a;
    case NOT: return !a;
    case SECOND: return b;
    case NEGATE: return -a;
    case ADD: return a + b;
    case SUBTRACT: return a - b;
    case MULTIPLY: return a * b;
    case EQUAL: return a == b;
    case UNEQUAL: return a != b;
    case LESS: return a < b;
    case AT_MOST: return a <= b;
    case GREATER: return a > b;
    case AT_LEAST: return a >= b;
    case NTH: return (++edit->evaluations == a) == b;
    case FROM_NTH: return (++edit->evaluations >= a) == b;
    default:
      if (b == 0) grade_game_abandon();
      return edit->operation == DIVIDE ? a / b : a % b;
  }
}

static long evaluate(struct edit *edit) {
  if (edit->first && !!evaluate(edit->first) == edit->is_either) return edit->is_either;
  return combine(edit, value_of(&edit->a), value_of(&edit->b));
}

static void assign(struct edit *edit, long place, int size, long operand) {
  long before = load(place, size), after = combine(edit, before, operand);
  memcpy((void *)place, &after, (size_t)size);
  if (load(place, size) != before) note_change(edit);
}

void grade_store(long place, int size, long value) {
  struct edit *edit = storing;
  note_change(edit);
  if (edit->a.kind == PLACE) assign(edit, from_menu(&edit->a), edit->a.size, value);
  else assign(edit, place, size, value);
}

long grade_table_entry(long place, long table, int size) {
  last_entry = (place - table) / size;
  return place;
}

long grade_tap(int site, long value) {
  struct edit *edit = active[site];
  last_values[site] = value;
  if (!edit) return value;
  /* The old body now always runs, so the branch is taken either way, and the gap in it looks at the true value. */
  if (site == edit->condition) return 1;
  long result;
  switch (edit->use) {
    case AND: result = value && evaluate(edit); break;
    case OR: result = value || evaluate(edit); break;
    case WHEN: result = last_entry == edit->a.entry ? edit->a.number : last_entry == edit->b.entry ? edit->b.number : value; break;
    case SWAP: result = value == edit->a.number ? edit->b.number : value == edit->b.number ? edit->a.number : value; break;
    default: result = evaluate(edit);
  }
  if (result != value) note_change(edit);
  return last_values[site] = result;
}

int grade_gap(int site) {
  struct game_record *record = grade_record;
  if (!record) return 0; /* a global's constructor */
  if (grade_on_gap) grade_on_gap();
  record->last_site = site;
  if (++record->work > record->most_work) grade_game_abandon();
  if (record->wants_hits && record->reach < MOST_STEPS) record->hits[record->reach][site / 8] |= 1 << site % 8;
  struct edit *edit = active[site];
  if (!edit) return 0;
  if (edit->condition >= 0 && !last_values[edit->condition]) return note_change(edit), 0;
  long forced = edit->extra;
  switch (edit->use) {
    case ASSIGN: assign(edit, from_menu(&edit->a), edit->a.size, value_of(&edit->b)); return 0;
    case EVALUATE: grade_forced = value_of(&edit->b); value_of(&edit->a); note_change(edit); return 0;
    case JUMP: if (!evaluate(edit)) return 0; break;
    case RETURN: forced = evaluate(edit); break;
    default: storing = edit;
  }
  note_change(edit);
  grade_forced = forced;
  grade_jump = edit->jump;
  return 1;
}
