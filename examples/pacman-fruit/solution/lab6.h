#ifndef LAB6_H
#define LAB6_H

const int FOOD_SCORE = 10;
const int CAPSULE_SCORE = 50;
const int GHOST_SCORE = 200;
const int CAPSULE_DURATION = 10;
const int MAX_GHOSTS = 30;
const int FRUIT_SCORE = 100;

typedef enum gameState { losing, onGoing, winning } GameState;
typedef enum direction { up, down, left, right, idle } Direction;

typedef struct cell {
    int r;
    int c;
} Cell;

typedef struct ghost {
    Cell cell;
    Direction heading;
} Ghost;

typedef struct game {
    char** grid;  // as on the screen, without the border; rows are not NUL-terminated
    int rows;
    int columns;
    int foodCount;
    int score;
    GameState state;

    char** terrain;  // walls, food, capsules and fruit, kept apart so that ghosts can cover them
    bool hasPacman;
    Cell pacman;
    Ghost ghosts[MAX_GHOSTS];
    int ghostCount;
    int powerLeft;
    bool justAteCapsule;  // the countdown starts on the turn after
    bool ghostsRest;
} Game;

// Part A. Every Add function returns whether it added anything.
Game* NewGame(int rows, int columns);
void EndGame(Game* game);
bool AddWall(Game* game, int r, int c);
bool AddFood(Game* game, int r, int c);
bool AddPacman(Game* game, int r, int c);
void MovePacman(Game* game, Direction direction);

// Part B
bool AddCapsule(Game* game, int r, int c);
bool AddGhost(Game* game, int r, int c, Direction direction);
void MoveGhosts(Game* game);
bool AddFruit(Game* game, int r, int c);

// Provided in io.cpp
void PrintGame(Game* game);
void PlayGame(Game* game);

#endif
