package rollup

// FastLZSize returns the length of data after FastLZ compression at level 1, as the OP Stack counts it.
//
// The output would be runs of literal bytes, and references to earlier bytes that are found through a hash table
// of three-byte sequences. The fee depends on the exact length, so every limit below is the reference encoder's.
func FastLZSize(data []byte) int {
	const (
		window       = 1 << 13 // how far back a reference reaches, and the size of the table
		maxLiterals  = 32      // in one run, which has a byte of header
		maxExtension = 262     // of one reference
		shortLimit   = 6       // a reference that extends less takes two bytes, not three
	)
	var lastSeen [window]int
	three := func(i int) uint32 { return uint32(data[i]) | uint32(data[i+1])<<8 | uint32(data[i+2])<<16 }
	remember := func(i int) (previous int) {
		hash := three(i) * 2654435769 >> 19
		previous, lastSeen[hash] = lastSeen[hash], i
		return previous
	}
	literals := func(count int) int { return count + (count+maxLiterals-1)/maxLiterals }

	size, encoded := 0, 0
	for i := 2; i < len(data)-14; {
		earlier := remember(i)
		if i-earlier >= window || three(earlier) != three(i) {
			i++
			continue
		}
		// The match covers three bytes and its extension. The last five bytes are always literals.
		extension := 0
		for i+3+extension < len(data)-5 && data[earlier+3+extension] == data[i+3+extension] {
			extension++
		}
		size += literals(i-encoded) + 3*(extension/maxExtension) + 2
		if extension%maxExtension >= shortLimit {
			size++
		}
		i += 3 + extension
		remember(i - 2)
		remember(i - 1)
		encoded = i
	}
	return size + literals(len(data)-encoded)
}
