package network

import "golang.org/x/sys/windows"

const (
	errnoRefused = windows.WSAECONNREFUSED
	errnoReset   = windows.WSAECONNRESET
)
