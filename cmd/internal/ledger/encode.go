package ledger

import (
	"bytes"
	"encoding/json"
	"time"

	"verify/cmd/internal/secret"
)

// Prepare pays what a process's first [Spool] otherwise would for learning the shape of a record, which is most of its cost.
// A caller in a hurry runs it beside other work.
func Prepare() {
	_, _ = json.Marshal(&Record{Time: time.Now()}) // only the encoder's cache is wanted
}

// encode returns r as JSON with its secrets redacted, and the record that this JSON stands for. It leaves r as it is.
// Redacting each string of the JSON, and not chosen fields, means that no field can be forgotten.
func encode(r *Record) (body []byte, stored *Record, err error) {
	plain, err := json.Marshal(r)
	if err != nil {
		return nil, nil, err
	}
	if body = secret.RedactJSON(plain); bytes.Equal(body, plain) {
		return body, r, nil
	}
	stored = new(Record)
	return body, stored, json.Unmarshal(body, stored)
}
