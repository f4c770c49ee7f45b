title: Food made into a capsule scores as a capsule only
rules: [eat-capsule]
board: |
  C..
setup:
  - AddCapsule 0 1
input: d
expect:
  score: 49
  food: 1
  board: |
    _C.
