// Package intent tests that the command pays what its user meant once, and never misreports it.
//
// A seed gives a sequence of moves by a careful user, who has one payroll and some invoices to pay
// from two machines, on two relays. Between the user's commands, processes are killed, journals are
// lost, restored and pruned, machines are upgraded from release 0.1.0, days pass, blocks are
// reorganised, transactions arrive late, and nodes lag or forget. After each move the oracle checks:
//
//   - No recipient has more than was meant. For an edited payroll or invoice, that is the most that
//     any version gave them.
//   - No report, exit code or receipt contradicts the chain.
//   - What was reported as final has not changed.
//
// At the end the nodes are healthy, and following the command's advice must get everyone paid.
//
//	go test ./test/intent -upgrades -sequences 1000 -timeout 30m # a long search
//	go test ./test/intent -upgrades -seed 17 -sequences 1 -v     # one sequence; if it fails, it is shrunk
//	go test ./test/intent -blame-release -sequences 100          # fails, on the faults of release 0.1.0
//
// Machines start on release 0.1.0 only with -upgrades, which TRANSFERRELAY_TEST_FULL=1 implies. The
// release is built from git's history into .tools, unless TRANSFERRELAY_TEST_RELEASE names it.
//
// # What is left out
//
// No program can act on what neither its journal nor the chain shows. So the user does not:
//
//   - pay a run with a second key, unless the journal knows of all that the first has signed for it;
//   - pay a run on a second relay while live messages for the first are known neither to the journal
//     nor to the chain;
//   - pay or submit one version of a payroll while a transaction for another version, of which the
//     journal does not know, is on its way to the chain or in a block that a lagging node lacks;
//   - use one "sign --id" on two relays or with two keys, since it holds for one of each;
//   - repeat a payment that has no id, or mistype an id, other than with the journal that saw it.
//
// Release 0.1.0 lacks most of these defences. While a machine runs it, the user keeps to one relay,
// one key and one id, submits no edited run, and has a healthy node. Its reports are not checked.
package intent
