title: Each treasure pays the human
rules: [treasure-points]
board: |
  H$$
  ___
  __X
input: [right, right]
# 100 twice.
expect:
  points: [200]
