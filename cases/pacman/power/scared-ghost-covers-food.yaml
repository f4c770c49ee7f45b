title: Food and capsules survive under a scared ghost
rules: [ghost-covers]
board: |
  Co__
  >.o_
input: d iiii
expect:
  food: 2
  board: |
    _C__
    _.oX
