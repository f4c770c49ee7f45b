title: Pacman eats a scared ghost, and it never comes back
rules: [eat-ghost]
board: |
  Co_<.
input: dd a iiiii iiiii
expect:
  score: 237
  food: 1
  state: onGoing
  board: |
    _C__.
