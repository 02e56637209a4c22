package backup

// The verbs that the journal records.
const (
	Install   = "install"
	Migrate   = "migrate"
	Uninstall = "uninstall"
)
