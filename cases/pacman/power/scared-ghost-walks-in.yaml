title: A scared ghost that walks into Pacman is eaten
rules: [scared-ghost-arrives]
board: |
  Co_<.
input: d ii
expect:
  score: 247
  state: onGoing
  board: |
    _C__.
