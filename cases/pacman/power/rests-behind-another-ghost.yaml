title: A scared ghost does not turn in its resting turn, though another ghost stands in its way
rules: [scared-pace]
board: |
  Co._
  ###v
  #>__
  ###_
input: dii
expect:
  score: 47
  board: |
    _C._
    ###_
    #__X
    ###X
