title: A capsule protects Pacman in the very turn he eats it
rules: [eat-capsule]
board: |
  Co<.
input: d
expect:
  score: 249
  state: onGoing
  board: |
    _C_.
