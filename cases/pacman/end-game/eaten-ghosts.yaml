title: A game is freed once after some of its ghosts were eaten
rules: [end-game]
board: |
  __###
  Co^^^
  ._###
input: ddd
expect:
  food: 1
  board: |
    __###
    ___CX
    ._###
