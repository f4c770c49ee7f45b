title: A step in each direction leaves no trail
rules: [move-step, keeps-running]
board: |
  H__
  ___
  __X
input: [right, down, left, up, right]
# Four steps round a square, then one more to the right.
expect:
  board: |
    _H_
    ___
    __X
  points: [0]
