#ifndef LAB6_H
#define LAB6_H

const int FOOD_SCORE = 10;
const int CAPSULE_SCORE = 50;
const int GHOST_SCORE = 200;
const int CAPSULE_DURATION = 10;
const int MAX_GHOSTS = 30;

typedef enum gameState { losing, onGoing, winning } GameState;
typedef enum direction { up, down, left, right, idle } Direction;

typedef struct game {
    char** grid;
    int rows;
    int columns;
    int foodCount;
    int score;
    GameState state;

    char** items;
    int playerRow;
    int playerCol;
    int timer;
    int slowPhase;

    int numGhosts;
    int ghostRow[MAX_GHOSTS];
    int ghostCol[MAX_GHOSTS];
    int ghostDir[MAX_GHOSTS];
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

// game.cpp
bool isInside(Game* game, int r, int c);
void refreshCell(Game* game, int r, int c);

// ghosts.cpp
int findGhost(Game* game, int r, int c);
void eatGhost(Game* game, int index);
void refreshGhosts(Game* game);

#endif
