#ifndef LAB6_H
#define LAB6_H

const int FOOD_SCORE = 10;
const int CAPSULE_SCORE = 50;
const int GHOST_SCORE = 200;
const int CAPSULE_DURATION = 10;
const int MAX_GHOSTS = 30;

typedef enum gameState { losing, onGoing, winning } GameState;
typedef enum direction { up, down, left, right, idle } Direction;

struct GhostNode {
    int r, c;
    Direction facing;
    bool onFood;
    bool onCapsule;
    GhostNode* next;
};

typedef struct game {
    char** grid;
    int rows;
    int columns;
    int foodCount;
    int score;
    GameState state;
    GhostNode* head;
    int length;
    int pac_r, pac_c;
    int energy;
    bool ghosts_turn;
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
