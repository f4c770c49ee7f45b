// Variants of examples/pacman/correct, written without sight of the grader so that they test it.

/** The old text occurs exactly once in the file. */
export type Edit = [file: string, oldText: string, newText: string];

export interface Variant {
  name: string;
  edits: Edit[];
}

export interface Mistake extends Variant {
  /** The rule a careful marker would charge. */
  rule: string;
  undefinedBehaviour?: true;
}

/** Correct solutions: each must get full marks. */
export const readings: Variant[] = [
  {
    name: 'Pacman is drawn on the cell where he died',
    edits: [
      [
        'game.cpp',
        '        game->grid[cell.r][cell.c] = face;',
        '        if (!IsPacmanAt(game, cell)) game->grid[cell.r][cell.c] = face;',
      ],
    ],
  },
  {
    name: 'ghosts are never scared in a winning frame',
    edits: [
      [
        'game.cpp',
        "    char face = HasPower(game) ? 'X' : '@';",
        "    char face = HasPower(game) && game->state != winning ? 'X' : '@';",
      ],
    ],
  },
  {
    name: 'later ghosts stay put once one has killed',
    edits: [['game.cpp', 'while (i < game->ghostCount) {', 'while (i < game->ghostCount && game->state == onGoing) {']],
  },
  {
    name: 'the grid is redrawn only in MoveGhosts, or when the game ends',
    edits: [
      [
        'game.cpp',
        '    if (HasPower(game) && !game->justAteCapsule) game->powerLeft--;\n    Redraw(game);',
        '    if (HasPower(game) && !game->justAteCapsule) game->powerLeft--;\n    if (game->state != onGoing) Redraw(game);',
      ],
    ],
  },
  {
    name: 'no check for a 31st ghost, which overflows the array',
    edits: [['game.cpp', '    if (game->ghostCount == MAX_GHOSTS) return false;\n', '']],
  },
  {
    name: 'a 31st ghost is accepted and has room',
    edits: [
      [
        'game.cpp',
        '    if (game->ghostCount == MAX_GHOSTS) return false;',
        '    if (game->ghostCount == 4 * MAX_GHOSTS) return false;',
      ],
      ['lab6.h', 'Ghost ghosts[MAX_GHOSTS];', 'Ghost ghosts[4 * MAX_GHOSTS];'],
    ],
  },
  {
    name: 'an idle ghost is refused',
    edits: [
      [
        'game.cpp',
        '    if (!IsUnoccupied(game, {r, c})) return false;',
        '    if (direction == idle || !IsUnoccupied(game, {r, c})) return false;',
      ],
    ],
  },
  {
    name: 'turns are still played after the end',
    edits: [
      ['game.cpp', 'if (game->state != onGoing || !game->hasPacman) return;', 'if (!game->hasPacman) return;'],
      ['game.cpp', '    if (game->state != onGoing) return;\n', ''],
    ],
  },
  {
    name: 'a turn with no food wins',
    edits: [
      ['game.cpp', '    game->score--;', '    if (game->foodCount == 0) game->state = winning;\n    game->score--;'],
    ],
  },
  {
    name: 'nothing can be added once play has begun',
    edits: [
      ['lab6.h', '    bool ghostsRest;', '    bool ghostsRest;\n    bool started;'],
      [
        'game.cpp',
        '    Cell target = Neighbour(game->pacman, direction);',
        '    Cell target = Neighbour(game->pacman, direction);\n    game->started = true;',
      ],
      [
        'game.cpp',
        '    return GhostCanEnter(game, cell) && !IsPacmanAt(game, cell);',
        '    return !game->started && GhostCanEnter(game, cell) && !IsPacmanAt(game, cell);',
      ],
    ],
  },
  {
    name: 'every reading flipped together',
    edits: [
      [
        'game.cpp',
        '        game->grid[cell.r][cell.c] = face;',
        '        if (!IsPacmanAt(game, cell)) game->grid[cell.r][cell.c] = face;',
      ],
      [
        'game.cpp',
        "    char face = HasPower(game) ? 'X' : '@';",
        "    char face = HasPower(game) && game->state != winning ? 'X' : '@';",
      ],
      ['game.cpp', 'while (i < game->ghostCount) {', 'while (i < game->ghostCount && game->state == onGoing) {'],
      [
        'game.cpp',
        '    if (HasPower(game) && !game->justAteCapsule) game->powerLeft--;\n    Redraw(game);',
        '    if (HasPower(game) && !game->justAteCapsule) game->powerLeft--;\n    if (game->state != onGoing) Redraw(game);',
      ],
      ['game.cpp', '    if (game->ghostCount == MAX_GHOSTS) return false;\n', ''],
      [
        'game.cpp',
        '    if (!IsUnoccupied(game, {r, c})) return false;',
        '    if (direction == idle || !IsUnoccupied(game, {r, c})) return false;',
      ],
      ['game.cpp', 'if (game->state != onGoing || !game->hasPacman) return;', 'if (!game->hasPacman) return;'],
      ['game.cpp', '    if (game->state != onGoing) return;\n', ''],
      ['game.cpp', '    game->score--;', '    if (game->foodCount == 0) game->state = winning;\n    game->score--;'],
      ['lab6.h', '    bool ghostsRest;', '    bool ghostsRest;\n    bool started;'],
      [
        'game.cpp',
        '    Cell target = Neighbour(game->pacman, direction);',
        '    Cell target = Neighbour(game->pacman, direction);\n    game->started = true;',
      ],
      [
        'game.cpp',
        '    return GhostCanEnter(game, cell) && !IsPacmanAt(game, cell);',
        '    return !game->started && GhostCanEnter(game, cell) && !IsPacmanAt(game, cell);',
      ],
    ],
  },
  {
    name: 'members reordered: terrain first, columns before rows',
    edits: [
      ['lab6.h', '    char** terrain;  // walls, food and capsules, kept apart so that ghosts can cover them\n', ''],
      [
        'lab6.h',
        '    char** grid;  // as on the screen, without the border; rows are not NUL-terminated\n    int rows;\n    int columns;\n    int foodCount;\n    int score;\n    GameState state;',
        '    int level;\n    char** terrain;\n    int columns;\n    int lives;\n    int rows;\n    GameState state;\n    int score;\n    char** grid;\n    int foodCount;',
      ],
      [
        'game.cpp',
        '    game->state = onGoing;',
        '    game->state = onGoing;\n    game->level = 1;\n    game->lives = 3;',
      ],
    ],
  },
  {
    name: 'members reordered: grid last, among decoys that mirror the size and the score',
    edits: [
      ['lab6.h', '    char** terrain;  // walls, food and capsules, kept apart so that ghosts can cover them\n', ''],
      [
        'lab6.h',
        '    char** grid;  // as on the screen, without the border; rows are not NUL-terminated\n    int rows;\n    int columns;\n    int foodCount;\n    int score;\n    GameState state;',
        '    int bestScore;\n    int score;\n    int cellCount;\n    int foodCount;\n    char** terrain;\n    int lastRow;\n    int rows;\n    int turns;\n    GameState state;\n    int lastColumn;\n    int columns;\n    char** grid;',
      ],
      [
        'game.cpp',
        '    game->state = onGoing;',
        '    game->state = onGoing;\n    game->cellCount = rows * columns;\n    game->lastRow = rows - 1;\n    game->lastColumn = columns - 1;',
      ],
      [
        'game.cpp',
        '    if (HasPower(game) && !game->justAteCapsule) game->powerLeft--;',
        '    if (HasPower(game) && !game->justAteCapsule) game->powerLeft--;\n    game->turns++;\n    if (game->score > game->bestScore) game->bestScore = game->score;',
      ],
    ],
  },
];

/** Mistakes seen in real solutions, planted one at a time. */
export const realMistakes: Mistake[] = [
  {
    name: 'NewGame starts as winning, until the first food or capsule is added',
    rule: 'new-game',
    edits: [
      ['game.cpp', '    game->state = onGoing;', '    game->state = winning;'],
      ['game.cpp', '    game->terrain[r][c] = FOOD;', '    game->terrain[r][c] = FOOD;\n    game->state = onGoing;'],
      [
        'game.cpp',
        '    game->terrain[r][c] = CAPSULE;',
        '    game->terrain[r][c] = CAPSULE;\n    game->state = onGoing;',
      ],
    ],
  },
  {
    name: 'never sets winning',
    rule: 'win',
    edits: [['game.cpp', '    if (game->foodCount == 0) game->state = winning;\n', '']],
  },
  {
    name: 'no win on a capsule',
    rule: 'win',
    edits: [
      [
        'game.cpp',
        '    if (game->foodCount == 0) game->state = winning;',
        '    if (game->foodCount == 0 && item == FOOD) game->state = winning;',
      ],
    ],
  },
  {
    name: 'a stale X when power ends on a blocked move',
    rule: 'scared-look',
    edits: [
      ['lab6.h', '    bool ghostsRest;', '    bool ghostsRest;\n    bool looksScared;'],
      ['game.cpp', "    char face = HasPower(game) ? 'X' : '@';", "    char face = game->looksScared ? 'X' : '@';"],
      [
        'game.cpp',
        '    if (HasPower(game) && !game->justAteCapsule) game->powerLeft--;',
        '    if (HasPower(game) && !game->justAteCapsule) game->powerLeft--;\n    if (IsFloor(game, target)) game->looksScared = HasPower(game);',
      ],
    ],
  },
  {
    name: 'nine powered moves',
    rule: 'power-length',
    edits: [
      ['game.cpp', '    if (HasPower(game) && !game->justAteCapsule) game->powerLeft--;\n', ''],
      [
        'game.cpp',
        '    Cell target = Neighbour(game->pacman, direction);',
        '    if (HasPower(game)) game->powerLeft--;\n    Cell target = Neighbour(game->pacman, direction);',
      ],
    ],
  },
  {
    name: 'no bounds check after a reversal',
    rule: 'ghost-boxed-in',
    undefinedBehaviour: true,
    edits: [
      [
        'game.cpp',
        '    if (GhostCanEnter(game, ahead)) ghost.cell = ahead;',
        '    if (game->terrain[ahead.r][ahead.c] != WALL && FindGhost(game, ahead) == NO_GHOST) ghost.cell = ahead;',
      ],
    ],
  },
  {
    name: 'r * c < 0 as the bounds check when adding',
    rule: 'add-wall',
    undefinedBehaviour: true,
    edits: [
      [
        'game.cpp',
        '    return GhostCanEnter(game, cell) && !IsPacmanAt(game, cell);',
        '    if (cell.r * cell.c < 0 || cell.r >= game->rows || cell.c >= game->columns) return false;\n    return game->terrain[cell.r][cell.c] != WALL && FindGhost(game, cell) == NO_GHOST && !IsPacmanAt(game, cell);',
      ],
    ],
  },
  {
    name: 'a boxed-in ghost is reversed twice',
    rule: 'ghost-boxed-in',
    edits: [
      [
        'game.cpp',
        '    if (GhostCanEnter(game, ahead)) ghost.cell = ahead;',
        '    if (GhostCanEnter(game, ahead)) ghost.cell = ahead;\n    else ghost.heading = Opposite(ghost.heading);',
      ],
    ],
  },
  {
    name: 'food is lost under a ghost that leaves it heading left',
    rule: 'ghost-covers',
    edits: [
      [
        'game.cpp',
        '    if (GhostCanEnter(game, ahead)) ghost.cell = ahead;',
        '    if (GhostCanEnter(game, ahead) && ghost.heading == left && game->terrain[ghost.cell.r][ghost.cell.c] == FOOD) {\n        game->terrain[ghost.cell.r][ghost.cell.c] = EMPTY;\n    }\n    if (GhostCanEnter(game, ahead)) ghost.cell = ahead;',
      ],
    ],
  },
  {
    name: 'a <= loop writes past each row',
    rule: 'memory-safety',
    undefinedBehaviour: true,
    edits: [['game.cpp', 'for (int c = 0; c < columns; c++)', 'for (int c = 0; c <= columns; c++)']],
  },
  {
    name: 'AddFood has no return when it succeeds',
    rule: 'add-food',
    undefinedBehaviour: true,
    edits: [
      [
        'game.cpp',
        '    game->foodCount++;\n    Redraw(game);\n    return true;',
        '    game->foodCount++;\n    Redraw(game);',
      ],
    ],
  },
  {
    name: 'NewGame returns the address of a local',
    rule: 'new-game',
    undefinedBehaviour: true,
    edits: [['game.cpp', '    Game* game = new Game();', '    Game local = {};\n    Game* game = &local;']],
  },
  {
    name: 'rows and columns are swapped when the grid is allocated',
    rule: 'new-game',
    undefinedBehaviour: true,
    edits: [['game.cpp', 'game->grid = NewLayer(rows, columns);', 'game->grid = NewLayer(columns, rows);']],
  },
  {
    name: 'a global ghost array',
    rule: 'global-variable',
    edits: [
      ['lab6.h', '    Ghost ghosts[MAX_GHOSTS];\n', ''],
      ['game.cpp', 'const int NO_GHOST = -1;', 'const int NO_GHOST = -1;\nGhost ghosts[MAX_GHOSTS];'],
      [
        'game.cpp',
        'if (SameCell(game->ghosts[i].cell, cell)) return i;',
        'if (SameCell(ghosts[i].cell, cell)) return i;',
      ],
      ['game.cpp', 'Cell cell = game->ghosts[i].cell;', 'Cell cell = ghosts[i].cell;'],
      [
        'game.cpp',
        'game->ghosts[game->ghostCount++] = {{r, c}, direction};',
        'ghosts[game->ghostCount++] = {{r, c}, direction};',
      ],
      [
        'game.cpp',
        'for (int i = index; i < game->ghostCount; i++) game->ghosts[i] = game->ghosts[i + 1];',
        'for (int i = index; i < game->ghostCount; i++) ghosts[i] = ghosts[i + 1];',
      ],
      ['game.cpp', 'StepGhost(game, game->ghosts[i]);', 'StepGhost(game, ghosts[i]);'],
      [
        'game.cpp',
        'bool metPacman = IsPacmanAt(game, game->ghosts[i].cell);',
        'bool metPacman = IsPacmanAt(game, ghosts[i].cell);',
      ],
    ],
  },
];

/** Invented single mistakes: each shows in play and has no undefined behaviour. */
export const freshMistakes: Mistake[] = [
  {
    name: 'a new grid is blanked only as far as the row count, and holds zeros until the first Add',
    rule: 'new-game',
    edits: [
      [
        'game.cpp',
        '    game->state = onGoing;',
        "    game->state = onGoing;\n    for (int r = 0; r < rows; r++) {\n        for (int c = rows; c < columns; c++) game->grid[r][c] = '0';\n    }",
      ],
    ],
  },
  {
    name: 'AddWall looks only for walls and actors, so it buries food',
    rule: 'add-wall',
    edits: [
      [
        'game.cpp',
        '    if (!IsEmpty(game, {r, c})) return false;\n    game->terrain[r][c] = WALL;',
        '    if (!IsUnoccupied(game, {r, c})) return false;\n    game->terrain[r][c] = WALL;',
      ],
    ],
  },
  {
    name: 'AddWall reports success on a cell that is already a wall',
    rule: 'add-wall',
    edits: [
      [
        'game.cpp',
        '    if (!IsEmpty(game, {r, c})) return false;\n    game->terrain[r][c] = WALL;',
        '    if (IsOnBoard(game, {r, c}) && game->terrain[r][c] == WALL) return true;\n    if (!IsEmpty(game, {r, c})) return false;\n    game->terrain[r][c] = WALL;',
      ],
    ],
  },
  {
    name: 'AddFood does not look for ghosts, so food goes under one',
    rule: 'add-food',
    edits: [
      [
        'game.cpp',
        '    if (!IsEmpty(game, {r, c})) return false;\n    game->terrain[r][c] = FOOD;',
        '    if (!IsFloor(game, {r, c}) || IsPacmanAt(game, {r, c}) || game->terrain[r][c] != EMPTY) return false;\n    game->terrain[r][c] = FOOD;',
      ],
    ],
  },
  {
    name: 'AddFood counts the food before it checks that the cell is free',
    rule: 'add-food',
    edits: [
      [
        'game.cpp',
        '    if (!IsEmpty(game, {r, c})) return false;\n    game->terrain[r][c] = FOOD;\n    game->foodCount++;',
        '    if (!IsOnBoard(game, {r, c})) return false;\n    game->foodCount++;\n    if (!IsEmpty(game, {r, c})) return false;\n    game->terrain[r][c] = FOOD;',
      ],
    ],
  },
  {
    name: 'a refused AddPacman still uses up the one Pacman',
    rule: 'add-pacman',
    edits: [
      ['lab6.h', '    bool ghostsRest;', '    bool ghostsRest;\n    bool pacmanRequested;'],
      [
        'game.cpp',
        '    if (game->hasPacman || !IsEmpty(game, {r, c})) return false;',
        '    if (game->pacmanRequested) return false;\n    game->pacmanRequested = true;\n    if (!IsEmpty(game, {r, c})) return false;',
      ],
    ],
  },
  {
    name: 'a Pacman in the top-left corner is taken for no Pacman yet',
    rule: 'add-pacman',
    edits: [
      [
        'game.cpp',
        '    if (game->hasPacman || !IsEmpty(game, {r, c})) return false;',
        '    if (!SameCell(game->pacman, {0, 0}) || !IsEmpty(game, {r, c})) return false;',
      ],
    ],
  },
  {
    name: 'the down branch of MovePacman compares the row with columns as well',
    rule: 'move-step',
    edits: [
      [
        'game.cpp',
        '    if (IsFloor(game, target)) StepPacman(game, target);',
        '    if (IsFloor(game, target) && !(direction == down && target.r >= game->columns)) StepPacman(game, target);',
      ],
    ],
  },
  {
    name: 'idle repeats the last direction',
    rule: 'move-step',
    edits: [
      ['lab6.h', '    bool ghostsRest;', '    bool ghostsRest;\n    Direction lastDirection;'],
      ['game.cpp', '    game->state = onGoing;', '    game->state = onGoing;\n    game->lastDirection = idle;'],
      [
        'game.cpp',
        '    Cell target = Neighbour(game->pacman, direction);',
        '    if (direction == idle) direction = game->lastDirection;\n    game->lastDirection = direction;\n    Cell target = Neighbour(game->pacman, direction);',
      ],
    ],
  },
  {
    name: 'walking off the right edge continues on the next row',
    rule: 'move-blocked',
    edits: [
      [
        'game.cpp',
        '    Cell target = Neighbour(game->pacman, direction);',
        '    Cell target = Neighbour(game->pacman, direction);\n    if (target.c == game->columns) target = {target.r + 1, 0};',
      ],
    ],
  },
  {
    name: 'food eaten under power scores as a capsule',
    rule: 'eat-food',
    edits: [
      [
        'game.cpp',
        '    game->score += item == CAPSULE ? CAPSULE_SCORE : FOOD_SCORE;',
        '    game->score += item == CAPSULE || HasPower(game) ? CAPSULE_SCORE : FOOD_SCORE;',
      ],
    ],
  },
  {
    name: 'bumping into the top boundary without power returns before the turn is charged',
    rule: 'turn-cost',
    edits: [
      [
        'game.cpp',
        '    game->score--;',
        '    if (direction == up && game->pacman.r == 0 && !HasPower(game)) return;\n    game->score--;',
      ],
    ],
  },
  {
    name: 'the step onto a live ghost is not charged',
    rule: 'turn-cost',
    edits: [
      [
        'game.cpp',
        '        game->state = losing;\n        return;',
        '        game->score++;\n        game->state = losing;\n        return;',
      ],
    ],
  },
  {
    name: 'the win is not checked when the last item lay under a ghost',
    rule: 'win',
    edits: [
      [
        'game.cpp',
        '    EatItem(game, target);',
        '    EatItem(game, target);\n    if (ghost != NO_GHOST) game->state = onGoing;',
      ],
    ],
  },
  {
    name: 'the win looks for dots and capsules on the screen, so it misses covered ones',
    rule: 'win',
    edits: [
      [
        'game.cpp',
        '    if (game->foodCount == 0) game->state = winning;',
        '    bool anyVisible = false;\n    for (int r = 0; r < game->rows; r++) {\n        for (int c = 0; c < game->columns; c++) {\n            if (SameCell(cell, {r, c})) continue;\n            if (game->grid[r][c] == FOOD || game->grid[r][c] == CAPSULE) anyVisible = true;\n        }\n    }\n    if (!anyVisible) game->state = winning;',
      ],
    ],
  },
  {
    name: 'AddGhost accepts food but forgets capsules',
    rule: 'add-ghost',
    edits: [
      [
        'game.cpp',
        '    if (!IsUnoccupied(game, {r, c})) return false;',
        '    if (!IsUnoccupied(game, {r, c}) || game->terrain[r][c] == CAPSULE) return false;',
      ],
    ],
  },
  {
    name: 'refused ghosts count towards the limit',
    rule: 'ghost-limit',
    edits: [
      ['lab6.h', '    bool ghostsRest;', '    bool ghostsRest;\n    int ghostRequests;'],
      [
        'game.cpp',
        '    if (game->ghostCount == MAX_GHOSTS) return false;',
        '    if (game->ghostRequests++ >= MAX_GHOSTS) return false;',
      ],
    ],
  },
  {
    name: 'AddCapsule on a capsule reports success',
    rule: 'add-capsule',
    edits: [
      [
        'game.cpp',
        '    if (!IsUnoccupied(game, {r, c}) || game->terrain[r][c] == CAPSULE) return false;',
        '    if (!IsUnoccupied(game, {r, c})) return false;',
      ],
    ],
  },
  {
    name: 'AddCapsule upgrades food that lies under a ghost',
    rule: 'add-capsule',
    edits: [
      [
        'game.cpp',
        '    if (!IsUnoccupied(game, {r, c}) || game->terrain[r][c] == CAPSULE) return false;',
        '    bool onFood = IsOnBoard(game, {r, c}) && game->terrain[r][c] == FOOD;\n    if (!onFood && !IsEmpty(game, {r, c})) return false;',
      ],
    ],
  },
  {
    name: 'the up branch takes a capsule for an obstacle',
    rule: 'ghost-step',
    edits: [
      [
        'game.cpp',
        '    if (!GhostCanEnter(game, ahead)) {',
        '    if (!GhostCanEnter(game, ahead) || (ghost.heading == up && game->terrain[ahead.r][ahead.c] == CAPSULE)) {',
      ],
    ],
  },
  {
    name: 'ghosts stand still when Pacman bumps into a wall',
    rule: 'ghost-step',
    edits: [
      ['lab6.h', '    bool ghostsRest;', '    bool ghostsRest;\n    bool bumped;'],
      [
        'game.cpp',
        '    Cell target = Neighbour(game->pacman, direction);',
        '    Cell target = Neighbour(game->pacman, direction);\n    game->bumped = IsOnBoard(game, target) && !IsFloor(game, target);',
      ],
      ['game.cpp', '    if (!resting) StepAllGhosts(game);', '    if (!resting && !game->bumped) StepAllGhosts(game);'],
    ],
  },
  {
    name: 'a capsule comes back as food when a ghost bounces off its cell',
    rule: 'ghost-covers',
    edits: [
      [
        'game.cpp',
        '        ghost.heading = Opposite(ghost.heading);',
        '        ghost.heading = Opposite(ghost.heading);\n        if (game->terrain[ghost.cell.r][ghost.cell.c] == CAPSULE) game->terrain[ghost.cell.r][ghost.cell.c] = FOOD;',
      ],
    ],
  },
  {
    name: 'an eaten ghost is replaced by the last one, which changes the order',
    rule: 'ghost-order',
    edits: [
      [
        'game.cpp',
        '    for (int i = index; i < game->ghostCount; i++) game->ghosts[i] = game->ghosts[i + 1];',
        '    game->ghosts[index] = game->ghosts[game->ghostCount];',
      ],
    ],
  },
  {
    name: 'a cell stays blocked for the turn after an earlier ghost has left it',
    rule: 'ghost-order',
    edits: [
      [
        'game.cpp',
        '    if (!GhostCanEnter(game, ahead)) {',
        "    if (!GhostCanEnter(game, ahead) || game->grid[ahead.r][ahead.c] == '@') {",
      ],
    ],
  },
  {
    name: 'a ghost that bounces off a ghost turns that one round too',
    rule: 'ghost-bounce',
    edits: [
      [
        'game.cpp',
        '        ghost.heading = Opposite(ghost.heading);',
        '        int other = FindGhost(game, ahead);\n        if (other != NO_GHOST) game->ghosts[other].heading = Opposite(game->ghosts[other].heading);\n        ghost.heading = Opposite(ghost.heading);',
      ],
    ],
  },
  {
    name: 'the down branch steps back from a wall but keeps its heading',
    rule: 'ghost-bounce',
    edits: [
      [
        'game.cpp',
        '    Cell ahead = Neighbour(ghost.cell, ghost.heading);',
        '    Cell ahead = Neighbour(ghost.cell, ghost.heading);\n    bool keepsHeading = ghost.heading == down && IsOnBoard(game, ahead) && !IsFloor(game, ahead);',
      ],
      [
        'game.cpp',
        '    if (GhostCanEnter(game, ahead)) ghost.cell = ahead;',
        '    if (GhostCanEnter(game, ahead)) ghost.cell = ahead;\n    if (keepsHeading) ghost.heading = down;',
      ],
    ],
  },
  {
    name: 'a stuck flag is never cleared, so a ghost once boxed in stays for good',
    rule: 'ghost-boxed-in',
    edits: [
      ['lab6.h', '    Direction heading;', '    Direction heading;\n    bool stuck = false;'],
      [
        'game.cpp',
        '    Cell ahead = Neighbour(ghost.cell, ghost.heading);',
        '    if (ghost.stuck) return;\n    Cell ahead = Neighbour(ghost.cell, ghost.heading);',
      ],
      [
        'game.cpp',
        '    if (GhostCanEnter(game, ahead)) ghost.cell = ahead;',
        '    if (GhostCanEnter(game, ahead)) ghost.cell = ahead;\n    else ghost.stuck = true;',
      ],
    ],
  },
  {
    name: 'a boxed-in ghost ends the loop for the ghosts after it',
    rule: 'ghost-boxed-in',
    edits: [
      [
        'game.cpp',
        '        StepGhost(game, game->ghosts[i]);',
        '        Cell from = game->ghosts[i].cell;\n        StepGhost(game, game->ghosts[i]);\n        if (SameCell(from, game->ghosts[i].cell)) return;',
      ],
    ],
  },
  {
    name: 'the capsule under a live ghost is eaten first and saves Pacman',
    rule: 'pacman-meets-ghost',
    edits: [
      [
        'game.cpp',
        '    if (ghost != NO_GHOST && !HasPower(game)) {',
        '    if (game->terrain[target.r][target.c] == CAPSULE) EatItem(game, target);\n    if (ghost != NO_GHOST && !HasPower(game)) {',
      ],
    ],
  },
  {
    name: 'each ghost overwrites the state, so only the last one can kill',
    rule: 'ghost-catches-pacman',
    edits: [
      [
        'game.cpp',
        '        if (metPacman) game->state = losing;',
        '        game->state = metPacman ? losing : onGoing;',
      ],
    ],
  },
  {
    name: 'the step after a reversal treats Pacman as an obstacle',
    rule: 'ghost-catches-pacman',
    edits: [
      [
        'game.cpp',
        '        ahead = Neighbour(ghost.cell, ghost.heading);\n    }',
        '        ahead = Neighbour(ghost.cell, ghost.heading);\n        if (IsPacmanAt(game, ahead) && !HasPower(game)) return;\n    }',
      ],
    ],
  },
  {
    name: 'a capsule found under a scared ghost scores as food',
    rule: 'eat-ghost',
    edits: [
      [
        'game.cpp',
        '    EatItem(game, target);',
        '    bool hiddenCapsule = ghost != NO_GHOST && game->terrain[target.r][target.c] == CAPSULE;\n    EatItem(game, target);\n    if (hiddenCapsule) game->score += FOOD_SCORE - CAPSULE_SCORE;',
      ],
    ],
  },
  {
    name: 'a capsule eaten under power is not taken off the food count',
    rule: 'eat-capsule',
    edits: [
      [
        'game.cpp',
        '    if (item == CAPSULE) GainPower(game);',
        '    if (item == CAPSULE && HasPower(game)) game->foodCount++;\n    if (item == CAPSULE) GainPower(game);',
      ],
    ],
  },
  {
    name: 'a scared ghost that covers food is drawn as @',
    rule: 'scared-look',
    edits: [
      [
        'game.cpp',
        '        game->grid[cell.r][cell.c] = face;',
        "        game->grid[cell.r][cell.c] = game->terrain[cell.r][cell.c] == FOOD ? '@' : face;",
      ],
    ],
  },
  {
    name: 'the rest flag runs on between powers, so a second power may open with a rest',
    rule: 'scared-pace',
    edits: [
      ['game.cpp', "    if (!HasPower(game)) game->ghostsRest = false;  // a refresh keeps the ghosts' rhythm\n", ''],
      [
        'game.cpp',
        '    game->ghostsRest = !game->ghostsRest;',
        '    if (game->everPowered) game->ghostsRest = !game->ghostsRest;',
      ],
      ['lab6.h', '    bool ghostsRest;', '    bool ghostsRest;\n    bool everPowered;'],
      [
        'game.cpp',
        '    game->powerLeft = CAPSULE_DURATION;',
        '    game->powerLeft = CAPSULE_DURATION;\n    game->everPowered = true;',
      ],
    ],
  },
  {
    name: 'the countdown is skipped on a turn in which Pacman eats a ghost',
    rule: 'power-length',
    edits: [
      [
        'game.cpp',
        '    if (IsFloor(game, target)) StepPacman(game, target);',
        '    bool meetsGhost = FindGhost(game, target) != NO_GHOST;\n    if (IsFloor(game, target)) StepPacman(game, target);',
      ],
      [
        'game.cpp',
        '    if (HasPower(game) && !game->justAteCapsule) game->powerLeft--;',
        '    if (HasPower(game) && !game->justAteCapsule && !meetsGhost) game->powerLeft--;',
      ],
    ],
  },
  {
    name: 'a refresh is counted down on its own turn',
    rule: 'power-refresh',
    edits: [
      ['game.cpp', '    game->justAteCapsule = true;\n', ''],
      [
        'game.cpp',
        '    game->powerLeft = CAPSULE_DURATION;',
        '    game->justAteCapsule = !HasPower(game);\n    game->powerLeft = CAPSULE_DURATION;',
      ],
    ],
  },
  {
    name: 'the pace is read from the parity of the countdown, so a refresh restarts it',
    rule: 'power-refresh',
    edits: [
      [
        'game.cpp',
        '    bool resting = HasPower(game) && game->ghostsRest;',
        '    bool resting = HasPower(game) && game->powerLeft % 2 == 1;',
      ],
    ],
  },
  {
    name: 'the ghost after one that ran into Pacman is skipped',
    rule: 'scared-ghost-arrives',
    edits: [
      [
        'game.cpp',
        '            continue;  // the next ghost now has this index',
        '            i++;\n            continue;',
      ],
    ],
  },
  {
    name: 'a scared ghost that runs into Pacman takes the food it stood on with it',
    rule: 'scared-ghost-arrives',
    edits: [
      [
        'game.cpp',
        '        StepGhost(game, game->ghosts[i]);',
        '        Cell from = game->ghosts[i].cell;\n        StepGhost(game, game->ghosts[i]);',
      ],
      [
        'game.cpp',
        '            EatGhost(game, i);',
        '            EatGhost(game, i);\n            if (game->terrain[from.r][from.c] == FOOD) EatItem(game, from);',
      ],
    ],
  },
];
