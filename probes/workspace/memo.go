package workspace

import "sync"

// A Memo works out one answer for each key, however many probes ask at once. The zero Memo is ready.
type Memo[K comparable, V any] struct {
	mu      sync.Mutex
	answers map[K]func() (V, error)
}

// Get returns the key's answer, calling find if it is the first to ask.
func (m *Memo[K, V]) Get(key K, find func() (V, error)) (V, error) {
	m.mu.Lock()
	answer, ok := m.answers[key]
	if !ok {
		if m.answers == nil {
			m.answers = map[K]func() (V, error){}
		}
		answer = sync.OnceValues(find)
		m.answers[key] = answer
	}
	m.mu.Unlock()
	return answer()
}
