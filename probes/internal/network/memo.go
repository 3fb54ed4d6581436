package network

import "sync"

// A Memo puts each question once, however many claims ask it and however concurrently. The zero value is ready.
type Memo[K comparable, V any] struct{ answers sync.Map }

// Do returns what the first ask for key returned.
func (m *Memo[K, V]) Do(key K, ask func() (V, error)) (V, error) {
	answer, _ := m.answers.LoadOrStore(key, sync.OnceValues(ask))
	return answer.(func() (V, error))()
}
