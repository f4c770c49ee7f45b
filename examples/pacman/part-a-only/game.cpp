// Wrong on purpose: only Part A is done. The Part B functions are still empty.
#include "lab6.h"

Game* NewGame(int rows, int columns) {
    Game* game = new Game();
    game->rows = rows;
    game->columns = columns;
    game->state = onGoing;
    game->grid = new char*[rows];
    for (int r = 0; r < rows; r++) {
        game->grid[r] = new char[columns];
        for (int c = 0; c < columns; c++) game->grid[r][c] = ' ';
    }
    return game;
}

void EndGame(Game* game) {
    for (int r = 0; r < game->rows; r++) delete[] game->grid[r];
    delete[] game->grid;
    delete game;
}

static bool IsOnBoard(const Game* game, int r, int c) {
    return r >= 0 && r < game->rows && c >= 0 && c < game->columns;
}

static bool PlaceIfEmpty(Game* game, int r, int c, char glyph) {
    if (!IsOnBoard(game, r, c) || game->grid[r][c] != ' ') return false;
    game->grid[r][c] = glyph;
    return true;
}

bool AddWall(Game* game, int r, int c) {
    return PlaceIfEmpty(game, r, c, '#');
}

bool AddFood(Game* game, int r, int c) {
    if (!PlaceIfEmpty(game, r, c, '.')) return false;
    game->foodCount++;
    return true;
}

bool AddPacman(Game* game, int r, int c) {
    if (game->hasPacman || !PlaceIfEmpty(game, r, c, 'C')) return false;
    game->hasPacman = true;
    game->pacmanRow = r;
    game->pacmanColumn = c;
    return true;
}

void MovePacman(Game* game, Direction direction) {
    if (game->state != onGoing || !game->hasPacman) return;
    game->score--;

    int r = game->pacmanRow + (direction == down) - (direction == up);
    int c = game->pacmanColumn + (direction == right) - (direction == left);
    if (!IsOnBoard(game, r, c) || game->grid[r][c] == '#') return;

    if (game->grid[r][c] == '.') {
        game->score += FOOD_SCORE;
        game->foodCount--;
        if (game->foodCount == 0) game->state = winning;
    }
    game->grid[game->pacmanRow][game->pacmanColumn] = ' ';
    game->grid[r][c] = 'C';
    game->pacmanRow = r;
    game->pacmanColumn = c;
}

bool AddCapsule(Game*, int, int) {
    return false;
}

bool AddGhost(Game*, int, int, Direction) {
    return false;
}

void MoveGhosts(Game*) {}
