/* A game's working folder: scratch space that holds a link to each file that was handed in. */
#define _GNU_SOURCE
#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "line-server.h"

void grade_furnish_folder(const char *files) {
  char path[PATH_MAX];
  DIR *folder = files ? opendir(files) : NULL;
  if (!folder) return;
  for (struct dirent *entry; (entry = readdir(folder));)
    if (snprintf(path, sizeof path, "%s/%s", files, entry->d_name) > 0 && symlink(path, entry->d_name) != 0) continue;
  closedir(folder);
}

void grade_tidy_folder(void) {
  static DIR *folder;
  if (!folder && !(folder = opendir("."))) return;
  rewinddir(folder);
  for (struct dirent *entry; (entry = readdir(folder));)
    if (entry->d_type == DT_REG) unlink(entry->d_name);
}
