title: Food under a ghost is hidden and still counted
rules: [ghost-covers]
board: |
  C__
  >._
input: i
expect:
  food: 1
  state: onGoing
  board: |
    C__
    _@_
