title: Food survives when one ghost leaves it and the next steps on at once
rules: [ghost-covers]
board: |
  C____
  __.<<
input: iii
expect:
  food: 1
  board: |
    C____
    @@.__
