title: The top and left boundaries stop Pacman
rules: [move-blocked]
board: |
  C__
  __.
input: wa
expect:
  board: |
    C__
    __.
