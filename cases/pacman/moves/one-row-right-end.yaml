title: Pacman pushes against the right end of a one-row board safely
rules: [memory-safety]
board: |
  ._C
input: dws aws
expect:
  board: |
    .C_
