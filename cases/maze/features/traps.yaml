title: Each trap takes a life
rules: [step-2-feature]
feature: traps
board: |
  H^^
  __X
input: [right, right]
# The human has two lives and meets two traps.
expect:
  state: destroyed
  lives: 0
