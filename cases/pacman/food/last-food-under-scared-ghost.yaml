title: The last food wins when it is eaten together with a scared ghost
rules: [win]
board: |
  __#
  Co.
  __#
setup:
  - AddGhost 1 2 up
input: dd
expect:
  food: 0
  state: winning
  board: |
    __#
    __C
    __#
