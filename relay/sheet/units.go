package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	// scale matches units that are a fraction or a multiple of a token. "10% bonus" names none.
	scale = regexp.MustCompile(`(?i)(?:^|[^\pL\d])(g?wei|cents|percent(?:age)?|pct|bps|basis.points|thousands|millions|000s|['’]000|` +
		`(?:base|raw|atomic|minor|smallest).(?:units?|amounts?))(?:$|[^\pL\d])|(?:^|[^\d\s]|\D\s)(%)`)
	// unitWord matches a word, and the bracket that may mark it as a unit, as in "(PHP)".
	unitWord = regexp.MustCompile(`([(\[])?([\pL\d\p{Sc}]+(?:\.\pL\b)?)`)
	// statedUnit matches the word after "in", in several languages, or after "currency".
	statedUnit = regexp.MustCompile(`(?i)(?:^|[^\pL-])(?:in|en|em|currency|währung|devise|moneda)[\s:,;"]+(?:(?:whole|the) )?(\pL[\pL\d]*(?:\.\pL\b)?)`)
	// noUnit matches what can follow "in" and leave the amounts in tokens.
	noUnit = regexp.MustCompile(`(?i)^(` + months + `|[qh]\d|week|full|total|advance|arrears|tokens?)$`)
	// runTitle starts a file of what a run still owes. The run's id follows, and may hold any word.
	runTitle = regexp.MustCompile(`^"?Pay as run \S+ as of block \d`)
	// spacedHeader matches what could be the header of a list that has no commas or tabs: two words.
	spacedHeader = regexp.MustCompile(`^\W*\pL+[\s=:]+([^\s\d]+)\s*$`)
)

// checkUnit refuses a title or a column name that gives the amounts another unit than the token.
func (o Options) checkUnit(text string) error {
	if match := scale.FindStringSubmatch(text); match != nil {
		return fmt.Errorf("%s gives the amounts in %s: write them in whole tokens, such as 1.5, and take that unit out of the text",
			quote(text), quote(match[1]+match[2]))
	}
	if o.Columns.Token == NoToken {
		return nil
	}
	if unit := o.otherUnit(text); unit != "" {
		tokens, advice := o.unknownCurrency(unit)
		return fmt.Errorf("%s gives the amounts in %s, but %s: convert them and correct that text, or %s", quote(text), quote(unit), tokens, advice)
	}
	return nil
}

// otherUnit returns a currency that text names and that is not one of the tokens. Failing that, it returns any word
// that text says the amounts are in, so that an unknown unit is refused too. It returns "" if there is neither.
func (o Options) otherUnit(text string) string {
	for _, match := range unitWord.FindAllStringSubmatch(text, -1) {
		bracketed, unit := match[1] != "", unitIn(match[2])
		if o.tokenWithUnit(unit) == nil && (namesCurrency(unit) || bracketed && alsoWords[unit] || hasSign(unit)) {
			return unit
		}
	}
	for _, match := range statedUnit.FindAllStringSubmatch(text, -1) {
		if unit := match[1]; !o.namesToken(unit) && !noUnit.MatchString(unit) {
			return unit
		}
	}
	return ""
}

// checkTitles refuses the first of the lines above the table that could change what its amounts mean.
func (r *reader) checkTitles() error {
	for _, title := range r.skipped {
		if runTitle.MatchString(title.Text) {
			continue
		}
		if err := r.opts.checkUnit(title.Text); err != nil {
			return Problems{{title.Line, err}}
		}
		r.noteStated(title.Text)
	}
	return nil
}

// noteStated records the tokens that a title or the amount's header names, in place of any named above it.
func (r *reader) noteStated(text string) {
	var stated []*Token
	for _, match := range unitWord.FindAllStringSubmatch(text, -1) {
		if token := r.opts.tokenWithUnit(unitIn(match[2])); token != nil && !slices.Contains(stated, token) {
			stated = append(stated, token)
		}
	}
	if stated != nil {
		r.stated = stated
	}
}

// unitIn turns "AmountUSDC" into "USDC".
func unitIn(word string) string {
	return strings.TrimPrefix(strings.TrimPrefix(word, "Amount"), "amount")
}

// unknownHeader returns an error for the first of the titles that could be a header for row, although none of its
// column names is known. That is a title with text past its first cell.
func (o Options) unknownHeader(titles []Skipped, row string) error {
	cells, rowSeparator := splitList(trim(row))
	for _, title := range titles {
		for _, separator := range separators {
			if names := splitLine(title.Text, separator); len(names) > 1 && hasText(names[1:]) {
				return Problems{{title.Line, fmt.Errorf("the header %s has no column that is known as the recipient or the amount: choose them with %s %s",
					quote(title.Text), columnFlags("to", nameAbove(names, cells, isAddress)), columnFlags("amount", nameAbove(names, cells, o.couldBeAmount)))}}
			}
		}
		spaced := spacedHeader.FindStringSubmatch(title.Text)
		if spaced != nil && !strings.ContainsRune(separators, rowSeparator) && usualRole(spaced[1]) != amountColumn && !o.namesAmount(spaced[1]) {
			return Problems{{title.Line, fmt.Errorf("%s could be a header with no amount column: remove it if the amounts are in whole tokens", quote(title.Text))}}
		}
	}
	return nil
}

// nameAbove returns the name of the only cell that fits, or a placeholder.
func nameAbove(names, cells []string, fits func(string) bool) string {
	i := slices.IndexFunc(cells, fits)
	if i < 0 || i >= len(names) || slices.ContainsFunc(cells[i+1:], fits) {
		return "NAME"
	}
	return (&header{names: names}).label(i)
}
