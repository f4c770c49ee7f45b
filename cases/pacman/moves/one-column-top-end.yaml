title: Pacman pushes against the top of a one-column board safely
rules: [memory-safety]
board: |
  C
  _
  .
input: wad sad
expect:
  board: |
    _
    C
    .
