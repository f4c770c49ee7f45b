title: Pacman cannot slip past a ghost that faces him
rules: [pacman-meets-ghost]
board: |
  C
  ^
  .
input: s
expect:
  state: losing
  board: |
    _
    @
    .
