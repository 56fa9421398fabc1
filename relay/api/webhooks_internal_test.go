package api

import (
	"net/http"
	"testing"
	"time"

	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
)

func TestRetryPausesDoubleAndHaveJitter(t *testing.T) {
	for attempts, least := range map[int]time.Duration{0: time.Second, 3: 8 * time.Second, 99: longestWebhookPause} {
		pauses := lo.Times(100, func(int) time.Duration { return retryPause(time.Second, attempts) })
		assert.GreaterOrEqual(t, lo.Min(pauses), least)
		assert.LessOrEqual(t, lo.Max(pauses), least*3/2)
		assert.Greater(t, lo.Max(pauses)-lo.Min(pauses), least/4)
	}
}

func TestRetryAfterIsSecondsOrADate(t *testing.T) {
	for header, want := range map[string]time.Duration{
		"": 0, "soon": 0, "-5": 0, "120": 2 * time.Minute, "4000000000": time.Hour,
		"Sun, 06 Nov 1994 08:49:37 GMT": 0, time.Now().Add(48 * time.Hour).UTC().Format(http.TimeFormat): time.Hour,
	} {
		assert.Equal(t, want, retryAfter(header), header)
	}
}
