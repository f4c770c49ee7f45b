// Lab 6: everything about ghosts.
#include "lab6.h"

// up, down, left, right, idle
const int DELTA[5][2] = {
	{-1, 0},
	{1, 0},
	{0, -1},
	{0, 1},
	{0, 0},
};
const int REVERSE[5] = {down, up, right, left, idle};

int findGhost(Game* game, int r, int c)
{
	for (int k = 0; k < game->numGhosts; k++) {
		if (game->ghostRow[k] == r && game->ghostCol[k] == c)
			return k;
	}
	return -1;
}

void eatGhost(Game* game, int index)
{
	for (int k = index; k < game->numGhosts - 1; k++) {
		game->ghostRow[k] = game->ghostRow[k + 1];
		game->ghostCol[k] = game->ghostCol[k + 1];
		game->ghostDir[k] = game->ghostDir[k + 1];
	}
	game->numGhosts--;
	game->score += GHOST_SCORE;
}

void refreshGhosts(Game* game)
{
	for (int k = 0; k < game->numGhosts; k++)
		refreshCell(game, game->ghostRow[k], game->ghostCol[k]);
}

bool ghostCanEnter(Game* game, int r, int c)
{
	if (!isInside(game, r, c))
		return false;
	return game->items[r][c] != '#' && findGhost(game, r, c) == -1;
}

bool AddGhost(Game* game, int r, int c, Direction direction)
{
	if (game->numGhosts == MAX_GHOSTS)
		return false;
	if (!ghostCanEnter(game, r, c) || game->grid[r][c] == 'C')
		return false;
	game->ghostRow[game->numGhosts] = r;
	game->ghostCol[game->numGhosts] = c;
	game->ghostDir[game->numGhosts] = direction;
	game->numGhosts++;
	refreshCell(game, r, c);
	return true;
}

void MoveGhosts(Game* game)
{
	if (game->timer > 0) {
		game->slowPhase = 1 - game->slowPhase;
		if (game->slowPhase == 0)
			return;
	}
	for (int k = 0; k < game->numGhosts; k++) {
		int fromRow = game->ghostRow[k];
		int fromCol = game->ghostCol[k];
		int dir = game->ghostDir[k];
		if (!ghostCanEnter(game, fromRow + DELTA[dir][0], fromCol + DELTA[dir][1])) {
			dir = REVERSE[dir];
			game->ghostDir[k] = dir;
		}
		int toRow = fromRow + DELTA[dir][0];
		int toCol = fromCol + DELTA[dir][1];
		if (!ghostCanEnter(game, toRow, toCol))
			continue;

		game->ghostRow[k] = toRow;
		game->ghostCol[k] = toCol;
		if (toRow == game->playerRow && toCol == game->playerCol) {
			if (game->timer > 0) {
				eatGhost(game, k);
				k--;	// the next ghost is now at k
			} else {
				game->state = losing;
			}
		}
		refreshCell(game, fromRow, fromCol);
		refreshCell(game, toRow, toCol);
	}
}
