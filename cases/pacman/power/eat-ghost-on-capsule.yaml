title: The capsule under a scared ghost is eaten with it
rules: [eat-ghost]
board: |
  Coo<.
input: dd a
expect:
  score: 297
  food: 1
  board: |
    _C__.
