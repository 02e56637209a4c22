package wire

// SkillFolder is a folder whose subfolders each hold a SKILL.md.
type SkillFolder struct {
	Path   string
	Prefix string // of the names by which its skills are invoked
	Owner  SkillOwner
}

// SkillOwner says who installed a skill.
type SkillOwner string

// The owners.
const (
	ProjectSkill SkillOwner = "project"
	UserSkill    SkillOwner = "user"
	PluginSkill  SkillOwner = "plugin"
)
