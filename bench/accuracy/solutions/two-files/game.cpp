// Lab 6: the board and Pacman. The ghosts are in ghosts.cpp.
#include "lab6.h"

const char EMPTY = ' ';
const char WALL = '#';
const char FOOD = '.';
const char CAPSULE = 'o';

// up, down, left, right, idle
const int ROW_STEP[5] = {-1, 1, 0, 0, 0};
const int COL_STEP[5] = {0, 0, -1, 1, 0};

char** makeTable(int height, int width)
{
	char** table = new char*[height];
	for (int i = 0; i < height; i++) {
		table[i] = new char[width];
		for (int j = 0; j < width; j++)
			table[i][j] = EMPTY;
	}
	return table;
}

void freeTable(char** table, int height)
{
	for (int i = 0; i < height; i++)
		delete[] table[i];
	delete[] table;
}

bool isInside(Game* game, int r, int c)
{
	bool rowOk = 0 <= r && r < game->rows;
	bool colOk = 0 <= c && c < game->columns;
	return rowOk && colOk;
}

// Work out what one cell should show.
void refreshCell(Game* game, int r, int c)
{
	if (findGhost(game, r, c) != -1) {
		if (game->timer > 0)
			game->grid[r][c] = 'X';
		else
			game->grid[r][c] = '@';
	} else if (r == game->playerRow && c == game->playerCol) {
		game->grid[r][c] = 'C';
	} else {
		game->grid[r][c] = game->items[r][c];
	}
}

Game* NewGame(int rows, int columns)
{
	Game* result = new Game;
	result->grid = makeTable(rows, columns);
	result->items = makeTable(rows, columns);
	result->rows = rows;
	result->columns = columns;
	result->foodCount = 0;
	result->score = 0;
	result->state = onGoing;
	result->playerRow = -1;
	result->playerCol = -1;
	result->timer = 0;
	result->slowPhase = 0;
	result->numGhosts = 0;
	return result;
}

void EndGame(Game* game)
{
	freeTable(game->grid, game->rows);
	freeTable(game->items, game->rows);
	delete game;
}

bool placeItem(Game* game, int r, int c, char item)
{
	if (!isInside(game, r, c) || game->grid[r][c] != EMPTY)
		return false;
	game->items[r][c] = item;
	refreshCell(game, r, c);
	if (item != WALL)
		game->foodCount++;
	return true;
}

bool AddWall(Game* game, int r, int c)
{
	return placeItem(game, r, c, WALL);
}

bool AddFood(Game* game, int r, int c)
{
	return placeItem(game, r, c, FOOD);
}

bool AddCapsule(Game* game, int r, int c)
{
	if (isInside(game, r, c) && game->grid[r][c] == FOOD) {
		game->items[r][c] = CAPSULE;
		refreshCell(game, r, c);
		return true;
	}
	return placeItem(game, r, c, CAPSULE);
}

bool AddPacman(Game* game, int r, int c)
{
	if (game->playerRow >= 0)
		return false;
	if (!isInside(game, r, c) || game->grid[r][c] != EMPTY)
		return false;
	game->playerRow = r;
	game->playerCol = c;
	refreshCell(game, r, c);
	return true;
}

void eatItem(Game* game, bool hadPower)
{
	char item = game->items[game->playerRow][game->playerCol];
	if (item == EMPTY)
		return;
	if (item == CAPSULE) {
		game->score += CAPSULE_SCORE;
		game->timer = CAPSULE_DURATION;
		if (!hadPower)
			game->slowPhase = 0;
	} else {
		game->score += FOOD_SCORE;
	}
	game->items[game->playerRow][game->playerCol] = EMPTY;
	game->foodCount--;
	if (game->foodCount == 0)
		game->state = winning;
}

void MovePacman(Game* game, Direction direction)
{
	int oldRow = game->playerRow;
	int oldCol = game->playerCol;
	int newRow = oldRow + ROW_STEP[direction];
	int newCol = oldCol + COL_STEP[direction];
	bool hadPower = game->timer > 0;

	game->score -= 1;
	if (hadPower)
		game->timer--;

	if (isInside(game, newRow, newCol) && game->items[newRow][newCol] != WALL) {
		game->playerRow = newRow;
		game->playerCol = newCol;
		int index = findGhost(game, newRow, newCol);
		if (index >= 0 && !hadPower) {
			game->state = losing;
		} else {
			if (index >= 0)
				eatGhost(game, index);
			eatItem(game, hadPower);
		}
		refreshCell(game, oldRow, oldCol);
		refreshCell(game, newRow, newCol);
	}
	refreshGhosts(game);
}
