// Command resume lets another language test saved streams against Go's. It reads a JSON list of saved generators, makes
// each draw one integer below 10 and spawn one child, and writes the list of those generators and their children.
package main

import (
	"encoding/json"
	"log"
	"os"

	"seedpath/random"
)

func main() {
	var generators, results []*random.Generator
	if err := json.NewDecoder(os.Stdin).Decode(&generators); err != nil {
		log.Fatal(err)
	}
	for _, rng := range generators {
		if _, err := rng.Int64(0, 10); err != nil {
			log.Fatal(err)
		}
		children, err := rng.Spawn(1)
		if err != nil {
			log.Fatal(err)
		}
		results = append(results, rng, children[0])
	}
	if err := json.NewEncoder(os.Stdout).Encode(results); err != nil {
		log.Fatal(err)
	}
}
