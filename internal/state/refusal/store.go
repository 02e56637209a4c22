package refusal

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Folder is the store's name in the state directory. No other folder has it, so a call
// that writes there is known by that alone, even if the rest of its path is not.
const Folder = "hookmux-grants"

const (
	// Lifetime is how long a refused call can be allowed.
	Lifetime = 24 * time.Hour
	// GrantLifetime is how long a grant waits for its call.
	GrantLifetime = 10 * time.Minute

	refusedSuffix = ".refused.json"
	grantedSuffix = ".granted.json"
	maxRecord     = 4 << 20
)

// Store holds the refusals of every scope. Each is a file, and so is each grant.
type Store struct{ dir string }

// Open names the store below the whole state directory. It touches no file.
func Open(base string) Store { return Store{paths.Join(base, Folder)} }

func (s Store) path(r *Record, suffix string) string {
	return paths.Join(s.dir, scope.Hash(r.Digest+r.State+r.Event)+suffix)
}

// Add keeps a refusal, in the place of the scope's last one of that call.
func (s Store) Add(r *Record) error { return write(s.path(r, refusedSuffix), r) }

// List returns the refusals that can still be allowed, newest first.
func (s Store) List(now time.Time) (records []*Record, err error) {
	entries, err := os.ReadDir(s.dir)
	if disk.Missing(err) {
		return nil, nil
	}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), refusedSuffix) {
			continue
		}
		if r := read(paths.Join(s.dir, entry.Name())); r != nil && now.Sub(r.Time) < Lifetime {
			records = append(records, r)
		}
	}
	slices.SortFunc(records, func(a, b *Record) int { return b.Time.Compare(a.Time) })
	return records, err
}

// Grant lets a refused call through once, within GrantLifetime. Two grants are one.
// For a refused stop, it accepts the failures.
func (s Store) Grant(r *Record, now time.Time) error {
	if r.Failing != nil {
		return s.accept(r)
	}
	grant := *r
	grant.Time = now
	return write(s.path(r, grantedSuffix), &grant)
}

// Spend takes the grant that excuses a refusal, if there is one. Of several hooks
// that try at once, only one can remove the file.
func (s Store) Spend(r *Record) bool {
	path := s.path(r, grantedSuffix)
	grant := read(path)
	fresh := grant != nil && r.Time.Sub(grant.Time).Abs() < GrantLifetime
	return fresh && grant.covers(r) && os.Remove(path) == nil
}

// Expire removes what has outlived its Lifetime.
func (s Store) Expire(now time.Time) {
	entries, _ := os.ReadDir(s.dir) // what is missed now is found the next time
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && now.Sub(info.ModTime()) > Lifetime {
			_ = os.Remove(paths.Join(s.dir, entry.Name()))
		}
	}
}

func write(path string, r *Record) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return disk.Replace(path, data, disk.PrivateFile)
}

// read returns nil for a file that is missing, damaged or of another format. The call
// then stays refused, and its next refusal writes the file anew.
func read(path string) *Record {
	data, err := disk.Read(path, maxRecord)
	var r Record
	if err != nil || json.Unmarshal([]byte(data), &r) != nil {
		return nil
	}
	if r.V != version || len(r.Digest) < IDLength {
		return nil
	}
	return &r
}
