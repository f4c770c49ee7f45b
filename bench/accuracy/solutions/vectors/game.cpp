#include "lab6.h"

#include <vector>

static bool samePlace(const Position& a, const Position& b) {
    return a.row == b.row && a.col == b.col;
}

static bool inBounds(const Game& g, const Position& p) {
    return p.row >= 0 && p.row < g.rows && p.col >= 0 && p.col < g.columns;
}

static void advance(Position& p, Direction d) {
    if (d == up) {
        p.row -= 1;
    } else if (d == down) {
        p.row += 1;
    } else if (d == left) {
        p.col -= 1;
    } else if (d == right) {
        p.col += 1;
    }
}

static void turnAround(Ghost& ghost) {
    if (ghost.heading == up) {
        ghost.heading = down;
    } else if (ghost.heading == down) {
        ghost.heading = up;
    } else if (ghost.heading == left) {
        ghost.heading = right;
    } else if (ghost.heading == right) {
        ghost.heading = left;
    }
}

static bool walkable(const Game& g, const Position& p) {
    return inBounds(g, p) && g.floor[p.row][p.col] != '#';
}

static bool hasGhost(const Game& g, const Position& p) {
    for (const Ghost& ghost : g.ghosts) {
        if (samePlace(ghost.pos, p)) {
            return true;
        }
    }
    return false;
}

static bool isEmpty(const Game& g, const Position& p) {
    return inBounds(g, p) && g.grid[p.row][p.col] == ' ';
}

// Paint the floor, then Pacman, then the ghosts on top.
static void render(Game& g) {
    for (int r = 0; r < g.rows; ++r) {
        for (int c = 0; c < g.columns; ++c) {
            g.grid[r][c] = g.floor[r][c];
        }
    }
    if (g.pacmanPlaced) {
        g.grid[g.pacman.row][g.pacman.col] = 'C';
    }
    for (const auto& ghost : g.ghosts) {
        g.grid[ghost.pos.row][ghost.pos.col] = g.powerTurns > 0 ? 'X' : '@';
    }
}

Game* NewGame(int rows, int columns) {
    Game* game = new Game();
    game->rows = rows;
    game->columns = columns;
    game->state = onGoing;
    game->floor.assign(rows, std::vector<char>(columns, ' '));
    game->grid = new char*[rows];
    for (int r = 0; r < rows; ++r) {
        game->grid[r] = new char[columns];
    }
    render(*game);
    return game;
}

void EndGame(Game* game) {
    for (int r = 0; r < game->rows; ++r) {
        delete[] game->grid[r];
    }
    delete[] game->grid;
    delete game;
}

bool AddWall(Game* game, int r, int c) {
    if (!isEmpty(*game, {r, c})) {
        return false;
    }
    game->floor[r][c] = '#';
    render(*game);
    return true;
}

bool AddFood(Game* game, int r, int c) {
    if (!isEmpty(*game, {r, c})) {
        return false;
    }
    game->floor[r][c] = '.';
    game->foodCount += 1;
    render(*game);
    return true;
}

bool AddPacman(Game* game, int r, int c) {
    if (game->pacmanPlaced || !isEmpty(*game, {r, c})) {
        return false;
    }
    game->pacman = {r, c};
    game->pacmanPlaced = true;
    render(*game);
    return true;
}

bool AddCapsule(Game* game, int r, int c) {
    Position where = {r, c};
    if (!inBounds(*game, where)) {
        return false;
    }
    const char shown = game->grid[r][c];
    if (shown != ' ' && shown != '.') {
        return false;
    }
    if (shown == ' ') {
        game->foodCount += 1;
    }
    game->floor[r][c] = 'o';
    render(*game);
    return true;
}

bool AddGhost(Game* game, int r, int c, Direction direction) {
    Position where = {r, c};
    if ((int)game->ghosts.size() >= MAX_GHOSTS) {
        return false;
    }
    if (!walkable(*game, where) || hasGhost(*game, where)) {
        return false;
    }
    if (game->pacmanPlaced && samePlace(game->pacman, where)) {
        return false;
    }
    game->ghosts.push_back({where, direction});
    render(*game);
    return true;
}

static void eatGhostHere(Game& g) {
    for (auto it = g.ghosts.begin(); it != g.ghosts.end(); ++it) {
        if (samePlace(it->pos, g.pacman)) {
            g.ghosts.erase(it);
            g.score += GHOST_SCORE;
            break;
        }
    }
}

void MovePacman(Game* game, Direction direction) {
    Game& g = *game;
    const bool powered = g.powerTurns > 0;
    g.score -= 1;

    Position target = g.pacman;
    advance(target, direction);
    if (walkable(g, target)) {
        g.pacman = target;
    }
    if (hasGhost(g, g.pacman) && !powered) {
        g.state = losing;
        render(g);
        return;
    }
    eatGhostHere(g);
    if (powered) {
        g.powerTurns -= 1;
        g.scaredTurns += 1;
    }

    char& tile = g.floor[g.pacman.row][g.pacman.col];
    if (tile == '.') {
        g.score += FOOD_SCORE;
        g.foodCount -= 1;
    } else if (tile == 'o') {
        g.score += CAPSULE_SCORE;
        g.foodCount -= 1;
        g.powerTurns = CAPSULE_DURATION;
        if (!powered) {
            g.scaredTurns = 0;
        }
    }
    tile = ' ';
    if (g.foodCount == 0) {
        g.state = winning;
    }
    render(g);
}

static bool tryStep(Game& g, Ghost& ghost) {
    Position target = ghost.pos;
    advance(target, ghost.heading);
    if (!walkable(g, target) || hasGhost(g, target)) {
        return false;
    }
    ghost.pos = target;
    return true;
}

void MoveGhosts(Game* game) {
    Game& g = *game;
    const bool scared = g.powerTurns > 0;
    if (scared && g.scaredTurns % 2 == 1) {
        return;
    }
    auto it = g.ghosts.begin();
    while (it != g.ghosts.end()) {
        Ghost& ghost = *it;
        if (!tryStep(g, ghost)) {
            turnAround(ghost);
            tryStep(g, ghost);
        }
        if (samePlace(ghost.pos, g.pacman)) {
            if (scared) {
                g.score += GHOST_SCORE;
                it = g.ghosts.erase(it);
                continue;
            }
            g.state = losing;
        }
        ++it;
    }
    render(g);
}
