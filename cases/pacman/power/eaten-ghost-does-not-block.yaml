title: Another ghost walks through the cell where a ghost was eaten
rules: [eat-ghost]
board: |
  __#__.
  Co^__<
  __#___
input: dd aa iii
expect:
  score: 243
  board: |
    __#__.
    CX____
    __#___
