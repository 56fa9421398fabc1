package chain

// InParts passes items to read in order, at most size at a time. read makes one request, and returns
// how many of its items it dealt with, which must be at least one.
//
// If the node refuses a request, one item is tried alone. Should that fail too, the size was not the
// cause. Otherwise the parts are halved until they fit.
func InParts[T any](items []T, size int, read func(part []T) (int, error)) error {
	next := size      // how many items the next request may hold
	oneWorks := false // whether any request has succeeded
	for len(items) > 0 {
		count := min(next, len(items))
		done, err := read(items[:count])
		_, reverted := Reverted(err)
		switch {
		case err == nil:
			items = items[done:]
			next = size
			oneWorks = true
		case reverted || !RefusedQuery(err):
			return err
		case count == 1:
			return Limited(err)
		case oneWorks:
			size, next = count/2, count/2
		default:
			size, next = count/2, 1
		}
	}
	return nil
}
