package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"

	"verify/probes/internal/network"
)

const (
	errAbsent  network.Fault = "the registry has nothing at that address"
	errStrange network.Fault = "the answer is not a registry's"
)

// get hands the body at address to read. It returns errAbsent if the registry says that there is none.
func get(ctx context.Context, client *http.Client, address, accept string, read func(io.Reader) error) error {
	resp, err := network.Get(ctx, client, address, accept)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	switch resp.StatusCode {
	case http.StatusOK:
		return read(resp.Body)
	case http.StatusNotFound, http.StatusGone, http.StatusUnavailableForLegalReasons:
		return errAbsent
	}
	return network.Fault("the registry answered " + strconv.Itoa(resp.StatusCode) + " " + http.StatusText(resp.StatusCode))
}

func into[T any](value *T) func(io.Reader) error {
	return func(body io.Reader) error { return json.NewDecoder(body).Decode(value) }
}

func isAbsent(err error) bool { return errors.Is(err, errAbsent) }

// A stream reads JSON piece by piece, since the record of a package with many versions runs to tens of megabytes.
type stream struct {
	*json.Decoder
	body io.Reader
}

func streamOf(body io.Reader) stream { return stream{json.NewDecoder(body), body} }

// next decodes one value, and lets go of its bytes.
func (s stream) next(value any) error {
	defer network.Discarded(s.body)
	return s.Decode(value)
}

func (s stream) skip() error { return s.next(new(json.RawMessage)) }

// members hands each name in an object to read, which must take the value from the stream.
func (s stream) members(read func(name string) error) error {
	if token, err := s.Token(); token != json.Delim('{') {
		return cmp.Or[error](err, errStrange)
	}
	for s.More() {
		token, err := s.Token()
		if name, ok := token.(string); ok {
			err = read(name)
		}
		if err != nil {
			return err
		}
	}
	_, err := s.Token()
	return err
}
