/* What the C libraries of Visual Studio, MinGW and macOS have beyond ours. Each piece is there only for a file that was
   seen to lack it, so none can clash with a student's own function of that name. */
#pragma GCC system_header
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#ifdef __cplusplus
#define GRADE_TEMPLATE(...) __VA_ARGS__
#else
#define GRADE_TEMPLATE(...)
#endif

/* The _s functions take a size after each %c, %s and %[, and the plain ones do not. */
#define GRADE_SCAN(name, call, ...)                                                       \
  static inline int name(__VA_ARGS__ const char *format, ...) {                           \
    void *to[16] = {0};                                                                   \
    int count = 0;                                                                        \
    va_list rest;                                                                         \
    va_start(rest, format);                                                               \
    for (const char *at = format; count < 16 && (at = strchr(at, '%')) && at[1]; at++) {  \
      int stores = at[1] != '%' && at[1] != '*';                                          \
      at += 1 + strspn(at + 1, "*0123456789hlLjzt");                                      \
      if (stores) to[count++] = va_arg(rest, void *);                                     \
      if (stores && *at && strchr("cs[", *at)) (void)va_arg(rest, unsigned);              \
      if (!*at) break;                                                                    \
    }                                                                                     \
    va_end(rest);                                                                         \
    return call;                                                                          \
  }
#define GRADE_PLACES \
  to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11], to[12], to[13], to[14], to[15]

#ifdef GRADE_WANTS_scanf_s
GRADE_SCAN(scanf_s, scanf(format, GRADE_PLACES), )
#endif
#ifdef GRADE_WANTS_sscanf_s
GRADE_SCAN(sscanf_s, sscanf(text, format, GRADE_PLACES), const char *text, )
#endif
#ifdef GRADE_WANTS_fscanf_s
GRADE_SCAN(fscanf_s, fscanf(file, format, GRADE_PLACES), FILE *file, )
#endif
#ifdef GRADE_WANTS_printf_s
#define printf_s printf
#endif
#ifdef GRADE_WANTS_fprintf_s
#define fprintf_s fprintf
#endif
#ifdef GRADE_WANTS_vsprintf_s
#define vsprintf_s vsnprintf
#endif
#ifdef GRADE_WANTS__snprintf
#define _snprintf snprintf
#endif

#ifdef GRADE_WANTS_sprintf_s
static inline int sprintf_s(char *to, size_t room, const char *format, ...) {
  va_list rest;
  va_start(rest, format);
  int length = vsnprintf(to, room, format, rest);
  va_end(rest);
  return length;
}
GRADE_TEMPLATE(template <size_t room, class... Any> int sprintf_s(char (&to)[room], const char *format, Any... rest) {
  return snprintf(to, room, format, rest...);
})
#endif

/* Text that does not fit is cut, where Windows would stop the program. */
static inline int grade_append(char *to, size_t room, size_t used, const char *from, size_t most) {
  size_t length = strnlen(from, most), kept = used + length < room ? length : room - used - 1;
  if (used >= room) return ERANGE;
  memcpy(to + used, from, kept);
  to[used + kept] = '\0';
  return kept == length ? 0 : ERANGE;
}
#ifdef GRADE_WANTS_strcpy_s
static inline int strcpy_s(char *to, size_t room, const char *from) { return grade_append(to, room, 0, from, room); }
GRADE_TEMPLATE(template <size_t room> int strcpy_s(char (&to)[room], const char *from) { return strcpy_s(to, room, from); })
#endif
#ifdef GRADE_WANTS_strcat_s
static inline int strcat_s(char *to, size_t room, const char *from) { return grade_append(to, room, strlen(to), from, room); }
GRADE_TEMPLATE(template <size_t room> int strcat_s(char (&to)[room], const char *from) { return strcat_s(to, room, from); })
#endif
#ifdef GRADE_WANTS_strncpy_s
static inline int strncpy_s(char *to, size_t room, const char *from, size_t most) { return grade_append(to, room, 0, from, most); }
GRADE_TEMPLATE(template <size_t room> int strncpy_s(char (&to)[room], const char *from, size_t most) {
  return strncpy_s(to, room, from, most);
})
#endif
#ifdef GRADE_WANTS_strncat_s
static inline int strncat_s(char *to, size_t room, const char *from, size_t most) {
  return grade_append(to, room, strlen(to), from, most);
}
GRADE_TEMPLATE(template <size_t room> int strncat_s(char (&to)[room], const char *from, size_t most) {
  return strncat_s(to, room, from, most);
})
#endif
#ifdef GRADE_WANTS__TRUNCATE
#define _TRUNCATE ((size_t)-1)
#endif
#ifdef GRADE_WANTS_memcpy_s
static inline int memcpy_s(void *to, size_t room, const void *from, size_t count) {
  return count > room ? ERANGE : (memcpy(to, from, count), 0);
}
#endif
#ifdef GRADE_WANTS_memmove_s
static inline int memmove_s(void *to, size_t room, const void *from, size_t count) {
  return count > room ? ERANGE : (memmove(to, from, count), 0);
}
#endif
#ifdef GRADE_WANTS_strtok_s
#define strtok_s strtok_r
#endif
#ifdef GRADE_WANTS_strnlen_s
#define strnlen_s strnlen
#endif

static inline char *grade_read_line(char *to, size_t room) {
  if (!fgets(to, (int)room, stdin)) return NULL;
  to[strcspn(to, "\n")] = '\0';
  return to;
}
#ifdef GRADE_WANTS_gets_s
static inline char *gets_s(char *to, size_t room) { return grade_read_line(to, room); }
GRADE_TEMPLATE(template <size_t room> char *gets_s(char (&to)[room]) { return grade_read_line(to, room); })
#endif
#ifdef GRADE_WANTS_gets
#define gets(to) grade_read_line(to, 4096)
#endif

#ifdef GRADE_WANTS_errno_t
typedef int errno_t;
#endif
#ifdef GRADE_WANTS_rsize_t
typedef size_t rsize_t;
#endif
#ifdef GRADE_WANTS_fopen_s
static inline int fopen_s(FILE **file, const char *name, const char *mode) { return (*file = fopen(name, mode)) ? 0 : errno; }
#endif
#ifdef GRADE_WANTS_localtime_s
static inline int localtime_s(struct tm *parts, const time_t *moment) { return !localtime_r(moment, parts); }
#endif
#ifdef GRADE_WANTS_ctime_s
static inline int ctime_s(char *to, size_t room, const time_t *moment) { return grade_append(to, room, 0, ctime(moment), room); }
#endif
#ifdef GRADE_WANTS_rand_s
#define rand_s(number) (*(number) = grade_random_word(), 0)
#endif
#ifdef GRADE_WANTS_arc4random
#define arc4random() grade_random_word()
#endif
#ifdef GRADE_WANTS_arc4random_uniform
#define arc4random_uniform(bound) (grade_random_word() % (bound))
#endif
#ifdef GRADE_WANTS_sranddev
#define sranddev() srand(grade_random_word())
#endif
#ifdef GRADE_WANTS_srandomdev
#define srandomdev() srandom(grade_random_word())
#endif
#if defined GRADE_WANTS_rand_s || defined GRADE_WANTS_arc4random || defined GRADE_WANTS_arc4random_uniform || \
    defined GRADE_WANTS_sranddev || defined GRADE_WANTS_srandomdev
#include <sys/random.h>
static inline unsigned grade_random_word(void) {
  unsigned word = 0;
  return getentropy(&word, sizeof word) ? 0 : word;
}
#endif

static inline char *grade_digits(int number, char *to, int base) {
  char digits[34], *first = digits + 33;
  int is_negative = number < 0 && base == 10;
  unsigned rest = is_negative ? 0u - (unsigned)number : (unsigned)number;
  *first = '\0';
  do *--first = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
  while (rest /= base);
  if (is_negative) *--first = '-';
  return strcpy(to, first);
}
#ifdef GRADE_WANTS_itoa
#define itoa grade_digits
#endif
#ifdef GRADE_WANTS__itoa
#define _itoa grade_digits
#endif
#ifdef GRADE_WANTS__itoa_s
static inline int _itoa_s(int number, char *to, size_t room, int base) { return !grade_digits(number, to, base); }
GRADE_TEMPLATE(static inline int _itoa_s(int number, char *to, int base) { return !grade_digits(number, to, base); })
#endif

static inline char *grade_recased(char *text, int (*recase)(int)) {
  for (char *at = text; *at; at++) *at = (char)recase((unsigned char)*at);
  return text;
}
#ifdef GRADE_WANTS_strlwr
#define strlwr(text) grade_recased(text, tolower)
#endif
#ifdef GRADE_WANTS__strlwr
#define _strlwr(text) grade_recased(text, tolower)
#endif
#ifdef GRADE_WANTS__strlwr_s
#define _strlwr_s(text, ...) (!grade_recased(text, tolower))
#endif
#ifdef GRADE_WANTS_strupr
#define strupr(text) grade_recased(text, toupper)
#endif
#ifdef GRADE_WANTS__strupr
#define _strupr(text) grade_recased(text, toupper)
#endif
#ifdef GRADE_WANTS__strupr_s
#define _strupr_s(text, ...) (!grade_recased(text, toupper))
#endif
#ifdef GRADE_WANTS_stricmp
#define stricmp strcasecmp
#endif
#ifdef GRADE_WANTS__stricmp
#define _stricmp strcasecmp
#endif
#ifdef GRADE_WANTS_strcmpi
#define strcmpi strcasecmp
#endif
#ifdef GRADE_WANTS__strcmpi
#define _strcmpi strcasecmp
#endif
#ifdef GRADE_WANTS__strnicmp
#define _strnicmp strncasecmp
#endif
#ifdef GRADE_WANTS__strdup
#define _strdup strdup
#endif

#ifdef GRADE_WANTS___int64
#define __int64 long long
#endif
#ifdef GRADE_WANTS___int32
#define __int32 int
#endif
#ifdef GRADE_WANTS___forceinline
#define __forceinline inline
#endif
#ifdef GRADE_WANTS__countof
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#endif
#ifdef GRADE_WANTS___max
#define __max(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifdef GRADE_WANTS___min
#define __min(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifdef GRADE_WANTS__sleep
#define _sleep(milliseconds) ((void)(milliseconds))
#endif
#ifdef GRADE_WANTS__getpid
#include <unistd.h>
#define _getpid getpid
#endif
#ifdef GRADE_WANTS__fileno
#define _fileno fileno
#endif
#ifdef GRADE_WANTS__setmode
#include <locale.h>
/* A program sets the mode in order to print wide characters, for which ours needs a locale. */
#define _setmode(file, mode) (setlocale(LC_CTYPE, "C.UTF-8") ? 0 : -1)
#endif
#ifdef GRADE_WANTS__CrtDumpMemoryLeaks
#define _CrtDumpMemoryLeaks() ((void)0)
#endif
#ifdef GRADE_WANTS__CrtSetDbgFlag
#define _CrtSetDbgFlag(...) ((void)0)
#endif

/* windows.h has these two as macros, which take numbers of different types. */
#ifdef GRADE_WANTS_max
#ifdef __cplusplus
template <class A, class B> auto max(A a, B b) -> decltype(a + b) { return a > b ? a : b; }
#else
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
#endif
#ifdef GRADE_WANTS_min
#ifdef __cplusplus
template <class A, class B> auto min(A a, B b) -> decltype(a + b) { return a < b ? a : b; }
#else
#define min(a, b) ((a) < (b) ? (a) : (b))
#endif
#endif
#ifdef GRADE_WANTS_clrscr
static inline void clrscr(void) {}
#endif
