#!/usr/bin/env python3
"""A correct Pac-Man that answers the grader's line protocol: one reply for each line read."""

import sys
from dataclasses import dataclass

EMPTY, WALL, FOOD, CAPSULE = " ", "#", ".", "o"
ITEM_SCORES = {FOOD: 10, CAPSULE: 50}
GHOST_SCORE = 200
CAPSULE_DURATION = 10
MAX_GHOSTS = 30
STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1), "idle": (0, 0)}


def shifted(cell, step):
    return cell[0] + step[0], cell[1] + step[1]


@dataclass
class Ghost:
    cell: tuple
    step: tuple


class Game:
    def __init__(self, rows, columns):
        self.rows, self.columns = rows, columns
        self.terrain = {(r, c): EMPTY for r in range(rows) for c in range(columns)}
        self.pacman = None
        self.ghosts = []
        self.score = 0
        self.state = "onGoing"
        self.power_left = 0
        self.ghosts_rest = False

    def food_count(self):
        return sum(item in ITEM_SCORES for item in self.terrain.values())

    def is_floor(self, cell):
        return self.terrain.get(cell, WALL) != WALL

    def ghost_at(self, cell):
        return next((ghost for ghost in self.ghosts if ghost.cell == cell), None)

    def glyph(self, cell):
        """What the screen shows there, or None off the board."""
        if self.ghost_at(cell):
            return "X" if self.power_left else "@"
        return "C" if cell == self.pacman else self.terrain.get(cell)

    def add_terrain(self, cell, item, allowed_on):
        if self.glyph(cell) not in allowed_on:
            return False
        self.terrain[cell] = item
        return True

    def add_pacman(self, cell):
        if self.pacman or self.glyph(cell) != EMPTY:
            return False
        self.pacman = cell
        return True

    def add_ghost(self, cell, step):
        if len(self.ghosts) == MAX_GHOSTS or self.glyph(cell) not in (EMPTY, FOOD, CAPSULE):
            return False
        self.ghosts.append(Ghost(cell, step))
        return True

    def meet(self, ghost):
        if self.power_left:
            self.ghosts.remove(ghost)
            self.score += GHOST_SCORE
        else:
            self.state = "losing"

    def eat_item(self):
        item = self.terrain[self.pacman]
        if item in ITEM_SCORES:
            self.terrain[self.pacman] = EMPTY
            self.score += ITEM_SCORES[item]
            if self.food_count() == 0:
                self.state = "winning"
        return item

    def move_pacman(self, step):
        self.score -= 1
        target = shifted(self.pacman, step)
        if self.is_floor(target):
            self.pacman = target
        ghost = self.ghost_at(self.pacman)
        if ghost:
            self.meet(ghost)
        if self.state == "losing":
            return
        if self.eat_item() == CAPSULE:
            if not self.power_left:  # a refresh keeps the ghosts' rhythm
                self.ghosts_rest = False
            self.power_left = CAPSULE_DURATION
        elif self.power_left:
            self.power_left -= 1

    def move_ghost(self, ghost):
        def can_advance():
            ahead = shifted(ghost.cell, ghost.step)
            return self.is_floor(ahead) and not self.ghost_at(ahead)

        if not can_advance():
            ghost.step = (-ghost.step[0], -ghost.step[1])
        if can_advance():
            ghost.cell = shifted(ghost.cell, ghost.step)
        if ghost.cell == self.pacman:
            self.meet(ghost)

    def move_ghosts(self):
        resting = self.power_left and self.ghosts_rest
        self.ghosts_rest = not self.ghosts_rest
        if not resting:
            for ghost in list(self.ghosts):  # a copy, because a ghost may be eaten on the way
                self.move_ghost(ghost)

    def turn(self, step):
        if self.state == "onGoing" and self.pacman:
            self.move_pacman(step)
        if self.state == "onGoing":
            self.move_ghosts()

    def frame(self):
        rows = ("".join(self.glyph((r, c)) for c in range(self.columns)) for r in range(self.rows))
        return f"frame {self.score} {self.food_count()} {self.state} |{'|'.join(rows)}|"


def add(game, command, arguments):
    cell = int(arguments[0]), int(arguments[1])
    if command == "AddWall":
        return game.add_terrain(cell, WALL, allowed_on=(EMPTY,))
    if command == "AddFood":
        return game.add_terrain(cell, FOOD, allowed_on=(EMPTY,))
    if command == "AddCapsule":
        return game.add_terrain(cell, CAPSULE, allowed_on=(EMPTY, FOOD))
    if command == "AddPacman":
        return game.add_pacman(cell)
    if command == "AddGhost":
        return game.add_ghost(cell, STEPS[arguments[2]])
    raise ValueError(f"unknown command: {command}")


def reply(text):
    print("@grade", text, flush=True)


def main():
    reply("hello 1 pacman")
    game = None
    for line in sys.stdin:
        command, *arguments = line.split()
        if command == "NewGame":
            game = Game(int(arguments[0]), int(arguments[1]))
            reply("ok")
        elif command == "EndGame":
            game = None
            reply("ok")
        elif command == "Show":
            reply(game.frame())
        elif command == "Turn":
            game.turn(STEPS[arguments[0]])
            reply(game.frame())
        else:
            reply("true" if add(game, command, arguments) else "false")


if __name__ == "__main__":
    main()
