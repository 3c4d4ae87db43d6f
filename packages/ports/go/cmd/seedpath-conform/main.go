// Command seedpath-conform answers the conformance protocol (spec/protocol.md) for the Go port:
//
//	seedpath conform -- go run ./cmd/seedpath-conform
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"seedpath"
)

// encoding/json turns a lone surrogate into U+FFFD, but the bytes of one are covered by the invalid-utf8 cases.
var cannotRepresent = []string{"lone-surrogate", "wrong-type", "whole-float"}

var profiles = []string{"classic", "wide", "scoping", "manifest", "select", "numpy", "request-seeds", "episode-seeds"}

type object = map[string]any

type request struct {
	ID      json.Number
	Profile string
	Op      string
	Input   json.RawMessage
}

func main() {
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var next request
		if err := requests.Decode(&next); err == io.EOF {
			return
		} else if err != nil {
			log.Fatalf("reading a request: %v", err)
		}
		reply := answer(next)
		reply["id"] = next.ID
		if err := replies.Encode(reply); err != nil {
			log.Fatalf("writing a reply: %v", err)
		}
	}
}

// answer gives a reply without its id.
func answer(r request) object {
	value, err := perform(r)
	if err == nil {
		return object{"value": value}
	}
	if refusal, ok := asRefusal(err); ok {
		return refusal
	}
	return object{"fault": err.Error()}
}

func asRefusal(err error) (object, bool) {
	var refusal *seedpath.Error
	if !errors.As(err, &refusal) {
		return nil, false
	}
	return object{"error": refusal.Code}, true
}

func perform(r request) (any, error) {
	switch {
	case r.Op == "handshake":
		return object{"protocol": 1, "name": "seedpath-go", "profiles": profiles, "cannot_represent": cannotRepresent}, nil
	case r.Op == "derive" && (r.Profile == "classic" || r.Profile == "wide"):
		return derive(seedpath.Scheme(r.Profile), r.Input)
	case r.Op == "parse_seed" && r.Profile == "scoping":
		return parseSeed(r.Input)
	case r.Op == "run" && r.Profile == "scoping":
		return run(r.Input)
	case r.Profile == "select":
		return performSelect(r.Op, r.Input)
	case r.Profile == "numpy":
		return performNumpy(r.Op, r.Input)
	case r.Profile == "manifest":
		return performManifest(r.Op, r.Input)
	case r.Profile == "request-seeds":
		return performRequestSeeds(r.Op, r.Input)
	case r.Profile == "episode-seeds":
		return performEpisodeSeeds(r.Op, r.Input)
	}
	return nil, noOperation(r.Profile, r.Op)
}

func noOperation(profile, op string) error {
	return fmt.Errorf("profile %q has no operation %q here", profile, op)
}

// playAll gives the result of each call. A refusal is a result too, and the calls go on after it.
func playAll[Call any](calls []Call, play func(Call) (any, error)) ([]any, error) {
	results := make([]any, len(calls))
	for index, next := range calls {
		result, err := play(next)
		if refusal, ok := asRefusal(err); ok {
			result = refusal
		} else if err != nil {
			return nil, err
		}
		results[index] = result
	}
	return results, nil
}
