title: A capsule eaten as the last item wins the game
rules: [win]
board: |
  C.o
input: dd
expect:
  food: 0
  state: winning
  board: |
    __C
