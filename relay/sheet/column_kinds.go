package sheet

import (
	"regexp"
	"slices"
	"strings"
)

// A kind is a sort of column that cannot change who gets what. A column is of a kind only if its whole
// name matches and every cell fits. So a word that is missing from these patterns can get a file
// refused, but never paid wrongly.
type kind struct {
	name *regexp.Regexp
	fits func(cell string, isNumber bool) bool
	// needsEveryRow is set if an empty cell could mean that its row is not to be paid.
	needsEveryRow bool
}

// These are the words of harmless names, as [wordsOf] gives them.
const (
	// subjects name a column alone, as "Invoice" does, or qualify it, as in "Invoice date".
	subjects = `invoice|inv|order|po|ticket|batch|row|line|index|item|project|job|task|` +
		`employee|emp|staff|user|member|customer|client|vendor|supplier|contractor|contributor|manager|recipient|payee|person|contact|company|` +
		`department|dept|team|division|cost cent(re|er)|office|desk|role|title|position|country|region|city|zip|postcode|` +
		`category|entity|(gl|ledger|nominal)( account)?|(payment )?terms|services?|` +
		`e ?mail( address)?|phone|tel|mobile|discord|telegram|github|twitter|` +
		`rechnungs?|personal|mitarbeiter|abteilung|factura|facture|departamento|correo`
	// qualifiers say nothing harmless alone: "Due date" is a date, but "Due" is an amount.
	qualifiers = subjects + `|first|last|full|given|family|sur|nick|display|legal|work|vor|nach|account|tax|internal|external|` +
		`pay|payment|payout|payroll|due|start|end|issue|hire|period`
	labels = `name|nombre|nom|handle|id|no|nr|num|number|nummer|#|ref|reference|code`
	notes  = `notes?|memo|comments?|description|remarks?|purpose|details`
	dates  = `date|time|timestamp|period|year|quarter|month|week|datum|fecha`
)

var kinds = []kind{
	{name: named(subjects+`|work|expense|legal|business`, subjects), fits: isLabel},
	{name: named(qualifiers, labels), fits: isLabel},
	{name: named(qualifiers, dates), fits: isDate},
	{name: named(qualifiers, notes), fits: func(cell string, isNumber bool) bool { return !isNumber && !isAddress(cell) }},
	{name: regexp.MustCompile(`^((hours|days)( worked)?|(hourly|daily|day) rate)$`), fits: func(_ string, isNumber bool) bool { return isNumber }},
	{name: regexp.MustCompile(`^((paid|sent) )?(from|by|payer|sender)( address| wallet)?$`), fits: func(cell string, _ bool) bool { return isAddress(cell) }},
	{name: named(`invoice|payment|approval`, `status`), fits: func(cell string, _ bool) bool { return payable.MatchString(cell) }, needsEveryRow: true},
}

// freeText is the kind of a column that is read as the row's name or note, or that has [notePrefix].
var freeText = kind{fits: func(string, bool) bool { return true }}

// notePrefix, in front of a column's name, is how a user says that the column changes nothing.
const notePrefix = "Note: "

const months = `(jan|febr?)(uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|nov|dec)(ember)?|oct(ober)?`

var (
	digitsOnly = regexp.MustCompile(`^\+?[\d ]+$`)
	// numericDate matches a month, a week, a year, 20270131, a spreadsheet's day number or a Unix time.
	numericDate = regexp.MustCompile(`^(\d\d?|(19|20)\d\d(\d\d){0,2}|[45]\d{4}|\d{10,13})$`)
	hasDate     = regexp.MustCompile(`(?i)\d|\b(` + months + `)\b`)

	// payable matches a status that says that a row is to be paid. "Pending" may be waiting for approval.
	payable = regexp.MustCompile(`(?i)^(approved|authori[sz]ed|unpaid|due|overdue|ready( to pay)?|to pay|awaiting payment)$`)

	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	nameWord  = regexp.MustCompile(`[\pL\d]+|[#%\p{Sc}]`)
)

// isLabel accepts text and whole numbers, such as names and ids, but not addresses or other numbers.
func isLabel(cell string, isNumber bool) bool {
	return !isAddress(cell) && (!isNumber || digitsOnly.MatchString(cell))
}

func isDate(cell string, isNumber bool) bool {
	if isNumber {
		return numericDate.MatchString(cell)
	}
	return hasDate.MatchString(cell) && !isAddress(cell)
}

// named matches a name that is any number of the leading words, and then one of the nouns.
func named(leading, nouns string) *regexp.Regexp {
	return regexp.MustCompile(`^((` + leading + `) ?)*(` + nouns + `)$`)
}

// wordsOf turns "InvoiceNo." and "invoice_no" into "invoice no".
func wordsOf(name string) string {
	return strings.ToLower(strings.Join(nameWord.FindAllString(wordStart.ReplaceAllString(name, "$1 $2"), -1), " "))
}

// kindOf returns the kind that a column's name claims, or nil if it claims none.
func (h *header) kindOf(column int) *kind {
	name := wordsOf(h.names[column])
	switch {
	case h.roles[column] != ignored, strings.HasPrefix(strings.ToLower(h.names[column]), strings.ToLower(notePrefix)):
		return &freeText
	case column == 0 && name == "":
		name = "#" // the row numbers that data frames write
	}
	if i := slices.IndexFunc(kinds, func(k kind) bool { return k.name.MatchString(name) }); i >= 0 {
		return &kinds[i]
	}
	return nil
}
