title: Another seed rolls other walls and treasure
rules: [board-varies, wall-rate, treasure-rate]
seed: 2
# One board cannot show a rate: naming these rules has the referee measure many.
expect:
  points: [0, 0, 0]
  state: playing
  turn: human
