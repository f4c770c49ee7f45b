/* The console part of windows.h, drawn with a terminal's escape codes. Nothing here sleeps or makes a sound. */
#ifndef GRADE_WINDOWS_H
#define GRADE_WINDOWS_H
#pragma GCC system_header
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef int BOOL, INT, LONG;
typedef unsigned UINT, DWORD, ULONG, *LPDWORD;
typedef unsigned short WORD, USHORT;
typedef short SHORT;
typedef unsigned char BYTE, UCHAR, BOOLEAN, boolean;
typedef char CHAR, TCHAR, *LPSTR, *LPTSTR;
typedef const char *LPCSTR, *LPCTSTR;
typedef wchar_t WCHAR, *LPWSTR;
typedef const wchar_t *LPCWSTR;
typedef long long LONGLONG;
typedef unsigned long long ULONGLONG;
typedef void *HANDLE, *HWND, *HMODULE, *LPVOID;
typedef struct _COORD { SHORT X, Y; } COORD;
typedef struct _SMALL_RECT { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct tagRECT { LONG left, top, right, bottom; } RECT;
typedef struct _CONSOLE_CURSOR_INFO { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct _CONSOLE_SCREEN_BUFFER_INFO {
  COORD dwSize, dwCursorPosition;
  WORD wAttributes;
  SMALL_RECT srWindow;
  COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;
typedef struct _CONSOLE_FONT_INFOEX {
  ULONG cbSize;
  DWORD nFont;
  COORD dwFontSize;
  UINT FontFamily, FontWeight;
  WCHAR FaceName[32];
} CONSOLE_FONT_INFOEX;

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define VOID void
#define WINAPI
#define CALLBACK
#define TEXT(text) text
#define MAX_PATH 260
#define ZeroMemory(place, size) memset(place, 0, size)
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define STD_ERROR_HANDLE ((DWORD)-12)
#define CP_ACP 0
#define CP_UTF8 65001
#define ENABLE_PROCESSED_INPUT 1
#define ENABLE_LINE_INPUT 2
#define ENABLE_ECHO_INPUT 4
#define ENABLE_QUICK_EDIT_MODE 0x40
#define ENABLE_PROCESSED_OUTPUT 1
#define ENABLE_WRAP_AT_EOL_OUTPUT 2
#ifndef ENABLE_VIRTUAL_TERMINAL_PROCESSING
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 0x0004
#endif
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define BACKGROUND_BLUE 0x10
#define BACKGROUND_GREEN 0x20
#define BACKGROUND_RED 0x40
#define BACKGROUND_INTENSITY 0x80
#define VK_BACK 8
#define VK_TAB 9
#define VK_RETURN 13
#define VK_SHIFT 16
#define VK_ESCAPE 27
#define VK_SPACE 32
#define VK_LEFT 37
#define VK_UP 38
#define VK_RIGHT 39
#define VK_DOWN 40
#define FF_DONTCARE 0
#define FW_NORMAL 400
#define SW_MAXIMIZE 3
#define MB_OK 0
#define SND_SYNC 0
#define SND_ASYNC 1
#define SND_LOOP 8
#define SND_FILENAME 0x20000

/* Calls that change nothing that is printed. They succeed, whatever they are given. */
#ifdef __cplusplus
#define GRADE_IGNORED(name) template <class... Any> inline BOOL name(const Any &...) { return 1; }
#else
#define GRADE_IGNORED(name) static inline BOOL name() { return 1; }
#endif
GRADE_IGNORED(Beep) GRADE_IGNORED(MessageBeep) GRADE_IGNORED(CloseHandle)
GRADE_IGNORED(PlaySound) GRADE_IGNORED(PlaySoundA) GRADE_IGNORED(PlaySoundW)
GRADE_IGNORED(MessageBox) GRADE_IGNORED(MessageBoxA) GRADE_IGNORED(MessageBoxW)
GRADE_IGNORED(SetConsoleTitle) GRADE_IGNORED(SetConsoleTitleA) GRADE_IGNORED(SetConsoleTitleW)
GRADE_IGNORED(OutputDebugString) GRADE_IGNORED(OutputDebugStringA)
GRADE_IGNORED(SetConsoleCP) GRADE_IGNORED(SetConsoleOutputCP) GRADE_IGNORED(SetConsoleMode)
GRADE_IGNORED(SetConsoleCursorInfo) GRADE_IGNORED(FlushConsoleInputBuffer) GRADE_IGNORED(SetConsoleWindowInfo)
GRADE_IGNORED(GetCurrentConsoleFontEx) GRADE_IGNORED(SetCurrentConsoleFontEx)
GRADE_IGNORED(ShowWindow) GRADE_IGNORED(MoveWindow)

static inline void Sleep(DWORD milliseconds) {}
static inline HANDLE GetStdHandle(DWORD which) { return stdout; }
static inline HWND GetConsoleWindow(void) { return stdout; }
static inline DWORD GetLastError(void) { return 0; }
static inline UINT GetConsoleOutputCP(void) { return CP_UTF8; }
static inline BOOL GetWindowRect(HWND window, RECT *place) { return memset(place, 0, sizeof *place) != 0; }
static inline BOOL GetConsoleMode(HANDLE console, DWORD *mode) { return (*mode = 7) != 0; }
static inline BOOL SetConsoleScreenBufferSize(HANDLE console, COORD size) { return 1; }

static inline BOOL GetConsoleCursorInfo(HANDLE console, CONSOLE_CURSOR_INFO *info) {
  info->dwSize = 25;
  return info->bVisible = 1;
}

static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info) {
  const CONSOLE_SCREEN_BUFFER_INFO usual = {{120, 30}, {0, 0}, 7, {0, 0, 119, 29}, {120, 30}};
  *info = usual;
  return 1;
}

static inline ULONGLONG GetTickCount64(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000ULL + now.tv_nsec / 1000000;
}
static inline DWORD GetTickCount(void) { return (DWORD)GetTickCount64(); }
static inline DWORD timeGetTime(void) { return GetTickCount(); }

static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD place) {
  return printf("\033[%d;%dH", place.Y + 1, place.X + 1) > 0;
}

/* Windows has blue in the lowest bit, and a terminal red. Grey on black is the plain look of both. */
static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD colours) {
  const int order[] = {0, 4, 2, 6, 1, 5, 3, 7}, ink = colours & 15, paper = colours >> 4 & 15;
  printf("\033[0m");
  if (ink != 7) printf("\033[%dm", (ink & 8 ? 90 : 30) + order[ink & 7]);
  if (paper != 0) printf("\033[%dm", (paper & 8 ? 100 : 40) + order[paper & 7]);
  return 1;
}

/* These two are how a program clears the screen, which the cursor's move that follows does for a reader. */
static inline BOOL FillConsoleOutputAttribute(HANDLE console, WORD colours, DWORD count, COORD from, DWORD *done) {
  if (done) *done = count;
  return 1;
}
static inline BOOL FillConsoleOutputCharacterA(HANDLE console, int filler, DWORD count, COORD from, DWORD *done) {
  return FillConsoleOutputAttribute(console, 0, count, from, done);
}
#define FillConsoleOutputCharacter FillConsoleOutputCharacterA
#define FillConsoleOutputCharacterW FillConsoleOutputCharacterA

static inline BOOL WriteConsoleA(HANDLE console, const void *text, DWORD count, DWORD *done, void *reserved) {
  if (done) *done = count;
  return fwrite(text, 1, count, stdout) == count;
}
#define WriteConsole WriteConsoleA

/* A line holds its first key down until the program asks about some key again. The arrows are also w, a, s and d. */
__attribute__((weak)) SHORT GetAsyncKeyState(int key) {
  static char asked[256];
  static int held;
  if (!held || asked[key & 255]) {
    int next = getchar();
    held = next == '\n' ? VK_RETURN : toupper(next);
    while (next != '\n' && next != EOF) next = getchar();
    memset(asked, 0, sizeof asked);
  }
  asked[key & 255] = 1;
  return held == (key >= VK_LEFT && key <= VK_DOWN ? "AWDS"[key - VK_LEFT] : key) ? (SHORT)0x8001 : 0;
}
#define GetKeyState GetAsyncKeyState

#endif
