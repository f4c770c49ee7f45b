/* As in a project without Unicode: every character is a char. */
#ifndef GRADE_TCHAR_H
#define GRADE_TCHAR_H
#pragma GCC system_header
#include <stdio.h>
#include <string.h>

typedef char TCHAR, _TCHAR;
#define _T(text) text
#define _TEXT(text) text
#define _tmain main
#define wmain main
#define _tprintf printf
#define _tcslen strlen
#define _tcscpy strcpy
#define _tcscmp strcmp

#endif
