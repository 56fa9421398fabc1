// Package docs tests the manual by running it.
//
// The sh blocks of README.md and of each page under docs/ run in order, in one bash that stops at the
// first failure, in an empty home folder. On PATH are the built command, cast and forge. $CLONE is this
// repository, and the variables that "transferrelay devnet" prints are set, for a chain of the page's own.
// There is no terminal, so a command that would ask needs --yes or --password-file.
//
// An HTML comment on the line before a block changes what is done with it:
//
//	<!-- not run: REASON -->  skips it
//	<!-- exit: 1 -->          expects its last command to end with this code
//	<!-- serves: 8080 -->     runs it in the background and waits for the port, which is replaced by a
//	                          free one wherever the page has ":8080"
//	<!-- file: PATH -->       writes a block of any language to a file
//	<!-- output -->           expects its lines, in order, in what the last block printed; "…" matches any text
//
// A comment of the form <!-- test: COMMANDS --> runs where it stands, to check a result or to do the
// reader's part of a step that is not a command.
package docs
