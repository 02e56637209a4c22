package main

import "github.com/spf13/cobra"

func rulesCommand() *cobra.Command { return &cobra.Command{Use: "rules"} }
