// Package upgrade tests that the command carries on from a journal that release 0.1.0 (commit
// c2e4b4b) left in the middle of its work, on SQLite and on PostgreSQL.
//
// For each database, testdata holds the journal, the blocks of its chain, and what 0.1.0 reported
// from the two. The blocks are imported into go-ethereum, so their hashes are those that the journal
// knows. They are dated 2100: the command takes the later of the chain's time and the clock's, so
// nothing expires while the data lies in the repository.
//
// The data stands for users' journals, so do not regenerate it to make a test pass. It was made by
// generate_test.go:
//
//	TRANSFERRELAY_TEST_BINARY=/path/to/0.1.0/transferrelay go test ./test/upgrade -run Generate -generate
package upgrade
