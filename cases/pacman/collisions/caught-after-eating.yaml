title: Pacman keeps the food he ate in the turn he is caught
rules: [ghost-catches-pacman]
board: |
  C.<.
input: d
expect:
  score: 9
  food: 1
  state: losing
  board: |
    _@_.
