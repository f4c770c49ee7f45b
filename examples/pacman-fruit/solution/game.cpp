#include "lab6.h"

const char EMPTY = ' ';
const char WALL = '#';
const char FOOD = '.';
const char CAPSULE = 'o';
const char FRUIT = '%';
const int NO_GHOST = -1;

static char** NewLayer(int rows, int columns) {
    char** layer = new char*[rows];
    for (int r = 0; r < rows; r++) {
        layer[r] = new char[columns];
        for (int c = 0; c < columns; c++) layer[r][c] = EMPTY;
    }
    return layer;
}

static void DeleteLayer(char** layer, int rows) {
    for (int r = 0; r < rows; r++) delete[] layer[r];
    delete[] layer;
}

static bool SameCell(Cell a, Cell b) {
    return a.r == b.r && a.c == b.c;
}

static Cell Neighbour(Cell from, Direction direction) {
    switch (direction) {
        case up: return {from.r - 1, from.c};
        case down: return {from.r + 1, from.c};
        case left: return {from.r, from.c - 1};
        case right: return {from.r, from.c + 1};
        default: return from;
    }
}

static Direction Opposite(Direction direction) {
    switch (direction) {
        case up: return down;
        case down: return up;
        case left: return right;
        case right: return left;
        default: return idle;
    }
}

static bool IsOnBoard(const Game* game, Cell cell) {
    return cell.r >= 0 && cell.r < game->rows && cell.c >= 0 && cell.c < game->columns;
}

static bool IsFloor(const Game* game, Cell cell) {
    return IsOnBoard(game, cell) && game->terrain[cell.r][cell.c] != WALL;
}

static bool IsPacmanAt(const Game* game, Cell cell) {
    return game->hasPacman && SameCell(game->pacman, cell);
}

static int FindGhost(const Game* game, Cell cell) {
    for (int i = 0; i < game->ghostCount; i++) {
        if (SameCell(game->ghosts[i].cell, cell)) return i;
    }
    return NO_GHOST;
}

static bool GhostCanEnter(const Game* game, Cell cell) {
    return IsFloor(game, cell) && FindGhost(game, cell) == NO_GHOST;
}

static bool IsUnoccupied(const Game* game, Cell cell) {
    return GhostCanEnter(game, cell) && !IsPacmanAt(game, cell);
}

static bool IsEmpty(const Game* game, Cell cell) {
    return IsUnoccupied(game, cell) && game->terrain[cell.r][cell.c] == EMPTY;
}

static bool HasPower(const Game* game) {
    return game->powerLeft > 0;
}

// Ghosts go on top, so they hide food and a Pacman they have caught.
static void Redraw(Game* game) {
    for (int r = 0; r < game->rows; r++) {
        for (int c = 0; c < game->columns; c++) game->grid[r][c] = game->terrain[r][c];
    }
    if (game->hasPacman) game->grid[game->pacman.r][game->pacman.c] = 'C';
    char face = HasPower(game) ? 'X' : '@';
    for (int i = 0; i < game->ghostCount; i++) {
        Cell cell = game->ghosts[i].cell;
        game->grid[cell.r][cell.c] = face;
    }
}

Game* NewGame(int rows, int columns) {
    Game* game = new Game();
    game->rows = rows;
    game->columns = columns;
    game->grid = NewLayer(rows, columns);
    game->terrain = NewLayer(rows, columns);
    game->state = onGoing;
    return game;
}

void EndGame(Game* game) {
    DeleteLayer(game->grid, game->rows);
    DeleteLayer(game->terrain, game->rows);
    delete game;
}

bool AddWall(Game* game, int r, int c) {
    if (!IsEmpty(game, {r, c})) return false;
    game->terrain[r][c] = WALL;
    Redraw(game);
    return true;
}

bool AddFood(Game* game, int r, int c) {
    if (!IsEmpty(game, {r, c})) return false;
    game->terrain[r][c] = FOOD;
    game->foodCount++;
    Redraw(game);
    return true;
}

bool AddPacman(Game* game, int r, int c) {
    if (game->hasPacman || !IsEmpty(game, {r, c})) return false;
    game->hasPacman = true;
    game->pacman = {r, c};
    Redraw(game);
    return true;
}

bool AddCapsule(Game* game, int r, int c) {
    if (!IsUnoccupied(game, {r, c}) || game->terrain[r][c] == CAPSULE || game->terrain[r][c] == FRUIT) return false;
    if (game->terrain[r][c] == EMPTY) game->foodCount++;  // upgraded food is already counted
    game->terrain[r][c] = CAPSULE;
    Redraw(game);
    return true;
}

bool AddFruit(Game* game, int r, int c) {
    if (!IsEmpty(game, {r, c})) return false;
    game->terrain[r][c] = FRUIT;
    Redraw(game);
    return true;
}

bool AddGhost(Game* game, int r, int c, Direction direction) {
    if (game->ghostCount == MAX_GHOSTS) return false;
    if (!IsUnoccupied(game, {r, c})) return false;
    game->ghosts[game->ghostCount++] = {{r, c}, direction};
    Redraw(game);
    return true;
}

// Shifts the rest down, because ghosts must keep the order they were added in.
static void EatGhost(Game* game, int index) {
    game->score += GHOST_SCORE;
    game->ghostCount--;
    for (int i = index; i < game->ghostCount; i++) game->ghosts[i] = game->ghosts[i + 1];
}

static void GainPower(Game* game) {
    if (!HasPower(game)) game->ghostsRest = false;  // a refresh keeps the ghosts' rhythm
    game->powerLeft = CAPSULE_DURATION;
    game->justAteCapsule = true;
}

static void EatItem(Game* game, Cell cell) {
    char item = game->terrain[cell.r][cell.c];
    if (item == EMPTY) return;
    game->terrain[cell.r][cell.c] = EMPTY;
    if (item == FRUIT) {
        game->score += FRUIT_SCORE;
        return;
    }
    game->score += item == CAPSULE ? CAPSULE_SCORE : FOOD_SCORE;
    if (item == CAPSULE) GainPower(game);
    game->foodCount--;
    if (game->foodCount == 0) game->state = winning;
}

static void StepPacman(Game* game, Cell target) {
    game->pacman = target;
    int ghost = FindGhost(game, target);
    if (ghost != NO_GHOST && !HasPower(game)) {
        game->state = losing;
        return;
    }
    if (ghost != NO_GHOST) EatGhost(game, ghost);
    EatItem(game, target);
}

void MovePacman(Game* game, Direction direction) {
    if (game->state != onGoing || !game->hasPacman) return;
    game->score--;
    game->justAteCapsule = false;
    Cell target = Neighbour(game->pacman, direction);
    if (IsFloor(game, target)) StepPacman(game, target);
    if (HasPower(game) && !game->justAteCapsule) game->powerLeft--;
    Redraw(game);
}

static void StepGhost(Game* game, Ghost& ghost) {
    Cell ahead = Neighbour(ghost.cell, ghost.heading);
    if (!GhostCanEnter(game, ahead)) {
        ghost.heading = Opposite(ghost.heading);
        ahead = Neighbour(ghost.cell, ghost.heading);
    }
    if (GhostCanEnter(game, ahead)) ghost.cell = ahead;
}

static void StepAllGhosts(Game* game) {
    int i = 0;
    while (i < game->ghostCount) {
        StepGhost(game, game->ghosts[i]);
        bool metPacman = IsPacmanAt(game, game->ghosts[i].cell);
        if (metPacman && HasPower(game)) {
            EatGhost(game, i);
            continue;  // the next ghost now has this index
        }
        if (metPacman) game->state = losing;
        i++;
    }
}

void MoveGhosts(Game* game) {
    if (game->state != onGoing) return;
    bool resting = HasPower(game) && game->ghostsRest;
    game->ghostsRest = !game->ghostsRest;
    if (!resting) StepAllGhosts(game);
    Redraw(game);
}
