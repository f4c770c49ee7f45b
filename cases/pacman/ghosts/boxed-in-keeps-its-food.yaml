title: A boxed-in ghost goes on hiding its food, which still counts
rules: [ghost-boxed-in]
board: |
  C__
  #.#
setup:
  - AddGhost 1 1 right
input: ii
expect:
  food: 1
  board: |
    C__
    #@#
