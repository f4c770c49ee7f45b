#include <iostream>
#include "lab6.h"
using namespace std;

Game* NewGame(int rows, int columns)
{
    Game* game = new Game;
    game->rows = rows;
    game->columns = columns;
    game->grid = new char*[rows];
    for (int i = 0; i < rows; i++)
    {
        game->grid[i] = new char[columns];
        for (int j = 0; j < columns; j++)
            game->grid[i][j] = ' ';
    }
    game->foodCount = 0;
    game->score = 0;
    game->state = onGoing;
    game->px = 0;
    game->py = 0;
    game->hasPacman = false;
    game->ghostNum = 0;
    game->superTime = 0;
    game->skip = false;
    return game;
}

void EndGame(Game* game)
{
    for (int i = 0; i < game->rows; i++)
        delete[] game->grid[i];
    delete[] game->grid;
    delete game;
}

bool AddWall(Game* game, int r, int c)
{
    if (r < 0 || r >= game->rows || c < 0 || c >= game->columns)
        return false;
    if (game->grid[r][c] != ' ')
        return false;
    game->grid[r][c] = '#';
    return true;
}

bool AddFood(Game* game, int r, int c)
{
    if (r < 0 || r >= game->rows || c < 0 || c >= game->columns)
        return false;
    if (game->grid[r][c] != ' ')
        return false;
    game->grid[r][c] = '.';
    game->foodCount++;
    return true;
}

bool AddPacman(Game* game, int r, int c)
{
    if (r < 0 || r >= game->rows || c < 0 || c >= game->columns)
        return false;
    if (game->grid[r][c] != ' ' || game->hasPacman == true)
        return false;
    game->grid[r][c] = 'C';
    game->px = r;
    game->py = c;
    game->hasPacman = true;
    return true;
}

bool AddCapsule(Game* game, int r, int c)
{
    if (r < 0 || r >= game->rows || c < 0 || c >= game->columns)
        return false;
    if (game->grid[r][c] == ' ')
    {
        game->grid[r][c] = 'o';
        game->foodCount++;
        return true;
    }
    if (game->grid[r][c] == '.')
    {
        game->grid[r][c] = 'o';
        return true;
    }
    return false;
}

bool AddGhost(Game* game, int r, int c, Direction direction)
{
    if (r < 0 || r >= game->rows || c < 0 || c >= game->columns)
        return false;
    if (game->ghostNum >= MAX_GHOSTS)
        return false;
    if (game->grid[r][c] == '#' || game->grid[r][c] == 'C' || game->grid[r][c] == '@')
        return false;
    int n = game->ghostNum;
    game->ghosts[n].x = r;
    game->ghosts[n].y = c;
    game->ghosts[n].dir = direction;
    game->ghosts[n].under = game->grid[r][c];
    game->ghosts[n].alive = true;
    game->grid[r][c] = '@';
    game->ghostNum++;
    return true;
}

void EatThing(Game* game, char thing)
{
    if (thing == '.')
    {
        game->score = game->score + FOOD_SCORE;
        game->foodCount--;
    }
    if (thing == 'o')
    {
        game->score = game->score + CAPSULE_SCORE;
        game->foodCount--;
        if (game->superTime == 0)
            game->skip = false;
        // +1 because MovePacman takes one away at the end
        game->superTime = CAPSULE_DURATION + 1;
    }
}

// returns what the ghost was standing on
char KillGhost(Game* game, int x, int y)
{
    for (int i = 0; i < game->ghostNum; i++)
    {
        if (game->ghosts[i].alive && game->ghosts[i].x == x && game->ghosts[i].y == y)
        {
            game->ghosts[i].alive = false;
            game->score = game->score + GHOST_SCORE;
            return game->ghosts[i].under;
        }
    }
    return ' ';
}

void MovePacman(Game* game, Direction direction)
{
    int x = game->px;
    int y = game->py;
    game->score--;
    if (direction == ::up)
    {
        if (x > 0 && game->grid[x - 1][y] != '#')
        {
            game->grid[x][y] = ' ';
            game->px--;
        }
    }
    else if (direction == ::down)
    {
        if (x < game->rows - 1 && game->grid[x + 1][y] != '#')
        {
            game->grid[x][y] = ' ';
            game->px++;
        }
    }
    else if (direction == ::left)
    {
        if (y > 0 && game->grid[x][y - 1] != '#')
        {
            game->grid[x][y] = ' ';
            game->py--;
        }
    }
    else if (direction == ::right)
    {
        if (y < game->columns - 1 && game->grid[x][y + 1] != '#')
        {
            game->grid[x][y] = ' ';
            game->py++;
        }
    }

    char thing = game->grid[game->px][game->py];
    if (thing == '@')
    {
        game->state = losing;
        return;
    }
    if (thing == 'X')
        thing = KillGhost(game, game->px, game->py);
    EatThing(game, thing);
    game->grid[game->px][game->py] = 'C';
    if (game->foodCount == 0)
        game->state = winning;

    if (game->superTime > 0)
        game->superTime--;
    for (int i = 0; i < game->ghostNum; i++)
    {
        if (game->ghosts[i].alive == false)
            continue;
        if (game->superTime > 0)
            game->grid[game->ghosts[i].x][game->ghosts[i].y] = 'X';
        else
            game->grid[game->ghosts[i].x][game->ghosts[i].y] = '@';
    }
}

void GhostArrive(Game* game, int i)
{
    int x = game->ghosts[i].x;
    int y = game->ghosts[i].y;
    if (game->grid[x][y] == 'C')
    {
        if (game->superTime > 0)
        {
            game->ghosts[i].alive = false;
            game->score = game->score + GHOST_SCORE;
        }
        else
        {
            game->grid[x][y] = '@';
            game->state = losing;
        }
        return;
    }
    game->ghosts[i].under = game->grid[x][y];
    if (game->superTime > 0)
        game->grid[x][y] = 'X';
    else
        game->grid[x][y] = '@';
}

void MoveGhosts(Game* game)
{
    char face = '@';
    if (game->superTime > 0)
    {
        face = 'X';
        if (game->skip == true)
        {
            game->skip = false;
            return;
        }
        game->skip = true;
    }
    for (int i = 0; i < game->ghostNum; i++)
    {
        if (!game->ghosts[i].alive)
            continue;
        int x = game->ghosts[i].x;
        int y = game->ghosts[i].y;
        bool moved = false;
        Direction back = game->ghosts[i].dir;
        // second try is after turning around
        for (int t = 0; t < 2 && !moved; t++)
        {
            back = game->ghosts[i].dir;
            if (game->ghosts[i].dir == ::up)
            {
                if (x > 0 && game->grid[x - 1][y] != '#' && game->grid[x - 1][y] != face)
                {
                    game->grid[x][y] = game->ghosts[i].under;
                    game->ghosts[i].x = x - 1;
                    moved = true;
                }
                else
                    game->ghosts[i].dir = ::down;
            }
            else if (game->ghosts[i].dir == ::down)
            {
                if (x < game->rows - 1 && game->grid[x + 1][y] != '#' && game->grid[x + 1][y] != face)
                {
                    game->grid[x][y] = game->ghosts[i].under;
                    game->ghosts[i].x = x + 1;
                    moved = true;
                }
                else
                    game->ghosts[i].dir = ::up;
            }
            else if (game->ghosts[i].dir == ::left)
            {
                if (y > 0 && game->grid[x][y - 1] != '#' && game->grid[x][y - 1] != face)
                {
                    game->grid[x][y] = game->ghosts[i].under;
                    game->ghosts[i].y = y - 1;
                    moved = true;
                }
                else
                    game->ghosts[i].dir = ::right;
            }
            else if (game->ghosts[i].dir == ::right)
            {
                if (y < game->columns - 1 && game->grid[x][y + 1] != '#' && game->grid[x][y + 1] != face)
                {
                    game->grid[x][y] = game->ghosts[i].under;
                    game->ghosts[i].y = y + 1;
                    moved = true;
                }
                else
                    game->ghosts[i].dir = ::left;
            }
        }
        if (moved)
            GhostArrive(game, i);
        else
            game->ghosts[i].dir = back;
    }
}
