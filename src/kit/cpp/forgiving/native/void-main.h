/* Gives a "void main" another name, and calls it from a proper one. */
#pragma GCC system_header
void grade_void_main(GRADE_MAIN_PARAMETERS);
int main(int count, char **words) {
  ((void (*)(int, char **))grade_void_main)(count, words);
  return 0;
}
#define main grade_void_main
