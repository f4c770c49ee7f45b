title: A ghost that walks into a waiting Pacman ends the game
rules: [ghost-catches-pacman]
board: |
  >_C.
input: ii
expect:
  state: losing
  board: |
    __@.
