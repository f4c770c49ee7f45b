/* Stand-ins for what only Windows has. They are forced in only after a build has failed for want of one. */
#include <stdio.h>
#include <string.h>

#define scanf_s scanf
#define sscanf_s sscanf
#define printf_s printf
#define gets_s(text, size) fgets(text, size, stdin)
#define _getch getchar
#define getch getchar
#define _kbhit() 1
#define kbhit() 1
#define Sleep(milliseconds) ((void)(milliseconds))
