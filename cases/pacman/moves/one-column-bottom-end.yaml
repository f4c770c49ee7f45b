title: Pacman pushes against the bottom of a one-column board safely
rules: [memory-safety]
board: |
  .
  _
  C
input: sad wad
expect:
  board: |
    .
    C
    _
