title: The bottom and right boundaries of a wide board stop Pacman
rules: [move-blocked]
board: |
  .___
  __C_
input: dds
expect:
  board: |
    .___
    ___C
