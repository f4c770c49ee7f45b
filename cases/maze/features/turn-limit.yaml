title: The game ends when the turns run out
rules: [step-2-feature]
feature: turn-limit
board: |
  H_
  _X
input: [right, left, right, left, right, left, right, left, right, left, right, left]
# Twelve turns are allowed, and all go on pacing.
expect:
  state: out-of-turns
  points: [0]
