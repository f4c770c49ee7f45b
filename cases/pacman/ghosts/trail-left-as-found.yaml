title: A ghost leaves a mixed row of food, capsules and gaps as it was
rules: [ghost-covers]
board: |
  C______
  >.o_.._
input: iiiiii
expect:
  food: 4
  board: |
    C______
    _.o_..@
