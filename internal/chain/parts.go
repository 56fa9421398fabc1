package chain

// InParts passes items to read in order, at most size at a time. read makes one request, and returns
// how many of its items it dealt with, which must be at least one.
//
// If the node refuses a request, one item is tried alone. Should that fail too, the size was not the
// cause. Otherwise the parts are halved until they fit.
func InParts[T any](items []T, size int, read func(part []T) (int, error)) error {
	for next, oneWorks := size, false; len(items) > 0; {
		count := min(next, len(items))
		done, err := read(items[:count])
		switch _, reverted := Reverted(err); {
		case err == nil:
			items, next, oneWorks = items[done:], size, true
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
