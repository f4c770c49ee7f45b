title: Each kind of treasure has its own worth
rules: [step-2-feature]
feature: treasure-kinds
board: |
  H$*&
  ___X
input: [right, right, right]
# 100 for the plain one, 200 for the gem and 500 for the crown.
expect:
  points: [800]
