package sheet

import (
	"slices"
	"strings"
)

var (
	// outcomeColumns stand together in every receipt, after the columns of the file that it is for.
	outcomeColumns = []string{"status", "final", "time", "transaction", "block", "message", "reason"}
	// receiptRoles holds the columns in which a receipt says how each row was read.
	receiptRoles = map[string]role{
		"recipient": recipientColumn, "amount": amountColumn, "token": tokenColumn, "chain": chainColumn, "name": nameColumn, "note": noteColumn,
	}

	// releasedStart is how the header of a receipt from release 0.1.0 starts, and releasedRecords holds its
	// columns that record the run.
	releasedStart   = []string{"row", "recipient", "amount", "status", "transaction", "block", "time", "message", "reason"}
	releasedRecords = setOf(`status transaction block time message reason final run payer relay`)
)

func (h *header) isReceipt() bool {
	start := slices.Index(h.names, outcomeColumns[0])
	return start >= 0 && slices.Equal(h.names[start:min(len(h.names), start+len(outcomeColumns))], outcomeColumns)
}

// readAsReceipt gives roles only to the receipt's own columns, and ignores those copied from the original file.
func (h *header) readAsReceipt() {
	for i, name := range h.names {
		h.roles[i] = ignored
		if role, ok := receiptRoles[name]; ok {
			h.roles[i] = role
		}
	}
}

// isReceiptRecord reports whether the file is a receipt, and the column one that only records its run.
func (h *header) isReceiptRecord(column int) bool {
	if h.isReceipt() {
		return h.roles[column] == ignored
	}
	start := h.names[:min(len(h.names), len(releasedStart))]
	return releasedRecords[strings.ToLower(h.names[column])] && slices.EqualFunc(start, releasedStart, strings.EqualFold)
}
