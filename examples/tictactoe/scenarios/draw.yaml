title: A full board with no line is a draw
rules: [draw]
input: 1 2 3 5 4 6 8 7 9
expect: { state: draw }
