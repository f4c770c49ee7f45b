/* What an instrumented copy of the student's code calls. It stands at the top of each such file; edits.c answers. */
#ifndef GRADE_EDIT_HOOKS_H
#define GRADE_EDIT_HOOKS_H

#ifdef __cplusplus
extern "C" {
#endif

/* Before a statement or a condition. True when an edit takes its place; grade_jump then says with what. */
int grade_gap(int site);
extern int grade_jump;
extern long grade_forced;

/* Around a value, which an edit may change. */
long grade_tap(int site, long value);

/* Around the address of a value in a table, to note which entry is read. */
long grade_table_entry(long place, long table, int size);

/* An assignment whose operator or target the edit chooses. */
void grade_store(long place, int size, long value);

/* The arguments that a function would write to if it took them by reference. */
extern const void *grade_arguments[];

/* A menu gives, by number, the expressions that can be written at some place in a function. */
struct grade_menu {
  long (*call)(void *menu, int entry);
  void *menu;
};
extern struct grade_menu grade_menus[];

#ifdef __cplusplus
}

/* An argument of whatever type is wanted. A cast would have to name the type, which a variable may hide. */
struct grade_argument {
  template <class Type> operator Type() const { return (Type)grade_forced; }
};
template <class Menu> long grade_call(void *menu, int entry) { return (*(Menu *)menu)(entry); }
#define GRADE_MENU(id) auto grade_menu##id = [&](int grade_entry) -> long
#define GRADE_OFFER(id) ; grade_menus[id] = {grade_call<decltype(grade_menu##id)>, &grade_menu##id};
#else
/* A nested function, which only GCC has. */
#define GRADE_MENU(id) long grade_menu##id(void *grade_unused, int grade_entry)
#define GRADE_OFFER(id) grade_menus[id].call = grade_menu##id;
#endif

#endif
