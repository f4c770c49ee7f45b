title: X wins down the right column
rules: [win-column]
input: 3 1 6 2 9
expect: { state: X-wins }
