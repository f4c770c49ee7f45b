title: O wins along the middle row
rules: [win-row]
input: 1 4 2 5 9 6
expect: { state: O-wins }
