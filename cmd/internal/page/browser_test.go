//go:build e2e

package page

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
)

// harness shows the page in a frame of some width and colour scheme, uses it, and writes down what it saw.
const harness = `<iframe src="/page" style="width: %dpx; height: 800px; border: 0; color-scheme: %s"></iframe><output></output>
<script>onload = () => {
	const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
	const shown = selector => all(selector).filter(e => e.checkVisibility()).length;
	const red = colour => +colour.match(/\d+/)[0], style = frames[0].getComputedStyle(page.body);
	const seen = {Title: page.title, Injected: all('script, img').length, EvidenceAtFirst: shown('pre'), Entries: shown('details')};
	all('summary').forEach(e => e.click());
	seen.EvidenceOnClick = shown('pre');
	seen.Overflows = page.documentElement.scrollWidth > page.documentElement.clientWidth;
	seen.Dark = red(style.backgroundColor) < red(style.color);
	seen.Bars = all('.stack i').filter(e => e.offsetHeight > 20 && e.offsetWidth > 20).length;
	page.querySelector('#only-no').parentElement.click();
	seen.EntriesOfNo = shown('details');
	document.querySelector('output').textContent = JSON.stringify(seen);
}</script>`

type sight struct {
	Title                                                                  string
	Injected, EvidenceAtFirst, EvidenceOnClick, Entries, EntriesOfNo, Bars int
	Overflows, Dark                                                        bool
}

func TestE2EChromium(t *testing.T) {
	for scheme, width := range map[string]int{"light": 1200, "dark": 340} {
		var strays atomic.Int64
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			switch r.URL.Path {
			case "/":
				fmt.Fprintf(w, harness, width, scheme)
			case "/page":
				if err := hostile().Write(w); err != nil {
					t.Error(err)
				}
			case "/favicon.ico":
			default:
				strays.Add(1)
			}
		}))
		got := look(t, server.URL)
		server.Close()
		want := sight{
			Title: strings.TrimSuffix(attack, "\x1b[2J\u202e") + "[2J", EvidenceOnClick: 1, Entries: 3, EntriesOfNo: 1, Bars: 2, Dark: scheme == "dark",
		}
		if got != want || strays.Load() > 0 {
			t.Errorf("%s at %d pixels, with %d stray requests:\ngot  %+v\nwant %+v", scheme, width, strays.Load(), got, want)
		}
	}
}

func look(t *testing.T, url string) (seen sight) {
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom", url,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it won't start as root otherwise
	}
	dom, err := exec.CommandContext(t.Context(), "chromium", args...).Output()
	_, output, _ := strings.Cut(string(dom), "<output>")
	output, _, _ = strings.Cut(output, "</output>")
	if err != nil || json.Unmarshal([]byte(html.UnescapeString(output)), &seen) != nil {
		t.Fatalf("chromium: %v\n%s", err, dom)
	}
	return seen
}
