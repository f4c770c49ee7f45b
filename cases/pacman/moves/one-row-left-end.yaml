title: Pacman pushes against the left end of a one-row board safely
rules: [memory-safety]
board: |
  C_.
input: aws dws
expect:
  board: |
    _C.
