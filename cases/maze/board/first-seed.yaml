title: A generated board has its corners, and enemies only on free squares
rules: [board-corners, enemy-start]
seed: 1
# Nothing has been taken yet, and the human begins.
expect:
  points: [0, 0, 0]
  state: playing
  turn: human
