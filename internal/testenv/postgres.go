package testenv

import (
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// Postgres is a throwaway PostgreSQL server on loopback.
type Postgres struct {
	t         testing.TB
	bin, dir  string
	port      int
	running   bool
	databases atomic.Int64
}

// StartPostgres starts a server that lasts until the test ends. Subtests can share one, with a
// database each.
func StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	p := &Postgres{t: t, bin: postgresBin(t), port: FreePort(t)}

	// The parent of t.TempDir is closed to the postgres user.
	dir, err := os.MkdirTemp("", "transferrelay-postgres-")
	require.NoError(t, err)
	p.dir = dir
	t.Cleanup(func() {
		defer os.RemoveAll(dir)
		p.Stop()
	})
	p.createCluster()
	p.Start()
	return p
}

// createCluster creates the server's data folder. Copying a folder is much faster than initdb, so initdb's output is
// cached under .tools, once for each PostgreSQL version.
func (p *Postgres) createCluster() {
	version, err := exec.Command(filepath.Join(p.bin, "initdb"), "--version").Output()
	require.NoError(p.t, err)
	data := filepath.Join(p.dir, "data")
	cached := filepath.Join(Root(), ".tools", fmt.Sprintf("postgres-%x", crc32.ChecksumIEEE(version)))
	if _, err := os.Stat(cached); err == nil {
		require.NoError(p.t, os.Mkdir(data, 0o700))
		require.NoError(p.t, os.CopyFS(data, os.DirFS(cached)))
		p.ownFolder()
		return
	}
	p.ownFolder()
	p.run(p.t, "initdb", "--pgdata=data", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync", "--wal-segsize=1")

	// Copy under a temporary name and then rename, so that other processes never see a partial copy.
	partial := cached + "-" + filepath.Base(p.dir)
	defer os.RemoveAll(partial)
	require.NoError(p.t, os.CopyFS(partial, os.DirFS(data)))
	_ = os.Rename(partial, cached) // it fails if another process came first
}

// ownFolder gives the server's folder to the user that it runs as.
func (p *Postgres) ownFolder() {
	if os.Geteuid() == 0 {
		output, err := exec.Command("chown", "-R", "postgres", p.dir).CombinedOutput()
		require.NoError(p.t, err, "%s", output)
	}
}

// URL returns the address of the server's default database.
func (p *Postgres) URL() string { return p.url("postgres") }

// NewDatabase creates an empty database and returns its address.
func (p *Postgres) NewDatabase(t testing.TB) string {
	t.Helper()
	name := fmt.Sprintf("test%d", p.databases.Add(1))
	p.run(t, "createdb", "--maintenance-db="+p.URL(), name)
	return p.url(name)
}

// Start starts a stopped server again, with the same data and address.
func (p *Postgres) Start() {
	p.t.Helper()
	// Without fsync, commits still survive a crash of the server. Only a crash of the machine loses them.
	options := fmt.Sprintf("-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off", p.port)
	p.run(p.t, "pg_ctl", "start", "--pgdata=data", "--log=log", "--wait", "--options="+options)
	p.running = true
}

// Stop ends the server as a crash would, cutting every connection.
func (p *Postgres) Stop() {
	p.t.Helper()
	if p.running {
		p.run(p.t, "pg_ctl", "stop", "--pgdata=data", "--mode=immediate", "--wait")
		p.running = false
	}
}

// Restart is Stop and then Start.
func (p *Postgres) Restart() {
	p.t.Helper()
	p.Stop()
	p.Start()
}

func (p *Postgres) url(database string) string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/%s?sslmode=disable", p.port, database)
}

func (p *Postgres) run(t testing.TB, program string, args ...string) {
	t.Helper()
	command := append([]string{filepath.Join(p.bin, program)}, args...)
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		command = append([]string{"setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"}, command...)
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = p.dir
	if output, err := cmd.CombinedOutput(); err != nil {
		log, _ := os.ReadFile(filepath.Join(p.dir, "log"))
		t.Fatalf("%s: %v\n%s%s", program, err, output, log)
	}
}

// postgresBin finds the server's programs where Debian keeps them, or else on PATH.
func postgresBin(t testing.TB) string {
	t.Helper()
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	initdb, err := exec.LookPath("initdb")
	if err != nil {
		Missing(t, "the PostgreSQL server", "install it, for example with `apt-get install postgresql`")
	}
	return filepath.Dir(initdb)
}
