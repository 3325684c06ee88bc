package assettest

import (
	"flag"
	"os"
)

// Left alone, rapid picks a new seed for each run, so one commit could both pass and fail.
func init() {
	if os.Getenv("RAPID_SEED") != "" {
		return
	}
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
