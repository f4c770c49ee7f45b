title: O's third refused move loses, whatever X has had refused
rules: [forfeit]
input: 5 5 5 1 1 2 2
expect: { state: X-wins }
