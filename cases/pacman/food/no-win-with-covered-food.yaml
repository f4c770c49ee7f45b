title: The game goes on while the last food lies under a ghost
rules: [win]
board: |
  C.#.#
setup:
  - AddGhost 0 3 right
input: d
expect:
  food: 1
  state: onGoing
  board: |
    _C#@#
