title: A treasure is gone once taken
rules: [treasure-vanishes]
board: |
  H$_
  ___
  __X
input: [right, left, right, left]
# The second visit pays nothing, and the square stays bare.
expect:
  points: [100]
  board: |
    H__
    ___
    __X
