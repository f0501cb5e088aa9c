pets: {wider: animal, words: 'dog, cat'}
things: {words: mug}
