formatVersion: 1
game: ./game.js
title: Tic-tac-toe

points:
  Rules:
    new-game: 2
    block: 2
    place-mark: 4
    taken-cell: 2
    forfeit: 2
    win-row: 2
    win-column: 2
    win-diagonal: 2
    draw: 2

constants:
  strikes: 3
