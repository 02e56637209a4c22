package host

import "hookmux/internal/host/claude"

// Pluggable is a host that can get hookmux as a plugin.
type Pluggable interface {
	Host
	// PluginRoot is the plugin's folder in its marketplace, with a slash at its end.
	PluginRoot() string
	// Marketplace returns, by path, the files that describe a marketplace with hookmux as its
	// one plugin, and that register it. Its binaries and start.sh belong in its libexec.
	Marketplace(version, description string) (map[string]string, error)
}

// OfPlugin returns the host for which hookmux is packed as a plugin.
func OfPlugin() Pluggable { return claude.Host{} }
