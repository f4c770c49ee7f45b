/* Compiled after the student's own source, as C or C++, so it reads their struct however they laid it out. */
#ifdef __cplusplus
#define GRADE_ENUM(type, name) (int)type::name
extern "C" {
#else
#define GRADE_ENUM(type, name) (int)name
#endif

#ifdef __cplusplus
extern
#endif
const int grade_enums[] = {
    GRADE_ENUM(Direction, up),     GRADE_ENUM(Direction, down),    GRADE_ENUM(Direction, left),
    GRADE_ENUM(Direction, right),  GRADE_ENUM(Direction, idle),    GRADE_ENUM(GameState, losing),
    GRADE_ENUM(GameState, onGoing), GRADE_ENUM(GameState, winning)};

/* The cases are enum grade_member of student.h. A grid need not be a pointer, so its first row stands for it. */
__attribute__((no_sanitize("undefined"))) long grade_member(void *grade_game, int grade_which) {
  switch (grade_which) {
    case 0: return &((Game *)grade_game)->grid[0] != 0;
    case 1: return (long)((Game *)grade_game)->rows;
    case 2: return (long)((Game *)grade_game)->columns;
    case 3: return (long)((Game *)grade_game)->foodCount;
    case 4: return (long)((Game *)grade_game)->score;
    default: return (long)((Game *)grade_game)->state;
  }
}

void grade_set_state(void *grade_game, int grade_state) { ((Game *)grade_game)->state = (GameState)grade_state; }

int grade_cell(void *grade_game, int grade_row, int grade_column) {
  return ((Game *)grade_game)->grid[grade_row][grade_column];
}

#ifdef __cplusplus
}
#endif
