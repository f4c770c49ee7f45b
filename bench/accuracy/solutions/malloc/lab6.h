#ifndef LAB6_H
#define LAB6_H

#define FOOD_SCORE 10
#define CAPSULE_SCORE 50
#define GHOST_SCORE 200
#define CAPSULE_DURATION 10
#define MAX_GHOSTS 30

typedef enum gameState { losing, onGoing, winning } GameState;
typedef enum direction { up, down, left, right, idle } Direction;

typedef struct ghost {
    int pos;  /* row * columns + column */
    int dr;
    int dc;
    int dead;
} Ghost;

typedef struct game {
    char** grid;
    int rows;
    int columns;
    int foodCount;
    int score;
    GameState state;
    char* dots;  /* food and capsules, row after row */
    Ghost* gh;
    int n_gh;
    int me;
    int turn;
    int super_from;
    int super_until;
} Game;

Game* NewGame(int rows, int columns);
void EndGame(Game* game);
bool AddWall(Game* game, int r, int c);
bool AddFood(Game* game, int r, int c);
bool AddPacman(Game* game, int r, int c);
void MovePacman(Game* game, Direction direction);

bool AddCapsule(Game* game, int r, int c);
bool AddGhost(Game* game, int r, int c, Direction direction);
void MoveGhosts(Game* game);

void PrintGame(Game* game);
void PlayGame(Game* game);

#endif
