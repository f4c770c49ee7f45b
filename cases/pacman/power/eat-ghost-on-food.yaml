title: The food under a scared ghost is eaten with it
rules: [eat-ghost]
board: |
  Co.<.
input: dd a
expect:
  score: 257
  food: 1
  board: |
    _C__.
