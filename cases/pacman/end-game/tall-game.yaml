title: A game with more rows than columns is freed
rules: [end-game]
board: |
  C_
  __
  #_
  __
  __
  _.
input: s
expect:
  board: |
    __
    C_
    #_
    __
    __
    _.
