#include <stdlib.h>
#include <string.h>
#include "lab6.h"

#define BLANK ' '
#define WALL '#'
#define DOT '.'
#define PILL 'o'
#define PACMAN 'C'
#define GHOST '@'
#define SCARED 'X'
#define NOWHERE -1

/* Positions are one number: row * columns + column. */
int to_pos(Game *g, int r, int c)
{
    if (r < 0 || r >= g->rows) return NOWHERE;
    if (c < 0 || c >= g->columns) return NOWHERE;
    return r * g->columns + c;
}

int shift(Game *g, int pos, int dr, int dc)
{
    int r = pos / g->columns;
    int c = pos % g->columns;
    return to_pos(g, r + dr, c + dc);
}

char get(Game *g, int pos)
{
    if (pos == NOWHERE) return WALL;
    return g->grid[pos / g->columns][pos % g->columns];
}

void set(Game *g, int pos, char ch)
{
    g->grid[pos / g->columns][pos % g->columns] = ch;
}

void split(Direction d, int *dr, int *dc)
{
    *dr = 0;
    *dc = 0;
    if (d == up) *dr = -1;
    if (d == down) *dr = 1;
    if (d == left) *dc = -1;
    if (d == right) *dc = 1;
}

int is_super(Game *g)
{
    return g->turn < g->super_until;
}

Game *NewGame(int rows, int columns)
{
    int i;
    Game *g = (Game *)malloc(sizeof(Game));
    g->rows = rows;
    g->columns = columns;
    g->foodCount = 0;
    g->score = 0;
    g->state = onGoing;
    g->grid = (char **)malloc(rows * sizeof(char *));
    for (i = 0; i < rows; i++) {
        g->grid[i] = (char *)malloc(columns * sizeof(char));
        memset(g->grid[i], BLANK, columns);
    }
    g->dots = (char *)malloc(rows * columns);
    for (i = 0; i < rows * columns; i++) {
        g->dots[i] = BLANK;
    }
    g->gh = (Ghost *)malloc(MAX_GHOSTS * sizeof(Ghost));
    g->n_gh = 0;
    g->me = NOWHERE;
    g->turn = 0;
    g->super_from = 0;
    g->super_until = 0;
    return g;
}

void EndGame(Game *game)
{
    int i;
    for (i = 0; i < game->rows; i++) {
        free(game->grid[i]);
    }
    free(game->grid);
    free(game->dots);
    free(game->gh);
    free(game);
}

bool AddWall(Game *game, int r, int c)
{
    int pos = to_pos(game, r, c);
    if (get(game, pos) != BLANK) return 0;
    set(game, pos, WALL);
    return 1;
}

bool AddFood(Game *game, int r, int c)
{
    int pos = to_pos(game, r, c);
    if (get(game, pos) != BLANK) return 0;
    set(game, pos, DOT);
    game->dots[pos] = DOT;
    game->foodCount = game->foodCount + 1;
    return 1;
}

bool AddPacman(Game *game, int r, int c)
{
    int pos = to_pos(game, r, c);
    if (get(game, pos) != BLANK) return 0;
    if (game->me != NOWHERE) return 0;
    set(game, pos, PACMAN);
    game->me = pos;
    return 1;
}

bool AddCapsule(Game *game, int r, int c)
{
    int pos = to_pos(game, r, c);
    char old = get(game, pos);
    if (!(old == BLANK || old == DOT)) return 0;
    if (old != DOT) game->foodCount = game->foodCount + 1;
    set(game, pos, PILL);
    game->dots[pos] = PILL;
    return 1;
}

bool AddGhost(Game *game, int r, int c, Direction direction)
{
    int pos = to_pos(game, r, c);
    char old = get(game, pos);
    Ghost *p;
    if (old == WALL || old == PACMAN || old == GHOST) return 0;
    if (game->n_gh > MAX_GHOSTS - 1) return 0;
    p = &game->gh[game->n_gh];
    p->pos = pos;
    p->dead = 0;
    split(direction, &p->dr, &p->dc);
    set(game, pos, GHOST);
    game->n_gh++;
    return 1;
}

void draw_ghosts(Game *g)
{
    int i;
    for (i = 0; i < g->n_gh; i++) {
        if (!g->gh[i].dead) {
            set(g, g->gh[i].pos, is_super(g) ? SCARED : GHOST);
        }
    }
}

void MovePacman(Game *game, Direction direction)
{
    int dr, dc, to, i;
    int was_super = is_super(game);
    char there;

    split(direction, &dr, &dc);
    to = shift(game, game->me, dr, dc);
    there = get(game, to);
    game->turn++;
    game->score--;
    if (there == WALL) {
        to = game->me;
    }
    set(game, game->me, BLANK);
    game->me = to;
    if (there == GHOST) {
        game->state = losing;
        return;
    }
    set(game, to, PACMAN);

    for (i = 0; i < game->n_gh; i++) {
        if (game->gh[i].dead == 0 && game->gh[i].pos == to) {
            game->gh[i].dead = 1;
            game->score += GHOST_SCORE;
        }
    }
    if (game->dots[to] == DOT) {
        game->score += FOOD_SCORE;
    }
    if (game->dots[to] == PILL) {
        game->score += CAPSULE_SCORE;
        if (!was_super) game->super_from = game->turn;
        game->super_until = game->turn + CAPSULE_DURATION;
    }
    if (game->dots[to] != BLANK) {
        game->dots[to] = BLANK;
        game->foodCount--;
        if (game->foodCount < 1) game->state = winning;
    }
    draw_ghosts(game);
}

int stops_ghost(char ch)
{
    return ch == WALL || ch == GHOST || ch == SCARED;
}

void MoveGhosts(Game *game)
{
    int i, to;
    /* scared ghosts rest on odd turns */
    if (is_super(game) && (game->turn - game->super_from) % 2 != 0) return;

    for (i = 0; i < game->n_gh; i++) {
        Ghost *p = game->gh + i;
        if (p->dead) continue;
        to = shift(game, p->pos, p->dr, p->dc);
        if (stops_ghost(get(game, to))) {
            p->dr = -p->dr;
            p->dc = -p->dc;
            to = shift(game, p->pos, p->dr, p->dc);
        }
        if (stops_ghost(get(game, to))) continue;

        set(game, p->pos, game->dots[p->pos]);
        p->pos = to;
        if (to == game->me && is_super(game)) {
            p->dead = 1;
            game->score += GHOST_SCORE;
        } else if (to == game->me) {
            set(game, to, GHOST);
            game->state = losing;
        } else {
            set(game, to, is_super(game) ? SCARED : GHOST);
        }
    }
}
