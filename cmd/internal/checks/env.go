package checks

import (
	"os"
	"slices"
	"strings"
)

// passed lists the caller's variables that a check gets: the system's, the locale's and toolchains' own settings.
const passed = " PATH HOME USER LOGNAME SHELL TERM TZ LANG LANGUAGE TMPDIR CI XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME" +
	" HTTP_PROXY HTTPS_PROXY NO_PROXY SSL_CERT_FILE SSL_CERT_DIR" +
	" SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT TEMP TMP USERPROFILE APPDATA LOCALAPPDATA PROGRAMFILES PROGRAMDATA" +
	" CC CXX SDKROOT DEVELOPER_DIR PKG_CONFIG_PATH LD_LIBRARY_PATH" +
	" GOROOT GOPATH GOBIN GOCACHE GOMODCACHE GOFLAGS GOTOOLCHAIN GOPROXY GOPRIVATE GONOSUMDB GOSUMDB CGO_ENABLED" +
	" CARGO_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN JAVA_HOME GRADLE_USER_HOME ANDROID_HOME DOTNET_ROOT GEM_HOME GEM_PATH" +
	" NVM_DIR VOLTA_HOME PNPM_HOME COREPACK_HOME NODE_EXTRA_CA_CERTS NPM_CONFIG_REGISTRY NPM_CONFIG_CACHE" +
	" VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PIP_INDEX_URL UV_DEFAULT_INDEX UV_CACHE_DIR ASDF_DATA_DIR MISE_DATA_DIR "

// environment returns all that a check sees. Its own values may name VERIFY_TMP and what is passed, and nothing else.
func environment(callers []string, own map[string]string, temp string) []string {
	values := map[string]string{"VERIFY_TMP": temp, "NO_COLOR": "1"}
	for _, entry := range callers {
		name, value, _ := strings.Cut(entry, "=")
		allowed := strings.Contains(passed, " "+strings.ToUpper(name)+" ") || strings.HasPrefix(name, "LC_")
		isAddress := strings.Contains(value, "://") || strings.HasSuffix(strings.ToUpper(name), "PROXY") // whose scheme is optional
		hasLogin := isAddress && strings.Contains(value, "@")
		if allowed && !hasLogin {
			values[name] = value
		}
	}
	var env []string
	for name, value := range values {
		env = append(env, name+"="+value)
	}
	slices.Sort(env)
	for name, value := range own {
		env = append(env, name+"="+os.Expand(value, func(name string) string { return values[name] }))
	}
	return env
}
