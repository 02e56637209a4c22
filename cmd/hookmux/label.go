package main

import "github.com/spf13/cobra"

func labelCommand() *cobra.Command { return &cobra.Command{Use: "label"} }
