"""From the head of a file to its columns: `body` finds the separator, `head` classifies each line once, `header`
picks the names, `structure` joins those, `columns` says what each column holds, and `choice` picks x and y."""
