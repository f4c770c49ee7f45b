title: O wins down the middle column
rules: [win-column]
input: 1 2 4 5 9 8
expect: { state: O-wins }
